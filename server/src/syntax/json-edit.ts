// Edits that touch only the bytes they must: comments, order, indentation and line ends stay.
import { applyEdits, insert, remove, replace, type TextEdit } from '../base/change';
import { indentAt, inLineEndsOf, type Span, spanAt, textIn, wholeLines } from '../base/span';
import { type Entry, entryOf, type Node, spanOfEntry } from './node';

export const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Whether a key stands in for a comment, which JSON lacks. */
export const isRemark = (key: string): boolean => /^(?:\/\/|_|\$?comment)/.test(key);

const indentUnit = (text: string): string => /^[ \t]+(?=["{[])/m.exec(text)?.[0] ?? '  ';

export const isOneLine = (text: string, span: Span): boolean => !textIn(text, span).includes('\n');

/** JSON text, or a value, laid out for a line that starts with `indent`. */
function layOut(text: string, value: unknown, indent: string): string {
  const json = value instanceof RawJson ? value.text : JSON.stringify(value, null, indentUnit(text));
  return inLineEndsOf(text, json.replace(/\n(?=.)/g, `\n${indent}`));
}

/** A value's own text, so that it can move with its comments and layout. */
export class RawJson {
  readonly text: string;
  constructor(source: string, span = spanAt(0, source.length)) {
    this.text = textIn(source, span).replaceAll(`\n${indentAt(source, span.start)}`, '\n');
  }
}

export const replaceValue = (text: string, node: Node, value: unknown): TextEdit =>
  replace(node.span, layOut(text, value, indentAt(text, node.span.start)));

export const renameKey = (entry: Entry, key: string): TextEdit => replace(entry.keySpan, JSON.stringify(key));

/** Puts what stands at `span` inside `{ ...first, "key": <it> }`, or `[<it>]` inside that if `asList`. */
export function wrapInObject(text: string, span: Span, key: string, first: object = {}, asList = false): TextEdit {
  const MARK = '\0';
  const spread = JSON.stringify({ ...first, [key]: asList ? [MARK] : MARK }, null, indentUnit(text));
  const outer = isOneLine(text, span) ? spread.replace(/(?<=\[)\n\s*|\n\s*(?=\])/g, '').replace(/\n\s*/g, ' ') : spread;
  const mark = outer.indexOf(JSON.stringify(MARK));
  const inner = layOut(text, new RawJson(text, span), indentAt(outer, mark));
  const wrapped = outer.replace(JSON.stringify(MARK), () => inner);
  return replace(span, inLineEndsOf(text, wrapped.replace(/\n(?=.)/g, `\n${indentAt(text, span.start)}`)));
}

const TRIVIA = String.raw`(?:\s|//.*|/\*[^]*?\*/)*`;

/** The comma that follows `offset`, past any comments. */
function commaAfter(text: string, offset: number): Span | undefined {
  const trivia = new RegExp(TRIVIA, 'y');
  trivia.lastIndex = offset;
  trivia.test(text);
  return text[trivia.lastIndex] === ',' ? spanAt(trivia.lastIndex, 1) : undefined;
}

const membersOf = (parent: Node): Span[] =>
  parent.type === 'object' ? parent.entries.map(spanOfEntry) : parent.items.map((item) => item.span);

/** The keys of a list's entries are numbers, and are not written. */
export function appendEntries(
  text: string,
  parent: Node,
  entries: readonly (readonly [key: string | number, value: unknown])[],
): TextEdit[] {
  const prefixOf = (key: string | number): string => (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '');
  const last = membersOf(parent).at(-1);
  const close = parent.span.end - 1;
  if (last && isOneLine(text, parent.span)) {
    const inline = (value: unknown) => (value instanceof RawJson ? layOut(text, value, '') : JSON.stringify(value));
    return [insert(last.end, entries.map(([key, value]) => `, ${prefixOf(key)}${inline(value)}`).join(''))];
  }
  const outer = indentAt(text, parent.span.start);
  const indent =
    last && !isOneLine(text, { ...parent.span, end: last.start })
      ? indentAt(text, last.start)
      : outer + indentUnit(text);
  const lines = entries.map(([key, value]) => `\n${indent}${prefixOf(key)}${layOut(text, value, indent)}`).join(',');
  const end = text.slice(0, close).trimEnd().length;
  const closing = isOneLine(text, { start: end, end: close }) ? `\n${outer}` : '';
  const hasTrailingComma = last && commaAfter(text, last.end);
  const addition = insert(end, inLineEndsOf(text, lines + (hasTrailingComma ? ',' : '') + closing));
  return last && !hasTrailingComma ? [insert(last.end, ','), addition] : [addition];
}

export function prependEntry(text: string, object: Node, key: string, value: boolean): TextEdit[] {
  const start = object.entries[0]?.keySpan.start;
  if (start === undefined) return appendEntries(text, object, [[key, value]]);
  const gap = isOneLine(text, { ...object.span, end: start }) ? ' ' : `\n${indentAt(text, start)}`;
  return [insert(start, inLineEndsOf(text, `${JSON.stringify(key)}: ${value},${gap}`))];
}

export const appendItems = (text: string, array: Node, items: readonly unknown[]): TextEdit[] =>
  appendEntries(text, array, [...items.entries()]);

/** Sets the value at `path` below `object`, making the objects on the way. */
export function setValue(text: string, object: Node, [key, ...rest]: readonly string[], value: unknown): TextEdit[] {
  const existing = entryOf(object, key!)?.node;
  if (existing?.type === 'object' && rest.length > 0) return setValue(text, existing, rest, value);
  const nested = rest.reduceRight((inner, name) => ({ [name]: inner }), value);
  return existing ? [replaceValue(text, existing, nested)] : appendEntries(text, object, [[key!, nested]]);
}

/** Removes `span`, and its line if nothing else is on it. */
export function removeWithLine(text: string, span: Span): TextEdit {
  const lines = wholeLines(text, span);
  const around = text.slice(lines.start, span.start) + text.slice(span.end, lines.end);
  return remove(around.trim() ? span : lines);
}

/** Takes entries out of an object, or items out of a list, by their index. It undoes an append to the byte. */
export function removeMembers(text: string, parent: Node, isRemoved: (at: number) => boolean): TextEdit[] {
  const members = membersOf(parent);
  const lastKept = members.findLastIndex((_, at) => !isRemoved(at));
  const edits = members.flatMap((span, at) => {
    if (!isRemoved(at)) return [];
    const comma = commaAfter(text, span.end);
    const isBeside = comma?.start === span.end;
    const own = { ...span, end: isBeside ? comma.end : span.end };
    const alone = removeWithLine(text, own);
    const [before, after] = [Number(text[own.start - 1] === ' '), Number(text[own.end] === ' ')];
    const withBlank = at < lastKept ? { ...own, end: own.end + after } : { ...own, start: own.start - before };
    return [alone.span.end > own.end ? alone : remove(withBlank), ...(comma && !isBeside ? [remove(comma)] : [])];
  });
  const [last, newLast] = [members.at(-1), members[lastKept]];
  const spareComma = last && newLast && !commaAfter(text, last.end) && commaAfter(text, newLast.end);
  if (newLast) return spareComma ? [...edits, remove(spareComma)] : edits;
  const inside = { start: parent.span.start + 1, end: parent.span.end - 1 };
  const left = applyEdits(text.slice(0, inside.end), edits).slice(inside.start);
  return left.trim() ? edits : [remove(inside)];
}

export const removeEntry = (text: string, object: Node, entry: Entry): TextEdit[] =>
  removeMembers(text, object, (at) => object.entries[at] === entry);
