// The user's say over findings: `.agylens.json` and suppression comments.
import { contains } from '../base/span';
import type { Finding } from '../checks/check';
import type { Context } from '../model/context';
import { mayHaveSuppressions, suppressionsIn } from '../model/suppressions';
import { isIgnoredBy } from '../workspace/git-ignore';

export function applyPolicy({ files, settings }: Context, findings: readonly Finding[]): Finding[] {
  const { checks, ignore, overrides } = settings();
  return findings.flatMap((finding) => {
    const { check, path, span } = finding;
    const override = overrides.findLast((each) => each.checks.has(check) && isIgnoredBy(each.files, path));
    const level = (override?.checks ?? checks).get(check) ?? finding.severity;
    if (level === 'off' || isIgnoredBy(ignore, path)) return [];
    const document = files.read(path);
    const suppressions = !document.problem && mayHaveSuppressions(document.text) ? suppressionsIn(document) : [];
    if (suppressions.some(({ id, reach }) => id === check && contains(reach, span.start))) return [];
    return level === finding.severity ? finding : { ...finding, severity: level };
  });
}
