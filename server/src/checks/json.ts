// Problems and fixes that all JSON files share.
import { applyEdits, insert, remove, replace, type TextEdit } from '../base/change';
import { lineAround, type Span, textIn } from '../base/span';
import { capitalize, meantAs } from '../base/words';
import type { JsonFile } from '../model/file';
import { parseJson } from '../syntax/json';
import { RawJson, replaceValue } from '../syntax/json-edit';
import { descendants, type Entry, type Node, stringOf } from '../syntax/node';
import { withPlainCharacters } from '../syntax/problem';
import { type Mismatch, validate } from '../syntax/validate';
import { editFix, type Fix, type Report } from './check';

/** Reports the first syntax error. An empty file has nothing to lose, so it is left alone. */
export function reportJsonSyntax(file: JsonFile, report: Report, consequence: string, safety: Fix['safety']): boolean {
  const { problem } = file.json;
  if (!problem || problem.pastCapacity || !file.text.trim()) return false;
  const edits = syntaxRepair(file.text, problem.span);
  report(problem.span, `This is not valid JSON: ${problem.reason}. So ${consequence}. Fix it here.`, [
    edits && editFix(file, safety, 'Fix the JSON', () => edits),
  ]);
  return true;
}

/** The first of the usual repairs that gets the parser past this line. */
function syntaxRepair(text: string, span: Span): TextEdit[] | undefined {
  const line = lineAround(text, span.start);
  const repairs = [
    [replace(line, withPlainCharacters(textIn(text, line)))],
    [insert(text.slice(0, span.start).trimEnd().length, ',')],
    [replace(span, textIn(text, span).replace(/\\\\|\\(?!"$)/g, '\\\\'))],
  ];
  return repairs.find((edits) => {
    const repaired = applyEdits(text, edits);
    const { problem } = parseJson(repaired);
    return !problem || problem.span.start > line.end + repaired.length - text.length;
  });
}

/** Reports the first comment or trailing comma of a file that allows neither. */
export function reportLooseSyntax(file: JsonFile, report: Report, consequence: string, commentFix?: Fix): void {
  const { comments, trailingCommas, problem } = file.json;
  if (problem) return;
  if (comments[0]) report(comments[0], `This file allows no comments, so ${consequence}. Remove them.`, [commentFix]);
  if (trailingCommas[0])
    report(trailingCommas[0], `This file allows no comma before a closing bracket, so ${consequence}. Remove it.`, [
      editFix(file, 'unsafe', 'Remove the trailing commas', () => trailingCommas.map(remove)),
    ]);
}

/** Each entry that a later one with the same key replaces. */
export const overriddenEntries = (root: Node | undefined): { entry: Entry; by: Entry }[] =>
  (root ? descendants(root) : []).flatMap(({ entries }) => {
    const last = new Map(entries.map((entry) => [entry.key, entry]));
    return entries.map((entry) => ({ entry, by: last.get(entry.key)! })).filter(({ entry, by }) => entry !== by);
  });

/** Reports each value that the schema of the file's kind does not allow. */
export function reportMismatches(
  file: JsonFile<'plugin' | 'sidecar'>,
  report: Report,
  consequence: string,
  butFor: readonly string[] = [],
): void {
  const all = file.root ? validate(file.kind, file.root) : [];
  for (const mismatch of all.filter(({ path: [key = ''] }) => !butFor.includes(key)))
    report(mismatch.span, `${capitalize(mismatch.words)}, so ${consequence}. Correct the value.`, [
      retypingFix(file, mismatch),
    ]);
}

/** The same value in the type that the schema asks for, where there is only one way to read it. */
export function retypingFix(file: JsonFile, { node, allowed, fault }: Mismatch): Fix | undefined {
  const written = stringOf(node)?.trim() ?? textIn(file.text, node.span);
  const isToken = node.type !== 'object' && node.type !== 'array';
  const valueMeant = (): unknown => {
    if (fault === 'value') return meantAs(written, allowed);
    if (allowed.includes('string') && isToken) return written;
    if (allowed.includes('integer') && /^-?\d{1,9}(\.\d+)?$/.test(written)) return Math.ceil(Number(written));
    if (allowed.includes('boolean') && /^(true|false)$/i.test(written)) return written.toLowerCase() === 'true';
    const isOneItem = node.type === 'object' || /^\S+$/.test(stringOf(node) ?? '');
    const item = new RawJson(file.text, node.span);
    return allowed.includes('array') && isOneItem ? new RawJson(`[${item.text}]`) : undefined;
  };
  const value = valueMeant();
  return value === undefined
    ? undefined
    : editFix(file, 'unsafe', 'Write it in the form that Antigravity expects', () =>
        replaceValue(file.text, node, value),
      );
}
