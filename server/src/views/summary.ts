// The counts in the views' titles, and the status bar.
import { groupBy } from '../base/memo';
import { formatNumber } from '../base/words';
import { KINDS } from '../platform/kinds';
import { type FolderStatus, type Summary, VIEW_KINDS } from '../protocol/views';
import { percentOf } from '../resolve/budgets';
import { isDropped, type Item } from '../resolve/precedence';
import { describeUsage } from './budget';
import { dotted } from './item-row';
import { isProblem, problemsOf, type Snapshot } from './snapshot';
import { targetStatusOf } from './target';

/** Empty if all that is meant to reach the model does. */
export function describeLosses(items: readonly Item[]): string {
  const losses = { dropped: items.filter(isDropped), 'over budget': items.filter(({ overBudget }) => overBudget) };
  return Object.entries(losses)
    .flatMap(([word, { length }]) => (length > 0 ? `${formatNumber(length)} ${word}` : []))
    .join(', ');
}

export function describeItems(snapshots: readonly Snapshot[], items: readonly Item[]): string {
  const active = items.filter(({ status }) => status === 'active');
  const hasError = (item: Item): boolean =>
    snapshots.some((snapshot) => problemsOf(snapshot, item).some(({ severity }) => severity === 'error'));
  const { length: withErrors } = active.filter(hasError);
  const off = items.filter(({ status }) => status === 'disabled').length;
  const parts = [
    `${formatNumber(active.length)} active${withErrors > 0 ? ` (${formatNumber(withErrors)} with errors)` : ''}`,
    describeLosses(items),
    off > 0 && `${formatNumber(off)} off`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** An item that several workspace folders load counts once, as active if it is so in any. */
function distinctItems(snapshots: readonly Snapshot[]): readonly Item[] {
  if (snapshots.length === 1) return snapshots[0]!.configuration.items;
  const all = snapshots.flatMap(({ configuration }) => configuration.items);
  return [...groupBy(all, ({ kind, path, span }) => `${kind} ${span.start} ${path}`).values()].map(
    (same) => same.find(({ status }) => status === 'active') ?? same.find(isDropped) ?? same[0],
  );
}

export function countsOf(snapshots: readonly Snapshot[]): Summary['kinds'] {
  const items = distinctItems(snapshots);
  const counts = VIEW_KINDS.map((kind) => {
    const ofKind = items.filter((item) => item.kind === kind);
    return [kind, { total: ofKind.length, title: `${KINDS[kind].title}: ${describeItems(snapshots, ofKind)}` }];
  });
  return Object.fromEntries(counts) as Summary['kinds'];
}

export const droppedIn = (snapshots: readonly Snapshot[]): number => distinctItems(snapshots).filter(isDropped).length;

export function problemsIn(snapshots: readonly Snapshot[]): number {
  const all = snapshots.flatMap(({ findings }) => findings.filter(isProblem));
  return snapshots.length === 1
    ? all.length
    : new Set(all.map(({ check, span, path }) => `${check} ${span.start} ${path}`)).size;
}

export function statusOf({ project, configuration }: Snapshot): Omit<FolderStatus, 'uri'> {
  const { items, budgets } = configuration;
  const overBudget = items.filter((item) => item.overBudget);
  return {
    text: dotted(`${Math.max(...budgets.map(percentOf))}%`, describeLosses(overBudget)),
    tooltip: ['Agylens: context budgets', ...budgets.map((budget) => `${budget.title}: ${describeUsage(budget)}`)].join(
      '\n',
    ),
    isOverBudget: budgets.some(({ used, limit }) => used > limit),
    target: targetStatusOf(project),
  };
}
