// What a migration did or would do: as plain data, and as Markdown for a pull request.
import { codeSpan, fenced, forForge } from '../base/markdown';
import { groupBy } from '../base/memo';
import { redactProse } from '../base/redact';
import { count, formatNumber, joinWords, quoteName } from '../base/words';
import { type SourceId, SOURCES } from '../other-hosts/sources';
import { type ItemKind, KINDS, rowOf } from '../platform/kinds';
import { awaitsRepair, type CopyState, type GoneItem, type ItemResult } from './model';
import type { Migration } from './plan';
import { verificationLines } from './verdict-lines';
import type { Verification } from './verify';

/** Paths are as the project shows them, and secrets are masked. */
export interface MigrationReport {
  readonly written: boolean;
  readonly sources: readonly SourceId[];
  readonly counts: Readonly<Record<ItemResult['status'], number>>;
  readonly items: readonly (Omit<ItemResult, 'path'> & { readonly from: string })[];
  readonly files: readonly string[];
  /** What loads afterwards. */
  readonly effective: readonly { readonly kind: ItemKind; readonly name: string; readonly file: string }[];
  /** Items of an earlier run whose source no longer has them. */
  readonly gone: readonly GoneItem[];
  readonly isCurrent: boolean;
  readonly errors: ReturnType<Migration['errors']>;
  /** What a person must do that is about no single item. */
  readonly todo: readonly string[];
  readonly verification?: Omit<Verification, 'change'>;
}

export function reportOf(migration: Migration, written: boolean, verification?: Verification): MigrationReport {
  const { outcomes, errors, destination, result } = migration;
  const { show } = destination.context;
  const having = (status: ItemResult['status']): number => outcomes.filter((each) => each.status === status).length;
  const hosts = new Set(migration.written.flatMap(({ hook }) => hook?.hook.host ?? []));
  const lost = outcomes.filter(({ why, kind }) => why && (kind === 'hook' || kind === 'limit')).map(({ name }) => name);
  const { items, budgets } = result.configuration();
  return {
    written,
    sources: [...new Set(outcomes.map(({ source }) => source))],
    counts: { carried: having('carried'), changed: having('changed'), 'not-carried': having('not-carried') },
    items: outcomes.map(({ path, to, ...rest }) => ({
      ...rest,
      name: redactProse(rest.name),
      from: show(path),
      to: to && show(to),
    })),
    files: migration.change.differences().map(({ path }) => show(path)),
    effective: items
      .filter(({ status, scope }) => status === 'active' && (scope === 'global') === destination.global)
      .map(({ kind, name, path }) => ({ kind, name: redactProse(name), file: show(path) })),
    gone: migration.gone.map((item) => ({ ...item, to: item.to && show(item.to) })),
    isCurrent: migration.isCurrent,
    errors: errors(),
    todo: [
      ...(lost.length > 0
        ? [`These hooks and limits no longer apply: ${joinWords(lost.map(quoteName))}. Replace those that you rely on.`]
        : []),
      ...(hosts.size > 0
        ? ['Keep the hook scripts where they are, and have "node" on the PATH: the adapter runs them.']
        : []),
      ...(hosts.size > 1 ? ['The hooks of several tools now run. Remove those that do one job twice.'] : []),
      ...budgets
        .filter(({ used, limit }) => used > limit)
        .map(
          ({ title, used, limit }) =>
            `${title} take ${formatNumber(used)} of ${formatNumber(limit)} tokens. Trim them.`,
        ),
    ],
    verification: verification && { comparisons: verification.comparisons, untried: verification.untried },
  };
}

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', `## ${title}`, '', ...lines] : [];

type ReportedItem = MigrationReport['items'][number];

const itemLabel = ({ kind, name }: Pick<GoneItem, 'kind' | 'name'>): string =>
  `${rowOf(kind)?.one ?? kind} ${codeSpan(name)}`;

function itemLine(item: ReportedItem): string {
  const { from, to, why, changes, todo } = item;
  const place = to === from ? `${codeSpan(from)}, where it is` : codeSpan(from) + (to ? ` → ${codeSpan(to)}` : '');
  const notes = why
    ? [why, ...(item.kind === 'file' || item.kind === 'setting' ? todo : [])]
    : [...changes, ...(todo.length > 0 ? ['It needs a person: see above.'] : [])];
  return `- ${itemLabel(item)}: ${place}.${notes.map((note) => ` ${forForge(note)}`).join('')}`;
}

const MOST_NAMED = 8;

function labelsOf(items: readonly GoneItem[]): string {
  const named = items.slice(0, MOST_NAMED).map(itemLabel).join(', ');
  return items.length > MOST_NAMED ? `${named} and ${formatNumber(items.length - MOST_NAMED)} more` : named;
}

const MOST_UNFOLDED = 12;

