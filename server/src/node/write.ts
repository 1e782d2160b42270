import type { Approved } from '../gate/gate';
import { writeSteps } from './writer/write-steps';

/** Writes all of `change` or none of it. It throws a `UserError` that says why not. */
export const writeChange = ({ steps, show }: Approved): void => writeSteps(steps, show);
