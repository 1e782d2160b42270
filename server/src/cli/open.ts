import { Option } from 'commander';
import { UserError } from '../base/errors';
import { displayPath, resolvePath } from '../base/paths';
import { redactValue } from '../base/redact';
import { disk } from '../node/disk';
import { thisMachine } from '../node/machine';
import { type Surface, SURFACES } from '../platform/layout';
import { Project } from '../project/project';
import { Files } from '../workspace/files';

export const workingFolder = resolvePath(process.cwd());
export const machine = thisMachine();

/** A path as the command prints it. */
export const show = (path: string): string => displayPath(path, { folder: workingFolder, home: machine.home });

export const surfaceOption = (): Option =>
  new Option('--surface <surface>', 'the part of Antigravity to answer for')
    .choices(Object.keys(SURFACES))
    .default('ide');

/** A path from the command line, which must exist. */
export function existingPath(files: Files, written: string): string {
  const path = resolvePath(workingFolder, written);
  if (!files.kind(path)) throw new UserError(`${redactValue(written)} does not exist.`);
  return path;
}

/** Without `global`, the home folder is not read. */
export function openProject(options: { global: boolean; folder?: string; surface?: Surface; files?: Files }): Project {
  const { global, folder = workingFolder, surface, files = new Files(disk) } = options;
  return new Project(files, { ...machine, home: global ? machine.home : undefined, folder, surface, show });
}
