// The descriptions that the model weighs against an item's own.
import MiniSearch from 'minisearch';
import { LIMITS } from '../platform/limits';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';

const SHOWN = 3;
/** Of the score that a description has against itself. */
const LEAST_SHARE = 0.2;
/** Nearly every description has these, whatever it is about. */
const FILLER = /^(?:..?|and|the|for|use[ds]?|when|with|this|that|you|your|from|skill|users?|asks?|wants?|are|should)$/;

const isOffered = ({ status, kind, cost, trigger, description }: Item): boolean =>
  status === 'active' && !!description && (kind === 'rule' ? trigger === 'model_decision' : !!cost);

/** The closest first, by the words that they share, with rare ones counting most. */
export function rivalsOf({ items }: Configuration, item: Item): Item[] {
  if (!item.description || (item.kind === 'rule' && item.trigger !== 'model_decision')) return [];
  const offered = [item, ...items.filter((other) => other !== item && other.name !== item.name && isOffered(other))];
  const textOf = ({ name, description }: Item): string => `${name} ${description?.slice(0, LIMITS.descriptionLength)}`;
  const index = new MiniSearch({
    fields: ['text'],
    processTerm: (term) => !FILLER.test(term.toLowerCase()) && term.toLowerCase(),
  });
  index.addAll(offered.map((each, id) => ({ id, text: textOf(each) })));
  // The library multiplies a score by the number of words that match.
  const hits = index
    .search(textOf(item))
    .map(({ id, score, queryTerms }) => ({ id: id as number, score: score / queryTerms.length }));
  const own = hits.find(({ id }) => id === 0)?.score ?? Infinity;
  return hits
    .filter(({ id, score }) => id > 0 && score >= own * LEAST_SHARE)
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN)
    .flatMap(({ id }) => offered[id] ?? []);
}
