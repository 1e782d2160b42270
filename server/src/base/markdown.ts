// All that a user wrote enters Markdown through one of these. Some clip it, so a value is redacted before that.
import { formatNumber, oneLine } from './words';

/** For places that show no markup: labels and titles. */
export const label = (text: string): string => oneLine(text, 120);

export const plain = (text: string): string => oneLine(text, 600).replace(/[!-/:-@[-`{-~]/g, '\\$&');

const longestRunOfTicks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

export function codeSpan(text: string): string {
  const line = oneLine(text) || ' ';
  const ticks = '`'.repeat(longestRunOfTicks(line) + 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

/** Short enough for a hover. */
export const code = (text: string): string => codeSpan(oneLine(text, 200));

export const paragraphs = (...parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('\n\n');

export const bullets = (lines: readonly string[], total = lines.length): string =>
  [...lines, ...(total > lines.length ? [`and ${formatNumber(total - lines.length)} more`] : [])]
    .map((line) => `- ${line}`)
    .join('\n');

/** For a report that is read as source: it escapes only what could become a link, an image or HTML in a preview. */
export const sentence = (text: string): string =>
  oneLine(text).replace(/\\(?=[!-/:-@[-`{-~])|`|<(?=[a-z/!?])|\](?=[(:])/gi, '\\$&');

export function fenced(text: string, language = 'text'): string {
  const fence = '`'.repeat(Math.max(3, longestRunOfTicks(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** For a report that is pasted into a pull request. What it quotes, and what a forge would link or mention, becomes code. */
export const forForge = (text: string): string =>
  oneLine(text)
    .split(/((?:"[^"]*"|[^\s"]*(?:@|:\/\/|www\.|#\d)[^\s"]*)+)/)
    .map((part, at) =>
      at % 2 ? codeSpan(part.replace(/^"([^"]*)"$/, '$1')) : part.replace(/[\\`*[\]<>&~|$]|\b_|_\b/g, '\\$&'),
    )
    .join('');
