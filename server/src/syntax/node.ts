import { type Span, spanAt } from '../base/span';

/** A JSON or YAML value and its place. One shape serves every type, so that code can walk broken data. */
export interface Node {
  readonly type: 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
  /** As plain data. Objects inherit nothing, so `__proto__` is a key like any other. */
  readonly value: unknown;
  readonly span: Span;
  /** Of an object, in order and with repeated keys. */
  readonly entries: readonly Entry[];
  readonly items: readonly Node[];
}

export interface Entry {
  readonly key: string;
  readonly keySpan: Span;
  readonly node: Node;
}

/** As a prototype it hands down nothing, and V8 builds on it faster than on `null`. */
const NO_KEYS = Object.create(null) as object;
const NONE: readonly never[] = [];

export function scalarNode(value: string | number | boolean | null, span: Span): Node {
  return { type: value === null ? 'null' : (typeof value as Node['type']), value, span, entries: NONE, items: NONE };
}

export function objectNode(entries: readonly Entry[], span: Span): Node {
  const value = Object.create(NO_KEYS) as Record<string, unknown>;
  for (const { key, node } of entries) value[key] = node.value;
  return { type: 'object', value, span, entries, items: NONE };
}

export function arrayNode(items: readonly Node[], span: Span): Node {
  return { type: 'array', value: items.map((item) => item.value), span, entries: NONE, items };
}

/** A repeated key keeps its last value. */
export function entryOf(node: Node | undefined, key: string): Entry | undefined {
  const entries = node?.entries ?? NONE;
  for (let at = entries.length - 1; at >= 0; at--) if (entries[at]!.key === key) return entries[at];
  return undefined;
}

export const field = (node: Node | undefined, key: string): Node | undefined => entryOf(node, key)?.node;

/** The entries that count: the last of each key. */
export const lastEntries = (node: Node | undefined): Entry[] => [
  ...new Map(node?.entries.map((entry) => [entry.key, entry])).values(),
];

export const stringOf = (node: Node | undefined): string | undefined =>
  node?.type === 'string' ? (node.value as string) : undefined;

/** The strings of a list, or a lone string. */
export const stringNodes = (node: Node | undefined): Node[] =>
  (node?.type === 'array' ? node.items : [node]).filter((item): item is Node => item?.type === 'string');

export const stringsOf = (node: Node | undefined): string[] => stringNodes(node).map((item) => item.value as string);

/** Whether a value says something: not null, and no empty text or list. */
export const isSet = (node: Node | undefined): node is Node =>
  !!node && node.type !== 'null' && stringOf(node)?.trim() !== '' && (node.type !== 'array' || node.items.length > 0);

export const spanOfEntry = ({ keySpan, node }: Entry): Span => ({
  start: keySpan.start,
  end: Math.max(keySpan.end, node.span.end),
});

/** The place to mark for a value: itself if it is one token, else its key. */
export const markOf = ({ keySpan, node }: Entry): Span =>
  node.span.start === node.span.end || node.type === 'object' || node.type === 'array' ? keySpan : node.span;

export const mapSpans = (node: Node, map: (span: Span) => Span): Node => ({
  ...node,
  span: map(node.span),
  entries: node.entries.map((entry) => ({
    key: entry.key,
    keySpan: map(entry.keySpan),
    node: mapSpans(entry.node, map),
  })),
  items: node.items.map((item) => mapSpans(item, map)),
});

export const isCollection = (node: Node | undefined): boolean => node?.type === 'object' || node?.type === 'array';

/** `node` and every value inside it. */
export const descendants = (node: Node): Node[] => [
  node,
  ...[...node.items, ...node.entries.map((entry) => entry.node)].flatMap(descendants),
];

/** Where to mark a field's value, or its key. Without the field, the top of the file. */
export const valueSpanOf = (node: Node | undefined, key: string): Span => field(node, key)?.span ?? spanAt(0);
export const keySpanOf = (node: Node | undefined, key: string): Span => entryOf(node, key)?.keySpan ?? spanAt(0);
