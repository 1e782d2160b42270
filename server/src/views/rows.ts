// The rows of the sidebar's views, one level at a time.
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import { formatNumber, oneLine } from '../base/words';
import type { Row, ViewKind } from '../protocol/views';
import { describeUse, rulesFor, type RuleUse } from '../resolve/applies';
import { isDropped, type Item } from '../resolve/precedence';
import { dotted, itemRow } from './item-row';
import { problemsOf, type Snapshot } from './snapshot';
import { describeItems } from './summary';

export interface RowsQuery {
  readonly kind: ViewKind;
  readonly parent?: string;
  readonly onlyProblems: boolean;
  /** False in a window with no workspace folder. */
  readonly hasFolder?: boolean;
}

/** Another tool's file, a package's or a plugin's source: nothing is wrong with its not loading. */
const isForElsewhere = (item: Item): boolean =>
  item.status === 'ignored' && !isDropped(item) && item.kind !== 'sidecar';

/** In a list of hundreds, what Antigravity drops must not need scrolling to. */
function rankOf(item: Item): number {
  if (isDropped(item)) return 0;
  if (item.overBudget) return 1;
  return item.status === 'active' ? 2 : 3;
}

function itemsIn(snapshot: Snapshot, { kind, onlyProblems }: RowsQuery): Item[] {
  const hasProblem = (item: Item): boolean =>
    isDropped(item) || !!item.overBudget || problemsOf(snapshot, item).length > 0;
  return snapshot.configuration.items.filter((item) => item.kind === kind && (!onlyProblems || hasProblem(item)));
}

const folderId = ({ configuration }: Snapshot): string => `folder ${configuration.context.folder}`;
const elsewhereId = ({ configuration }: Snapshot): string => `elsewhere ${configuration.context.folder}`;

export function rowsOf(snapshots: readonly Snapshot[], query: RowsQuery): Row[] {
  const { parent } = query;
  if (!parent && snapshots.length > 1) return snapshots.flatMap((snapshot) => folderRow(snapshot, query));
  const snapshot = snapshots.find((each) => !parent || parent === folderId(each) || parent === elsewhereId(each));
  if (!snapshot) return [];
  const items = itemsIn(snapshot, query);
  const elsewhere = items.filter(isForElsewhere);
  const toRow = (item: Item): Row => itemRow(snapshot, item, query);
  if (parent === elsewhereId(snapshot)) return elsewhere.map(toRow);
  const here = items.filter((item) => !isForElsewhere(item)).sort((a, b) => rankOf(a) - rankOf(b));
  const group: Row = {
    id: elsewhereId(snapshot),
    label: 'Not loaded here',
    description: formatNumber(elsewhere.length),
    group: here.length > 0 ? 'collapsed' : 'expanded',
  };
  return [...here.map(toRow), ...(elsewhere.length > 0 ? [group] : [])];
}

function folderRow(snapshot: Snapshot, query: RowsQuery): Row[] {
  const items = itemsIn(snapshot, query);
  const label = nameOf(snapshot.configuration.context.folder);
  const description = describeItems(items);
  return items.length > 0
    ? [{ id: folderId(snapshot), label, description, icon: { id: 'root-folder' }, group: 'expanded' }]
    : [];
}

const USES: Record<RuleUse['use'], string> = {
  'in-context': 'In context',
  model: 'The model may pick',
  manual: 'Only when @-mentioned',
  'no-match': 'Not for this file',
};

/** The active rules, grouped by what they do for the file at `path`. */
export function rulesForFileRows(snapshot: Snapshot, path: string, parent?: string): Row[] {
  const groups = groupBy(rulesFor(snapshot.configuration, path), ({ use }) => use);
  if (!parent)
    return [...groups].map(([use, rules]) => ({
      id: use,
      label: USES[use],
      description: formatNumber(rules.length),
      group: use === 'no-match' ? 'collapsed' : 'expanded',
    }));
  return (groups.get(parent as RuleUse['use']) ?? []).map((rule) => ({
    ...itemRow(snapshot, rule.item),
    description: dotted(
      (rule.item.overBudget ?? (rule.use !== 'model' && rule.use !== 'manual')) && oneLine(describeUse(rule)),
      rule.item.scope,
    ),
  }));
}
