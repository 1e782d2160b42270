import type { Span } from '../base/span';

/** What Antigravity trims. Unlike JavaScript's `\s`, it has U+0085 and no byte order mark. */
export const BLANK = String.raw`[\t-\r \x85\xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]`;
const IS_BLANK = new RegExp(BLANK);

/** A part of `text` without the blanks at its two ends. */
export function trimmed(text: string, { start, end }: Span = { start: 0, end: text.length }): Span {
  while (start < end && IS_BLANK.test(text.charAt(start))) start++;
  while (start < end && IS_BLANK.test(text.charAt(end - 1))) end--;
  return { start, end };
}
