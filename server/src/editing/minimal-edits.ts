import { diffLines } from 'diff';
import { replace, type TextEdit } from '../base/change';
import { spanAt } from '../base/span';

/** No editor has a position inside a line end or a surrogate pair. */
const splitsUnit = (text: string, offset: number): boolean =>
  offset > 0 && /^(?:\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF])/.test(text.slice(offset - 1, offset + 1));

function trimmed(start: number, old: string, fresh: string): TextEdit {
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  while (splitsUnit(old, head) || splitsUnit(fresh, head)) head--;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  while (splitsUnit(old, old.length - tail) || splitsUnit(fresh, fresh.length - tail)) tail--;
  return replace(spanAt(start + head, old.length - head - tail), fresh.slice(head, fresh.length - tail));
}

/** Edits that turn `before` into `after` and touch nothing else, so that carets, folds and marks stay in place. */
export function minimalEdits(before: string, after: string): TextEdit[] {
  const hunks: { start: number; old: string; fresh: string }[] = [];
  let offset = 0;
  let isInHunk = false;
  for (const { added, removed, value } of diffLines(before, after)) {
    if (!isInHunk && (added || removed)) hunks.push({ start: offset, old: '', fresh: '' });
    isInHunk = added || removed;
    if (isInHunk) hunks.at(-1)![added ? 'fresh' : 'old'] += value;
    if (!added) offset += value.length;
  }
  return hunks.map(({ start, old, fresh }) => trimmed(start, old, fresh));
}
