// Findings grouped by their cause, as in "13 rules use Cursor's keys".
import { groupBy, memoize, sumOf } from '../base/memo';
import { contains } from '../base/span';
import { count } from '../base/words';
import { automaticFixes, type Finding } from '../checks/check';
import { SEVERITIES } from '../formats/settings';
import { KINDS } from '../platform/kinds';
import { OVER_BUDGET } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';
import type { Snapshot } from './snapshot';

export interface CauseGroup extends Pick<Finding, 'check' | 'cause' | 'severity'> {
  readonly id: string;
  readonly title: string;
  /** Each item or file that has the problem, with its first finding. */
  readonly subjects: readonly { readonly finding: Finding; readonly item?: Item }[];
  readonly findings: readonly Finding[];
}

const IRREGULAR_PLURALS: Partial<Record<string, string>> = { is: 'are', has: 'have', misses: 'miss', matches: 'match' };

/** `cause` starts with a verb in the singular. */
export function describeCause(amount: number, noun: string, cause: string): string {
  const inPlural = cause.replace(/^\w+/, (verb) => IRREGULAR_PLURALS[verb] ?? verb.replace(/s$/, ''));
  return `${count(amount, noun)} ${amount === 1 ? cause : inPlural}`;
}

const itemsByPath = memoize(({ items }: Configuration) => groupBy(items, ({ path }) => path));

/** Undefined for a finding about a file as a whole that holds several items, or none. */
function itemOf(configuration: Configuration, { path, span }: Finding): Item | undefined {
  const isOwnFile = ({ kind }: Item): boolean => !KINDS[kind].sharedFile;
  return itemsByPath(configuration)
    .get(path)
    ?.find((item) => (item.extent ? contains(item.extent, span.start) : isOwnFile(item)));
}

/** The worst first. A budget's finding is left out, as it stands for other items than the one that it marks. */
export const causeGroupsOf = memoize(({ configuration, findings }: Snapshot): CauseGroup[] => {
  const placed = findings
    .filter(({ cause }) => cause !== OVER_BUDGET)
    .map((finding) => {
      const item = itemOf(configuration, finding);
      const otherNoun = finding.migration?.isUpdate ? 'migration' : 'file';
      return { finding, item, noun: item ? KINDS[item.kind].one : otherNoun };
    });
  const idOf = ({ finding: { severity, check, cause }, noun }: (typeof placed)[number]): string =>
    JSON.stringify([configuration.context.folder, severity, check, cause, noun]);
  const groups = [...groupBy(placed, idOf)].map(([id, all]): CauseGroup => {
    const { finding, noun } = all[0];
    const { check, cause, severity } = finding;
    const subjects = [...groupBy(all, (each) => each.item ?? each.finding.path).values()].map(([first]) => first);
    const title = describeCause(sumOf(subjects.map((each) => each.finding.amount ?? 1)), noun, cause);
    return { id, title, check, cause, severity, subjects, findings: all.map((each) => each.finding) };
  });
  const rankOf = ({ severity }: CauseGroup): number => SEVERITIES.indexOf(severity);
  return groups.sort((a, b) => rankOf(a) - rankOf(b) || b.subjects.length - a.subjects.length);
});

export const hasAutomaticFix = ({ findings }: CauseGroup): boolean =>
  findings.some((finding) => automaticFixes(finding).length > 0);

/** The titles of the fixes that only the author can pick from, and that fit every finding. */
export const sharedChoicesOf = ({ findings }: CauseGroup): string[] =>
  (findings[0]?.fixes ?? [])
    .map(({ title }) => title)
    .filter((title) => findings.every(({ fixes }) => fixes.some((fix) => fix.title === title && !fix.needsMore)));
