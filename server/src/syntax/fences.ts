// Where Antigravity takes the frontmatter to be. Skills and rules each have a reader of their own.
import type { Span } from '../base/span';
import { trimmed } from './blanks';

export const FENCE = '---';

export interface Fenced {
  /** All between the two fences. */
  readonly yaml: Span;
  readonly bodyStart: number;
}

/** For a skill: between the first two `---`, wherever they stand. */
export function betweenDashes(text: string): Fenced | undefined {
  const start = text.indexOf(FENCE) + FENCE.length;
  const end = start < FENCE.length ? -1 : text.indexOf(FENCE, start);
  return end < 0 ? undefined : { yaml: { start, end }, bodyStart: end + FENCE.length };
}

/** For a rule: between two lines that hold `---` and blanks alone, with only blanks before the first. */
export function betweenLines(text: string): Fenced | undefined {
  const fences: Span[] = [];
  for (let start = trimmed(text).start; start < text.length && fences.length < 2;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const line = trimmed(text, { start, end });
    if (text.slice(line.start, line.end) === FENCE) fences.push({ start, end });
    else if (fences.length === 0) return undefined;
    start = end;
  }
  const [opening, closing] = fences;
  return opening && closing && { yaml: { start: opening.end, end: closing.start }, bodyStart: closing.end };
}
