// Whether text holds a credential that is very likely real. What output hides is more: see redact.ts.
import { nameOf } from './paths';
import {
  ISSUED_TOKEN,
  issuedSecrets,
  looksRandom,
  matchesOf,
  placedSecrets,
  PLACEHOLDER,
  seemsReal,
} from './secret-shapes';
import type { Span } from './span';

/** A digit before a letter, in a long word. Every credential that is reported has one, and most prose has none. */
const MIXED_WORD = /\d[A-Za-z](?:(?<=\w{12})|\w{8}|[\w+/-]{1,8}\d[A-Za-z])/;

const MIXED_WORDS = new RegExp(MIXED_WORD, 'g');
/** More than any issuer's prefix and shortest token. */
const REACH = 100;

/** Looks only around mixed words, as the full search is too slow for every line of a pack of skills. */
function mayHoldIssuedSecret(text: string): boolean {
  MIXED_WORDS.lastIndex = 0;
  for (let word; (word = MIXED_WORDS.exec(text)); MIXED_WORDS.lastIndex += REACH) {
    const around = text.slice(Math.max(0, word.index - REACH), word.index + 2 * REACH);
    if (around.search(ISSUED_TOKEN) >= 0 || around.includes('KEY-----')) return true;
  }
  return false;
}

/**
 * Those that are sure enough to report. Prose is full of made-up values beside words such as "token", so there only
 * an issuer's format counts.
 */
export function findCredentials(text: string, where: 'prose' | 'configuration'): Span[] {
  if (where === 'prose' && !mayHoldIssuedSecret(text)) return [];
  const placed =
    where === 'prose' ? [] : placedSecrets(text).filter(({ value }) => looksRandom(value) && !/\$|^\//.test(value));
  return [...issuedSecrets(text), ...placed]
    .filter(({ value }) => MIXED_WORD.test(value) && !PLACEHOLDER.test(value))
    .filter((secret, at, all) => !all.slice(0, at).some(({ start, end }) => start < secret.end && secret.start < end))
    .map(({ start, end }) => ({ start, end }));
}

/** What a file's name says about its text. `code` stands for data too. An unknown file may be configuration. */
export function natureOf(path: string): 'prose' | 'code' | 'environment' | 'configuration' {
  const name = nameOf(path);
  if (/\.(?:md[cx]?|markdown|rst|\w+rules|\w+ignore)$/i.test(name)) return 'prose';
  if (/\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|php|html|css|csv|txt)$/i.test(name)) return 'code';
  const isEnvironment = /^\.env(?:rc)?(?:[.-]|$)|\.env$/i.test(name) && !/example|sample|template/i.test(name);
  return isEnvironment ? 'environment' : 'configuration';
}

/** Some services hand out an address with the key in its path. */
const KEY_IN_ADDRESS = /https:\/\/[\w.-]{1,200}(?:\/[\w.-]{1,23}){0,9}\/((?![\da-f]+\b)[A-Za-z\d]{24,})(?=[/"\s?]|$)/dg;

/** What must stay out of git in `text`, which is all or part of the file at `path`. */
export function credentialsIn(path: string, text: string): Span[] {
  const nature = natureOf(path);
  const sure = findCredentials(text, nature === 'prose' ? 'prose' : 'configuration');
  if (nature === 'environment')
    return [...sure, ...placedSecrets(text).filter(({ value }) => !PLACEHOLDER.test(value))];
  if (nature !== 'configuration') return sure;
  const inAddresses = matchesOf(text, KEY_IN_ADDRESS).filter(({ value }) => looksRandom(value));
  return [...sure, ...placedSecrets(text).filter(seemsReal), ...inAddresses];
}

export const holdsCredential = (path: string, text: string): boolean => credentialsIn(path, text).length > 0;
