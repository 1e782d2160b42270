import type { Change } from '../text/change';
import { type Bounds, Draft } from '../workspace/draft';
import { disk } from './disk';
import { writeSteps } from './writer/write-steps';

/** Writes all of `change` or none of it. It throws a `UserError` that says why not. */
export function writeChange(change: Change, bounds: Bounds): void {
  const draft = new Draft(disk, bounds);
  for (const step of change) draft.apply([step]);
  writeSteps(draft.steps, bounds.show);
}
