// The report for programs.
import { version } from '../../../../package.json';
import type { Range } from '../../base/span';
import { DOCUMENTED, referenceOf } from '../../checks/reference';
import type { Severity } from '../../formats/settings';
import { print, printJson } from '../terminal';
import { placeOf, type ReportEntry } from './entries';

export function printAsJson(entries: readonly ReportEntry[], files: number): void {
  const findings = entries.map(({ finding: { check, severity, message, targets }, file, range, fixable, related }) => ({
    check,
    severity,
    file,
    ...placeOf(range),
    message,
    fixable: fixable(),
    targets,
    ...(related.length > 0 && {
      related: related.map((other) => ({ file: other.file, ...placeOf(other.range), message: other.message })),
    }),
  }));
  printJson({ files, findings });
}

const GITHUB_LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

export function printForGitHub(entries: readonly ReportEntry[]): void {
  const escape = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);
  for (const { finding, file, range } of entries) {
    const { line, column, endLine, endColumn } = placeOf(range);
    // GitHub drops an annotation that has columns and spans lines.
    const place =
      line === endLine ? `line=${line},col=${column},endColumn=${endColumn}` : `line=${line},endLine=${endLine}`;
    print(
      `::${GITHUB_LEVELS[finding.severity]} file=${escape(file, /[%\r\n:,]/g)},${place},title=${finding.check}::${escape(finding.message, /[%\r\n]/g)}`,
    );
  }
}

const SARIF_LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

function sarifLocation(file: string, range: Range): object {
  const { line, column, endLine, endColumn } = placeOf(range);
  const uri = file.split('/').map(encodeURIComponent).join('/');
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}

export function printSarif(entries: readonly ReportEntry[]): void {
  const used = DOCUMENTED.filter(({ id }) => entries.some(({ finding }) => finding.check === id));
  const rules = used.map((check) => ({
    id: check.id,
    shortDescription: { text: check.summary },
    help: { text: check.why, markdown: referenceOf(check) },
    defaultConfiguration: { level: SARIF_LEVELS[check.severity] },
  }));
  const results = entries.map(({ finding, file, range, related }) => ({
    ruleId: finding.check,
    ruleIndex: used.findIndex(({ id }) => id === finding.check),
    level: SARIF_LEVELS[finding.severity],
    // In SARIF, brackets start a link and braces a placeholder.
    message: { text: finding.message.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') },
    locations: [sarifLocation(file, range)],
    relatedLocations: related.map((other, id) => ({
      id,
      ...sarifLocation(other.file, other.range),
      message: { text: other.message },
    })),
  }));
  printJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'agylens', version, rules } }, columnKind: 'utf16CodeUnits', results }],
  });
}
