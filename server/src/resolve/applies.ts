import { redactValue } from '../base/redact';
import { globMatcher, namesFolder } from '../syntax/globs';
import type { Item } from './precedence';

export interface RuleUse {
  readonly item: Item;
  /** `in-context` once the agent touches the file; `model` if the model may pick it; `manual` if only you can. */
  readonly use: 'in-context' | 'model' | 'manual' | 'no-match';
  /** The glob that matched. */
  readonly pattern?: string;
  /** It is a folder pattern, on which tests disagree. */
  readonly probably?: boolean;
}

const ORDER: readonly RuleUse['use'][] = ['in-context', 'model', 'manual', 'no-match'];

/** What each active rule does for the file at `path`, those in context first. */
export function rulesFor(items: readonly Item[], path: string): RuleUse[] {
  const useOf = (item: Item): RuleUse => {
    if (item.trigger === 'model_decision') return { item, use: item.description ? 'model' : 'no-match' };
    if (item.trigger !== 'glob') return { item, use: item.trigger === 'manual' ? 'manual' : 'in-context' };
    const matching = (item.globs ?? []).filter((glob) => globMatcher(glob)(path));
    const pattern = matching.find((glob) => !namesFolder(glob)) ?? matching[0];
    return pattern ? { item, use: 'in-context', pattern, probably: namesFolder(pattern) } : { item, use: 'no-match' };
  };
  return items
    .filter(({ kind, status }) => kind === 'rule' && status === 'active')
    .map(useOf)
    .sort((a, b) => ORDER.indexOf(a.use) - ORDER.indexOf(b.use));
}

/** A rule's use in a few words. */
export function describeUse({ item, use, pattern, probably }: RuleUse): string {
  if (pattern) return `${probably ? 'probably matches' : 'matches'} ${redactValue(pattern)}`;
  if (use === 'no-match') return item.trigger === 'glob' ? 'no pattern matches' : 'has no description to be picked by';
  return { 'in-context': 'always on', model: 'the model may pick it', manual: 'only when @-mentioned' }[use];
}
