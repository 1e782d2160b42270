import type { Span } from './span';

/** Credentials that their issuers made recognisable. */
const ISSUED_TOKEN = new RegExp(
  String.raw`\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|sk-[\w-]{32,}|[sr]k_live_\w{20,}` +
    String.raw`|xox[abprs]-[\w-]{20,}|AIza[\w-]{35}|AKIA[A-Z0-9]{16}\b|npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34,}` +
    String.raw`|sbp_[a-f0-9]{40}|ntn_\w{40,}|figd_[\w-]{30,}|ctx7sk-[\w-]{30,}|tvly-[\w-]{28,}|GOCSPX-[\w-]{24,})`,
  'g',
);
const PRIVATE_KEY = /PRIVATE KEY-----(?:\s|\\[rn]){1,20}((?:[A-Za-z0-9+/=]{16,}(?:\s|\\[rn]){0,20})+)/dg;

const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|[_-]pass|[_-]pw|credentials?|authorization|[_-]auth|cookie|[_-]pat|(?:api|access|private|secret|[_-])key)`;
const SCHEME = String.raw`(?:(?:Bearer|Basic|Token) +)?`;

/** Values that only their place gives away. The last group that matched is the value. */
const PLACED_VALUES = [
  String.raw`${SECRET_NAME}\\?["']?[ \t]{0,9}[:=][ \t]{0,9}(?:"${SCHEME}((?:[^"\\\n]|\\.)+)|\\"${SCHEME}([^"\n]+?)\\"|'${SCHEME}([^'\n]+)|${SCHEME}([^\s"',;&\\{}[\]]+))`,
  String.raw`["'](?:key|pass|auth)["'][ \t]{0,9}:[ \t]{0,9}"${SCHEME}([^"\n]+)`,
  String.raw`--[\w-]{0,30}(?:token|secret|password|key|pat)(?:",\s{0,80}"| +\\?["']?)([^\s"'\\-][^\s"'\\]*)`,
  String.raw`\b(?:Bearer|Basic) +((?=[\w.~+/-]{0,40}\d)[\w.~+/-]{8,}=*)`,
  String.raw`://[^\s/:@"']{0,100}:(?!\d+/)([^\s"']{1,200})@`,
  String.raw`://([^\s/:@"']{16,200})@`,
  String.raw`\$\{\w{1,99}:-([^{}\s]{8,})\}`,
  String.raw`[?&](?:key|sig|signature|auth|code)=([^\s&"'\\]+)`,
  String.raw`\b(eyJ[\w-]{10,400}\.[\w-]{10,}\.[\w-]+)`,
  String.raw`(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{20,})`,
].map((source) => new RegExp(source, 'dgim'));

const REFERENCE = /^(?:\$\{|\$[A-Z_a-z]+$|\$\(|%\w+%|<|\{\{|process\.env|os\.environ|op:\/\/)/;
const PLACEHOLDER =
  /your|example|sample|placeholder|change.?me|replace|insert|dummy|fake|redacted|todo|xxxx|\*\*\*|\.\.\.|abcdef|123456|[_-]here|(.)\1{5}/i;

/** A digit before a letter, in a long word. Every credential that is reported has one, and most prose has none. */
const MIXED_WORD = /\d[A-Za-z](?:(?<=\w{12})|\w{8}|[\w+/-]{1,8}\d[A-Za-z])/;

const MIXED_WORDS = new RegExp(MIXED_WORD, 'g');
/** More than any issuer's prefix and shortest token. */
const REACH = 100;

/** Letters and digits in no order that a person would type. */
const looksRandom = (value: string): boolean =>
  value.length >= 16 && (value.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3 && !/\$|^[~.]?\//.test(value);

interface Secret extends Span {
  readonly value: string;
}

function matchesOf(text: string, pattern: RegExp): Secret[] {
  const found: Secret[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const [start, end] = match.indices?.findLast(Boolean) ?? [match.index, pattern.lastIndex];
    found.push({ start, end, value: text.slice(start, end) });
  }
  return found;
}

const issuedSecrets = (text: string): Secret[] => [
  ...matchesOf(text, ISSUED_TOKEN),
  ...(text.includes('KEY-----') ? matchesOf(text, PRIVATE_KEY) : []),
];

const placedSecrets = (text: string): Secret[] =>
  PLACED_VALUES.flatMap((pattern) => matchesOf(text, pattern)).filter(({ value }) => !REFERENCE.test(value));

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
 * Credentials that are very likely real. Prose is full of made-up values beside words such as "token", so there
 * only an issuer's format counts.
 */
export function findCredentials(text: string, where: 'prose' | 'configuration'): Span[] {
  if (where === 'prose' && !mayHoldIssuedSecret(text)) return [];
  const placed = where === 'prose' ? [] : placedSecrets(text).filter(({ value }) => looksRandom(value));
  return [...issuedSecrets(text), ...placed]
    .filter(({ value }) => MIXED_WORD.test(value) && !PLACEHOLDER.test(value))
    .filter((secret, at, all) => !all.slice(0, at).some(({ start, end }) => start < secret.end && secret.start < end))
    .map(({ start, end }) => ({ start, end }));
}

const SERVER_OR_HOOK_FILE = /^\s*(?:\/[/*]|\{)[^]*?"(?:mcpServers|servers|command)"/;
const VALUE_MAPS = /"(?:env|headers)"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*/g;
const MAP_VALUE = /:\s*"(?!\$\{\w+\}")((?:[^"\\]|\\.){8,})"/dg;
const LONG_WORD = /[\w+=-]{16,}/g;

/** A whole file of servers or hooks keeps secrets under any name, so there every likely value is hidden. */
function suspectsInFile(text: string): Span[] {
  if (!SERVER_OR_HOOK_FILE.test(text)) return [];
  const inMaps = matchesOf(text, VALUE_MAPS).flatMap((map) =>
    matchesOf(map.value, MAP_VALUE).map(({ start, end }) => ({ start: map.start + start, end: map.start + end })),
  );
  return [...inMaps, ...matchesOf(text, LONG_WORD).filter(({ value }) => looksRandom(value))];
}

/** Masks all that may be a secret. The length stays, so that offsets into the text still hold. */
export function redact(text: string): string {
  const secrets = [...issuedSecrets(text), ...placedSecrets(text), ...suspectsInFile(text)].sort(
    (a, b) => a.start - b.start,
  );
  let result = '';
  for (const { start, end } of secrets) {
    result += text.slice(result.length, Math.max(start, result.length));
    result += text.slice(result.length, Math.max(end, result.length)).replace(/[^\r\n]/g, '*');
  }
  return result + text.slice(result.length);
}

export const holdsCredential = (path: string, text: string): boolean =>
  findCredentials(text, /\.mdc?$/.test(path) ? 'prose' : 'configuration').length > 0;
