// The mask behind the hashes in baselines of version 0.1.0. A change here would bring their hidden findings back, so
// it shares no pattern with the redactor, which is free to improve.
import { matchesOf } from '../../base/secret-shapes';
import type { Span } from '../../base/span';

const ISSUED_TOKEN = new RegExp(
  String.raw`\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|sk-[\w-]{32,}|[sr]k_live_\w{20,}` +
    String.raw`|xox[abprs]-[\w-]{20,}|AIza[\w-]{35}|AKIA[A-Z0-9]{16}\b|npm_[A-Za-z0-9]{36}|hf_[A-Za-z0-9]{34,}` +
    String.raw`|sbp_[a-f0-9]{40}|ntn_\w{40,}|figd_[\w-]{30,}|ctx7sk-[\w-]{30,}|tvly-[\w-]{28,}|GOCSPX-[\w-]{24,})`,
  'g',
);
const PRIVATE_KEY = /PRIVATE KEY-----(?:\s|\\[rn]){1,20}((?:[A-Za-z0-9+/=]{16,}(?:\s|\\[rn]){0,20})+)/dg;

const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|passphrase|pwd|[_-]pass|[_-]pw|credentials?|authorization|[_-]auth|cookie|[_-]pat|(?:api|access|private|secret|[_-])key)`;
const SCHEME = String.raw`(?:(?:Bearer|Basic|Token) +)?`;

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

const looksRandom = (value: string): boolean =>
  value.length >= 16 && (value.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3 && !/\$|^[~.]?\//.test(value);

const SERVER_OR_HOOK_FILE = /^\s*(?:\/[/*]|\{)[^]*?"(?:mcpServers|servers|command)"/;
const VALUE_MAPS = /"(?:env|headers)"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*/g;
const MAP_VALUE = /:\s*"(?!\$\{\w+\}")((?:[^"\\]|\\.){8,})"/dg;
const LONG_WORD = /[\w+=-]{16,}/g;

function suspectsInFile(text: string): Span[] {
  if (!SERVER_OR_HOOK_FILE.test(text)) return [];
  const inMaps = matchesOf(text, VALUE_MAPS).flatMap((map) =>
    matchesOf(map.value, MAP_VALUE).map(({ start, end }) => ({ start: map.start + start, end: map.start + end })),
  );
  return [...inMaps, ...matchesOf(text, LONG_WORD).filter(({ value }) => looksRandom(value))];
}

export const maskedInFirstBaselines = (text: string): Span[] => [
  ...matchesOf(text, ISSUED_TOKEN),
  ...matchesOf(text, PRIVATE_KEY),
  ...PLACED_VALUES.flatMap((pattern) => matchesOf(text, pattern)).filter(({ value }) => !REFERENCE.test(value)),
  ...suspectsInFile(text),
];
