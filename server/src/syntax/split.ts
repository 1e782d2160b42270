// Where a Markdown text that is too long is best cut.
import type { Span } from '../base/span';
import { Markdown } from './markdown';

/** The offsets at which a cut may fall. Of several such lists, the first that will do is used. */
type CutPoints = readonly number[];

/** At the highest level of heading first. */
export const headingCuts = (markdown: Markdown): CutPoints[] =>
  [1, 2, 3, 4, 5, 6].map((deepest) =>
    markdown.headings().flatMap(({ level, start }) => (level <= deepest ? start : [])),
  );

/** Between paragraphs first, and inside code last. */
export function lineCuts(text: string, markdown: Markdown): CutPoints[] {
  const lines = [...text.matchAll(/\n(?=[^])/g)].map(({ index }) => index + 1);
  const inProse = lines.filter((start) => !markdown.isInCodeBlock(start));
  return [inProse.filter((start) => /\n\r?\n$/.test(text.slice(Math.max(0, start - 3), start))), inProse, lines];
}

/** As few as will do. A part that no cut point divides may still be too long. */
function cutsAt(points: CutPoints, whole: Span, fits: (part: Span) => boolean): Span[] {
  const parts: Span[] = [];
  let { start } = whole;
  let last = start;
  for (const end of [...points.filter((point) => whole.start < point && point < whole.end), whole.end]) {
    if (last > start && !fits({ start, end })) {
      parts.push({ start, end: last });
      start = last;
    }
    last = end;
  }
  return [...parts, { start, end: whole.end }];
}

/** The parts of `whole`. If no list of cut points makes them all fit, the last is used. */
export function split(whole: Span, choices: readonly CutPoints[], fits: (part: Span) => boolean): Span[] {
  let parts = [whole];
  for (const points of choices) if (!parts.every(fits)) parts = cutsAt(points, whole, fits);
  return parts;
}
