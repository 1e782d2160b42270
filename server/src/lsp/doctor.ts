import { UserError } from '../base/errors';
import { nameOf } from '../base/paths';
import { compareWithAgy, comparisonReport } from '../doctor/compare';
import { diagnose } from '../doctor/examine';
import { doctorReport } from '../doctor/report';
import { agyIn } from '../node/agy';
import { isOnPath } from '../node/target';
import { asSaved } from './session/saved';
import type { Session } from './session/session';

export const doctorDocument = (session: Session, editor: { isTrusted: boolean }): string =>
  session.projects
    .map((project) => {
      const folder = session.folders.includes(project) ? nameOf(project.context.folder) : undefined;
      return doctorReport(folder, diagnose(asSaved(project), isOnPath, editor));
    })
    .join('\n\n');

export async function comparisonDocument(
  session: Session,
  options: { withNames: boolean },
  signal: AbortSignal,
): Promise<string> {
  if (session.folders.length === 0) throw new UserError('Open a folder to compare what loads in it.');
  const reports: string[] = [];
  for (const project of session.folders)
    reports.push(comparisonReport(await compareWithAgy(asSaved(project), agyIn(project.context, signal), options)));
  return `# Agylens and agy\n\n${reports.join('\n\n---\n\n')}\n`;
}
