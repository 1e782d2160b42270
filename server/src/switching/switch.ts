// Switches items off and on by Antigravity's own means. No item's text is touched.
import type { Step } from '../base/change';
import { UserError } from '../base/errors';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import type { Tokens } from '../gate/comparison';
import { type Approved, Gate } from '../gate/gate';
import type { Context } from '../model/context';
import { manifestOf } from '../model/manifest';
import { type FolderKind, isKindWith } from '../platform/kinds';
import { GLOBAL_ROOT, type Scope } from '../platform/layout';
import type { Project } from '../project/project';
import type { Reach } from '../protocol/views';
import type { Configuration } from '../resolve/configuration';
import { nearestRootOf } from '../resolve/discover';
import { isExcluded, type Item } from '../resolve/precedence';
import { governs } from '../resolve/switches';
import { addExclusions, filtersFor, removeExclusions } from './exclusions';
import { setGlobalFlag, setOwnFlags } from './flags';
import { isHeldInHome, reachesOf, whyNoSwitch } from './reach';

export interface Switched {
  readonly change: Approved;
  /** As they were before. */
  readonly items: readonly Item[];
  /** Those that stay as they are though the user asked otherwise, by the reason. */
  readonly skipped: ReadonlyMap<string, readonly Item[]>;
  /** Items that were shadowed, and now load in the place of one that is off. */
  readonly successors: readonly Item[];
  /** The use of each budget, before and after. */
  readonly tokens: readonly [Tokens, Tokens];
}

/** Planned on the files as the steps before it leave them. */
type PlannedStep = (context: Context) => Step;

const ownFlagSteps = (items: readonly Item[], on: boolean): PlannedStep[] =>
  [...groupBy(items, ({ path }) => path).values()].map((inFile) => (context) => setOwnFlags(context, inFile, on));

const hasOwnFlag = ({ kind }: Item): boolean => isKindWith('sharedFile', kind);

function stepsToSwitchOff(configuration: Configuration, items: readonly Item[], reach: Reach): PlannedStep[] {
  const { context } = configuration;
  const hasGlobalFlag = ({ kind }: Item): boolean => reach === 'global' && (kind === 'plugin' || kind === 'sidecar');
  const root = reach === 'global' ? `${context.home}/${GLOBAL_ROOT}` : nearestRootOf(context);
  const filters = filtersFor(
    configuration,
    items.filter((item) => !hasOwnFlag(item) && !hasGlobalFlag(item)),
    reach,
  );
  const exclusions = [...groupBy(filters, ([{ kind }]) => kind as FolderKind)].map(
    ([kind, own]): PlannedStep =>
      (now) =>
        addExclusions(
          now,
          {
            kind: 'manifest',
            lists: kind,
            path: manifestOf({ root }, kind),
            root,
            scope: reach === 'global' ? reach : 'workspace',
          },
          own.map(([, filter]) => filter),
        ),
  );
  const flags = items.filter(hasGlobalFlag).map(
    (item): PlannedStep =>
      (now) =>
        setGlobalFlag(now, item, false, item.kind === 'sidecar' || !!item.off),
  );
  return [...ownFlagSteps(items.filter(hasOwnFlag), false), ...exclusions, ...flags];
}

function stepsToSwitchOn(configuration: Configuration, items: readonly Item[], reach: Reach): PlannedStep[] {
  const mayWrite = ({ scope }: { scope: Scope }): boolean => scope !== 'global' || reach === 'global';
  const excluded = items.filter(isExcluded);
  const exclusions = configuration.manifests
    .filter((manifest) => mayWrite(manifest) && excluded.some(({ kind, source }) => governs(manifest, kind, source)))
    .map(
      (manifest): PlannedStep =>
        () =>
          removeExclusions(configuration, manifest, excluded),
    );
  const others = items.filter((item) => !isExcluded(item));
  const isOffByOwnFile = (item: Item): boolean =>
    item.reason === item.off && (hasOwnFlag(item) || item.scope !== 'global');
  const flags = others
    .filter(
      (item) => reach === 'global' && !isOffByOwnFile(item) && (item.kind === 'plugin' || item.kind === 'sidecar'),
    )
    .map(
      (item): PlannedStep =>
        (now) =>
          setGlobalFlag(now, item, true, item.kind === 'plugin' && !item.off),
    );
  return [...exclusions, ...ownFlagSteps(others.filter(isOffByOwnFile).filter(mayWrite), true), ...flags];
}

