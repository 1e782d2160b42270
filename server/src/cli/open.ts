import { InvalidArgumentError, Option } from 'commander';
import { UserError } from '../base/errors';
import { displayPath, resolvePath } from '../base/paths';
import { redactValue } from '../base/redact';
import { disk } from '../node/disk';
import { thisMachine } from '../node/machine';
import { type Build, BUILD_FORM, buildNamed, NEWEST, noteOnNewer } from '../platform/builds';
import { SURFACES } from '../platform/layout';
import { Project, type ProjectOptions } from '../project/project';
import type { TargetOptions } from '../project/targets';
import { Files } from '../workspace/files';
import { printError } from './terminal';

export const workingFolder = resolvePath(process.cwd());
export const machine = thisMachine();

/** A path as the command prints it. */
export const show = (path: string): string => displayPath(path, { folder: workingFolder, home: machine.home });

export type TargetFlags = Pick<TargetOptions, 'surface' | 'target'>;

export const surfaceOption = (): Option =>
  new Option('--surface <surface>', 'the part of Antigravity to answer for (default: ide)').choices(
    Object.keys(SURFACES),
  );

function parseTarget(written: string): Build {
  const build = buildNamed(written);
  if (!build) throw new InvalidArgumentError(`It must be ${BUILD_FORM}.`);
  const note = noteOnNewer(build);
  if (note) printError(`Note: ${note}`);
  return build;
}

export const targetOption = (): Option =>
  new Option('--target <build>', `the build to answer for, such as ide@2.5.5 or cli@${NEWEST.cli}`)
    .argParser(parseTarget)
    .conflicts('surface');

/** A path from the command line, which must exist. */
export function existingPath(files: Files, written: string): string {
  const path = resolvePath(workingFolder, written);
  if (!files.kind(path)) throw new UserError(`${redactValue(written)} does not exist.`);
  return path;
}

interface OpenOptions extends TargetFlags, Pick<ProjectOptions, 'assumesPath'> {
  /** Without it, the home folder is not read. */
  readonly global: boolean;
  readonly folder?: string;
  readonly files?: Files;
}

export function openProject(options: OpenOptions): Project {
  const { global, folder = workingFolder, files = new Files(disk), surface, target, assumesPath } = options;
  const home = global ? machine.home : undefined;
  return new Project(files, { ...machine, home, folder, surface, target, assumesPath, show });
}
