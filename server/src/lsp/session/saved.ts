import { UserError } from '../../base/errors';
import { disk } from '../../node/disk';
import { Project } from '../../project/project';
import { Files } from '../../workspace/files';
import type { Session } from './session';

/** The project as the disk has it this moment, which is what Antigravity and a hook's own process would see. */
export const asSaved = ({ options }: Project): Project => new Project(new Files(disk), options);

export function savedAt(session: Session, uri: string): { project: Project; path: string } {
  const subject = session.at(uri);
  if (!subject) throw new UserError('This works only on a file on disk.');
  return { project: asSaved(subject.project), path: subject.file?.path ?? subject.path };
}
