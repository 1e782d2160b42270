import { CAPACITY } from '../base/capacity';
import { groupBy, memoize } from '../base/memo';
import { lineAround, type Span, spanAt } from '../base/span';
import { messageOf } from '../base/words';
import { type ConfigFile, isMarkdownFile } from '../model/file';
import type { Configuration } from '../resolve/configuration';
import type { Check, Description, Details, FileCheck, Finding, Fixes, Report } from './check';
import { guarded } from './guards';

export const CHECK_FAILED: Omit<Description, 'bad' | 'good'> = {
  id: 'agylens/check-failed',
  cause: 'could not be checked',
  severity: 'warning',
  summary: 'A check failed on a file, which is a bug in Agylens.',
  why: 'That check may have missed something there. All others still ran.',
  evidence: 'agylens',
};

const checksByKind = memoize((checks: readonly Check[]) =>
  groupBy(
    checks.flatMap((check) => (check.on === 'project' ? [] : check.on.map((kind) => ({ kind, check })))),
    ({ kind }) => kind,
  ),
);

function toFinding(check: Check, path: string, span: Span, message: string, more: Fixes | Details = {}): Finding {
  const details = Array.isArray(more) ? { fixes: more } : more;
  const severity = details.severity ?? check.severity;
  return {
    check: check.id,
    severity,
    path,
    span,
    message,
    cause: details.cause ?? check.cause,
    migration: details.migration,
    amount: details.amount,
    fixes: (details.fixes ?? []).flatMap((fix) => fix || []),
    related: details.related ?? [],
    drops: details.drops ?? (check.on !== 'project' && severity === check.severity ? check.drops : undefined),
  };
}

function failure(check: Check, path: string, error: unknown): Finding {
  const message = `The check ${check.id} failed here, so it may have missed something: ${messageOf(error)}. This is a bug in Agylens.`;
  return {
    check: CHECK_FAILED.id,
    severity: CHECK_FAILED.severity,
    path,
    span: spanAt(0),
    message,
    cause: CHECK_FAILED.cause,
    fixes: [],
    related: [],
  };
}

export function checkFile(checks: readonly Check[], file: ConfigFile): Finding[] {
  const findings: Finding[] = [];
  const { misplaced } = file.source;
  const isInOtherFormat = !!misplaced?.reader || (isMarkdownFile(file) && /\.(?:json|toml)$/.test(file.path));
  const isLeftAlone = misplaced && isInOtherFormat && file.kind !== 'unreadable';
  // Nothing reads a misplaced file yet, so its other problems are no errors yet. Servers are about to be merged, though.
  const isNotYetRead = misplaced && file.kind !== 'mcp' && file.kind !== 'unreadable';
  let current: FileCheck;
  let room = 0;
  const report: Report = (span, message, details) => {
    if (room-- <= 0) return;
    const finding = toFinding(current, file.path, visible(file.text, span), message, details);
    const isEarly = isNotYetRead && !current.evenIfMisplaced && finding.severity === 'error';
    findings.push(
      isEarly
        ? { ...finding, severity: 'warning', drops: undefined, message: `Once it is in its place: ${message}` }
        : finding,
    );
  };
  for (const { check } of checksByKind(checks).get(file.kind) ?? []) {
    if (isLeftAlone && !check.evenIfMisplaced) continue;
    current = check;
    room = CAPACITY.findingsPerCheckAndFile;
    try {
      check.run(file, report);
    } catch (error) {
      findings.push(failure(check, file.path, error));
    }
  }
  return findings.length > 0 ? guarded(file, findings) : findings;
}

export function checkProject(checks: readonly Check[], configuration: Configuration): Finding[] {
  const findings: Finding[] = [];
  for (const check of checks) {
    if (check.on !== 'project') continue;
    try {
      check.run(configuration, ({ path, span }, message, details) =>
        findings.push(toFinding(check, path, span, message, details)),
      );
    } catch (error) {
      findings.push(failure(check, configuration.items[0]?.path ?? configuration.context.settings().path, error));
    }
  }
  return findings;
}

/** Inside the text, and never empty where its line has something to underline. */
function visible(text: string, span: Span): Span {
  const start = Math.max(0, Math.min(span.start, text.length));
  return span.end > start && start < text.length
    ? { start, end: Math.min(span.end, text.length) }
    : lineAround(text, start);
}
