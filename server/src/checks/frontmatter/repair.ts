import { applyEdits, insert, remove, replace, type TextEdit } from '../../base/change';
import { redactProse } from '../../base/redact';
import { contains, inLineEndsOf, lineAround, spanAt, textIn, wholeLines } from '../../base/span';
import { quote } from '../../base/words';
import { type MarkdownFile, readerOf } from '../../model/file';
import { FOREIGN_RULE_KEYS } from '../../other-hosts/rules';
import { GLOB_KEYS } from '../../platform/rules';
import { fieldLinesIn } from '../../syntax/field-lines';
import { parseFrontmatter } from '../../syntax/frontmatter';
import type { SyntaxProblem } from '../../syntax/problem';
import { formatQuoted } from '../../syntax/yaml';
import { editFix, type Fix } from '../check';

/** A top-level field whose value is no block and no list. */
const FIELD = /^([\w-]+):(?:[ \t]+|(?<=description:)[ \t]*\r?\n[ \t]+)(?![>|][+-]?\s*$)(\S.*(?:\r?\n[ \t]+\S.*)*)/dgm;
const PATTERN_KEYS = [...GLOB_KEYS, ...FOREIGN_RULE_KEYS.keys()];

export const quoted = (value: string): string => formatQuoted(value.trim().replace(/\s*\n\s*/g, ' '));

/** Without quotes that were meant to go around all of it. */
function unwrapped(value: string): string {
  const [, mark, inner = value, closing] = /^(["'])([^]*?)(\1?)$/.exec(value) ?? [];
  const closesEarly = mark && (closing ? new RegExp(`^[^${mark}]*\\S${mark}\\s`).test(inner) : inner.includes(mark));
  if (!mark || closesEarly) return value;
  return mark === '"' ? inner.replaceAll('\\"', '"') : inner.replaceAll("''", "'");
}

/** In a description a hash is text; elsewhere it starts a comment. */
export function quotedValue(key: string, written: string): string {
  const [, value = '', comment = ''] = key === 'description' ? ['', written] : /^([^]*?)([ \t]+#.*)?$/.exec(written)!;
  const patterns = (): string =>
    value
      .replace(/^\[([^]*)\]$/, '$1')
      .replace(/["']/g, '')
      .replace(/, +/g, ',');
  return quoted(PATTERN_KEYS.includes(key) ? patterns() : unwrapped(value)) + comment;
}

/** Brings indented keys to the left margin. */
export function alignmentRepair(file: MarkdownFile): Fix | undefined {
  const lines = [...fieldLinesIn(file.text, file.front.yaml)].flatMap((line) => (line.role === 'field' ? line : []));
  const indented = lines.filter(({ field }) => field.indent !== '');
  if (indented.length === 0) return undefined;
  // Below a sentence, "example: sort the imports" may be the rest of it.
  const mayGoOn = (at: number): boolean =>
    / /.test(lines[at - 1]?.field.value ?? '') && /\w \w/.test(lines[at]?.field.value ?? '');
  const isPlain = lines.every(({ field }, at) => !field.isOutOfLine || field.key === 'description' || !mayGoOn(at));
  return editFix(
    file,
    isPlain ? 'safe' : 'choice',
    `Start ${quote(indented[0]?.field.key ?? '')} at the left margin`,
    () => indented.map(({ span, field }) => remove(spanAt(span.start, field.indent.length))),
  );
}

/** For lines among the fields that are no field: they are the rest of the description, or instructions. */
function proseRepairs(file: MarkdownFile, problem: SyntaxProblem): Fix[] {
  const { text, front } = file;
  const lines = [...fieldLinesIn(text, front.yaml)];
  const at = lines.findIndex(({ role }) => role === 'prose');
  const [first, above] = [lines[at], lines[at - 1]];
  const next = lines.slice(at).find(({ role }) => role === 'field');
  if (!first || !above || !contains(first.span, problem.span.start)) return [];
  const span = { start: first.span.start, end: next?.span.start ?? front.yaml.end };
  const prose = textIn(text, span);
  const followsDescription = 'field' in above && above.field.key === 'description';
  const goesOn = followsDescription && /^\p{Ll}/u.test(prose) && !/\n\s*\n\s*\S/.test(prose);
  const lineEnd = textIn(text, front.block).endsWith('\n') ? '' : inLineEndsOf(text, '\n');
  const indent = editFix(file, goesOn ? 'unsafe' : 'choice', 'Indent the lines that continue the description', () =>
    replace(span, prose.replace(/^(?=.)/gm, '  ')),
  );
  const move = editFix(file, 'choice', 'Move these lines to the body', () => [
    remove(span),
    insert(front.block.end, lineEnd + prose),
  ]);
  return followsDescription ? [indent, move] : [move];
}

export function yamlRepairs(file: MarkdownFile, problem: SyntaxProblem): Fix[] {
  const alignment = alignmentRepair(file);
  if (alignment?.safety === 'safe') return [alignment];
  const repair = syntaxRepair(file, problem);
  return [...(repair ? [repair] : proseRepairs(file, problem)), ...(alignment ? [alignment] : [])];
}

/** The first of the usual repairs that gets the parser past the problem. */
function syntaxRepair(file: MarkdownFile, { span, plain }: SyntaxProblem): Fix | undefined {
  const { text, front } = file;
  const line = lineAround(text, span.start);
  const yaml = textIn(text, front.yaml);
  const repairs: [title: string, edit: TextEdit][] = [];
  if (plain !== undefined)
    repairs.push([plain ? 'Use the plain character' : 'Remove the character', replace(span, plain)]);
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
  const tight = /^([\w-]+:)(?=[^\s/])/m.exec(yaml);
  if (tight)
    repairs.push([
      'Add a space after the colon',
      replace(spanAt(front.yaml.start + tight.index, tight[0].length), `${tight[0]} `),
    ]);
  const repair = repairs.slice(0, 10).find(([, edit]) => {
    const after = parseFrontmatter(applyEdits(text, [edit]), readerOf(file.kind));
    const reach = Math.max(line.end, edit.span.end) + edit.text.length - (edit.span.end - edit.span.start);
    return (
      after.status === 'valid' || (after.status === 'invalid' && !!after.problem && after.problem.span.start > reach)
    );
  });
  return repair && editFix(file, 'safe', repair[0], () => repair[1]);
}
