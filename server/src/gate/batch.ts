// Many fixes in one trial. A pack can need the same fix in thousands of files, and a file can need it a hundred times.
import { type Change, pathsWrittenBy } from '../base/change';
import { groupBy } from '../base/memo';
import { pathsUpFrom } from '../base/paths';
import { automaticFixes, type Finding, type Fix } from '../checks/check';
import { Refusal } from '../workspace/draft';
import type { Gate } from './gate';
import { automaticOffer, editsOnly, purposeOf } from './offer';
import type { Trial } from './trial';

/** The findings of one check in one file, and their first fixes as one. */
export interface Member {
  readonly findings: readonly Finding[];
  readonly fix: Fix;
  readonly change: Change;
}

export interface Batch {
  readonly trial: Trial;
  readonly members: readonly Member[];
}

/** Undefined unless the fixes keep to the file or its item, and out of each other's way. */
export function memberOf(findings: readonly Finding[]): Member | undefined {
  const fixes = findings.flatMap((finding) => automaticFixes(finding)[0] ?? []);
  const [fix] = fixes;
  const path = findings[0]?.path ?? '';
  if (!fix || fixes.length < findings.length || fixes.some(({ safety }) => safety !== fix.safety)) return undefined;
  const steps = fixes.flatMap((each) => each.change());
  const [step] = steps;
  if (steps.length === 1 && step?.path === path) return { findings, fix, change: steps };
  if (step?.op !== 'edit' || !editsOnly(path, steps)) return undefined;
  const edits = steps.flatMap((each) => (each.op === 'edit' ? each.edits : []));
  const spans = edits.map(({ span }) => span).sort((a, b) => a.start - b.start);
  if (spans.some(({ start }, at) => start <= (spans[at - 1]?.end ?? -1))) return undefined;
  return { findings, fix, change: [{ ...step, edits }] };
}

const MOST_TRIES = 3;

/** As many of `candidates` as pass together with no objection at all. Each must be in another file. */
export function batchOf(gate: Gate, candidates: readonly Member[]): Batch | undefined {
  let members = candidates;
  for (let tries = 0; tries < MOST_TRIES && members.length > 0; tries++) {
    const trial = gate.trial();
    members = members.filter(({ findings, fix, change }) => trial.addIfHarmless(change, purposeOf(findings, fix)));
    const suspects = trial.objections().map(({ finding, item }) => finding?.path ?? item?.path);
    if (suspects.length === 0) return members.length > 0 ? { trial, members } : undefined;
    const places = new Set(suspects.flatMap((path) => (path ? pathsUpFrom(path) : [])));
    const cleared = members.filter(({ change }) => !change.flatMap(pathsWrittenBy).some((path) => places.has(path)));
    if (cleared.length === members.length) return undefined;
    members = cleared;
  }
  return undefined;
}

/** How each finding can be fixed without a choice, if it can. */
export function safetiesOf(gate: Gate, findings: readonly Finding[]): Map<Finding, Fix['safety']> {
  const safeties = new Map<Finding, Fix['safety']>();
  const fixable = findings.filter((finding) => automaticFixes(finding).length > 0);
  for (const ofCheck of groupBy(fixable, ({ check }) => check).values()) {
    const byPath = groupBy(ofCheck, ({ path }) => path);
    const batch = batchOf(
      gate,
      [...byPath.values()].flatMap((alike) => memberOf(alike) ?? []),
    );
    for (const { findings: alike, fix } of batch?.members ?? [])
      for (const finding of alike) safeties.set(finding, fix.safety);
    for (const finding of ofCheck) {
      const offer = safeties.has(finding) ? undefined : automaticOffer(gate, finding);
      if (!offer || offer instanceof Refusal) continue;
      safeties.set(finding, offer.safety);
      // One manifest entry brings in a whole folder.
      for (const { before, after } of offer.trial.comparison().changedPairs())
        if (before?.source.misplaced && after && !after.source.misplaced)
          for (const other of byPath.get(before.path) ?? []) safeties.set(other, offer.safety);
    }
  }
  return safeties;
}
