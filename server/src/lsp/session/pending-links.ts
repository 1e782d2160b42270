import { type Change, type Move, pathAfter, type Step } from '../../base/change';
import { writeSteps } from '../../node/writer/write-steps';

type Relink = Step & { op: 'relink' };

const keyOf = (from: string, to: string): string => `${from}\0${to}`;

/** No edit in an editor can change a symbolic link. So the links of a change wait here until the editor has made its move. */
export class PendingLinks {
  private readonly byMove = new Map<string, { relinks: Relink[]; show: (path: string) => string }>();

  /** `steps` have passed the gate. Each link belongs to the move before it. */
  expect(steps: Change, show: (path: string) => string): void {
    let relinks: Relink[] = [];
    for (const step of steps) {
      if (step.op === 'move') this.byMove.set(keyOf(step.path, step.to), { relinks: (relinks = []), show });
      if (step.op === 'relink') relinks.push(step);
    }
  }

  /** Takes real paths, and gives those of the links that it changed. It throws a `UserError` if it cannot. */
  afterMove(from: string, to: string): string[] {
    const pending = this.byMove.get(keyOf(from, to));
    this.byMove.delete(keyOf(from, to));
    if (!pending || pending.relinks.length === 0) return [];
    writeSteps(pending.relinks, pending.show);
    // Undo moves it back, and then the links go back too.
    const back: Move = { op: 'move', path: to, to: from };
    const undone = pending.relinks.map(({ op, path, was, target }) => ({
      op,
      path: pathAfter([back], path),
      was: target,
      target: was,
    }));
    this.expect([back, ...undone], pending.show);
    return pending.relinks.map(({ path }) => path);
  }
}
