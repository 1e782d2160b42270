import { type Change, pathsWrittenBy } from '../base/change';
import { groupBy } from '../base/memo';
import { automaticFixes, type Finding } from '../checks/check';
import { Focus } from '../resolve/focus';
import { Refusal } from '../workspace/draft';
import { batchOf, memberOf } from './batch';
import type { Gate } from './gate';
import { automaticOffer } from './offer';
import type { Trial } from './trial';

interface FixOptions {
  readonly unsafe?: boolean;
  /** Whether to fix the file at a path. A file that a fix moves or makes is fixed in any case. */
  readonly covers?: (path: string) => boolean;
  /** A finding with only the fixes that are wanted for it. */
  readonly narrow?: (finding: Finding) => Finding;
  /** For a caller that cannot carry every kind of change. */
  readonly accepts?: (change: Change) => boolean;
}

export interface Refused {
  readonly finding: Finding;
  readonly reason: string;
}

/** Far more than any file needs. It ends the work if two fixes should ever undo each other. */
const MOST_FIXES_OF_A_FILE = 2000;

/** Has `gate` admit each automatic fix until nothing more can be fixed. `findings` are those to start with. */
export function fixAll(
  gate: Gate,
  findings: readonly Finding[],
  { unsafe = false, covers = () => true, accepts = () => true, narrow = (finding) => finding }: FixOptions = {},
): { fixed: Finding[]; refused: Refused[] } {
  const fixed: Finding[] = [];
  /** By path, as a later fix may clear the way for one. */
  const refused = new Map<string, Refused[]>();
  const visits = new Map<string, number>();
  const dueByPath = groupBy(dueOf(findings), ({ path }) => path);
  const pending = new Set(dueByPath.keys());

  function dueOf(all: readonly Finding[]): Finding[] {
    return all
      .map(narrow)
      .filter((finding) => automaticFixes(finding).some(({ safety }) => unsafe || safety === 'safe'));
  }

  function isWanted(safety: string, change: Change): boolean {
    return (unsafe || safety === 'safe') && change.length > 0 && accepts(change);
  }

  /** Each group holds the findings of one check in one file. */
  function fixTogether(groups: readonly (readonly Finding[])[]): boolean {
    const members = groups
      .flatMap((alike) => memberOf(alike) ?? [])
      .filter(({ fix, change }) => isWanted(fix.safety, change));
    const batch = groups.flat().length > 1 ? batchOf(gate, members) : undefined;
    if (batch)
      admit(
        batch.trial,
        batch.members.flatMap(({ findings }) => findings),
      );
    return batch !== undefined;
  }

  function fixOnceIn(path: string): void {
    const inFocus = gate.current.on(gate.current.context.files, { focus: new Focus([path]) });
    const due = dueOf(inFocus.findings()).filter((finding) => finding.path === path);
    const inFile: Refused[] = [];
    for (const alike of groupBy(due, ({ check }) => check).values()) {
      if (fixTogether([alike])) return;
      for (const finding of alike) {
        const offer = automaticOffer(gate, finding, { unsafe });
        if (offer instanceof Refusal) inFile.push({ finding, reason: offer.message });
        else if (offer && isWanted(offer.safety, offer.trial.draft.steps)) return admit(offer.trial, offer.fixed);
      }
    }
    refused.set(path, inFile);
    pending.delete(path);
  }

  /** The files that the trial looked at stay pending only if something in them is still due. */
  function admit(trial: Trial, cleared: readonly Finding[]): void {
    const { before, after } = trial.comparison();
    const made = new Focus(
      trial.draft.steps.filter(({ op }) => op === 'move' || op === 'create').flatMap(pathsWrittenBy),
    );
    const wasAsked = new Set(
      before.findings().flatMap(({ path }) => (pending.delete(path) || visits.has(path) ? path : [])),
    );
    const isAsked = (path: string): boolean =>
      wasAsked.has(path) || covers(path) || made.covers(after.context.files.realPath(path));
    for (const path of wasAsked) refused.delete(path);
    for (const finding of dueOf(after.findings())) if (isAsked(finding.path)) pending.add(finding.path);
    gate.admit(trial);
    fixed.push(...cleared);
  }

  fixTogether([...dueByPath.values()].map((inFile) => inFile.filter(({ check }) => check === inFile[0].check)));
  // A set's loop also visits what is added meanwhile.
  for (const path of pending) {
    const times = (visits.get(path) ?? 0) + 1;
    visits.set(path, times);
    if (times <= MOST_FIXES_OF_A_FILE) fixOnceIn(path);
  }
  return { fixed, refused: [...refused.values()].flat() };
}
