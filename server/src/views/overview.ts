// The first view of the sidebar: what needs attention, and the click that deals with it.
import { label } from '../base/markdown';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import type { Span } from '../base/span';
import { count, formatNumber, joinWords, matchOf } from '../base/words';
import type { Finding } from '../checks/check';
import { type ItemKind, KINDS } from '../platform/kinds';
import type { MigrationState } from '../protocol/tools';
import { type EditorLocation, type Row, VIEW_KINDS } from '../protocol/views';
import { adviceOn, type Budget, OVER_BUDGET, percentOf } from '../resolve/budgets';
import { packsOnceInstalled } from '../resolve/installed';
import { causeOf, type Item } from '../resolve/precedence';
import { type CauseGroup, causeGroupsOf, describeCause, hasAutomaticFix, sharedChoicesOf } from './causes';
import { ICONS } from './icons';
import { dotted, itemRow, labelOf } from './item-row';
import { folderRow, idOfGroup } from './rows';
import { isProblem, type Snapshot } from './snapshot';

type Locate = (path: string, span: Span) => EditorLocation;

/** The Problems panel has them all, and a filter. */
const MOST_SUBJECTS = 200;

function migrationOf({ findings }: CauseGroup): MigrationState | undefined {
  const calls = findings.flatMap(({ migration }) => migration ?? []);
  const [call] = calls;
  const workflows = calls.flatMap(({ workflow, global }) => (workflow && global === call?.global ? workflow : []));
  return call && { answers: {}, ...(workflows.length > 0 ? { workflows } : { call }) };
}

/** What a click on a group does, and the words that say so. */
function remedyOf(group: CauseGroup): Pick<Row, 'description' | 'click' | 'actions'> {
  if (hasAutomaticFix(group) || sharedChoicesOf(group).length > 0) {
    const click = { command: 'fixAll', argument: { id: group.id } };
    return { description: group.subjects.length > 1 ? 'Fix all…' : 'Fix…', click, actions: ['fixAll'] };
  }
  const migration = migrationOf(group);
  if (!migration) return {};
  if (group.findings[0]?.migration?.isUpdate)
    return { description: 'Update…', click: { command: 'previewMigration', argument: migration } };
  const isConversion = !!migration.workflows || migration.call?.source === 'workflows';
  return {
    description: isConversion ? 'Convert…' : 'Migrate…',
    click: { command: 'previewMigration', argument: migration },
  };
}

const opening = ({ path, span }: Finding, locate: Locate): Row['click'] => ({
  command: 'openPlace',
  argument: locate(path, span),
});

const nameOfSubject = ({ item, finding }: CauseGroup['subjects'][number]): string =>
  item ? labelOf(item) : label(nameOf(finding.path));

function groupRow(group: CauseGroup, locate: Locate): Row {
  const { id, title, severity, subjects } = group;
  const remedy = remedyOf(group);
  const [first, ...others] = subjects;
  const only = others.length === 0 ? first : undefined;
  return {
    id,
    label: title,
    icon: ICONS[severity],
    group: 'collapsed',
    tooltip: first?.finding.message,
    click: only && opening(only.finding, locate),
    ...remedy,
    description: dotted(remedy.description, only && (only.finding.amount ?? 1) === 1 && nameOfSubject(only)),
  };
}

function subjectRows({ configuration }: Snapshot, { id, subjects }: CauseGroup, locate: Locate): Row[] {
  const rows = subjects.slice(0, MOST_SUBJECTS).map((subject, at): Row => ({
    id: `${id} ${at}`,
    label: nameOfSubject(subject),
    description: configuration.context.show(subject.finding.path),
    tooltip: subject.finding.message,
    click: opening(subject.finding, locate),
  }));
  const more = subjects.length - rows.length;
  const rest = { id: `${id} more`, label: `${formatNumber(more)} more…`, tooltip: 'Opens the Problems panel.' };
  return more > 0 ? [...rows, { ...rest, click: { command: 'showProblems' } }] : rows;
}

const nounFor = (items: readonly Item[]): string => {
  const [kind, ...others] = new Set(items.map((item) => item.kind));
  return kind && others.length === 0 ? KINDS[kind].one : 'item';
};

/** Dropped items that no finding speaks of, as when its check is turned off. */
function unreportedIn(snapshot: Snapshot): Map<string, Item[]> {
  const reported = new Set(snapshot.findings.filter(isProblem).map(({ cause }) => cause));
  const items = snapshot.configuration.items.filter((item) => causeOf(item) && !reported.has(causeOf(item) ?? ''));
  return groupBy(items, (item) => causeOf(item) ?? '');
}

