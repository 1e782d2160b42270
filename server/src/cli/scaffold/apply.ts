import { writeChange } from '../../node/write';
import { approveScaffolded } from '../../scaffold/approve';
import type { Scaffolded, ScaffoldTarget } from '../../scaffold/scaffold';
import { show } from '../open';
import { colors, print, type StyledText } from '../terminal';

export function apply(target: ScaffoldTarget, planned: Scaffolded): void {
  const { change, notes } = approveScaffolded(target, planned);
  writeChange(change);
  print(
    ...planned.change.map(({ op, path }): StyledText[] => [
      [colors.green, op === 'create' ? 'Created ' : 'Updated '],
      show(path),
    ]),
    ...notes,
  );
}
