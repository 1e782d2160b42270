import { scaffoldTargetOf } from '../../server/src/node/target';
import { SCAFFOLDS } from '../../server/src/scaffold/registry';
import { runScaffold } from '../../server/src/scaffold/run';
import { PROJECT_SETUP } from '../../server/src/scaffold/setup';
import { contentsOf, projectOn, systemOf } from '../support/memory.mjs';

/** The files, and the notes, after one scaffold. */
export function scaffold(contents, kind, answers, { global = false, isOnPath = () => true, ...options } = {}) {
  const system = systemOf(contents);
  const project = projectOn(system, options);
  const target = { ...scaffoldTargetOf(project, global), isOnPath };
  const chosen = [...SCAFFOLDS, PROJECT_SETUP].find((each) => each.kind === kind);
  const { approved, notes, open } = runScaffold(chosen, target, answers);
  const after = projectOn(approved.files.system, { surface: 'app', ...options });
  const faults = after.findings().filter(({ severity }) => severity === 'error' || severity === 'warning');
  return {
    files: contentsOf(approved.files.system),
    notes,
    open,
    after,
    faults: faults.map(({ message }) => message),
  };
}
