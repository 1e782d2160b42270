import { label } from '../base/markdown';
import { redactProse, redactValue } from '../base/redact';
import { contains, type Span, spanAt } from '../base/span';
import { dataOf } from '../model/data';
import { type ConfigFile, isMarkdownFile } from '../model/file';
import { definitionsIn } from '../model/items';
import { field, type Node, spanOfEntry, stringOf } from '../syntax/node';

export interface Outline {
  readonly name: string;
  readonly kind: 'item' | 'object' | 'array' | 'field';
  readonly detail?: string;
  readonly span: Span;
  /** Inside `span`. */
  readonly nameSpan: Span;
  readonly children: readonly Outline[];
}

/** The fields that tell the items of a list apart. Values are otherwise left out, as they can be secrets. */
const NAMING_KEYS = ['name', 'matcher', 'path', 'key'];

const named = (name: string): string => label(redactProse(name)) || '""';
const kindOf = ({ type }: Node): Outline['kind'] => (type === 'object' || type === 'array' ? type : 'field');

/** `outer` bounds the search, as a YAML alias leads to another part of the file. */
function membersOf(node: Node | undefined, outer: Span): Outline[] {
  const isInside = ({ start, end }: Span): boolean => contains(outer, start) && contains(outer, end);
  const entries = (node?.entries ?? []).map((entry) => ({
    name: entry.key,
    span: spanOfEntry(entry),
    nameSpan: entry.keySpan,
    node: entry.node,
  }));
  const items = (node?.items ?? []).flatMap((item, at) => {
    const name = redactValue(NAMING_KEYS.map((key) => stringOf(field(item, key))).find(Boolean) ?? `${at + 1}`);
    return item.type === 'object' ? { name, span: item.span, nameSpan: spanAt(item.span.start), node: item } : [];
  });
  return [...entries, ...items]
    .filter(({ span }) => isInside(span))
    .map(({ name, span, nameSpan, node }) => ({
      name: named(name),
      kind: kindOf(node),
      span,
      nameSpan,
      children: membersOf(node, span),
    }));
}

/** Items and their fields. Headings are left to the editor's own Markdown support. */
export function outlineOf(file: ConfigFile): Outline[] {
  const whole = spanAt(0, file.text.length);
  const members = membersOf(dataOf(file), whole);
  const definitions = definitionsIn(file);
  if (isMarkdownFile(file))
    return members.length === 0
      ? []
      : definitions.map(({ name, kind, span }) => ({
          name: named(name),
          kind: 'item',
          detail: kind,
          span: whole,
          nameSpan: span,
          children: members,
        }));
  const marked = (outline: Outline): Outline => {
    const item = definitions.find(({ extent }) => extent?.start === outline.span.start);
    return item
      ? { ...outline, kind: 'item', detail: item.detail && label(redactValue(item.detail)) }
      : { ...outline, children: outline.children.map(marked) };
  };
  return members.map(marked);
}
