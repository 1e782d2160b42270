// How a secret can be recognised: by its issuer's format, by its place, or by being random.
import type { Span } from './span';

export interface Secret extends Span {
  readonly value: string;
  /** The part of the match before the value, such as `password: "`. */
  readonly lead: string;
  /** The two characters after the value. */
  readonly next: string;
}

/** With the flag `d`, the value is the last group that matched. */
export function matchesOf(text: string, pattern: RegExp): Secret[] {
  const found: Secret[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const [start, end] = match.indices?.findLast(Boolean) ?? [match.index, pattern.lastIndex];
    found.push({
      start,
      end,
      value: text.slice(start, end),
      lead: text.slice(match.index, start),
      next: text.slice(end, end + 2),
    });
  }
  return found;
}

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const WORD = /^(?:[A-Z]?[a-z]*(?:\d{1,4}[a-z]*)?(?:[A-Z][a-z]{2,}\d?)*|[A-Z]*(?:\d{1,4}[A-Z]*)?)$/;
const LONGEST_WORD = 20;

/** Such as `sk-learn-pipeline-best-practices-guide` or `i18n-a11y-e2e-checks`. */
function isMadeOfWords(value: string): boolean {
  const parts = value.split(/[-_=+/.]/);
  return parts.length > 1 && !UUID.test(value) && parts.every((part) => part.length <= LONGEST_WORD && WORD.test(part));
}

/** Its letters change case more often than those of any name in camel case. */
const isJumbled = (run: string): boolean =>
  run.length < 2.6 * (run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g)?.length ?? 0);

/** Letters and digits in no order that a person would type. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || isMadeOfWords(value)) return false;
  const changes = value.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0;
  return changes >= 3 || (value.match(/[A-Za-z\d]{16,}/g) ?? []).some(isJumbled);
}

export const ISSUED_TOKEN = new RegExp(
  String.raw`\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|sk-[\w-]{32,}|[sr]k_live_\w{20,}` +
    String.raw`|xox[abprs]-[\w-]{20,}|AIza[\w-]{35}|AKIA[A-Z0-9]{16}\b|npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34,}` +
    String.raw`|sbp_[a-f0-9]{40}|ntn_\w{40,}|figd_[\w-]{30,}|ctx7sk-[\w-]{30,}|tvly-[\w-]{28,}|GOCSPX-[\w-]{24,})`,
  'g',
);
const PRIVATE_KEY = /PRIVATE KEY-----(?:\s|\\[rn]){1,20}((?:[A-Za-z0-9+/=]{16,}(?:\s|\\[rn]){0,20})+)/dg;

/** Credentials that their issuers made recognisable. */
export const issuedSecrets = (text: string): Secret[] => [
  ...matchesOf(text, ISSUED_TOKEN).filter(({ value }) => !isMadeOfWords(value)),
  ...(text.includes('KEY-----') ? matchesOf(text, PRIVATE_KEY) : []),
];

