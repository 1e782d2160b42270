import { automaticFixes, type Finding } from '../checks/check';
import { Focus } from '../resolve/focus';
import { pathsWrittenBy } from '../text/change';
import { groupBy } from '../text/memo';
import { isWithin } from '../text/paths';
import { Refusal } from '../workspace/draft';
import type { Gate } from './gate';
import { automaticOffer, jointOffer, type Offer } from './offer';

export interface FixOptions {
  readonly unsafe?: boolean;
  /** Whether to fix the file at a path. A file that a fix moves or makes is fixed in any case. */
  readonly covers?: (path: string) => boolean;
  /** For a caller that cannot carry every kind of change. */
  readonly accepts?: (offer: Offer) => boolean;
}

export interface FixResult {
  readonly fixed: readonly Finding[];
  /** The findings whose fixes the gate refused, each with the reason. */
  readonly refused: readonly { readonly finding: Finding; readonly reason: string }[];
}

/** Far more than any file needs. It ends the loop if two fixes should ever undo each other. */
const MOST_FIXES_OF_A_FILE = 2000;

/** Has `gate` admit each automatic fix, file by file, until nothing more can be fixed. `findings` are those to start with. */
export function fixAll(
  gate: Gate,
  findings: readonly Finding[],
  { unsafe = false, covers = () => true, accepts = () => true }: FixOptions = {},
): FixResult {
  const isDue = (finding: Finding): boolean =>
    automaticFixes(finding).some(({ safety }) => unsafe || safety === 'safe');
  const isWanted = (offer: Offer): boolean =>
    (unsafe || offer.safety === 'safe') && offer.trial.draft.steps.length > 0 && accepts(offer);
  const pending = new Set(findings.filter(isDue).map(({ path }) => path));
  const fixed: Finding[] = [];
  const refused = new Map<string, FixResult['refused'][number][]>();
  const rounds = new Map<string, number>();

  function nextOfferIn(path: string): Offer | undefined {
    const { current } = gate;
    const due = current
      .on(current.context.files, { focus: new Focus([path]) })
      .findings()
      .filter((each) => each.path === path && isDue(each));
    refused.set(path, []);
    for (const alike of groupBy(due, ({ check }) => check).values()) {
      const joint = jointOffer(gate, alike);
      if (joint && isWanted(joint)) return joint;
      for (const finding of joint ? [] : alike) {
        const offer = automaticOffer(gate, finding, { unsafe });
        if (offer instanceof Refusal) refused.get(path)?.push({ finding, reason: offer.message });
        else if (offer && isWanted(offer)) return offer;
      }
    }
    return undefined;
  }

  // A set's loop also visits what is added meanwhile.
  for (const path of pending) {
    pending.delete(path);
    rounds.set(path, (rounds.get(path) ?? 0) + 1);
    const offer = (rounds.get(path) ?? 0) > MOST_FIXES_OF_A_FILE ? undefined : nextOfferIn(path);
    if (!offer) continue;
    const made = offer.trial.draft.steps.filter(({ op }) => op === 'move' || op === 'create').flatMap(pathsWrittenBy);
    const { after } = offer.trial.comparison();
    const isAsked = (each: string): boolean =>
      rounds.has(each) || covers(each) || made.some((place) => isWithin(place, after.context.files.realPath(each)));
    for (const finding of after.findings()) if (isDue(finding) && isAsked(finding.path)) pending.add(finding.path);
    refused.delete(path);
    gate.admit(offer.trial);
    fixed.push(...offer.fixed);
  }
  return { fixed, refused: [...refused.values()].flat() };
}
