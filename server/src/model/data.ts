// The structured part of a file, whatever its syntax: frontmatter, JSON or YAML.
import { contains, type Span } from '../base/span';
import { SCHEMAS } from '../formats/schemas';
import { type Schema, schemaAt } from '../platform/schemas/schema';
import { field, type Node } from '../syntax/node';
import { type ConfigFile, isJsonFile, isMarkdownFile } from './file';
import { manifestRootOf } from './manifest';

/** The keys and indexes that lead to a value. */
export type KeyPath = readonly (string | number)[];

export interface Spot {
  readonly steps: KeyPath;
  readonly node: Node;
  /** Set when the offset is on the key, not the value. */
  readonly keySpan?: Span;
}

/** As much as could be read, even of a broken file. */
export function dataOf(file: ConfigFile): Node | undefined {
  if (isMarkdownFile(file)) return file.front.fields;
  if (isJsonFile(file)) return file.kind === 'manifest' ? manifestRootOf(file.json) : file.json.root;
  return file.kind === 'hook-tests' ? file.yaml.root : undefined;
}

const SCHEMA_OF_KIND: Partial<Record<ConfigFile['kind'], Schema>> = {
  ...SCHEMAS,
  // `settings.json` is another tool's file.
  settings: undefined,
  agylens: SCHEMAS.settings,
};

export const schemaOf = (file: ConfigFile, steps: KeyPath): Schema | undefined =>
  file.source.misplaced?.reader ? undefined : steps.reduce(schemaAt, SCHEMA_OF_KIND[file.kind]);

export const nodeAt = (root: Node | undefined, steps: KeyPath): Node | undefined =>
  steps.reduce((node, step) => (typeof step === 'number' ? node?.items[step] : field(node, step)), root);

/** The innermost key or value at `offset`. */
export function spotAt(node: Node | undefined, offset: number, steps: KeyPath = []): Spot | undefined {
  if (!node) return undefined;
  // From the end, as a YAML block reaches up to the key that follows it.
  const entry = node.entries.findLast((each) => contains(each.keySpan, offset) || contains(each.node.span, offset));
  if (entry && contains(entry.keySpan, offset))
    return { steps: [...steps, entry.key], node: entry.node, keySpan: entry.keySpan };
  if (entry) return spotAt(entry.node, offset, [...steps, entry.key]);
  const index = node.items.findLastIndex((item) => contains(item.span, offset));
  if (index >= 0) return spotAt(node.items[index], offset, [...steps, index]);
  return contains(node.span, offset) ? { steps, node } : undefined;
}

export function* stringsIn(node: Node | undefined, steps: KeyPath = []): Generator<Spot> {
  if (node?.type === 'string') yield { steps, node };
  for (const entry of node?.entries ?? []) yield* stringsIn(entry.node, [...steps, entry.key]);
  for (const [index, item] of node?.items.entries() ?? []) yield* stringsIn(item, [...steps, index]);
}

/** A scalar without its quotes. */
export const unquoted = (text: string, { start, end }: Span): Span =>
  end - start > 1 && /["']/.test(text.charAt(start)) && text[end - 1] === text[start]
    ? { start: start + 1, end: end - 1 }
    : { start, end };