export const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|[_-]pass|[_-]pw|credentials?|authorization|[_-]auth|cookie|[_-]pat|(?:api|access|private|secret|[_-])key|\b(?:pass|pw|key|auth)(?==))`;
const SCHEME = String.raw`(?:(?:Bearer|Basic|Token|ApiKey) +)?`;
/** The asterisks are Markdown's bold. */
const ASSIGNED = String.raw`(?:\\?["'\x60]|\*\*)?[ \t]{0,9}(?::=|=>|[:=])(?:\*\*(?= ))?[ \t]{0,9}`;
const VALUE = String.raw`(?:"${SCHEME}((?:[^"\\\n]|\\.)+)|\\"${SCHEME}([^"\n]+?)\\"|'${SCHEME}([^'\n]+)|\x60${SCHEME}([^\x60\n]+)|${SCHEME}([^\s"'\x60,;&\\{}[\]]+))`;
/** From a flag to its value, on a command line or in a list of arguments. */
const NEXT_WORD = String.raw`(?:\\?["'],\s{0,80}(?=\\?["'])| +)`;
const FLAG_VALUE = String.raw`(?!\\?["']?-)(?:"((?:[^"\\\n]|\\.)+)|\\"([^"\n]+?)\\"|'([^'\n]+)|([^\s"'\x60\\]+))`;
/** A name and its colon. A pair of ids, a port, a date's format and an address are no login. */
const LOGIN = String.raw`(?!(?:[\d.]+|localhost):\d+\b|\+)[\w.@$%{}+\\-]{0,100}:(?!//|\\)`;
const SAME_COMMAND = String.raw`\b[^\n|;&]{0,200}?(?<![^\s"'])`;

const PLACES = [
  // One whole argument, in which nothing ends the value early.
  String.raw`"[\w-]{0,60}${SECRET_NAME}=([^\s"\\]+)"`,
  SECRET_NAME + ASSIGNED + VALUE,
  String.raw`["'](?:key|pass|auth)["'][ \t]{0,9}:[ \t]{0,9}"${SCHEME}([^"\n]+)`,
  String.raw`\bcookie:[ \t]{0,9}([\w.-]{1,100}=[^"'\x60\\\n]+)`,
  String.raw`(?:--[\w-]{0,30}(?:token|secret|key|pat|passphrase)|(?<!\w)--?(?:[\w-]{1,30}-)?(?:passw(?:or)?d|pass|pwd))${NEXT_WORD}${FLAG_VALUE}`,
  // A login for curl and its like: -u name:password.
  String.raw`(?<![^\s"'])(?:--(?:proxy-)?user(?:name)?|--auth|--login|-[a-z]{0,5}u|-a(?![a-z]))(?:=|${NEXT_WORD})?` +
    String.raw`(?:\\?"${LOGIN}([^"\n]*[^"\\\n])|'${LOGIN}([^'\n]+)|${LOGIN}([^\s"'\x60]*[^\s"'\x60\\]))`,
  String.raw`\b(?:sshpass|mongosh|(?:docker|podman|az) login)${SAME_COMMAND}-p${NEXT_WORD}?${FLAG_VALUE}`,
  String.raw`\b(?:mysql|mariadb)\w{0,5}${SAME_COMMAND}-p(?!\d+\b|",)${FLAG_VALUE}`,
  String.raw`\bredis-cli${SAME_COMMAND}-a${NEXT_WORD}${FLAG_VALUE}`,
  String.raw`\b(?:Bearer|Basic) +((?=[\w.~+/-]{0,40}\d)[\w.~+/-]{8,}=*)`,
  String.raw`://[^\s/:@"']{0,100}:(?!\d+/)([^\s"']{1,200})@`,
  String.raw`://([^\s/:@"']{16,200})@`,
  String.raw`\$\{\w{1,99}:-((?!\$)[^{}\s]{8,})\}`,
  String.raw`[?&](?:key|sig|signature|auth|code)=([^\s&"'\\]+)`,
  String.raw`\b(eyJ[\w-]{10,400}\.[\w-]{10,}\.[\w-]+)`,
  String.raw`(?:hooks\.slack\.com/services|/api/webhooks)/([\w/-]{20,})`,
].map((source) => new RegExp(source, 'dgim'));

/** It names where the value comes from, or what to put there. */
const REFERENCE =
  /^(?:\$\{|\$$|\$[A-Z_][A-Z_\d]*$|\$[A-Z_a-z]+$|\$\(|\$env:|%\w+%|<|\{\{|process\.env|os\.environ|op:\/\/|YOUR_[A-Z_]+$)/;
/** A switch, or a severity after a check's id. */
export const SETTING = /^(?:true|false|null|none|off|error|warning|info|hint)$/i;
export const PLACEHOLDER =
  /your|example|sample|placeholder|change.?me|replace|insert|dummy|fake|redacted|todo|xxxx|\*\*\*|\.\.\.|abcdef|123456|[_-]here|(.)\1{5}/i;
/** How a path starts, as opposed to base64 or the route of an address. */
export const ROOTED_PATH =
  /^(?:file:\/\/)?(?:(?:~|\.[\w.-]*|\/?[A-Za-z]:)[\\/]|\/(?:home|Users|root|tmp|var|usr|opt|etc|nix|mnt|private|workspaces?)\/)/;

/** As in "Password: never log it". */
const opensSentence = ({ lead, value, next }: Secret): boolean =>
  /:\**[ \t]+$/.test(lead) && /^[A-Za-z][a-z]{0,5}$/.test(value) && /^ [a-z]/i.test(next);

/** Values that only their place gives away. Some are no secret. */
export const placedSecrets = (text: string): Secret[] =>
  PLACES.flatMap((pattern) => matchesOf(text, pattern)).filter(
    (secret) =>
      ![REFERENCE, SETTING, ROOTED_PATH].some((pattern) => pattern.test(secret.value)) && !opensSentence(secret),
  );

/** What documentation writes where a secret would stand. */
const STAND_IN =
  /^(?:my|test|new|old|some|super)?[_-]?(?:pass(?:word|wd)?|pwd|secret|token|(?:api)?[_-]?key|user|admin|root|postgres|test|string|hidden|required|(?:argon|oauth|sha|base|pbkdf|[her]s|aes)-?\d\w*)[_-]?(?:123)?!?$/i;
/** A call, a type, a field, a constant's name, a measure, an address, or several words. */
const CODE_OR_TEXT = /[(<[{\s…]|^[\w$]+(?:[?!]?\.[a-z_]\w*)+!?$|^[A-Z]+(?:_[A-Z\d]+)+$|^\d{1,4}[a-z+%-]*$|:\/\/|[^ -~]/;
const ORDINARY_WORDS = /^[A-Za-z]+(?:[-_/][a-z]+)*$/;
/** A quote, a variable of the environment, a flag or a login. */
const BEFORE_LITERAL = /["']$|[A-Z]=$|^(?::\/\/|-)/;
const FOR_PASSWORD = /pass|pwd?\b|^:\/\/|^-.*:$|^(?:mysql|maria|mongo|redis|\w+ login)/i;
const FOR_TOKEN = /token|secret|(?:api|access|private)[_-]?key|authorization|bearer|basic/i;

/** Prose and code are full of words, examples and expressions in the places of secrets. This one is none of those. */
export function seemsReal({ lead, value: written, next }: Secret): boolean {
  const value = written.replace(/[.:)*|]+$/, '');
  if (PLACEHOLDER.test(value) || STAND_IN.test(value)) return false;
  if (looksRandom(value) && !/[(\s]/.test(value)) return true;
  if (value.length < 6 || CODE_OR_TEXT.test(value)) return false;
  if (!ORDINARY_WORDS.test(value)) return FOR_PASSWORD.test(lead) || FOR_TOKEN.test(lead);
  const isFlagInSentence = /^-.* $/.test(lead) && /^ [a-z]/.test(next);
  return !isFlagInSentence && BEFORE_LITERAL.test(lead) && FOR_PASSWORD.test(lead);
}
