// What a pack or a plugin would cost its users, for the author who has its repository open.
import { groupBy, memoize, sumOf } from '../base/memo';
import { nameOf } from '../base/paths';
import { byteLength } from '../base/size';
import type { Context } from '../model/context';
import { itemPathOf } from '../model/manifest';
import { FOLDERS } from '../platform/kinds';
import { GLOBAL_ROOT } from '../platform/layout';
import { ASSUMED_HOME_PATH, tokensIn } from '../platform/limits';
import { applyBudgets, type Budget } from './budgets';
import type { Configuration } from './configuration';
import { type Item, loadsOnceInstalled } from './precedence';

export interface InstalledPack {
  readonly name: string;
  /** Of this pack alone. Those that it does not touch are left out. */
  readonly budgets: readonly Budget[];
}

/** In the global root, of a home folder whose path has a usual length. */
function asInstalled(context: Context, item: Item): Item {
  const { source, path, cost } = item;
  const whole = source.plugin ?? itemPathOf(source);
  const folder = source.plugin ? FOLDERS.plugin : FOLDERS.skill;
  const installed = `${ASSUMED_HOME_PATH}/${GLOBAL_ROOT}/${folder}/${nameOf(whole)}${path.slice(whole.length)}`;
  const bytes = cost?.listedBytes && cost.listedBytes - byteLength(context.inPrompt(path)) + byteLength(installed);
  return { ...item, status: 'active', reason: undefined, cost: bytes ? { ...cost, tokens: tokensIn(bytes) } : cost };
}

/** The costliest first. */
export const packsOnceInstalled = memoize(({ context, items }: Configuration): InstalledPack[] => {
  const parts = items.filter((item) => item.cost && loadsOnceInstalled(item));
  const packs = [...groupBy(parts, ({ source }) => source.plugin)].map(([plugin, own]) => {
    const budgets = applyBudgets(
      context.build(),
      own.map((item) => asInstalled(context, item)),
    );
    return {
      name: plugin ? `plugin ${nameOf(plugin)}` : 'this collection',
      budgets: budgets.filter(({ used }) => used > 0),
    };
  });
  const tokensOf = ({ budgets }: InstalledPack): number => sumOf(budgets.map(({ used }) => used));
  return packs.sort((a, b) => tokensOf(b) - tokensOf(a));
});