function whyNotOff({ steps }: Context, item: Item, reach: Reach): string | undefined {
  if (reachesOf(item).includes(reach)) return undefined;
  if (reach === 'global')
    return whyNoSwitch(item) ?? 'It is the project’s own, so it can be switched off only for the project.';
  return whyNoSwitch(item) ?? `It can be switched off only for all projects: ${steps.forAllProjects}.`;
}

function whyStillOff({ steps }: Context, item: Item, reach: Reach): string {
  const needsHome = reach === 'project' && isHeldInHome(item);
  return `${item.reason}${needsHome ? ` To switch it on for all projects, ${steps.forAllProjects}.` : ''}`;
}

/** To switch on, `global` also reaches the project's own switches. It throws a `UserError` if the gate refuses. */
export function switchItems(project: Project, chosen: readonly Item[], on: boolean, reach: Reach): Switched {
  const configuration = project.configuration();
  const { context } = configuration;
  if (reach === 'project' && context.top() === context.home)
    throw new UserError(`The home folder is no project. Go to one, or ${context.steps.forAllProjects}.`);
  // What this project has switched off is still on for the others.
  const isOnElsewhere = (item: Item): boolean => reach === 'global' && item.scope === 'global' && isExcluded(item);
  const wanted = chosen.filter((item) => (item.status === 'disabled') === on || (!on && isOnElsewhere(item)));
  const possible = wanted.filter((item) => on || !whyNotOff(context, item, reach));
  const names = new Set(possible.map(({ name }) => name));
  const plugins = new Set(possible.filter(({ kind }) => kind === 'plugin').map(({ source }) => source.plugin));
  // Items of one name take turns, and a plugin's parts follow it.
  const affects = ({ name, source }: Item): boolean =>
    names.has(name) || (!!source.plugin && (plugins.has(source.plugin) || names.has(nameOf(source.plugin))));

  const gate = new Gate(project, project.bounds({ global: reach === 'global' }));
  const trial = gate.trial();
  for (const plan of (on ? stepsToSwitchOn : stepsToSwitchOff)(configuration, possible, reach)) {
    const step = plan(trial.result.context);
    if (step.op !== 'edit' || step.edits.length > 0)
      trial.add([step], { isRequested: true, affects, uncovers: on, deletesOwn: true });
  }
  const before = gate.tokens();
  gate.admit(trial);

  const keyOf = ({ kind, name, path }: Item): string => `${kind} ${name} ${path}`;
  const { pairs } = trial.comparison();
  const later = new Map(pairs.flatMap(({ after }) => (after ? [[keyOf(after), after] as const] : [])));
  function whySkipped(item: Item): string | undefined {
    const now = later.get(keyOf(item)) ?? item;
    if (on) return now.status === 'disabled' ? whyStillOff(context, now, reach) : undefined;
    if (now.status === 'disabled') return undefined;
    return (
      whyNotOff(context, item, reach) ??
      'Another item’s path ends in the same way, and would be excluded with it. Rename one of them.'
    );
  }
  const skipped = groupBy(wanted, whySkipped);
  const items = skipped.get(undefined) ?? [];
  skipped.delete(undefined);
  return {
    change: gate.approve(),
    items,
    skipped: skipped as Map<string, Item[]>,
    successors: pairs.flatMap(({ before, after }) =>
      before?.status === 'shadowed' && after?.status === 'active' ? after : [],
    ),
    tokens: [before, gate.tokens()],
  };
}
