import { automaticFixes, type Finding, type Fix } from '../../checks/check';
import { fixAll } from '../../gate/fix-all';
import { type Approved, Gate } from '../../gate/gate';
import { automaticOffer, type Offer, offerOf, orRefusal } from '../../gate/offer';
import type { Project } from '../../project/project';
import { suppressionFixes } from '../../project/suppress';
import { applyEdits, type Change, type Step } from '../../text/change';
import { Refusal } from '../../workspace/draft';

export interface Action {
  readonly finding: Finding;
  /** The fix as its check names it, which stays the same between requests. */
  readonly name: string;
  readonly title: string;
  readonly isPreferred: boolean;
  readonly steps: Change;
  /** It throws a `Refusal` if git objects. */
  approve(): Approved;
}

/** None if the gate would refuse it. */
function actionOf(project: Project, finding: Finding, fix: Fix): Action[] {
  const gate = new Gate(project, project.boundsFor(finding.path));
  const offer = orRefusal(() => offerOf(gate, [finding], fix));
  if (offer instanceof Refusal) return [];
  const approve = (): Approved => {
    gate.admit(offer.trial);
    return gate.approve();
  };
  const { title, trial } = offer;
  return [{ finding, name: fix.title, title, isPreferred: false, steps: trial.draft.steps, approve }];
}

/** Every fix, then every way to silence a finding. Of two equal ways, one is enough. With `name`, only that one. */
export function actionsFor(project: Project, findings: readonly Finding[], name?: string): Action[] {
  const isAsked = ({ title }: Fix): boolean => name === undefined || title === name;
  const fixes = findings.flatMap((finding) => {
    const actions = finding.fixes.filter(isAsked).flatMap((fix) => actionOf(project, finding, fix));
    const automatic = automaticFixes(finding).map(({ title }) => title);
    const preferred = actions.find((action) => automatic.includes(action.name));
    return actions.map((action) => ({ ...action, isPreferred: action === preferred }));
  });
  const suppressions = findings
    .filter((finding, at) => findings.findIndex(({ check }) => check === finding.check) === at)
    .flatMap((finding) =>
      suppressionFixes(project.context, finding)
        .filter(isAsked)
        .flatMap((fix) => actionOf(project, finding, fix)),
    );
  return [...fixes, ...suppressions];
}

/** An editor holds neither a byte order mark nor the kind of each line end, so it cannot change them. */
export function isTextEdit(step: Step): boolean {
  if (step.op !== 'edit' || step.dropBom) return false;
  const after = applyEdits(step.before, step.edits);
  return after === step.before || after.replaceAll('\r', '') !== step.before.replaceAll('\r', '');
}

/** Fix-all can run on every save, so it keeps to safe fixes of the file's own text. */
function isInFixAll({ context }: Project, path: string, { safety, trial }: Offer): boolean {
  const real = context.files.realPath(path);
  return safety === 'safe' && trial.draft.steps.every((step) => step.path === real && isTextEdit(step));
}

export function canFixAll(project: Project, findings: readonly Finding[]): boolean {
  return findings.some((finding) => {
    const offer = automaticOffer(new Gate(project, project.boundsFor(finding.path)), finding, { unsafe: false });
    return offer && !(offer instanceof Refusal) && isInFixAll(project, finding.path, offer);
  });
}

export function fixAllIn(project: Project, { path }: { path: string }): Approved {
  const gate = new Gate(project, project.boundsFor(path));
  const findings = project.analysisAt(path)?.findings ?? [];
  fixAll(gate, findings, { covers: () => false, accepts: (offer) => isInFixAll(project, path, offer) });
  return gate.approve();
}
