// No change loses a user's text, and a safe fix changes the meaning of nothing that it is not about.
import { applyEdits, type Change, type Step, textAddedBy } from '../base/change';
import { isMarkdownPath } from '../base/paths';
import { contains, lineAround, type Span, spanAt, textIn } from '../base/span';
import { quote } from '../base/words';
import { parseFrontmatter } from '../syntax/frontmatter';
import { parseJson } from '../syntax/json';
import { contentOf, type FileContent, isSameValue, lettersOf } from './content';
import type { Objection, Purpose } from './purpose';

export type Rewrite = Step & { op: 'edit' | 'delete' };

export const isRewrite = (step: Step): step is Rewrite => step.op === 'edit' || step.op === 'delete';

export const textAfter = (step: Rewrite): string => (step.op === 'edit' ? applyEdits(step.before, step.edits) : '');

const TWO_WORDS = /\p{L}\S* +\S*\p{L}|[\u3040-\uD7FF]{2}/u;
const FIELD_OR_ITEM = /^\s*(?:- |["']?[\w-]+["']?\s*:)/;

/** The sentences and comments that a step takes out whole. */
function wordsRemovedBy(step: Rewrite): string[] {
  const { path, before } = step;
  const spans = step.op === 'edit' ? step.edits.map(({ span }) => span) : [spanAt(0, before.length)];
  const removed = spans.filter(({ start, end }) => end > start);
  const isRemoved = ({ start, end }: Span): boolean => removed.some((span) => span.start <= start && end <= span.end);
  if (removed.length === 0) return [];
  if (path.endsWith('.json'))
    return parseJson(before)
      .comments.filter(isRemoved)
      .map((span) => textIn(before, span));
  if (!isMarkdownPath(path)) return [];
  const { yaml } = parseFrontmatter(before);
  return [...before.matchAll(/\S.*/g)]
    .filter(({ 0: line, index }) => isRemoved(spanAt(index, line.trimEnd().length)) && TWO_WORDS.test(line))
    .filter(({ index }) => !(index < yaml.end && FIELD_OR_ITEM.test(textIn(before, lineAround(before, index)))))
    .map(([line]) => line.trimEnd());
}

/** A sentence or a comment that a step takes out, and that `kept` holds less often than the file did. */
export function wordsLostBy(step: Rewrite, kept: () => string = () => textAfter(step)): string | undefined {
  const removed = new Set(wordsRemovedBy(step));
  if (removed.size === 0) return undefined;
  const [before, after] = [lettersOf(step.before), lettersOf(kept())];
  const timesIn = (letters: string, words: string): number => letters.split(lettersOf(words)).length;
  return [...removed].find((words) => lettersOf(words) && timesIn(after, words) < timesIn(before, words));
}

/** What a change takes out of one file must be in a file that it writes. */
export function lostText(change: Change, show: (path: string) => string): Objection[] {
  const written = (): string =>
    change.map((each) => (isRewrite(each) ? textAfter(each) : textAddedBy(each))).join('\n');
  return change.filter(isRewrite).flatMap((step) => {
    const lost = wordsLostBy(step, written);
    return lost === undefined ? [] : { reason: `${show(step.path)} would lose the text ${quote(lost)}.` };
  });
}

function lineLeavingBody(before: FileContent, after: FileContent): string | undefined {
  if (after.body.endsWith(before.body)) return undefined;
  const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
  const kept = new Map<string, number>();
  for (const line of linesOf(after.body)) kept.set(line, (kept.get(line) ?? 0) + 1);
  for (const line of linesOf(before.body)) {
    const left = kept.get(line) ?? 0;
    if (left === 0) return line;
    kept.set(line, left - 1);
  }
  return undefined;
}

/** What keeps an edit from being safe: a line that leaves the body, or a field that changes though the fix is not about it. */
export function changedMeaning(step: Rewrite, { fixes = [], fields = [] }: Purpose, name: string): Objection[] {
  const [before, after] = [contentOf(step.path, step.before), contentOf(step.path, textAfter(step))];
  const line = lineLeavingBody(before, after);
  if (line !== undefined) return [{ reason: `${quote(line)} would not stay in the body of ${name}.`, isMild: true }];
  const marks = fixes.filter(({ path }) => path === step.path).map(({ span }) => span.start);
  for (const [address, value] of before.fields) {
    if (isSameValue(value, after.fields.get(address)) || fields.includes(value.key)) continue;
    // The end of a value that a comment cuts short lies past the value itself.
    const reach = value.span && { ...value.span, end: lineAround(step.before, value.span.end - 1).end };
    const own = isMarkdownPath(step.path) ? reach : value.span;
    if (!own || !marks.some((mark) => contains(own, mark)))
      return [{ reason: `The meaning of ${quote(value.key)} in ${name} would change.`, isMild: true }];
  }
  return [];
}
