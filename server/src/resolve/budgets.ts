import { sumOf } from '../base/memo';
import { count, formatNumber, joinWords, quoteName } from '../base/words';
import type { Context } from '../model/context';
import type { Build } from '../platform/builds';
import {
  type BudgetFacts,
  budgetForRules,
  type BudgetName,
  BUDGETS,
  BYTES_PER_TOKEN,
  LIMITS,
  SINGLE_BUDGET,
} from '../platform/limits';
import type { Item } from './precedence';

export const OVER_BUDGET = 'is over budget';

export interface Share {
  readonly item: Item;
  readonly tokens: number;
}

export interface Budget extends Omit<BudgetFacts, 'tokens'> {
  readonly name: BudgetName;
  readonly limit: number;
  /** What all its items would take. */
  readonly used: number;
  /** Largest first, which is the order in which Antigravity leaves them out. */
  readonly shares: readonly Share[];
  readonly leftOut: readonly Share[];
}

/** Among equals, the first by this is left out first. */
const keyOf = ({ item }: Share): string => (item.kind === 'rule' ? item.path : item.name);

export const totalOf = (shares: readonly Share[]): number => sumOf(shares.map(({ tokens }) => tokens));

const largestFirst = (a: Share, b: Share): number => b.tokens - a.tokens || (keyOf(a) < keyOf(b) ? -1 : 1);

/** Each of a server's tools takes its own turn. */
function withToolsApart(shares: readonly Share[]): readonly Share[] {
  if (!shares.some(({ item }) => item.cost?.parts)) return shares;
  return shares
    .flatMap((share) => share.item.cost?.parts?.map((tokens) => ({ ...share, tokens })) ?? share)
    .sort(largestFirst);
}

/** The first of `shares` that must go for the rest to fit. */
function pastRoom(shares: readonly Share[], room: number): Share[] {
  const past: Share[] = [];
  let excess = totalOf(shares) - room;
  for (const share of shares) {
    if (excess <= 0) break;
    excess -= share.tokens;
    past.push(share);
  }
  return past;
}

/** Gives the budgets of `items`, and marks those that they leave out as `overBudget`. */
export function applyBudgets(build: Build, items: readonly Item[]): Budget[] {
  const budgets: Record<string, BudgetFacts> =
    budgetForRules(build) === 'rules' ? BUDGETS : { customizations: SINGLE_BUDGET };
  return Object.entries(budgets).map(([name, { tokens: limit, ...words }]) => {
    const shares = items
      .filter(({ status, cost }) => status === 'active' && cost?.budget === name)
      .map((item) => ({ item, tokens: item.cost?.tokens ?? 0 }))
      .sort(largestFirst);
    const rules = shares.filter(({ item }) => item.kind === 'rule');
    const others = shares.filter(({ item }) => item.kind !== 'rule');
    // Where they share a budget, the rules come first, and take their whole size from it.
    const past = [...pastRoom(rules, limit), ...pastRoom(withToolsApart(others), limit - totalOf(rules))];
    // A tool that has no room makes room for others, and still reaches the model.
    const leftOut = past.filter(({ item }) => item.kind !== 'mcp');
    for (const { item } of leftOut) item.overBudget = true;
    return { ...words, name: name as BudgetName, limit, used: totalOf(shares), shares, leftOut };
  });
}

/** Rounded up, so that a budget in use never reads 0% and one that is passed never 100%. */
export const percentOf = ({ used, limit }: Pick<Budget, 'used' | 'limit'>): number => Math.ceil((100 * used) / limit);

export const bytesToCut = ({ used, limit }: Budget): number => Math.max(0, used - limit) * BYTES_PER_TOKEN;

/** A description that is cut to this still says what an item is for. */
const SHORT_DESCRIPTION_BYTES = 150;

const NAMED = 3;

/** How many bytes to cut from a budget that is passed, and where. With `context`, also the command that helps. */
export function adviceOn(budget: Budget, context?: Context): string {
  const { shares, name: budgetName, remedy } = budget;
  const prune = context && budgetName === 'customizations' ? ` To pick them, ${context.steps.prune}.` : '';
  const excess = count(bytesToCut(budget), 'byte');
  const costs = shares.flatMap(({ item: { kind, name, cost } }) =>
    cost?.bytes ? { ...cost, name, isRule: kind === 'rule' } : [],
  );
  const spare = costs.reduce(
    (sum, { bytes, isRule }) => sum + Math.max(0, bytes - (isRule ? 0 : SHORT_DESCRIPTION_BYTES)),
    0,
  );
  if (spare < bytesToCut(budget))
    return `That is ${excess} too many, more than shorter descriptions can save, so ${remedy}.${prune}`;
  const largest = costs.sort((a, b) => b.bytes - a.bytes).slice(0, NAMED);
  const places = largest.map(
    ({ name, bytes, isRule }) => `${isRule ? '' : 'the description of '}${quoteName(name)} (${count(bytes, 'byte')})`,
  );
  const caveat = largest.some(({ isCut }) => isCut)
    ? ` What a rule has past its limit of ${formatNumber(LIMITS.ruleBytes)} bytes is not counted, and must go as well.`
    : '';
  return `Cut ${excess}, first from ${joinWords(places)}; or ${remedy}.${prune}${caveat}`;
}
