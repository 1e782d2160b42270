import { applyEdits, type Change, type Step } from '../base/change';
import { groupBy } from '../base/memo';
import { automaticFixes, type Finding, type Fix } from '../checks/check';
import { fixAll } from '../gate/fix-all';
import { type Approved, Gate } from '../gate/gate';
import { automaticOffer, offerOf } from '../gate/offer';
import type { Project } from '../project/project';
import { suppressionFixes } from '../project/suppress';
import { orRefusal, Refusal } from '../workspace/draft';

export interface Action {
  readonly finding: Finding;
  /** The fix as its check names it, which stays the same between requests. */
  readonly name: string;
  readonly title: string;
  readonly isPreferred: boolean;
  /** Without some of the edits that follow references. */
  readonly steps: Change;
}

const gateFor = (project: Project, { path }: { path: string }, depth?: 'quick'): Gate =>
  new Gate(project, project.boundsFor(path), depth);

/** Every fix that the gate lets through, then every way to silence a finding. Of two equal ways, one is enough. */
export function actionsFor(project: Project, findings: readonly Finding[]): Action[] {
  const offered = (finding: Finding, fixes: readonly Fix[]): Action[] => {
    const gate = gateFor(project, finding, 'quick');
    const passing = fixes.flatMap((fix) => {
      const offer = orRefusal(() => offerOf(gate, [finding], fix));
      return offer instanceof Refusal ? [] : { fix, offer };
    });
    const preferred = passing.find(({ fix }) => fix.safety !== 'choice');
    return passing.map((each) => {
      const { title, trial } = each.offer;
      return { finding, name: each.fix.title, title, isPreferred: each === preferred, steps: trial.draft.steps };
    });
  };
  const firstOfEachCheck = [...groupBy(findings, ({ check }) => check).values()].map(([first]) => first);
  return [
    ...findings.flatMap((finding) => offered(finding, finding.fixes)),
    ...firstOfEachCheck.flatMap((finding) => offered(finding, suppressionFixes(project.context, finding))),
  ];
}

/** The action of that name, if there still is one. It throws a `Refusal` if the gate objects. */
export function approveAction(project: Project, finding: Finding, name: string): Approved | undefined {
  const fix = [...finding.fixes, ...suppressionFixes(project.context, finding)].find(({ title }) => title === name);
  if (!fix) return undefined;
  const gate = gateFor(project, finding);
  gate.admit(offerOf(gate, [finding], fix).trial);
  return gate.approve();
}

/** An editor holds neither a byte order mark nor the kind of each line end, so it cannot change them. */
export function isTextEdit(step: Step): boolean {
  if (step.op !== 'edit' || step.dropBom) return false;
  const after = applyEdits(step.before, step.edits);
  return after === step.before || after.replaceAll('\r', '') !== step.before.replaceAll('\r', '');
}

/** Fix-all can run on every save, so it keeps to the file's own text. */
function editsOwnText({ context: { files } }: Project, path: string, change: Change): boolean {
  return change.every((step) => files.realPath(step.path) === files.realPath(path) && isTextEdit(step));
}

export function canFixAll(project: Project, findings: readonly Finding[]): boolean {
  return findings.some((finding) => {
    const offer =
      automaticFixes(finding).length > 0 &&
      automaticOffer(gateFor(project, finding, 'quick'), finding, { unsafe: false });
    if (!offer || offer instanceof Refusal) return false;
    return offer.safety === 'safe' && editsOwnText(project, finding.path, offer.trial.draft.steps);
  });
}

export function fixAllIn(project: Project, file: { path: string }): Approved {
  const gate = gateFor(project, file);
  const findings = project.analysisAt(file.path)?.findings ?? [];
  fixAll(gate, findings, { covers: () => false, accepts: (change) => editsOwnText(project, file.path, change) });
  return gate.approve();
}
