// What a switch did, in words for both front ends.
import { groupBy } from '../base/memo';
import { count, joinWords, quoteName } from '../base/words';
import type { Tokens } from '../gate/comparison';
import type { Context } from '../model/context';
import { isKindWith, KINDS } from '../platform/kinds';
import { type BudgetName, BUDGETS } from '../platform/limits';
import { percentOf } from '../resolve/budgets';
import type { Item } from '../resolve/precedence';
import type { Switched } from './switch';

const NAMED = 5;

/** As in `the skill "tidy"`, or "1,483 skills". */
export function describeSome(items: readonly Item[]): string {
  const parts = [...groupBy(items, ({ kind }) => KINDS[kind].one)].map(([noun, own]) =>
    own.length > NAMED
      ? count(own.length, noun)
      : `the ${noun}${own.length > 1 ? 's' : ''} ${joinWords([...groupBy(own, ({ name }) => name)].map(([name, { length }]) => quoteName(name) + (length > 1 ? ` (in ${length} places)` : '')))}`,
  );
  return joinWords(parts);
}

/** All but the plain result: what was left, what took over, and the budgets. */
export function notesOn(
  { show }: Context,
  { items, skipped, successors, tokens: [before, after] }: Switched,
): string[] {
  const percent = (name: BudgetName, tokens: Tokens): string =>
    `${percentOf({ used: tokens[name], limit: BUDGETS[name].tokens })}%`;
  const budgets = (Object.keys(before) as BudgetName[])
    .filter((name) => percent(name, before) !== percent(name, after))
    .map((name) => `${BUDGETS[name].title}: ${percent(name, after)} of the budget, from ${percent(name, before)}.`);
  const [successor] = successors;
  const unconfirmed = items.filter(
    ({ kind, source, status }) =>
      status !== 'disabled' &&
      (kind === 'workflow' || (!!source.plugin && isKindWith('manifest', kind) && kind !== 'plugin')),
  );
  return [
    ...[...skipped].map(([reason, own]) => `Left ${describeSome(own)}. ${reason}`),
    ...(successor
      ? [
          `Now no longer shadowed: ${describeSome(successors)}${successors.length === 1 ? `, in ${show(successor.path)}` : ''}.`,
        ]
      : []),
    ...(unconfirmed.length > 0
      ? ['That Antigravity heeds the exclusion of a workflow, or of a part of a plugin, is not confirmed.']
      : []),
    ...budgets,
  ];
}
