// One fix for all the findings of one cause.
import { UserError } from '../base/errors';
import { groupBy } from '../base/memo';
import { isWithin } from '../base/paths';
import { formatNumber } from '../base/words';
import type { Finding } from '../checks/check';
import { fixAll } from '../gate/fix-all';
import { type Approved, Gate } from '../gate/gate';
import type { Project } from '../project/project';
import type { Questions } from '../protocol/questions';
import { type CauseGroup, hasAutomaticFix, sharedChoicesOf } from '../views/causes';

/** The title of the fix that the user picks, where none is automatic. */
export function askFix(questions: Questions, group: CauseGroup): string | undefined {
  if (hasAutomaticFix(group)) return undefined;
  const options = sharedChoicesOf(group).map((title) => ({ id: title, label: title, detail: '', value: title }));
  if (options.length === 0) throw new UserError('These have no fix in common. Open each to see its own.');
  return questions.choose('fix', 'Which fix', options);
}

/** `note` says what stays unfixed. It throws a `UserError` if all does. */
export function fixGroup(project: Project, group: CauseGroup, chosen?: string): { change: Approved; note?: string } {
  const { findings, check, cause } = group;
  const global = findings.some(({ path }) => !isWithin(project.context.top(), path));
  const gate = new Gate(project, project.bounds({ global }));
  function narrow(finding: Finding): Finding {
    if (finding.check !== check || finding.cause !== cause) return { ...finding, fixes: [] };
    if (!chosen) return finding;
    const fixes = finding.fixes.filter(({ title }) => title === chosen);
    return { ...finding, fixes: fixes.map((fix) => ({ ...fix, safety: 'unsafe' })) };
  }
  const { fixed, refused } = fixAll(gate, findings, { unsafe: true, covers: () => false, narrow });
  const [refusal] = [...groupBy(refused, ({ reason }) => reason).keys()];
  if (fixed.length === 0)
    throw new UserError(refusal ?? 'Agylens cannot fix these together. Open each to see its fixes.');
  const left = findings.length - fixed.length;
  const note = `That leaves ${formatNumber(left)}. ${refusal ?? 'Only you can choose their fix: click the group again, or open each.'}`;
  return { change: gate.approve(), note: left > 0 ? note : undefined };
}