const overBudgetRows = (snapshot: Snapshot): Row[] =>
  snapshot.configuration.budgets
    .filter(({ leftOut }) => leftOut.length > 0)
    .map((budget) => ({
      id: idOfGroup(snapshot, budget.name),
      label: describeCause(budget.leftOut.length, nounFor(budget.leftOut.map(({ item }) => item)), OVER_BUDGET),
      description: budget.name === 'rules' ? 'Show…' : 'Prune…',
      icon: ICONS.overBudget,
      tooltip: adviceOn(budget, snapshot.configuration.context),
      click: { command: 'showBudget' },
    }));

const percents = (budgets: readonly Budget[]): string =>
  budgets.map((budget) => `${matchOf(/^\w+/, budget.title).toLowerCase()} ${percentOf(budget)}%`).join(', ');

/** Below the problems: one line each for the notes, the budgets and the kinds that have no view. */
function closingRows(snapshot: Snapshot, notes: readonly CauseGroup[]): Row[] {
  const { items, budgets } = snapshot.configuration;
  const absent = VIEW_KINDS.filter((kind) => !items.some((item) => item.kind === kind));
  const [installed] = packsOnceInstalled(snapshot.configuration);
  const plural = (kind: ItemKind): string => `${KINDS[kind].one}s`;
  const row = (name: string, more: Omit<Row, 'id'>): Row => ({
    id: idOfGroup(snapshot, name),
    tooltip: more.label,
    ...more,
  });
  const rows = [
    notes.length > 0 &&
      row('notes', { label: 'Notes', description: count(notes.length, 'kind'), icon: ICONS.info, group: 'collapsed' }),
    row('budgets', {
      label: 'Context',
      description: percents(budgets),
      icon: { id: 'graph' },
      click: { command: 'showBudget' },
    }),
    installed &&
      row('installed', {
        label: 'Once installed',
        description: dotted(percents(installed.budgets), installed.name),
        icon: { id: 'package' },
        click: { command: 'showBudget' },
      }),
    items.every(({ scope }) => scope === 'global') &&
      row('setup', { label: 'Set up this project…', icon: { id: 'rocket' }, click: { command: 'setUpProject' } }),
    absent.length > 0 &&
      row('absent', {
        label: `No ${joinWords(absent.map(plural), 'or')}`,
        icon: { id: 'add' },
        click: { command: 'new' },
      }),
  ];
  return rows.flatMap((each) => each || []);
}

function topRows(snapshot: Snapshot, locate: Locate): Row[] {
  const groups = causeGroupsOf(snapshot);
  const ofSeverity = (wanted: string): Row[] =>
    groups.filter(({ severity }) => severity === wanted).map((group) => groupRow(group, locate));
  const unreported = [...unreportedIn(snapshot)].map(([cause, items]): Row => ({
    id: idOfGroup(snapshot, cause),
    label: describeCause(items.length, nounFor(items), cause),
    description: 'dropped',
    icon: ICONS.error,
    group: 'collapsed',
  }));
  const problems = [...ofSeverity('error'), ...overBudgetRows(snapshot), ...ofSeverity('warning'), ...unreported];
  const fine = { id: idOfGroup(snapshot, 'fine'), label: 'Nothing needs attention', icon: ICONS.active, tooltip: '' };
  const notes = groups.filter((group) => !isProblem(group));
  return [...(problems.length > 0 ? problems : [fine]), ...closingRows(snapshot, notes)];
}

function rowsBelow(snapshot: Snapshot, parent: string, locate: Locate): Row[] {
  const groups = causeGroupsOf(snapshot);
  if (parent === idOfGroup(snapshot)) return topRows(snapshot, locate);
  if (parent === idOfGroup(snapshot, 'notes'))
    return groups.filter((group) => !isProblem(group)).map((group) => groupRow(group, locate));
  const group = groups.find(({ id }) => id === parent);
  if (group) return subjectRows(snapshot, group, locate);
  const [, items = []] = [...unreportedIn(snapshot)].find(([cause]) => parent === idOfGroup(snapshot, cause)) ?? [];
  return items.map((item) => itemRow(snapshot, item));
}

/** There are none for a project that has nothing yet, so that the view can offer a start. */
export function overviewRows(snapshots: readonly Snapshot[], parent: string | undefined, locate: Locate): Row[] {
  if (parent) return snapshots.flatMap((snapshot) => rowsBelow(snapshot, parent, locate));
  const used = snapshots.filter(({ configuration, findings }) => configuration.items.length + findings.length > 0);
  return snapshots.length > 1
    ? used.map((snapshot) => folderRow(snapshot))
    : used.flatMap((each) => topRows(each, locate));
}
