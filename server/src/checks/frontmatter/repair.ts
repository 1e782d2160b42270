import type { MarkdownFile } from '../../model/file';
import { FOREIGN_RULE_KEYS, GLOB_KEYS } from '../../platform/rules';
import { parseFrontmatter } from '../../syntax/frontmatter';
import { withPlainCharacters } from '../../syntax/problem';
import { applyEdits, remove, replace, type TextEdit } from '../../text/change';
import { redactProse } from '../../text/redact';
import { lineAround, spanAt, textIn, wholeLines } from '../../text/span';
import { editFix, type Fix } from '../check';

/** A top-level field whose value is no block and no list. */
const FIELD = /^([\w-]+):(?:[ \t]+|(?<=description:)[ \t]*\r?\n[ \t]+)(?![>|][+-]?\s*$)(\S.*(?:\r?\n[ \t]+\S.*)*)/dgm;
const PATTERN_KEYS = [...GLOB_KEYS, ...FOREIGN_RULE_KEYS.keys()];

export const quoted = (value: string): string => JSON.stringify(value.trim().replace(/\s*\n\s*/g, ' '));

/** Without quotes that were meant to go around all of it. */
function unwrapped(value: string): string {
  const [, mark, inner = value, closing] = /^(["'])([^]*?)(\1?)$/.exec(value) ?? [];
  const closesEarly = mark && (closing ? new RegExp(`^[^${mark}]*\\S${mark}\\s`).test(inner) : inner.includes(mark));
  if (!mark || closesEarly) return value;
  return mark === '"' ? inner.replaceAll('\\"', '"') : inner.replaceAll("''", "'");
}

/** In a description a hash is text; elsewhere it starts a comment. */
function quotedValue(key: string, written: string): string {
  const [, value = '', comment = ''] = key === 'description' ? ['', written] : /^([^]*?)([ \t]+#.*)?$/.exec(written)!;
  const patterns = (): string => value.replace(/^\[([^]*)\]$/, '$1').replace(/["']/g, '');
  return quoted(PATTERN_KEYS.includes(key) ? patterns() : unwrapped(value)) + comment;
}

/** The first of the usual repairs that gets the parser past the fault. */
export function yamlRepair(file: MarkdownFile): Fix | undefined {
  const { text, front } = file;
  const { span, plain } = front.problem!;
  const line = lineAround(text, span.start);
  const yaml = textIn(text, front.yaml);
  const repairs: [title: string, edit: TextEdit][] = [];
  if (plain !== undefined)
    repairs.push(['Use the plain character', replace(span, withPlainCharacters(textIn(text, span)))]);
  const tabs = /^\t+/.exec(textIn(text, line))?.[0];
  if (tabs) repairs.push(['Indent with spaces', replace(spanAt(line.start, tabs.length), '  '.repeat(tabs.length))]);
  if (text.slice(front.yaml.start, line.start).split(/\r?\n/).includes(textIn(text, line)))
    repairs.push(['Remove the repeated line', remove(wholeLines(text, line))]);
  const item = /^\s*- +(\*.*)/d.exec(textIn(text, line));
  if (item)
    repairs.push([
      'Quote the item',
      replace({ ...line, start: line.start + item.indices![1]![0] }, quotedValue('', item[1]!)),
    ]);
  for (const field of [...yaml.matchAll(FIELD)].reverse()) {
    const value = spanAt(front.yaml.start + field.indices![2]![0], field[2]!.trimEnd().length);
    if (value.start <= line.end)
      repairs.push([
        `Quote the value of ${redactProse(field[1]!)}`,
        replace(value, quotedValue(field[1]!, textIn(text, value))),
      ]);
  }
  const runOn = /(?:(?![\w-]+:|#|- |---)\S.*\r?\n)+/y;
  runOn.lastIndex = line.start;
  const lines = line.start > front.yaml.start && runOn.exec(text)?.[0];
  if (lines)
    repairs.push([
      'Indent the lines that continue the value',
      replace(spanAt(line.start, lines.length), lines.replace(/^(?=.)/gm, '  ')),
    ]);
  const tight = /^([\w-]+:)(?=[^\s/])/m.exec(yaml);
  if (tight)
    repairs.push([
      'Add a space after the colon',
      replace(spanAt(front.yaml.start + tight.index, tight[0].length), `${tight[0]} `),
    ]);
  const repair = repairs.slice(0, 10).find(([, edit]) => {
    const after = parseFrontmatter(applyEdits(text, [edit]));
    const reach = Math.max(line.end, edit.span.end) + edit.text.length - (edit.span.end - edit.span.start);
    return after.status === 'valid' || (after.status === 'invalid' && after.problem!.span.start > reach);
  });
  return repair && editFix(file, 'safe', repair[0], () => repair[1]);
}
