// A fix is offered only as the gate would let it through, and is as safe as its result shows it to be.
import { automaticFixes, type Finding, type Fix } from '../checks/check';
import type { Item, Status } from '../resolve/precedence';
import { type Change, editStep } from '../text/change';
import { groupBy } from '../text/memo';
import { count } from '../text/words';
import { Refusal } from '../workspace/draft';
import type { Gate } from './gate';
import { firstSerious, type Objection, type Purpose } from './purpose';
import type { Trial } from './trial';

export interface Offer {
  /** It names the fixes that follow, if any do. */
  readonly title: string;
  readonly safety: Fix['safety'];
  /** Those that it was asked to fix, then those that it uncovers and fixes too. */
  readonly fixed: readonly Finding[];
  /** For `Gate.admit`. */
  readonly trial: Trial;
  /** It brings a new warning, or has another effect that keeps a fix from being safe. */
  readonly hasSideEffects: boolean;
}

/** Broken syntax hides the problems behind it, and each of those can hide more. */
const MOST_LAYERS = 10;

export function orRefusal<Value>(attempt: () => Value): Value | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

function purposeOf(gate: Gate, findings: readonly Finding[], { fields }: Fix): Purpose {
  const isOwn = (item: Item): boolean => findings.some(({ path }) => path === item.path);
  const decidesOnOthers = (): boolean =>
    findings.some(({ path }) => ['manifest', 'plugin'].includes(gate.current.fileAt(path)?.kind ?? ''));
  // A fix may bring in what was meant to load. It may never put an item that loads behind another.
  const affects = (item: Item, status: Status | undefined): boolean =>
    !(item.status === 'active' && status === 'shadowed') &&
    (isOwn(item) || (item.dropped && status !== 'ignored') || decidesOnOthers());
  return { fixes: findings, fields, affects };
}

const editsOnly = (path: string, change: Change): boolean =>
  change.every((step) => step.op === 'edit' && step.path === path);

/** Adds a fix for one new finding in each file. A safe fix must clear its new warnings too, where an edit does that. */
function addFollowers(
  gate: Gate,
  trial: Trial,
  objections: readonly Objection[],
  clearsWarnings: boolean,
): [Finding, Fix][] {
  const due = objections.flatMap(({ finding, isMild }) => (finding && (!isMild || clearsWarnings) ? finding : []));
  return [...groupBy(due, ({ path }) => path).values()].flatMap((findings): [Finding, Fix][] => {
    for (const finding of findings)
      for (const fix of automaticFixes(finding)) {
        const change = fix.change();
        if (finding.severity !== 'error' && !editsOnly(finding.path, change)) continue;
        const refusal = orRefusal(() => trial.add(change, purposeOf(gate, [finding], fix)));
        if (!refusal) return [[finding, fix]];
      }
    return [];
  });
}

function titleOf(fix: Fix, followers: readonly Fix[]): string {
  const [first] = followers;
  if (!first) return fix.title;
  if (followers.length > 1) return `${fix.title}, then fix ${count(followers.length, 'problem')} that this uncovers`;
  return `${fix.title}, then ${first.title.charAt(0).toLowerCase()}${first.title.slice(1)}`;
}

/** It throws a `Refusal` that says why the fix may not be made. */
export function offerOf(gate: Gate, findings: readonly Finding[], fix: Fix): Offer {
  const trial = gate.trial();
  trial.add(fix.change(), purposeOf(gate, findings, fix));
  const followers: [Finding, Fix][] = [];
  let objections = trial.objections();
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const added = addFollowers(gate, trial, objections, fix.safety === 'safe');
    if (added.length === 0) break;
    followers.push(...added);
    objections = trial.objections();
  }
  const objection = firstSerious(objections);
  if (objection) throw new Refusal(objection.reason);
  const later = followers.map(([, follower]) => follower);
  const hasSideEffects = objections.length > 0;
  const isStillSafe = !hasSideEffects && later.every(({ safety }) => safety === 'safe');
  return {
    title: titleOf(fix, later),
    safety: fix.safety === 'safe' && !isStillSafe ? 'unsafe' : fix.safety,
    fixed: [...findings, ...followers.map(([finding]) => finding)],
    trial,
    hasSideEffects,
  };
}

/** The first fix that needs no choice and passes. Otherwise why the first one did not, if there is one. */
export function automaticOffer(gate: Gate, finding: Finding, { unsafe = true } = {}): Offer | Refusal | undefined {
  let refusal: Refusal | undefined;
  for (const fix of automaticFixes(finding).filter(({ safety }) => unsafe || safety === 'safe')) {
    const offer = orRefusal(() => offerOf(gate, [finding], fix));
    if (!(offer instanceof Refusal)) return offer;
    refusal ??= offer;
  }
  return refusal;
}

/**
 * One offer for many findings of a check in one file, which spares checking that file again for each. Undefined
 * unless their fixes are edits that keep out of each other's way and, together, have no side effect.
 */
export function jointOffer(gate: Gate, findings: readonly Finding[]): Offer | undefined {
  const fixes = findings.flatMap((finding) => automaticFixes(finding)[0] ?? []);
  const [first] = fixes;
  if (
    !first ||
    fixes.length < 2 ||
    fixes.length < findings.length ||
    fixes.some(({ safety }) => safety !== first.safety)
  )
    return undefined;
  const path = findings[0]?.path ?? '';
  const steps = fixes.flatMap((fix) => fix.change());
  const [step] = steps;
  if (step?.op !== 'edit' || !editsOnly(path, steps)) return undefined;
  const edits = steps.flatMap((each) => (each.op === 'edit' ? each.edits : []));
  const spans = edits.map(({ span }) => span).sort((a, b) => a.start - b.start);
  if (spans.some(({ start }, at) => start <= (spans[at - 1]?.end ?? -1))) return undefined;
  const joint = { ...first, change: () => [editStep({ path, text: step.before }, edits)] };
  const offer = orRefusal(() => offerOf(gate, findings, joint));
  return offer instanceof Refusal || offer.hasSideEffects || offer.fixed.length > findings.length ? undefined : offer;
}

/** How each finding can be fixed without a choice, if it can. */
export function safetiesOf(gate: Gate, findings: readonly Finding[]): Map<Finding, Fix['safety']> {
  const safeties = new Map<Finding, Fix['safety']>();
  const fixable = findings.filter((finding) => automaticFixes(finding).length > 0);
  for (const alike of groupBy(fixable, ({ check, path }) => `${check} ${path}`).values()) {
    const joint = jointOffer(gate, alike);
    for (const finding of alike) {
      const offer = joint ?? automaticOffer(gate, finding);
      if (offer && !(offer instanceof Refusal)) safeties.set(finding, offer.safety);
    }
  }
  return safeties;
}
