import { distance } from 'fastest-levenshtein';
import { UserError } from './errors';
import { redactProse, redactValue } from './redact';

// Intl would add its start-up time to every run.
export const formatNumber = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;

export const joinWords = (words: readonly string[], conjunction: 'and' | 'or' = 'and'): string =>
  words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

export const oneLine = (text: string, length = Infinity): string => clip(text.replace(/\s+/g, ' ').trim(), length);

const inQuotes = (text: string): string => `"${clip(text.replace(/[ \t\r\n]+/g, ' '), 80)}"`;

/** A user's value for a message. It is redacted first, as a clipped secret would no longer be recognised. */
export const quote = (value: string): string => inQuotes(redactValue(value));

/** An item's name for a message. It stays as lists show it, even if it looks random. */
export const quoteName = (name: string): string => inQuotes(redactProse(name));

export const quoteAll = (values: readonly string[], conjunction: 'and' | 'or' = 'and'): string =>
  joinWords(values.map(quote), conjunction);

/** Letters and digits alone, so that `alwaysOn`, `always-on` and `always_on` compare equal. */
export const squash = (word: string): string => word.toLowerCase().replace(/[^a-z0-9]/g, '');

function typosAllowedIn(word: string): number {
  if (word.length > 8) return 2;
  return word.length > 4 ? 1 : 0;
}

/** The one of `known` that `word` is a typo for, if any. */
export function meantAs<Word extends string>(word: string, known: readonly Word[]): Word | undefined {
  const typed = squash(word);
  const isTypoFor = (candidate: string): boolean => {
    const typos = typosAllowedIn(candidate);
    if (Math.abs(candidate.length - typed.length) > typos) return false;
    const apart = distance(typed, candidate);
    return apart <= typos || (apart === 2 && [...typed].sort().join() === [...candidate].sort().join());
  };
  return known.find((candidate) => squash(candidate) === typed) ?? known.find((other) => isTypoFor(squash(other)));
}

export const kebabCase = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');

/** A `UserError` is a finished sentence. Any other error may repeat the value that caused it. */
export function messageOf(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return redactValue(error instanceof Error ? error.message : String(error));
}

/** The text that `pattern` matches, or none. */
export const matchOf = (pattern: RegExp, text: string): string => pattern.exec(text)?.[0] ?? '';
