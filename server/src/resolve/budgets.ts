import { type BudgetName, BUDGETS } from '../platform/limits';
import type { Item } from './precedence';

export interface Budget {
  readonly name: BudgetName;
  readonly title: string;
  readonly limit: number;
  /** An estimate. */
  readonly used: number;
  /** Largest first. */
  readonly shares: readonly { readonly item: Item; readonly tokens: number }[];
}

export function budgetsOf(items: readonly Item[]): Budget[] {
  return (Object.keys(BUDGETS) as BudgetName[]).map((name) => {
    const shares = items
      .filter(({ status, cost }) => status === 'active' && cost?.budget === name)
      .map((item) => ({ item, tokens: item.cost?.tokens ?? 0 }))
      .sort((a, b) => b.tokens - a.tokens);
    const { title, tokens: limit } = BUDGETS[name];
    return { name, title, limit, used: shares.reduce((sum, { tokens }) => sum + tokens, 0), shares };
  });
}
