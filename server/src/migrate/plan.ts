// The entry points.
import { UserError } from '../base/errors';
import { childPath } from '../base/paths';
import { SOURCE_IDS, type SourceId } from '../other-hosts/sources';
import { DEFAULT_ROOT, GLOBAL_ROOT } from '../platform/layout';
import type { Project } from '../project/project';
import { rootOf } from '../resolve/discover';
import { winnerOf } from '../resolve/precedence';
import type { Reading, SourceItem } from './model';
import { readHost } from './read/host';
import { readLegacy } from './read/legacy';
import { readWorkflow } from './read/skills';
import { readRecords } from './sync/earlier';
import type { Preference } from './sync/merge';
import { update } from './sync/update';
import { type Migration, plan } from './write/attempt';

export type { Migration };

export interface MigrationOptions {
  /** By default, all that are found. */
  readonly from?: readonly SourceId[];
  /** The home folder instead of the workspace. The project must then have a `home`. */
  readonly global?: boolean;
  /** Share skills through `skills.json` instead of copying them. */
  readonly link?: boolean;
  readonly prefer?: Preference;
  /** Without `from`, only the tools that the record names, if there is one. */
  readonly onlyRecorded?: boolean;
}

export function planMigration(
  project: Project,
  { from, global = false, link = false, prefer, onlyRecorded }: MigrationOptions = {},
): Migration {
  const { context } = project;
  const base = global ? context.home : context.folder;
  if (!base) throw new UserError('There is no home folder to migrate.');
  const leavesOlderRoot = from?.includes('legacy') ?? false;
  const root = global || leavesOlderRoot ? childPath(base, global ? GLOBAL_ROOT : DEFAULT_ROOT) : rootOf(context, base);
  const destination = { context, global, base, root };
  const recorded = onlyRecorded
    ? Object.values(readRecords(destination)).flatMap((record) => Object.keys(record?.sources ?? {}))
    : [];
  const sources = SOURCE_IDS.filter(
    (source) => from?.includes(source) ?? (recorded.length === 0 || recorded.includes(source)),
  );
  const sourceItems = sources.flatMap((source) => {
    const reading = { ...destination, source };
    if (source === 'legacy') return readLegacy(reading, leavesOlderRoot);
    return source === 'workflows' ? readWorkflows(project, reading) : readHost(reading);
  });
  return update(project, destination, sourceItems, { sources, link, prefer });
}

/** Workflows of one scope as skills, each in its own root. It throws a `UserError` that says why none can be. */
export function planWorkflowConversion(project: Project, ...paths: string[]): Migration {
  const { context } = project;
  const readings = paths.map((path) => {
    const source = project.fileAt(path)?.source;
    if (source?.kind !== 'workflow') throw new UserError(`${context.show(path)} is not a workflow.`);
    const global = source.scope === 'global';
    return {
      path,
      destination: { context, global, base: (global && context.home) || context.folder, root: source.root },
    };
  });
  const items = readings.flatMap(({ path, destination }) =>
    readWorkflow({ ...destination, source: 'workflows' }, path),
  );
  const migration = plan(project, readings[0]!.destination, items);
  const { why = '', todo } = migration.outcomes[0]!;
  if (migration.outcomes.every((outcome) => outcome.why)) throw new UserError([why, ...todo].join(' '));
  return migration;
}

function readWorkflows(project: Project, reading: Reading): SourceItem[] {
  return project
    .configuration()
    .items.filter(
      ({ kind, scope, source }) =>
        kind === 'workflow' && (scope === 'global') === reading.global && !source.misplaced?.reader && !source.plugin,
    )
    .filter((item) => !item.package && item.status !== 'disabled' && winnerOf(item)?.kind !== 'workflow')
    .flatMap(({ path, source }) =>
      readWorkflow(source.scope === 'personal' ? { ...reading, root: source.root } : reading, path),
    );
}
