import type { Change } from '../base/change';
import type { Project } from '../project/project';
import { type Draft, orRefusal, Refusal } from '../workspace/draft';
import { Gate } from './gate';

export interface FollowedMoves {
  /** The moves, with the edits that keep references whole. Absent where those cannot be made. */
  readonly draft?: Draft;
  /** What the moves break all the same. */
  readonly warnings: readonly string[];
}

/**
 * For files that the user moves by hand. That cannot be refused, so the gate's objections become warnings. Undefined
 * where the moves have nothing to do with the agent's configuration.
 */
export function followUserMoves(project: Project, moves: Change): FollowedMoves | undefined {
  const gate = new Gate(project, project.bounds({ global: false }));
  const matters = ({ path }: { path: string }): boolean =>
    gate.references.isConfiguration(project, path) || gate.references.to(project, path).length > 0;
  if (!moves.some(matters)) return undefined;
  const trial = gate.trial();
  const objections = orRefusal(() => {
    trial.assume(moves, { isRequested: true, affects: (_item, status) => status === 'active' });
    return trial.objections();
  });
  if (objections instanceof Refusal) return { warnings: [`No reference to it is updated. ${objections.message}`] };
  return { draft: trial.draft, warnings: objections.flatMap(({ reason, isMild }) => (isMild ? [] : reason)) };
}
