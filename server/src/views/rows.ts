// The rows of the view of one kind, one level at a time.
import { label } from '../base/markdown';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import { formatNumber } from '../base/words';
import type { Row, ViewKind } from '../protocol/views';
import { packOf } from '../resolve/packs';
import { isDropped, type Item } from '../resolve/precedence';
import { itemRow, type RowOptions } from './item-row';
import { checkboxOf } from './row-actions';
import { problemsOf, type Snapshot } from './snapshot';
import { describeItems } from './summary';

export interface RowsQuery extends RowOptions {
  readonly kind: ViewKind;
  readonly parent?: string;
  readonly onlyProblems: boolean;
  /** Whether an item has a problem that no check knows of, such as a probe that failed. */
  readonly hasFailed?: (snapshot: Snapshot, item: Item) => boolean;
}

/** A longer list is grouped. */
const MOST_UNGROUPED = 30;
const ELSEWHERE = 'Not loaded here';

/** Without a `name`, that of the workspace folder's own row. */
export const idOfGroup = ({ configuration }: Snapshot, name = ''): string =>
  JSON.stringify([configuration.context.folder, name]);

export const folderRow = (snapshot: Snapshot, description?: string): Row => ({
  id: idOfGroup(snapshot),
  label: label(nameOf(snapshot.configuration.context.folder)),
  description,
  icon: { id: 'root-folder' },
  group: 'expanded',
});

/** Another tool's file, a package's or a plugin's source: nothing is wrong with its not loading. */
const isForElsewhere = (item: Item): boolean =>
  item.status === 'ignored' && !isDropped(item) && item.kind !== 'sidecar';

/** What is dropped comes first. Nothing else moves a row, or a switch would slide the next one under the pointer. */
function itemsIn(snapshot: Snapshot, { kind, onlyProblems, hasFailed }: RowsQuery): Item[] {
  const hasProblem = (item: Item): boolean =>
    isDropped(item) || !!item.overBudget || problemsOf(snapshot, item).length > 0 || !!hasFailed?.(snapshot, item);
  return snapshot.configuration.items
    .filter((item) => item.kind === kind && (!onlyProblems || hasProblem(item)))
    .sort((a, b) => Number(isDropped(b)) - Number(isDropped(a)));
}

/** By the name of their group. Those under the empty name have none. */
function grouped(snapshot: Snapshot, items: readonly Item[]): Map<string, Item[]> {
  const here = items.filter((item) => !isForElsewhere(item));
  const packs = groupBy(
    here.length > MOST_UNGROUPED ? here : [],
    (item) => packOf(snapshot.configuration.context, item).name,
  );
  const groups = new Map<string, Item[]>(packs.size > 1 ? packs : [['', here]]);
  return here.length < items.length ? groups.set(ELSEWHERE, items.filter(isForElsewhere)) : groups;
}

function rowsBelow(snapshot: Snapshot, query: RowsQuery, parent: string): Row[] {
  const groups = [...grouped(snapshot, itemsIn(snapshot, query))].filter(([, items]) => items.length > 0);
  const isTop = parent === idOfGroup(snapshot);
  return groups.flatMap(([name, items]): Row[] => {
    const id = idOfGroup(snapshot, name);
    if (id === parent) return items.map((item) => ({ ...itemRow(snapshot, item, query), isOn: checkboxOf(item) }));
    const description = name === ELSEWHERE ? formatNumber(items.length) : describeItems([snapshot], items);
    const boxes = items.flatMap((item) => checkboxOf(item) ?? []);
    const isOn = boxes.length > 0 ? boxes.includes(true) : undefined;
    return isTop
      ? [{ id, label: label(name), description, isOn, group: groups.length > 1 ? 'collapsed' : 'expanded' }]
      : [];
  });
}

export function itemsOfGroup(snapshot: Snapshot, query: RowsQuery, id: string): Item[] {
  const [, items = []] =
    [...grouped(snapshot, itemsIn(snapshot, query))].find(([name]) => idOfGroup(snapshot, name) === id) ?? [];
  return items;
}

export function rowsOf(snapshots: readonly Snapshot[], query: RowsQuery): Row[] {
  return snapshots.flatMap((snapshot) => {
    if (query.parent || snapshots.length === 1) return rowsBelow(snapshot, query, query.parent ?? idOfGroup(snapshot));
    const items = itemsIn(snapshot, query);
    return items.length > 0 ? folderRow(snapshot, describeItems([snapshot], items)) : [];
  });
}
