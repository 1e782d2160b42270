// A fix is offered only as the gate would let it through, and is as safe as its result shows it to be.
import type { Change } from '../base/change';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import { count } from '../base/words';
import { automaticFixes, type Finding, type Fix } from '../checks/check';
import { FOLDERS } from '../platform/kinds';
import { PLUGIN_FILE } from '../platform/layout';
import { isDropped, type Item, type Status } from '../resolve/precedence';
import { orRefusal, Refusal } from '../workspace/draft';
import type { Gate } from './gate';
import { firstSerious, type Objection, type Purpose } from './purpose';
import type { Trial } from './trial';

export interface FixOffer {
  /** It names the fixes that follow, if any do. */
  readonly title: string;
  readonly safety: Fix['safety'];
  /** Those that it was asked to fix, then those that it uncovers and fixes too. */
  readonly fixed: readonly Finding[];
  /** For `Gate.admit`. */
  readonly trial: Trial;
}

/** Broken syntax hides the problems behind it, and each of those can hide more. */
const MOST_LAYERS = 10;

const PACKAGING_FILES = [PLUGIN_FILE, ...Object.values(FOLDERS).map((folder) => `${folder}.json`)];

/** A fix may bring in what was meant to load. */
const bringsIn = (item: Item, status: Status | undefined): boolean => isDropped(item) && status !== 'ignored';
/** That of a manifest or a plugin may switch any item on or off, short of putting one behind another. */
const decides = (item: Item, status: Status | undefined): boolean => item.status !== 'active' || status !== 'shadowed';

export function purposeOf(findings: readonly Finding[], { fields }: Fix): Purpose {
  const isPackaging = findings.some(({ path }) => PACKAGING_FILES.includes(nameOf(path)));
  return { fixes: findings, fields, affects: isPackaging ? decides : bringsIn };
}

export const editsOnly = (path: string, change: Change): boolean =>
  change.every((step) => step.op === 'edit' && step.path === path);

/** Adds a fix for one new finding in each file. A safe fix must clear its new warnings too, where an edit does that. */
function addFollowers(trial: Trial, objections: readonly Objection[], clearsWarnings: boolean): [Finding, Fix][] {
  const due = objections.flatMap(({ finding, isMild }) => (finding && (!isMild || clearsWarnings) ? finding : []));
  return [...groupBy(due, ({ path }) => path).values()].flatMap((findings): [Finding, Fix][] => {
    for (const finding of findings)
      for (const fix of automaticFixes(finding)) {
        const change = fix.change();
        if (finding.severity !== 'error' && !editsOnly(finding.path, change)) continue;
        const refusal = orRefusal(() => trial.add(change, purposeOf([finding], fix)));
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
export function offerOf(gate: Gate, findings: readonly Finding[], fix: Fix): FixOffer {
  const trial = gate.trial();
  trial.add(fix.change(), purposeOf(findings, fix));
  const followers: [Finding, Fix][] = [];
  let objections = trial.objections();
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const added = addFollowers(trial, objections, fix.safety === 'safe');
    if (added.length === 0) break;
    followers.push(...added);
    objections = trial.objections();
  }
  const objection = firstSerious(objections);
  if (objection) throw new Refusal(objection.reason);
  const later = followers.map(([, follower]) => follower);
  const isStillSafe = objections.length === 0 && later.every(({ safety }) => safety === 'safe');
  return {
    title: titleOf(fix, later),
    safety: fix.safety === 'safe' && !isStillSafe ? 'unsafe' : fix.safety,
    fixed: [...findings, ...followers.map(([finding]) => finding)],
    trial,
  };
}

/** The first fix that needs no choice and passes. Otherwise why the first one did not, if there is one. */
export function automaticOffer(gate: Gate, finding: Finding, { unsafe = true } = {}): FixOffer | Refusal | undefined {
  let refusal: Refusal | undefined;
  for (const fix of automaticFixes(finding).filter(({ safety }) => unsafe || safety === 'safe')) {
    const offer = orRefusal(() => offerOf(gate, [finding], fix));
    if (!(offer instanceof Refusal)) return offer;
    refusal ??= offer;
  }
  return refusal;
}
