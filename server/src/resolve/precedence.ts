import type { Context } from '../model/context';
import type { Definition } from '../model/items';
import type { Source } from '../model/source';
import { ITEM_KINDS, type ItemKind, KINDS, kindsWith } from '../platform/kinds';
import { type Scope, TIERS } from '../platform/layout';
import { MISPLACEMENTS, whyNotRead } from './misplacement';
import type { Found, Inactive } from './search';
import { Switches } from './switches';

/** What other files, and its own problems, make of a definition. */
type Verdict =
  | { readonly status: 'active'; readonly reason?: undefined }
  | {
      readonly status: 'shadowed';
      readonly reason: string;
      readonly winner: Item;
      /** The winner is in the same tier, where the order is not documented. */
      readonly assumed: boolean;
    }
  | Inactive
  /** It is meant to load here, and a problem or its place keeps it out. */
  | ({ readonly status: 'ignored'; readonly dropped: true } & Problem);

interface Problem {
  readonly reason: string;
  /** As a finding's. */
  readonly cause: string;
}

export type Status = Verdict['status'];

export type Item = Definition &
  Verdict & {
    readonly source: Source;
    readonly path: string;
    readonly scope: Scope;
    readonly tier: number;
    /** The folder below the top from which it would load. */
    readonly package?: string;
    /** It is active, but its budget has no room for it. `applyBudgets` sets this. */
    overBudget?: true;
  };

export const isDropped = (item: Item): boolean => 'dropped' in item;
export const causeOf = (item: Item): string | undefined => ('dropped' in item ? item.cause : undefined);
export const isExcluded = (item: Item): boolean => 'excluded' in item && item.excluded === true;
export const loadsOnceInstalled = (item: Item): boolean => 'onceInstalled' in item;
export const winnerOf = (item: Item): Item | undefined => (item.status === 'shadowed' ? item.winner : undefined);

/** For people. JSON has `status` itself. */
export function statusWordOf(item: Item): string {
  if (item.overBudget) return 'over budget';
  if (item.status !== 'ignored') return item.status;
  return isDropped(item) ? 'dropped' : 'not loaded here';
}

/** A definition, and what the finding says that makes Antigravity drop it. */
export interface CheckedDefinition {
  readonly definition: Definition;
  readonly problem?: Problem;
}

/** Plugins first, as their parts follow them. */
const DECIDED_IN_ORDER = new Set<ItemKind>(['plugin', ...ITEM_KINDS]);

/** A part of a plugin that is not active shares its fate. */
function asPartOf(plugin: Item & { reason: string }): Verdict {
  const reason = `Its plugin "${plugin.name}" is ${statusWordOf(plugin)}. ${plugin.reason}`;
  if (plugin.status === 'shadowed') return { status: 'shadowed', reason, winner: plugin.winner, assumed: false };
  if ('dropped' in plugin) return { status: 'ignored', reason, cause: plugin.cause, dropped: true };
  return { status: plugin.status, reason, excluded: plugin.excluded };
}

const ignored = ({ reason, cause }: Problem, dropped: boolean): Verdict =>
  dropped ? { status: 'ignored', reason, cause, dropped } : { status: 'ignored', reason };

export interface CheckedFile extends Found {
  readonly definitions: readonly CheckedDefinition[];
}

/** The status of every item. `files` must be in order of precedence within each tier. */
export function decide(context: Context, files: readonly CheckedFile[]): Item[] {
  const switches = new Switches(context, files);
  const plugins = new Map<string | undefined, Item>();
  const namespaces = new Map(kindsWith('namespace').map((kind) => [KINDS[kind].namespace, new Map<string, Item>()]));
  const winnersOf = (kind: ItemKind) => namespaces.get(KINDS[kind].namespace);

  function verdictOf(file: Found, { definition, problem }: CheckedDefinition): Verdict {
    const { source, origin } = file;
    const plugin = source.plugin ? plugins.get(source.plugin) : undefined;
    const exclusion = switches.exclusion(file, definition);
    if (exclusion) return exclusion;
    if (plugin?.status === 'disabled') return asPartOf(plugin);
    if (problem) return ignored(problem, !origin.inactive);
    if (source.misplaced && source.misplaced.cause !== 'misnamed') {
      const misplacement = { reason: whyNotRead(context, source), cause: MISPLACEMENTS[source.misplaced.cause] };
      return ignored(misplacement, !origin.inactive && !source.misplaced.reader);
    }
    if (origin.inactive) return origin.inactive;
    if (plugin && plugin.status !== 'active') return asPartOf(plugin);
    return switches.stateOf(file, definition) ?? shadowing(definition, origin.tier) ?? { status: 'active' };
  }

  function shadowing(definition: Definition, tier: number): Verdict | undefined {
    const winner = winnersOf(definition.kind)?.get(definition.name);
    if (!winner) return undefined;
    const assumed = winner.kind === definition.kind && (winner.tier === tier || winner.kind === 'mcp');
    const reason = `The ${KINDS[winner.kind].one} in ${context.show(winner.path)} has the same name and wins${assumed ? ', by an order that is assumed, not documented' : ''}.`;
    return { status: 'shadowed', reason, winner, assumed };
  }

  const queues = new Map(
    ITEM_KINDS.map((kind): [ItemKind, { file: Found; checked: CheckedDefinition }[]] => [kind, []]),
  );
  for (const tier of Object.values(TIERS))
    for (const file of files.filter(({ origin }) => origin.tier === tier))
      for (const checked of file.definitions) queues.get(checked.definition.kind)?.push({ file, checked });
  const decided = new Map<ItemKind, Item[]>();
  for (const kind of DECIDED_IN_ORDER) {
    const items = (queues.get(kind) ?? []).map(({ file, checked }) => {
      const { source, origin } = file;
      const place = { source, path: source.path, scope: source.scope, tier: origin.tier, package: origin.package };
      // Far faster than a spread, and this runs for every item.
      const item: Item = Object.assign(place, checked.definition, verdictOf(file, checked));
      if (kind === 'plugin') plugins.set(source.plugin, item);
      if (item.status === 'active') winnersOf(kind)?.set(item.name, item);
      return item;
    });
    decided.set(kind, items);
  }
  // Far faster than flatMap.
  return ([] as Item[]).concat(...ITEM_KINDS.map((kind) => decided.get(kind) ?? []));
}
