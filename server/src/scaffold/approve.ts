import { approve, type Approved } from '../gate/gate';
import type { Scaffolded, ScaffoldTarget } from './scaffold';

/** What to write, and what to tell the user. It throws a `Refusal` if the gate has a reason against it. */
export function approveScaffolded(
  target: ScaffoldTarget,
  { change, purpose, notes }: Scaffolded,
): { change: Approved; notes: string[] } {
  const { project } = target;
  const approved = approve(project, project.bounds(target), change, purpose);
  const warnings = approved.warnings.map(
    ({ path, message }) => `${project.context.show(path)} needs a look: ${message}`,
  );
  return { change: approved, notes: [...notes, ...warnings] };
}
