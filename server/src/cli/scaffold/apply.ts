import { writeChange } from '../../node/write';
import { approveScaffolded } from '../../scaffold/approve';
import type { Scaffolded, Target } from '../../scaffold/scaffold';
import { show } from '../open';
import { colors, type Piece, print } from '../terminal';

export function apply(target: Target, planned: Scaffolded): void {
  const { change, notes } = approveScaffolded(target, planned);
  writeChange(change);
  print(
    ...planned.change.map(({ op, path }): Piece[] => [
      [colors.green, op === 'create' ? 'Created ' : 'Updated '],
      show(path),
    ]),
    ...notes,
  );
}