/** A forge shows a long one only on a click. */
const folded = (title: string, lines: readonly string[]): string[] =>
  section(
    title,
    lines.length > MOST_UNFOLDED
      ? [`<details><summary>${count(lines.length, 'item')}</summary>`, '', ...lines, '', '</details>']
      : lines,
  );

const SINCE_LAST_RUN: Partial<Record<CopyState, string>> = {
  new: 'New',
  updated: 'Updated',
  gone: 'Gone from the source',
  edited: 'Edited here, which stays',
  removed: 'Removed here, which stays',
  left: 'Yours from now on, as all of their tool’s files are gone',
};

function updateLines({ items, gone }: MigrationReport): string[] {
  const all = [...items, ...gone];
  if (
    all.every(({ copy }) => !copy || copy === 'new' || copy === 'current') &&
    !all.some(({ copy }) => copy === 'current')
  )
    return [];
  return Object.entries(SINCE_LAST_RUN).flatMap(([state, words]) => {
    const own = all.filter(({ copy }) => copy === state);
    return own.length > 0 ? `- ${words}: ${labelsOf(own)}` : [];
  });
}

function conflictLines({ items, gone }: MigrationReport): string[] {
  const conflicts = [...items, ...gone].filter(({ diff }) => diff);
  if (conflicts.length === 0) return [];
  return [
    'These were edited here, and their sources have changed or gone. Yours stay for now. Bring over what you want by hand and run `agylens migrate --write --prefer copy`, or take the sources’ with `--prefer source`.',
    ...conflicts.flatMap((item) => ['', `${itemLabel(item)}:`, '', fenced(item.diff ?? '', 'diff')]),
  ];
}

/** For `--check`. */
export function driftOf(report: MigrationReport): string {
  if (report.isCurrent) return 'The migrated copies are up to date.';
  const waiting = report.items
    .filter(awaitsRepair)
    .map((item) => `- ${itemLabel(item)}: ${forForge([item.why, ...item.todo].join(' '))}`);
  return [
    `The migrated copies are out of date.${report.files.length > 0 ? ' Run `agylens migrate --write`.' : ''}`,
    ...section('Needs a person', waiting),
    ...section('Conflicts', conflictLines(report)),
    ...section('Since the last migration', updateLines(report)),
    ...folded(
      'Files',
      report.files.map((file) => `- ${codeSpan(file)}`),
    ),
  ].join('\n');
}

export function markdownOf(report: MigrationReport): string {
  const { items, gone, counts, errors, files, verification } = report;
  if (items.length + gone.length === 0) return 'Found nothing to migrate.';
  // An earlier report has told of the others.
  const news = items.filter(({ copy }) => copy !== 'current');
  const having = (status: ItemResult['status']): ReportedItem[] => news.filter((item) => item.status === status);
  // A stray file, or a setting without a counterpart, needs no decision.
  const tasks = news
    .filter((item) => !item.why || awaitsRepair(item) || (item.kind !== 'file' && item.kind !== 'setting'))
    .flatMap((item) => item.todo.map((task) => ({ item, task })));
  const state =
    files.length === 0
      ? 'There is nothing to write.'
      : `${count(files.length, 'file')} ${report.written ? 'written' : 'to write'}.`;
  return [
    `# Migration ${report.written ? '' : 'plan '}from ${joinWords(report.sources.map((id) => SOURCES[id].title))}`,
    '',
    `${count(items.length, 'item')}: ${counts.carried} carried over, ${counts.changed} changed, ${counts['not-carried']} not carried. ${state}`,
    `Errors: ${errors.before} before, ${errors.after} after.`,
    ...section('Conflicts', conflictLines(report)),
    ...section('Needs a person', [
      ...report.todo.map((task) => `- [ ] ${forForge(task)}`),
      ...[...groupBy(tasks, ({ task }) => task)].map(
        ([task, same]) =>
          `- [ ] ${labelsOf(same.map(({ item }) => item))}${same.every(({ item }) => item.why) ? ' (not carried)' : ''}: ${forForge(task)}`,
      ),
    ]),
    ...section('Since the last migration', updateLines(report)),
    ...folded('Not carried', having('not-carried').map(itemLine)),
    ...section('Hook verdicts', verification ? verificationLines(verification) : []),
    ...folded('Changed', having('changed').map(itemLine)),
    ...folded('Carried over', having('carried').map(itemLine)),
    ...section(
      'Effective configuration',
      [...groupBy(report.effective, ({ kind }) => kind)].map(
        ([kind, same]) =>
          `- ${KINDS[kind].title} (${same.length}): ${same
            .slice(0, 3 * MOST_NAMED)
            .map(({ name }) => codeSpan(name))
            .join(', ')}${same.length > 3 * MOST_NAMED ? ', …' : ''}`,
      ),
    ),
  ].join('\n');
}
