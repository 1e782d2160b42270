import { groupBy, once } from '../../base/memo';
import { redactFile } from '../../base/redact';
import { Lines, type Range } from '../../base/span';
import type { Finding, Fix } from '../../checks/check';
import { SEVERITIES } from '../../formats/settings';
import { safetiesOf } from '../../gate/batch';
import { Gate } from '../../gate/gate';
import { isPrivate } from '../../model/privacy';
import { show } from '../open';
import { type CheckedPart, findingsOf } from './parts';

/** A finding, ready for any format. */
export interface ReportEntry {
  readonly finding: Finding;
  readonly file: string;
  readonly range: Range;
  /** It tries the fixes at the gate, so only a format that shows it asks. */
  readonly fixable: () => Fix['safety'] | null;
  readonly related: readonly { file: string; range: Range; message: string }[];
  /** Its file as written, and with secrets masked. Both are empty for a private file. */
  readonly content: { readonly text: () => string; readonly shownText: () => string };
}

function byPlace(a: ReportEntry, b: ReportEntry): number {
  if (a.file === b.file) return a.finding.span.start - b.finding.span.start;
  return a.file < b.file ? -1 : 1;
}

/** In order of file and place. What two projects both find counts once. */
export function reportEntriesOf(parts: readonly CheckedPart[]): ReportEntry[] {
  const entries = new Map<string, ReportEntry>();
  for (const part of parts) {
    const { project } = part;
    const textOf = (path: string): string => project.context.files.read(path).text ?? '';
    const all = findingsOf(project, part);
    const safeties = once(() => safetiesOf(new Gate(project, project.bounds(part), 'quick'), all));
    for (const [path, findings] of groupBy(all, (finding) => finding.path)) {
      const lines = new Lines(textOf(path));
      const text = once(() => {
        const source = project.fileAt(path)?.source;
        return source && !isPrivate(project.context, source, path) ? textOf(path) : '';
      });
      const content = { text, shownText: once(() => redactFile(path, text())) };
      for (const finding of findings)
        entries.set(`${path}\0${finding.span.start}\0${finding.message}`, {
          finding,
          file: show(path),
          range: lines.rangeOf(finding.span),
          fixable: () => safeties().get(finding) ?? null,
          related: finding.related.map((other) => ({
            file: show(other.path),
            range: new Lines(textOf(other.path)).rangeOf(other.span),
            message: other.message,
          })),
          content,
        });
    }
  }
  return [...entries.values()].sort(byPlace);
}

export const rankOf = ({ finding }: ReportEntry): number => SEVERITIES.indexOf(finding.severity);

/** From 1, as people count. */
export const placeOf = ({
  start,
  end,
}: Range): { line: number; column: number; endLine: number; endColumn: number } => ({
  line: start.line + 1,
  column: start.character + 1,
  endLine: end.line + 1,
  endColumn: end.character + 1,
});
