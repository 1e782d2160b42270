import { nameOf } from '../base/paths';
import { redactProse } from '../base/redact';
import { formatNumber } from '../base/words';
import type { Context } from '../model/context';
import { BYTES_PER_TOKEN } from '../platform/limits';
import type { BudgetPicture } from '../protocol/views';
import { adviceOn, type Budget, percentOf } from '../resolve/budgets';
import { idOf, type Snapshot } from './snapshot';

export const describeUsage = (budget: Budget): string =>
  `${formatNumber(budget.used)} of ${formatNumber(budget.limit)} tokens (${percentOf(budget)}%)`;

export const describeOverflow = (budget: Budget, context: Context): string =>
  `Antigravity leaves out ${formatNumber(budget.leftOut.length)} of ${formatNumber(budget.shares.length)}. ${adviceOn(budget, context)}`;

export const budgetPicture = (snapshots: readonly Snapshot[]): BudgetPicture => ({
  method: `Antigravity counts one token for every ${BYTES_PER_TOKEN} bytes of UTF-8. Its built-in skills and MCP tools take a share that is not shown.`,
  bars: snapshots.flatMap(({ configuration }) =>
    configuration.budgets.map((budget) => {
      const { folder, show } = configuration.context;
      const { title, limit, used, shares, holds, overflow } = budget;
      return {
        title: snapshots.length > 1 ? `${nameOf(folder)}: ${title}` : title,
        usage: describeUsage(budget),
        note:
          used > limit
            ? describeOverflow(budget, configuration.context)
            : `Holds ${holds}. Past the limit, Antigravity ${overflow}.`,
        limit,
        used,
        parts: shares.map(({ item, tokens }) => ({
          id: idOf(configuration, item),
          label: redactProse(item.name),
          place: show(item.path),
          tokens,
          isLeftOut: !!item.overBudget,
        })),
      };
    }),
  ),
});
