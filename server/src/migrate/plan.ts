// The entry points: a migration, read, tried at the gate, and planned again without what it refuses.
import { UserError } from '../base/errors';
import { childPath, isWithin, nameOf } from '../base/paths';
import { contains } from '../base/span';
import { type Approved, Gate } from '../gate/gate';
import type { Objection } from '../gate/purpose';
import { SOURCE_IDS, type SourceId } from '../other-hosts/sources';
import { pluginItemName } from '../platform/kinds';
import { DEFAULT_ROOT, GLOBAL_ROOT } from '../platform/layout';
import type { Project } from '../project/project';
import { rootOf } from '../resolve/discover';
import { Focus } from '../resolve/focus';
import { type Item, winnerOf } from '../resolve/precedence';
import { CannotMigrate, type Destination, type ItemResult, type Reading, type SourceItem } from './model';
import { readHost } from './read/host';
import { readLegacy } from './read/legacy';
import { readWorkflow } from './read/skills';
import { Output } from './write/output';
import { canShare } from './write/share';
import { writeAll, type Written } from './write/writer';

export interface MigrationOptions {
  /** By default, all that are found. */
  readonly from?: readonly SourceId[];
  /** The home folder instead of the workspace. The project must then have a `home`. */
  readonly global?: boolean;
  /** Share skills through `skills.json` instead of copying them. */
  readonly link?: boolean;
}

export interface Migration {
  readonly destination: Destination;
  /** One for each source item. */
  readonly outcomes: readonly ItemResult[];
  readonly written: readonly Written[];
  /** It has no steps when all has been migrated. */
  readonly change: Approved;
  /** The project as it will be. */
  readonly result: Project;
  readonly errors: { readonly before: number; readonly after: number };
}

export function planMigration(
  project: Project,
  { from, global = false, link = false }: MigrationOptions = {},
): Migration {
  const { context } = project;
  const base = global ? context.home : context.folder;
  if (!base) throw new UserError('There is no home folder to migrate.');
  const leavesOlderRoot = from?.includes('legacy') ?? false;
  const root = global || leavesOlderRoot ? childPath(base, global ? GLOBAL_ROOT : DEFAULT_ROOT) : rootOf(context, base);
  const destination = { context, global, base, root };
  const sourceItems = SOURCE_IDS.filter((source) => from?.includes(source) ?? true).flatMap((source) => {
    const reading = { ...destination, source };
    if (source === 'legacy') return readLegacy(reading, leavesOlderRoot);
    return source === 'workflows' ? readWorkflows(project, reading) : readHost(reading);
  });
  return plan(project, destination, sourceItems, link);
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
  const migration = plan(project, readings[0]!.destination, items, false);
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

/** An item that the gate objects to is withheld, and the rest is written again without it. */
function plan(
  project: Project,
  destination: Destination,
  sourceItems: readonly SourceItem[],
  link: boolean,
): Migration {
  const errorsOf = (of: Project): number => of.findings().filter(({ severity }) => severity === 'error').length;
  const { items } = project.configuration();
  const withheld = new Map<SourceItem, CannotMigrate>();
  const shared = new Set(link ? sourceItems.filter((sourceItem) => canShare(sourceItem, items)) : []);
  const sources = new Focus(sourceItems.map(({ path }) => path));
  // A source that Antigravity reads too gives way to what it becomes.
  const purpose = { affects: ({ path }: Item) => sources.covers(path) };
  for (;;) {
    const gate = new Gate(project, project.bounds(destination));
    const trial = gate.trial();
    const output = new Output(destination, trial, purpose);
    const written = writeAll({ output, items, shared, withheld, claimed: new Map() }, sourceItems);
    const unfit = new Map<SourceItem, string>();
    for (const objection of trial.objections().filter(({ isMild }) => !isMild)) {
      const cause = causeOf(trial.result, written, objection);
      if (cause && !unfit.has(cause.sourceItem)) unfit.set(cause.sourceItem, objection.reason);
    }
    // Of two tools' skills with one name, the second must not come in with its folder.
    for (const { sourceItem, outcome } of written)
      if (outcome.why && shared.has(sourceItem)) unfit.set(sourceItem, outcome.why);
    // A skill that cannot be shared as it is may still do as a converted copy.
    for (const [sourceItem, why] of unfit)
      if (!shared.delete(sourceItem)) withheld.set(sourceItem, new CannotMigrate(why));
    if (unfit.size > 0) continue;
    gate.admit(trial);
    const change = gate.approve();
    const result = change.steps.length > 0 ? trial.result : project;
    const errors = { before: errorsOf(project), after: errorsOf(result) };
    return { destination, outcomes: written.map(({ outcome }) => outcome), written, change, result, errors };
  }
}

const isNamed = ({ kind, name, source }: Item, key: string): boolean =>
  name === (source.plugin ? pluginItemName(kind, nameOf(source.plugin), key) : key);

function causeOf(
  result: Project,
  written: readonly Written[],
  { finding, item: given }: Objection,
): Written | undefined {
  const holdsFinding = ({ path, extent }: Item): boolean =>
    path === finding?.path && !!extent && contains(extent, finding.span.start);
  const item = given ?? result.configuration().items.find(holdsFinding);
  const path = given?.path ?? finding?.path;
  return written.find(
    ({ places, key }) =>
      path && places.some((place) => isWithin(place, path)) && (!key || (item && isNamed(item, key))),
  );
}
