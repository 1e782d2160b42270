// What to switch off so that the skills fit their budget.
import { groupBy } from '../base/memo';
import type { Project } from '../project/project';
import type { Reach } from '../protocol/views';
import { alikeIn } from '../resolve/alike';
import { type Budget, type Share, totalOf } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { type Pack, packOf } from '../resolve/packs';
import { type Item, winnerOf } from '../resolve/precedence';
import { ENOUGH_CONVERSATIONS, isNeverUsed, usesOf } from '../usage/of-item';
import type { Usage } from '../usage/tally';
import { reachesOf } from './reach';
import { type Switched, switchItems } from './switch';

/** In the order in which they are proposed. */
export const PRUNE_REASONS = {
  pack: 'in a pack that you named',
  duplicates: 'described like another',
  unused: 'never used',
  largest: 'to make the rest fit',
} as const;
export type PruneReason = keyof typeof PRUNE_REASONS;

/** Of the budget. Antigravity's built-in skills take a share that cannot be seen. */
const FULL_ENOUGH = 0.9;

export interface PruneOptions {
  readonly reach: Reach;
  readonly usage?: Usage;
  readonly keep?: readonly Item[];
  /** These go whatever else is so, unless they are kept. */
  readonly drop?: readonly Item[];
  readonly only?: readonly PruneReason[];
}

export interface Candidate extends Share {
  readonly pack: Pack;
  readonly canSwitch: boolean;
  /** Why it is proposed, if it is. */
  reason?: PruneReason;
}

export interface Proposal {
  readonly budget: Budget;
  /** The costliest first, in each pack too. */
  readonly packs: readonly { name: string; tokens: number; candidates: readonly Candidate[] }[];
  readonly proposed: readonly Candidate[];
  /** The tokens in use without those. */
  readonly rest: number;
}

export function proposePruning(configuration: Configuration, options: PruneOptions): Proposal {
  const { reach, usage, keep, drop, only } = options;
  const budget = configuration.budgets.find(({ name }) => name === 'customizations') as Budget;
  const all = budget.shares.map((share): Candidate => ({
    ...share,
    pack: packOf(configuration.context, share.item),
    canSwitch: reachesOf(share.item).includes(reach),
  }));
  const [kept, dropped] = [new Set(keep), new Set(drop)];
  const free = all.filter(({ item, canSwitch }) => canSwitch && item.kind !== 'rule' && !kept.has(item));
  let rest = budget.used;
  function propose(reason: PruneReason, candidates: readonly Candidate[], until = -1): void {
    for (const each of reason === 'pack' || !only || only.includes(reason) ? candidates : []) {
      if (each.reason || rest <= until) continue;
      each.reason = reason;
      rest -= each.tokens;
    }
  }
  const timesUsed = (item: Item): number => (usage && usesOf(usage, item)?.times) ?? 0;
  // The project's own items are the team's, and one person's transcripts say little about them.
  const fromPacks = free.filter(({ pack }) => !pack.isOwn);

  propose(
    'pack',
    free.filter(({ item }) => dropped.has(item)),
  );
  const spare = new Map(fromPacks.map((each) => [each.item, each]));
  for (const alike of alikeIn(configuration)) {
    const staying = alike.filter((item) => !dropped.has(item) || kept.has(item));
    const unused = staying.flatMap((item) => (timesUsed(item) === 0 && spare.get(item)) || []);
    propose('duplicates', unused.slice(unused.length === staying.length ? 1 : 0));
  }
  propose(
    'unused',
    fromPacks.filter(({ item }) => usage && usage.conversations >= ENOUGH_CONVERSATIONS && isNeverUsed(usage, item)),
  );
  const worthOf = ({ item, pack }: Candidate): number => timesUsed(item) + (pack.isOwn ? 0.5 : 0);
  const bySize = free.filter(({ item }) => item.kind !== 'mcp').sort((a, b) => worthOf(a) - worthOf(b));
  if (rest > budget.limit) propose('largest', bySize, budget.limit * FULL_ENOUGH);

  const packs = [...groupBy(all, ({ pack }) => pack.name)].map(([name, candidates]) => ({
    name,
    candidates,
    tokens: totalOf(candidates),
  }));
  return {
    budget,
    packs: packs.sort((a, b) => b.tokens - a.tokens),
    proposed: all.filter(({ reason }) => reason),
    rest,
  };
}

/** With the items that they shadow, which would take their place and their share. */
export function prune(project: Project, items: readonly Item[], reach: Reach): Switched {
  const chosen = new Set<Item | undefined>(items);
  const shadowed = project
    .configuration()
    .items.filter((item) => winnerOf(item)?.kind === item.kind && chosen.has(winnerOf(item)));
  return switchItems(project, [...items, ...shadowed], false, reach);
}
