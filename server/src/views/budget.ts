import { formatNumber } from '../base/words';
import type { Context } from '../model/context';
import { adviceOn, type Budget, percentOf } from '../resolve/budgets';

export const describeUsage = (budget: Budget): string =>
  `${formatNumber(budget.used)} of ${formatNumber(budget.limit)} tokens (${percentOf(budget)}%)`;

export const describeOverflow = (budget: Budget, context?: Context): string =>
  `Antigravity leaves out ${formatNumber(budget.leftOut.length)} of ${formatNumber(budget.shares.length)}. ${adviceOn(budget, context)}`;
