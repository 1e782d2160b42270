import { childPath } from '../base/paths';
import { projectTopOf } from '../model/context';
import { disk } from '../node/disk';
import { exclusively } from '../node/writer/lock';
import { GLOBAL_ROOT } from '../platform/layout';
import type { Project } from '../project/project';
import { Files } from '../workspace/files';
import { machine, openProject, type TargetFlags, workingFolder } from './open';

/** From reading to writing, so that runs at once each add to what the others wrote. */
export function withProjectLocked<Result>(
  flags: TargetFlags & { global?: boolean },
  work: (project: Project) => Result,
): Result {
  const top = projectTopOf(new Files(disk), workingFolder, machine.home);
  const places = flags.global ? [top, childPath(machine.home, GLOBAL_ROOT)] : [top];
  return exclusively(places, () => work(openProject({ ...flags, global: true })));
}
