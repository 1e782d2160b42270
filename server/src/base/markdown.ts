// Hovers and documentation are Markdown. All that a user wrote enters them through `plain` or `code`, which
// clip it, so a value is redacted before that.
import { clip, formatNumber } from './words';

const oneLine = (text: string, length: number): string => clip(text.replace(/\s+/g, ' ').trim(), length);

/** For places that show no markup: labels and titles. */
export const label = (text: string): string => oneLine(text, 120);

export const plain = (text: string): string => oneLine(text, 600).replace(/[!-/:-@[-`{-~]/g, '\\$&');

export function code(text: string): string {
  const line = oneLine(text, 200) || ' ';
  const ticks = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

export const paragraphs = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');

export const bullets = (lines: readonly string[], total = lines.length): string =>
  [...lines, ...(total > lines.length ? [`and ${formatNumber(total - lines.length)} more`] : [])]
    .map((line) => `- ${line}`)
    .join('\n');

export const sentence = (text: string): string =>
  text.replace(/\s+/g, ' ').replace(/\\(?=[!-/:-@[-`{-~])|`|<(?=[a-z/!?])|\](?=[(:])/gi, '\\$&');

export function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
