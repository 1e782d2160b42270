import { groupBy } from '../../base/memo';
import { childPath, isWithin } from '../../base/paths';
import type { Finding } from '../../checks/check';
import { disk } from '../../node/disk';
import { GLOBAL_CONTEXT_FOLDER } from '../../platform/layout';
import type { Project } from '../../project/project';
import { workspaceOf } from '../../project/workspace-of';
import { Files } from '../../workspace/files';
import { existingPath, machine, openProject, type TargetFlags } from '../open';

/** A project, and the part of it that was asked about. */
export interface CheckedPart {
  readonly project: Project;
  readonly global: boolean;
  readonly covers: (path: string) => boolean;
}

export function partsFor(
  written: readonly string[],
  { global = false, surface, target }: { global?: boolean } & TargetFlags,
): CheckedPart[] {
  const files = new Files(disk);
  const options = { surface, target, files, assumesPath: true };
  if (written.length === 0) return [{ project: openProject({ ...options, global }), global, covers: () => true }];
  const globalFolder = childPath(machine.home, GLOBAL_CONTEXT_FOLDER);
  const paths = written.map((path) => existingPath(files, path));
  return [...groupBy(paths, (path) => (isWithin(globalFolder, path) ? globalFolder : workspaceOf(files, path)))].map(
    ([folder, within]) => {
      const readsHome = global || folder === globalFolder;
      const real = within.map((path) => files.realPath(path));
      const covers = (path: string): boolean =>
        within.some((each) => isWithin(each, path)) ||
        (global && isWithin(globalFolder, path)) ||
        real.some((each) => isWithin(each, files.realPath(path)));
      return { project: openProject({ ...options, global: readsHome, folder }), global: readsHome, covers };
    },
  );
}

export const findingsOf = (project: Project, { covers }: CheckedPart): Finding[] =>
  project.findings().filter(({ path }) => covers(path));
