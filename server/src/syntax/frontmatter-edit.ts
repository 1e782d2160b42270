import { insert, remove, replace, type TextEdit } from '../base/change';
import { contains, indentAt, inLineEndsOf, lineAround, type Span, spanAt, textIn, wholeLines } from '../base/span';
import { trimmed } from './blanks';
import { FENCE } from './fences';
import type { Frontmatter } from './frontmatter';
import { descendants, type Entry, entryOf, spanOfEntry } from './node';
import { formatQuoted, formatScalar, formatYaml } from './yaml';

type Scalar = string | boolean;
type Value = Scalar | readonly (string | object)[];

export const formatFrontmatter = (fields: Record<string, unknown>): string => `---\n${formatYaml(fields)}---\n`;

/** Quoted where `[]` or `{}` around it would change its meaning. */
function formatItem(value: Scalar | object): string {
  if (typeof value === 'object') return JSON.stringify(value);
  return typeof value === 'string' && /[,[\]{}?]/.test(value) ? formatQuoted(value) : formatScalar(value);
}

const formatValue = (value: Value): string =>
  typeof value === 'object' ? `[${value.map(formatItem).join(', ')}]` : formatItem(value);

/** From the key to the end of the value, without the line end that a block value takes in. */
function extentOf(text: string, entry: Entry): Span {
  const { start, end } = spanOfEntry(entry);
  const colon = text.indexOf(':', entry.keySpan.end) + 1;
  return { start, end: Math.max(colon, start + text.slice(start, end).trimEnd().length) };
}

/** The comments among the items of a list, which a rewrite must keep. */
function commentsIn(text: string, entry: Entry): string[] {
  const { end } = extentOf(text, entry);
  const values = entry.node.items.length > 0 ? entry.node.items : [entry.node];
  const starts = [entry.keySpan.end, ...values.map((value) => value.span.end)];
  const gaps = starts.map((start, at) => textIn(text, { start, end: values[at]?.span.start ?? end }));
  return gaps.flatMap((gap) => gap.match(/#.*/g) ?? []);
}

/** Rewrites one field as `key: value`. */
export function replaceField(text: string, entry: Entry, key: string, value: Value): TextEdit {
  const lines = [...commentsIn(text, entry), `${key}: ${formatValue(value)}`];
  return replace(extentOf(text, entry), inLineEndsOf(text, lines.join(`\n${indentAt(text, entry.keySpan.start)}`)));
}

export function removeField(text: string, entry: Entry): TextEdit {
  const extent = extentOf(text, entry);
  const lines = wholeLines(text, extent);
  // Between braces, a field goes with its comma and leaves its line.
  const inBraces = /^[ \t]*(?:,|(?=\}))/.exec(text.slice(extent.end, lines.end));
  if (inBraces) return remove({ start: extent.start, end: extent.end + inBraces[0].length });
  const comments = [...commentsIn(text, entry), text.slice(extent.end, lines.end).trim()].filter(Boolean);
  return comments.length ? replace(lines, inLineEndsOf(text, `${comments.join('\n')}\n`)) : remove(lines);
}

/** Takes each `---` out of the texts and comments of a valid block, and keeps what they say. */
export function breakUpDashes(text: string, { fields, yaml }: Frontmatter): TextEdit[] {
  const values = fields ? descendants(fields).filter(({ type }) => type === 'string') : [];
  const inValues = values
    .filter(({ span }) => textIn(text, span).includes(FENCE))
    .map(({ span, value }) => replace(trimmed(text, span), formatQuoted(value as string)));
  const inComments = [...textIn(text, yaml).matchAll(/-{3,}/g)]
    .map(({ 0: dashes, index }) => replace(spanAt(yaml.start + index, dashes.length), '='.repeat(dashes.length)))
    .filter(({ span }) => !values.some((value) => contains(value.span, span.start)))
    .filter(({ span }) => /(?:^|\s)#/.test(text.slice(lineAround(text, span.start).start, span.start)));
  return [...inValues, ...inComments];
}

/** Sets fields, adding those that are absent at the top, and the block itself if there is none. */
export function setFields(text: string, front: Frontmatter, values: Record<string, Value>): TextEdit[] {
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const [key, value] of Object.entries(values)) {
    const entry = entryOf(front.fields, key);
    if (entry) edits.push(replaceField(text, entry, key, value));
    else added.push(`${key}: ${formatValue(value)}`);
  }
  if (added.length === 0) return edits;
  const start = front.fields?.span.start ?? front.yaml.start;
  if (front.fields && text[start] === '{')
    return [insert(start + 1, added.map((field) => `${field}, `).join('')), ...edits];
  const indent = front.fields?.entries.length ? indentAt(text, start) : '';
  const lines = added.map((field) => `${indent}${field}\n`).join('');
  return [
    insert(front.yaml.start, inLineEndsOf(text, front.status === 'missing' ? `---\n${lines}---\n` : lines)),
    ...edits,
  ];
}
