// What a migration did or would do: as plain data, and as Markdown for a pull request.
import { codeSpan, forForge } from '../base/markdown';
import { groupBy } from '../base/memo';
import { redactProse } from '../base/redact';
import { count, formatNumber, joinWords, quoteName } from '../base/words';
import { type SourceId, SOURCES } from '../other-hosts/sources';
import { type ItemKind, KINDS, rowOf } from '../platform/kinds';
import type { ItemResult } from './model';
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
  readonly errors: Migration['errors'];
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
    errors,
    todo: [
      ...(lost.length > 0
        ? [`These hooks and limits no longer apply: ${joinWords(lost.map(quoteName))}. Replace those that you rely on.`]
        : []),
      ...(hosts.size > 0
        ? ['Keep the hook scripts where they are, and have "node" on the PATH: the adapter runs them.']
        : []),
      ...(hosts.size > 1
        ? ['The hooks of both Gemini CLI and Claude Code now run. Remove those that do one job twice.']
        : []),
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

const itemLabel = ({ kind, name }: ReportedItem): string => `${rowOf(kind)?.one ?? kind} ${codeSpan(name)}`;

function itemLine(item: ReportedItem): string {
  const { from, to, why, changes, todo } = item;
  const place = to === from ? `${codeSpan(from)}, where it is` : codeSpan(from) + (to ? ` → ${codeSpan(to)}` : '');
  const notes = why ? [why, ...todo] : [...changes, ...(todo.length > 0 ? ['It needs a person: see above.'] : [])];
  return `- ${itemLabel(item)}: ${place}.${notes.map((note) => ` ${forForge(note)}`).join('')}`;
}

export function markdownOf(report: MigrationReport): string {
  const { items, counts, errors, files, verification } = report;
  if (items.length === 0) return 'Found nothing to migrate.';
  const having = (status: ItemResult['status']): ReportedItem[] => items.filter((item) => item.status === status);
  const tasks = items.filter(({ why }) => !why).flatMap((item) => item.todo.map((task) => ({ item, task })));
  const state =
    files.length === 0
      ? 'There is nothing to write.'
      : `${count(files.length, 'file')} ${report.written ? 'written' : 'to write'}.`;
  return [
    `# Migration ${report.written ? '' : 'plan '}from ${joinWords(report.sources.map((id) => SOURCES[id].title))}`,
    '',
    `${count(items.length, 'item')}: ${counts.carried} carried over, ${counts.changed} changed, ${counts['not-carried']} not carried. ${state}`,
    `Errors: ${errors.before} before, ${errors.after} after.`,
    ...section('Needs a person', [
      ...report.todo.map((task) => `- [ ] ${forForge(task)}`),
      ...[...groupBy(tasks, ({ task }) => task)].map(
        ([task, same]) => `- [ ] ${same.map(({ item }) => itemLabel(item)).join(', ')}: ${forForge(task)}`,
      ),
    ]),
    ...section('Not carried', having('not-carried').map(itemLine)),
    ...section('Hook verdicts', verification ? verificationLines(verification) : []),
    ...section('Changed', having('changed').map(itemLine)),
    ...section('Carried over', having('carried').map(itemLine)),
    ...section(
      'Effective configuration',
      [...groupBy(report.effective, ({ kind }) => kind)].map(
        ([kind, same]) =>
          `- ${KINDS[kind].title} (${same.length}): ${same.map(({ name }) => codeSpan(name)).join(', ')}`,
      ),
    ),
  ].join('\n');
}
