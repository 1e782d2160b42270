import { type Change, pathsWrittenBy } from '../base/change';
import { groupBy } from '../base/memo';
import { automaticFixes, type Finding } from '../checks/check';
import { Focus } from '../resolve/focus';
import { Refusal } from '../workspace/draft';
import { batchOf, memberOf } from './batch';
import type { Gate } from './gate';
import { automaticOffer } from './offer';
import type { Trial } from './trial';

export interface FixOptions {
  readonly unsafe?: boolean;
  /** Whether to fix the file at a path. A file that a fix moves or makes is fixed in any case. */
  readonly covers?: (path: string) => boolean;
  /** For a caller that cannot carry every kind of change. */
  readonly accepts?: (change: Change) => boolean;
}

export interface Refused {
  readonly finding: Finding;
  readonly reason: string;
}

/** Far more than any file needs. It ends the work if two fixes should ever undo each other. */
const MOST_FIXES_OF_A_FILE = 2000;

class Fixer {
  readonly fixed: Finding[] = [];
  /** By path, as a later fix may clear the way for one. */
  readonly refused = new Map<string, Refused[]>();
  private readonly pending = new Set<string>();
  private readonly visits = new Map<string, number>();

  constructor(
    private readonly gate: Gate,
    private readonly options: Required<FixOptions>,
  ) {}

  run(findings: readonly Finding[]): void {
    const due = findings.filter((finding) => this.isDue(finding));
    for (const { path } of due) this.pending.add(path);
    this.fixTogether(
      [...groupBy(due, ({ path }) => path).values()].map((inFile) =>
        inFile.filter(({ check }) => check === inFile[0]?.check),
      ),
    );
    // A set's loop also visits what is added meanwhile.
    for (const path of this.pending) {
      const visits = (this.visits.get(path) ?? 0) + 1;
      this.visits.set(path, visits);
      if (visits <= MOST_FIXES_OF_A_FILE) this.fixOnceIn(path);
    }
  }

  private isDue(finding: Finding): boolean {
    return automaticFixes(finding).some(({ safety }) => this.options.unsafe || safety === 'safe');
  }

  private isWanted(safety: string, change: Change): boolean {
    return (this.options.unsafe || safety === 'safe') && change.length > 0 && this.options.accepts(change);
  }

  /** Each group holds the findings of one check in one file. */
  private fixTogether(groups: readonly (readonly Finding[])[]): boolean {
    const members = groups
      .flatMap((alike) => memberOf(alike) ?? [])
      .filter(({ fix, change }) => this.isWanted(fix.safety, change));
    const batch = groups.flat().length > 1 ? batchOf(this.gate, members) : undefined;
    if (batch)
      this.admit(
        batch.trial,
        batch.members.flatMap(({ findings }) => findings),
      );
    return batch !== undefined;
  }

  private fixOnceIn(path: string): void {
    const { gate } = this;
    const inFocus = gate.current.on(gate.current.context.files, { focus: new Focus([path]) });
    const due = inFocus.findings().filter((finding) => finding.path === path && this.isDue(finding));
    const refused: Refused[] = [];
    for (const alike of groupBy(due, ({ check }) => check).values()) {
      if (this.fixTogether([alike])) return;
      for (const finding of alike) {
        const offer = automaticOffer(gate, finding, this.options);
        if (offer instanceof Refusal) refused.push({ finding, reason: offer.message });
        else if (offer && this.isWanted(offer.safety, offer.trial.draft.steps))
          return this.admit(offer.trial, offer.fixed);
      }
    }
    this.refused.set(path, refused);
    this.pending.delete(path);
  }

  /** The files that the trial looked at stay pending only if something in them is still due. */
  private admit(trial: Trial, fixed: readonly Finding[]): void {
    const { before, after } = trial.comparison();
    const made = new Focus(
      trial.draft.steps.filter(({ op }) => op === 'move' || op === 'create').flatMap(pathsWrittenBy),
    );
    const wasAsked = new Set(
      before.findings().flatMap(({ path }) => (this.pending.delete(path) || this.visits.has(path) ? path : [])),
    );
    const isAsked = (path: string): boolean =>
      wasAsked.has(path) || this.options.covers(path) || made.covers(after.context.files.realPath(path));
    for (const path of wasAsked) this.refused.delete(path);
    for (const finding of after.findings())
      if (this.isDue(finding) && isAsked(finding.path)) this.pending.add(finding.path);
    this.gate.admit(trial);
    this.fixed.push(...fixed);
  }
}

/** Has `gate` admit each automatic fix until nothing more can be fixed. `findings` are those to start with. */
export function fixAll(
  gate: Gate,
  findings: readonly Finding[],
  { unsafe = false, covers = () => true, accepts = () => true }: FixOptions = {},
): { fixed: Finding[]; refused: Refused[] } {
  const fixer = new Fixer(gate, { unsafe, covers, accepts });
  fixer.run(findings);
  return { fixed: fixer.fixed, refused: [...fixer.refused.values()].flat() };
}
