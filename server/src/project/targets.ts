// Which builds a project answers for, and the findings of several as one list.
import { groupBy } from '../base/memo';
import { joinWords } from '../base/words';
import type { Finding } from '../checks/check';
import { SEVERITIES } from '../formats/settings';
import { assumedBuild, type Build } from '../platform/builds';
import type { Surface } from '../platform/layout';

export interface TargetOptions {
  /** The user asks about this build alone. */
  readonly target?: Build;
  /** The build that the editor is part of. It goes before those of the team. */
  readonly ownBuild?: Build;
  /** Only builds of this surface count. */
  readonly surface?: Surface;
}

/** `team` is the `targets` setting. */
export function buildsFor({ target, ownBuild, surface }: TargetOptions, team: readonly Build[]): [Build, ...Build[]] {
  if (target) return [target];
  const named = [...(ownBuild ? [ownBuild] : []), ...team].filter((build) => !surface || build.surface === surface);
  const [first = assumedBuild(surface ?? 'ide'), ...rest] = new Map(named.map((build) => [build.name, build])).values();
  return [first, ...rest];
}

/** Each finding once, at its highest severity. One that only some of the builds get names them. */
export function mergeFindings(byBuild: readonly { build: Build; findings: readonly Finding[] }[]): Finding[] {
  const all = byBuild.flatMap(({ build, findings }) => findings.map((finding) => ({ build, finding })));
  const rankOf = ({ finding }: { finding: Finding }): number => SEVERITIES.indexOf(finding.severity);
  const atOnePlace = groupBy(all, ({ finding }) => `${finding.check} ${finding.span.start} ${finding.path}`);
  return [...atOnePlace.values()].flatMap((here) => {
    const worst = here.filter((each) => rankOf(each) === Math.min(...here.map(rankOf)));
    return [...groupBy(worst, ({ finding }) => finding.message).values()].map((same) => {
      const { finding } = same[0];
      const targets = [...new Set(same.map(({ build }) => build.name))];
      const whom = targets.length < byBuild.length ? ` This hits ${joinWords(targets)}.` : '';
      return { ...finding, message: finding.message + whom, targets };
    });
  });
}
