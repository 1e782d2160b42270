import { redactValue } from '../base/redact';
import type { Context } from '../model/context';
import { globMatcher } from '../syntax/glob-match';
import { namesFolder } from '../syntax/globs';
import type { Configuration } from './configuration';
import type { Item } from './precedence';

export interface RuleUse {
  readonly item: Item;
  /** `in-context` once the agent touches the file; `model` if the model may pick it; `manual` if only you can. */
  readonly use: 'in-context' | 'model' | 'manual' | 'no-match';
  /** The glob that matched. */
  readonly pattern?: string;
  /** It is a folder pattern, on Windows. */
  readonly probably?: boolean;
}

const ORDER: readonly RuleUse['use'][] = ['in-context', 'model', 'manual', 'no-match'];

export function useOf(context: Context, item: Item, path: string): RuleUse {
  if (item.overBudget) return { item, use: 'model' };
  if (item.trigger === 'model_decision') return { item, use: item.description ? 'model' : 'no-match' };
  if (item.trigger !== 'glob') return { item, use: item.trigger === 'manual' ? 'manual' : 'in-context' };
  const matching = (item.globs ?? []).filter((glob) => globMatcher(glob)(path));
  const pattern = matching.find((glob) => !namesFolder(glob)) ?? matching[0];
  return pattern
    ? { item, use: 'in-context', pattern: pattern.trim(), probably: context.windows && namesFolder(pattern) }
    : { item, use: 'no-match' };
}

/** What each active rule does for the file at `path`, those in context first. */
export function rulesFor({ items, context }: Configuration, path: string): RuleUse[] {
  return items
    .filter(({ kind, status }) => kind === 'rule' && status === 'active')
    .map((item) => useOf(context, item, path))
    .sort((a, b) => ORDER.indexOf(a.use) - ORDER.indexOf(b.use));
}

/** A rule's use in a few words. */
export function describeUse({ item, use, pattern, probably }: RuleUse): string {
  if (item.overBudget) return 'over budget, so the model gets only its path';
  if (pattern) return `${probably ? 'probably matches' : 'matches'} ${redactValue(pattern)}`;
  if (use === 'no-match') return item.trigger === 'glob' ? 'no pattern matches' : 'has no description to be picked by';
  return { 'in-context': 'always on', model: 'the model may pick it', manual: 'only when @-mentioned' }[use];
}
