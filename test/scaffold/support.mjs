import { scaffoldTargetOf } from '../../server/src/node/target';
import { completeAnswers } from '../../server/src/scaffold/answers';
import { approveScaffolded } from '../../server/src/scaffold/approve';
import { PROJECT_SETUP, SCAFFOLDS } from '../../server/src/scaffold/registry';
import { contentsOf, projectOn, systemOf } from '../support/memory.mjs';

/** The files, and the notes, after one scaffold. */
export function scaffold(contents, kind, answers, { global = false, isOnPath = () => true, ...options } = {}) {
  const system = systemOf(contents);
  const project = projectOn(system, options);
  const target = { ...scaffoldTargetOf(project, global), isOnPath };
  const chosen = [...SCAFFOLDS, PROJECT_SETUP].find((each) => each.kind === kind);
  const planned = chosen.plan(target, completeAnswers(chosen, target, answers));
  const { change, notes } = approveScaffolded(target, planned);
  const after = projectOn(change.files.system, { surface: 'app', ...options });
  const faults = after.findings().filter(({ severity }) => severity === 'error' || severity === 'warning');
  return {
    files: contentsOf(change.files.system),
    notes,
    open: planned.open,
    after,
    faults: faults.map(({ message }) => message),
  };
}
