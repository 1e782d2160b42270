import fs from 'node:fs';
import { parentOf, pathsUpFrom } from '../base/paths';
import type { Approved } from '../gate/gate';
import { GLOBAL_ROOT, ROOT_NAMES } from '../platform/layout';
import { succeeds } from './writer/system';
import { writeSteps } from './writer/write-steps';

/** Such as the folder of a skill. A root itself stays. */
const isInsideRoot = (folder: string): boolean =>
  [...ROOT_NAMES, GLOBAL_ROOT].some((root) => folder.includes(`/${root}/`));

/** Writes all of `change` or none of it. It throws a `UserError` that says why not. */
export function writeChange({ steps, show }: Approved): void {
  writeSteps(steps, show);
  // One that holds anything else stays.
  for (const { path } of steps.filter(({ op }) => op === 'delete'))
    for (const folder of pathsUpFrom(parentOf(path)).filter(isInsideRoot)) succeeds(() => fs.rmdirSync(folder));
}
