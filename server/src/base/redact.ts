// Masks a user's text where it is read for output. The caller picks the function by where the text comes from, and
// never passes a finished line, a check's id or the path of a file. The length stays, so offsets into the text hold.
import {
  issuedSecrets,
  looksRandom,
  matchesOf,
  placedSecrets,
  ROOTED_PATH,
  type Secret,
  SECRET_NAME,
  seemsReal,
  SETTING,
} from './secret-shapes';
import { natureOf } from './secrets';
import { type Span, spanAt, textIn } from './span';

type Finder = (text: string) => Span[];

export function starOut(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(result.length, Math.max(start, result.length));
    result += text.slice(result.length, Math.max(end, result.length)).replace(/[^\r\n]/g, '*');
  }
  return result + text.slice(result.length);
}

/** What `find` finds in each of `parts`, as spans of the whole text. */
const inside = (parts: readonly Secret[], find: Finder): Span[] =>
  parts.flatMap((part) => find(part.value).map(({ start, end }) => spanAt(part.start + start, end - start)));

const STRING = /"((?:[^"\\\n]|\\.)*)"?/dg;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

/** So that a command gives the same result in its JSON file as it does once it is read from there. */
function inEscapedStrings(text: string, find: Finder): Span[] {
  const escaped = matchesOf(text, STRING).filter(({ value }) => value.includes('\\'));
  return inside(escaped, (written) => {
    const starts = [...written.matchAll(/\\["\\/nrt]|[^]/g)].map(({ index }) => index);
    const read = written.replace(/\\(["\\/nrt])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    return find(read).map(({ start, end }) => ({ start: starts[start]!, end: starts[end] ?? written.length }));
  });
}

const inProse: Finder = (text) => [
  ...issuedSecrets(text).filter(({ value }) => !/(.)\1{9}|your/i.test(value)),
  ...placedSecrets(text).filter(seemsReal),
];

const TERM = /[^\s"'`,;()<>|=]{16,}=*/g;
const LONG_WORD = /(?<!\\(?=[nrt]))[\w+=-]{16,}/g;
/** With a scheme, or starting at a host, or at a variable that may hold one. */
const ADDRESS = /(?<!file):\/\/|^(?:[\w-]+(?:\.[\w-]+)+(?::\d+)?|[\w-]+:\d+|\$\{?\w+\}?)\//;
const FILE_NAME =
  /\.(?:md[cx]?|txt|[cm]?[jt]sx?|json|ya?ml|toml|py|rb|sh|ps1|cmd|exe|png|svg|pdf|log|sql)(?::\d+)*[.:]?$/;

const isPath = (term: string): boolean => !ADDRESS.test(term) && (ROOTED_PATH.test(term) || FILE_NAME.test(term));

/** What stands before a checksum: its kind, or in a lock file the name of a file. */
const BEFORE_HASH = /(?:(?:sha\d*|hash|digest|commit|checksum)["']?|\.[a-z]{1,4}"): ?["']?$/i;

const isHash = (text: string, span: Span): boolean =>
  /^[\da-f]{40,64}$/.test(textIn(text, span)) && BEFORE_HASH.test(text.slice(Math.max(0, span.start - 20), span.start));

function randomWords(text: string, isSearched: (term: string) => boolean): Span[] {
  const terms = matchesOf(text, TERM).filter(({ value }) => isSearched(value));
  const words = inside(terms, (term) => matchesOf(term, LONG_WORD).filter(({ value }) => looksRandom(value)));
  return words.filter((span) => !isHash(text, span));
}

/** A pasted curly quote breaks a file, and so puts its line into a report. */
const straightened = (text: string): string => text.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");

const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const MAP = new RegExp(
  String.raw`(?:\benv|environment|headers)["']?\s{0,9}[:=]?\s{0,80}([{[](?:${QUOTED}|[^}\]])*)`,
  'dgi',
);
/** A key, a value in quotes that may lack the closing one, or a value that lacks both. */
const MAP_PART = new RegExp(
  String.raw`(?:${QUOTED})(?=\s{0,9}[:=])|"((?:[^"\\\n]|\\.)*)"?|'([^'\n]*)'?|[:=][ \t]{0,9}([^\s"',{[\\][^\s",]*)`,
  'dg',
);
const ONLY_REFERENCE = /^(?:Bearer )?(?:\$\{\w+(?::\w+)?\}(?:\/[\w./-]*)?|\$[A-Z_]+|%\w+%|<[\w-]+>|YOUR_[A-Z_]+)$/;
const SHORTEST = 4;

const isPlainSetting = (value: string): boolean =>
  value.length < SHORTEST ||
  SETTING.test(value) ||
  /^\d{1,5}$/.test(value) ||
  (ROOTED_PATH.test(value) && !/[=@]/.test(value)) ||
  ONLY_REFERENCE.test(value);

/** Under `env` and `headers`, a secret can have any name. */
const mapValues: Finder = (text) =>
  inside(matchesOf(text, MAP), (map) =>
    matchesOf(map, MAP_PART).filter(({ lead, value }) => lead && !isPlainSetting(value)),
  );

function byPattern(written: string, isSearched: (term: string) => boolean): Span[] {
  const text = straightened(written);
  const inText: Finder = (part) => [
    ...issuedSecrets(part),
    ...placedSecrets(part),
    ...mapValues(part),
    ...randomWords(part, isSearched),
  ];
  return [...inText(text), ...(text.includes('\\') ? inEscapedStrings(text, inText) : [])];
}

/** Most values in messages are such names. Sparing them the patterns keeps a check of thousands of files fast. */
const PLAIN_NAME = /^[./]*[a-z]{1,15}\d{0,4}(?:[-_./]+[a-z]{1,15}\d{0,4}){0,20}$/;

const inValue: Finder = (text) => (PLAIN_NAME.test(text) ? [] : byPattern(text, (term) => !isPath(term)));

const VARIABLE_LINE = /^[ \t#]*(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*(\S.*)/dgm;
/** In YAML, TOML and INI, a value without quotes runs to the end of its line. */
const SECRET_LINE = new RegExp(
  String.raw`^[ \t-]{0,80}\w[\w.-]{0,80}(?<=${SECRET_NAME})[ \t]*[:=][ \t]*([^\s"'{[].*)`,
  'dgim',
);

const lineValues = (text: string, line: RegExp): Span[] =>
  matchesOf(text, line).filter(({ value }) => !isPlainSetting(value));

const inConfiguration: Finder = (text) => [...inValue(text), ...lineValues(text, SECRET_LINE)];

const FRONTMATTER = /^\s*---[^]*?\n---|^\s*---[^]*?(?:\n\r?\n|$)/g;
/** Each field with its further lines, but for those that hold prose. */
const FIELD = /^(?!(?:name|description|when_to_use|argument-hint)\b)[\w-]+:.*(?:\r?\n(?:[ \t]|- ).*)*/gm;

const inFrontmatter: Finder = (text) =>
  inside(matchesOf(text, FRONTMATTER), (block) => inside(matchesOf(block, FIELD), inValue));

const IN_FILE: Record<ReturnType<typeof natureOf>, Finder> = {
  prose: (text) => [...inProse(text), ...inFrontmatter(text)],
  code: inProse,
  configuration: inConfiguration,
  environment: (text) => [...inValue(text), ...lineValues(text, VARIABLE_LINE)],
};

/** A description, instructions, a name or a key. It loses only what is really a credential. */
export const redactProse = (text: string): string => (PLAIN_NAME.test(text) ? text : starOut(text, inProse(text)));

/** A command, an address or another value from configuration or the command line. It loses all that may be a secret. */
export const redactValue = (text: string): string => starOut(text, inValue(text));

/** The text of a file, by what its name says that it is. Give all of it: a cut can part a secret from its key. */
export const redactFile = (path: string, text: string): string => starOut(text, IN_FILE[natureOf(path)](text));

/** Each place where `text` repeats a secret of `value`. */
function repeats(text: string, value: string): Span[] {
  const secrets = new Set(inValue(value).map((span) => textIn(value, span)));
  return [...secrets]
    .filter(({ length }) => length >= SHORTEST)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .flatMap((spelling) => {
      const spans: Span[] = [];
      for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + spelling.length))
        spans.push(spanAt(at, spelling.length));
      return spans;
    });
}

/**
 * What a program reads or writes. It may repeat a secret of the values that it was `given`. Other random words are
 * mostly hashes and ids, so they stay unless they are in an address.
 */
export const redactOutput = (text: string, given: readonly string[] = []): string =>
  starOut(text, [...byPattern(text, (term) => ADDRESS.test(term)), ...given.flatMap((value) => repeats(text, value))]);
