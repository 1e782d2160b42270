import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { resolvePath } from '../../base/paths';
import type { Finding } from '../../checks/check';
import type { Session } from './session';
import { fileUri } from './uris';

export const DIAGNOSTIC_SOURCE = 'agylens';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
} as const;

export const toDiagnostic = (session: Session, finding: Finding): Diagnostic => ({
  range: session.linesOf(finding.path).rangeOf(finding.span),
  severity: SEVERITIES[finding.severity],
  source: DIAGNOSTIC_SOURCE,
  code: finding.check,
  // The build puts each check's page beside the bundle, so that it opens without a network.
  codeDescription: { href: fileUri(resolvePath(__dirname, 'checks', `${finding.check}.md`)) },
  message: finding.message,
  relatedInformation: finding.related.map(({ path, span, message }) => ({
    location: session.locationOf(path, span),
    message,
  })),
});
