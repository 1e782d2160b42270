import type { Command } from 'commander';
import { count } from '../../base/words';
import { scaffoldTargetOf } from '../../node/target';
import { completeAnswers } from '../../scaffold/answers';
import { approveScaffolded } from '../../scaffold/approve';
import { PROJECT_SETUP } from '../../scaffold/registry';
import { openProject } from '../open';
import { printDiff } from '../print-diff';
import { print } from '../terminal';
import { apply } from './apply';
import { addFlags } from './flags';

export function addParts(command: Command): void {
  const flags = addFlags(command, PROJECT_SETUP.questions);
  command.action(({ yes }: { yes?: boolean }) => {
    const target = scaffoldTargetOf(openProject({ global: true }), false);
    const planned = PROJECT_SETUP.plan(target, completeAnswers(PROJECT_SETUP, target, flags()));
    if (planned.change.length === 0) return print(...planned.notes, 'There is nothing to add.');
    if (yes) return apply(target, planned);
    const { change, notes } = approveScaffolded(target, planned);
    printDiff(change);
    print('', ...notes, `Nothing was written. Add --yes to write ${count(change.differences().length, 'file')}.`);
  });
}
