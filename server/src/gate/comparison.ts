// The project before a change beside the project after it: findings, statuses and budgets.
import { groupBy } from '../base/memo';
import { quoteName } from '../base/words';
import type { Finding } from '../checks/check';
import { isKindWith, KINDS } from '../platform/kinds';
import { type BudgetName, BUDGETS } from '../platform/limits';
import type { Project } from '../project/project';
import { isDropped, type Item, statusWordOf, winnerOf } from '../resolve/precedence';
import type { Objection, Purpose } from './purpose';

/** One item on both sides. It is absent from the side where it does not exist. */
export interface Pair {
  readonly before?: Item;
  readonly after?: Item;
}

export type Tokens = Record<BudgetName, number>;

export const tokensUsedIn = (project: Project): Tokens =>
  Object.fromEntries(project.configuration().budgets.map(({ name, used }) => [name, used])) as Tokens;

const isBudgetFinding = ({ check }: Finding): boolean => check.startsWith('budget/');

export class Comparison {
  readonly pairs: readonly Pair[];

  /** `laterPathOf` gives the real path that a real path of `before` has in `after`. */
  constructor(
    readonly before: Project,
    readonly after: Project,
    private readonly laterPathOf: (real: string) => string,
  ) {
    const keyOf = ({ kind, name, extent }: Item, real: string): string => `${kind} ${extent ? name : ''} ${real}`;
    const pairs = new Map<string, Pair>();
    for (const item of before.configuration().items)
      pairs.set(keyOf(item, this.placeBefore(item.path)), { before: item });
    for (const item of after.configuration().items) {
      const key = keyOf(item, this.placeAfter(item.path));
      pairs.set(key, { ...pairs.get(key), after: item });
    }
    this.pairs = [...pairs.values()];
  }

  /** Those that came, went, or changed their name, place or status. */
  changedPairs(): Pair[] {
    const facts = ['name', 'status', 'path'] as const;
    return this.pairs.filter(({ before, after }) => facts.some((fact) => before?.[fact] !== after?.[fact]));
  }

  /** `sourcesOf` gives the real paths that a file took its text from. A problem that came along with it is not new. */
  newFindings(sourcesOf: (real: string) => readonly string[]): Objection[] {
    const problemsOf = (project: Project): Finding[] =>
      project
        .findings()
        .filter((each) => (each.severity === 'error' || each.severity === 'warning') && !isBudgetFinding(each));
    const known = groupBy(problemsOf(this.before), ({ check, path }) => `${check} ${this.placeBefore(path)}`);
    const groups = groupBy(
      problemsOf(this.after),
      ({ check, severity, path }) => `${severity} ${check} ${this.placeAfter(path)}`,
    );
    return [...groups.values()].flatMap((findings) => {
      const { check, severity, path } = findings[0];
      const real = this.placeAfter(path);
      const earlier = [...new Set([real, ...sourcesOf(real).map(this.laterPathOf)])]
        .flatMap((place) => known.get(`${check} ${place}`) ?? [])
        .filter((each) => severity === 'warning' || each.severity === 'error');
      if (findings.length <= earlier.length) return [];
      const messages = new Set(earlier.map(({ message }) => message));
      const unseen = findings.filter(({ message }) => !messages.has(message));
      return (unseen.length > 0 ? unseen : findings.slice(earlier.length)).map((finding) => ({
        reason: `${this.after.context.show(path)} would have ${severity === 'error' ? 'an error' : 'a warning'}: ${finding.message}`,
        isMild: severity === 'warning',
        finding,
      }));
    });
  }

  statusChanges(purposes: readonly Purpose[]): Objection[] {
    const fixed = new Set(purposes.flatMap(({ fixes = [] }) => fixes.map(({ path }) => path)));
    const meant = [...new Set(purposes.flatMap(({ affects }) => affects ?? []))];
    return this.pairs.flatMap(({ before, after }): Objection[] => {
      const item = (before ?? after) as Item;
      const isFixed = fixed.has(item.path) && !(item.status === 'active' && after?.status === 'shadowed');
      if (before?.status === after?.status || isFixed || meant.some((affects) => affects(item, after?.status)))
        return [];
      const name = `${KINDS[item.kind].one} ${quoteName(item.name)}`;
      const subject = `The ${name} in ${this.before.context.show(item.path)}`;
      // A file of hooks or servers that defines none is listed under its own name, until it does.
      const standsIn = isKindWith('sharedFile', item.kind) && !item.extent;
      if (!after) return item.status === 'active' && !standsIn ? [{ reason: `${subject} would no longer load.` }] : [];
      if (!before)
        return isDropped(after)
          ? [{ reason: `Antigravity would not load the ${name}: ${after.reason}`, item: after }]
          : [];
      // It is what a workspace is for: its items stand in for global ones of the same name.
      const winner = winnerOf(after) ?? winnerOf(before);
      const isMild = item.scope === 'global' && winner !== undefined && winner.scope !== 'global';
      const reason =
        `${subject} would be ${statusWordOf(after)}, no longer ${statusWordOf(before)}. ${after.reason ?? ''}`.trim();
      return [{ reason, isMild, item: winnerOf(after) ?? after }];
    });
  }

  /** `used` is the whole project's use before the change, as both sides may show only a part of it. */
  tokensAfter(used: Tokens): Tokens {
    const [was, is] = [tokensUsedIn(this.before), tokensUsedIn(this.after)];
    const names = Object.keys(used) as BudgetName[];
    return Object.fromEntries(names.map((name) => [name, used[name] + is[name] - was[name]])) as Tokens;
  }

  overflows(used: Tokens): Objection[] {
    const after = this.tokensAfter(used);
    return (Object.keys(used) as BudgetName[])
      .filter((name) => used[name] <= BUDGETS[name].tokens && after[name] > BUDGETS[name].tokens)
      .map((name) => ({ reason: `The ${BUDGETS[name].holds} would pass their budget.`, isMild: true }));
  }

  private placeBefore(path: string): string {
    return this.laterPathOf(this.before.context.files.realPath(path));
  }

  private placeAfter(path: string): string {
    return this.after.context.files.realPath(path);
  }
}
