import { groupBy } from '../../base/memo';
import { lineAround } from '../../base/span';
import { count, joinWords } from '../../base/words';
import { SEVERITIES, type Severity } from '../../formats/settings';
import { colors, print, type StyledText } from '../terminal';
import { placeOf, rankOf, type ReportEntry } from './entries';

const STYLES: Record<Severity, (text: string) => string> = {
  error: colors.red,
  warning: colors.yellow,
  info: colors.cyan,
  hint: colors.dim,
};
const NOUNS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note', hint: 'hint' };

/** Up to this many findings are all printed in full. */
const FEW = 12;
const FILES_NAMED = 2;
const EXCERPT_WIDTH = 100;

function excerpt({ finding, range, content }: ReportEntry): StyledText[][] {
  const text = content.shownText();
  const line = lineAround(text, finding.span.start);
  if (line.start === line.end) return [];
  const from = finding.span.start - line.start > EXCERPT_WIDTH - 30 ? finding.span.start - 30 : line.start;
  const to = Math.min(line.end, from + EXCERPT_WIDTH);
  const lead = (from > line.start ? '…' : '') + text.slice(from, finding.span.start);
  const number = String(range.start.line + 1);
  const marks = '^'.repeat(Math.max(1, Math.min(finding.span.end, to) - finding.span.start));
  return [
    [[colors.dim, `  ${number} | `], `${lead}${text.slice(finding.span.start, to)}${to < line.end ? '…' : ''}`],
    [
      [colors.dim, `  ${' '.repeat(number.length)} | `],
      lead.replace(/[^\t]/gu, ' '),
      [STYLES[finding.severity], marks],
    ],
  ];
}

function inFull(entry: ReportEntry, withExcerpt: boolean): StyledText[][] {
  const { finding, file, range } = entry;
  const fixable = entry.fixable();
  const { line, column } = placeOf(range);
  const fix = fixable ? ` (${fixable === 'safe' ? '--fix' : '--fix --unsafe'})` : '';
  return [
    [
      [colors.bold, `${file}:${line}:${column} `],
      [STYLES[finding.severity], finding.severity],
      [colors.dim, ` ${finding.check}${fix}`],
    ],
    [`  ${finding.message}`],
    ...(withExcerpt ? excerpt(entry) : []),
  ];
}

/** The first finding of each check, then a count of the rest, the most severe checks first. */
function folded(entries: readonly ReportEntry[]): StyledText[][] {
  const byCheck = groupBy(
    entries.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ({ finding }) => `${finding.severity} ${finding.check}`,
  );
  return [...byCheck.values()].flatMap(([first, ...rest]) => {
    const files = [...new Set(rest.map(({ file }) => file))];
    const named = [
      ...files.slice(0, FILES_NAMED),
      ...(files.length > FILES_NAMED ? [count(files.length - FILES_NAMED, 'more file')] : []),
    ];
    const more: StyledText[][] =
      rest.length > 0 ? [[[colors.dim, `  and ${count(rest.length, 'more', 'more')} in ${joinWords(named)}`]]] : [];
    return [...inFull(first, rankOf(first) <= SEVERITIES.indexOf('warning')), ...more, []];
  });
}

export function printText(
  entries: readonly ReportEntry[],
  files: number,
  { all, remarks }: { all?: boolean; remarks: readonly string[] },
): void {
  const folds = !all && entries.length > FEW;
  const tally = groupBy(entries, ({ finding }) => finding.severity);
  const counts = SEVERITIES.flatMap((severity) =>
    tally.has(severity) ? count(tally.get(severity)!.length, NOUNS[severity]) : [],
  );
  const fixable = (safety: 'safe' | 'unsafe'): number => entries.filter((entry) => entry.fixable() === safety).length;
  const [safe, unsafe] = [fixable('safe'), fixable('unsafe')];
  const tips = [
    safe > 0 && `--fix resolves ${count(safe, 'finding')}.`,
    unsafe > 0 &&
      `--fix --unsafe resolves ${safe > 0 ? count(unsafe, 'more', 'more') : count(unsafe, 'finding')}; --diff --unsafe shows how.`,
    folds && '--all prints every finding.',
  ].filter(Boolean);
  const worst = SEVERITIES.find((severity) => tally.has(severity));
  const summary =
    files === 0
      ? 'No agent configuration was found here. "agylens init" sets some up.'
      : `${counts.length > 0 ? joinWords(counts) : 'No problems'} in ${count(files, 'file')}.`;
  for (const row of folds ? folded(entries) : entries.flatMap((entry) => [...inFull(entry, true), []])) print(row);
  print(...remarks, [[worst ? STYLES[worst] : colors.green, summary], ...tips.map((tip) => ` ${tip}`)]);
}
