import { nameOf } from '../base/paths';
import { diagnose } from '../doctor/examine';
import { doctorReport } from '../doctor/report';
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
