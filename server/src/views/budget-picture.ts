// The budgets by item and by pack, with a proposal of what to switch off.
import { nameOf } from '../base/paths';
import { redactProse } from '../base/redact';
import { BYTES_PER_TOKEN } from '../platform/limits';
import type { BudgetBar, BudgetPart, BudgetPicture, Reach } from '../protocol/views';
import { type Budget, type Share, totalOf } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { packsOnceInstalled } from '../resolve/installed';
import { type Item, loadsOnceInstalled } from '../resolve/precedence';
import { proposePruning, PRUNE_REASONS } from '../switching/prune';
import { describeTranscripts, describeUses } from '../usage/of-item';
import type { Usage } from '../usage/tally';
import { describeOverflow, describeUsage } from './budget';
import { dotted } from './item-row';
import { idOf, type Snapshot } from './snapshot';

interface PictureOptions {
  readonly reach?: Reach;
  readonly usage?: Usage;
  readonly hasFolder?: boolean;
}

const MOST_INSTALLED = 3;

const partOf = ({ context }: Configuration, id: string, { item, tokens }: Share): BudgetPart => ({
  id,
  label: redactProse(item.name),
  place: context.show(item.path),
  tokens,
  isLeftOut: !!item.overBudget,
});

function barOf(configuration: Configuration, budget: Budget, prefix: string, idFor: (item: Item) => string): BudgetBar {
  const { title, limit, used, shares, holds, overflow } = budget;
  return {
    title: prefix + title,
    usage: describeUsage(budget),
    note: used > limit ? describeOverflow(budget) : `Holds ${holds}. Past the limit, Antigravity ${overflow}.`,
    limit,
    used,
    parts: shares.map((share) => partOf(configuration, idFor(share.item), share)),
  };
}

const packsOf = (configuration: Configuration, reach: Reach, usage: Usage | undefined): BudgetBar['packs'] =>
  proposePruning(configuration, { reach, usage }).packs.map(({ name, candidates }) => ({
    name,
    parts: candidates.map((candidate) => {
      const { item, canSwitch, reason } = candidate;
      const remark = dotted(reason && reason !== 'unused' && PRUNE_REASONS[reason], usage && describeUses(usage, item));
      return {
        ...partOf(configuration, idOf(configuration, item), candidate),
        canSwitch,
        isProposed: !!reason,
        remark,
      };
    }),
  }));

function installedBarsOf(configuration: Configuration): BudgetBar[] {
  const ids = new Map(
    configuration.items.filter(loadsOnceInstalled).map((item) => [item.path, idOf(configuration, item)]),
  );
  return packsOnceInstalled(configuration)
    .slice(0, MOST_INSTALLED)
    .flatMap(({ name, budgets }) =>
      budgets.map((budget) =>
        barOf(configuration, budget, `Once installed, ${name}: `, ({ path }) => ids.get(path) ?? ''),
      ),
    );
}

function likelyReach(snapshots: readonly Snapshot[]): Reach {
  const shares = snapshots.flatMap(({ configuration }) => configuration.budgets.at(-1)?.shares ?? []);
  return 2 * totalOf(shares.filter(({ item }) => item.scope === 'global')) > totalOf(shares) ? 'global' : 'project';
}

export function budgetPicture(
  snapshots: readonly Snapshot[],
  { usage, hasFolder = true, ...options }: PictureOptions = {},
): BudgetPicture {
  const reach = hasFolder ? (options.reach ?? likelyReach(snapshots)) : 'global';
  const bars = snapshots.flatMap(({ configuration }) => {
    const prefix = snapshots.length > 1 ? `${nameOf(configuration.context.folder)}: ` : '';
    const own = configuration.budgets.map((budget) => ({
      ...barOf(configuration, budget, prefix, (item) => idOf(configuration, item)),
      packs: budget.name === 'customizations' ? packsOf(configuration, reach, usage) : undefined,
    }));
    return [...installedBarsOf(configuration), ...own];
  });
  return {
    method: `Antigravity counts one token for every ${BYTES_PER_TOKEN} bytes of UTF-8. Not shown are its built-in skills, and the tools of a server that it has not connected to and you have not probed.`,
    bars: bars.sort((a, b) => Number(b.used > b.limit) - Number(a.used > a.limit)),
    reach,
    reaches: hasFolder ? ['project', 'global'] : ['global'],
    transcripts: usage && describeTranscripts(usage),
  };
}
