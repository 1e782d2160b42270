// Descriptions that are equal or nearly so, by which the model cannot tell items apart.
import { distance } from 'fastest-levenshtein';
import { groupBy, memoize, type NonEmpty } from '../base/memo';
import { squash } from '../base/words';
import { KINDS } from '../platform/kinds';
import type { Configuration } from './configuration';
import type { Item } from './precedence';

/** Of the longer one's characters. */
const MOST_DIFFERENT = 0.1;
/** Only descriptions that start or end alike are compared, and there only neighbours, so no pass is over all pairs. */
const SHARED_END = 24;
const LONGEST_COMPARED = 1100;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}#+]+/gu) ?? [];

interface Described {
  readonly item: Item;
  readonly text: string;
}

/** Packs write many descriptions from one pattern. The word that they put in is the skill's subject, and is in its name. */
function differsInSubject(a: Described, b: Described): boolean {
  const others = new Set(wordsOf(b.text));
  const name = squash(a.item.name);
  return wordsOf(a.text).some((word) => !others.has(word) && name.includes(squash(word)));
}

function isNearlyEqual(a: Described, b: Described): boolean {
  if (a.text === b.text) return true;
  const allowed = MOST_DIFFERENT * Math.max(a.text.length, b.text.length);
  if (Math.abs(a.text.length - b.text.length) > allowed || a.text.length > LONGEST_COMPARED) return false;
  return distance(a.text, b.text) <= allowed && !differsInSubject(a, b) && !differsInSubject(b, a);
}

/** Groups of two or more active skills or agents, each in order of precedence. */
export const alikeIn = memoize(({ items }: Configuration): NonEmpty<Item>[] => {
  const described = items
    .filter(
      ({ kind, status, cost, description }) => KINDS[kind].namesItself && status === 'active' && cost && description,
    )
    .map((item) => ({ item, text: item.description?.toLowerCase() ?? '' }));
  const groupOf = new Map<Item, Item[]>();
  const join = (a: Item, b: Item): void => {
    const [smaller = [], larger = []] = [a, b]
      .map((item) => groupOf.get(item) ?? [item])
      .sort((x, y) => x.length - y.length);
    if (smaller === larger) return;
    for (const item of smaller) larger.push(item);
    for (const item of [a, b, ...smaller]) groupOf.set(item, larger);
  };
  for (const endOf of [(text: string) => text.slice(0, SHARED_END), (text: string) => text.slice(-SHARED_END)])
    for (const similar of groupBy(described, ({ item, text }) => item.kind + endOf(text)).values()) {
      similar.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
      for (const [at, each] of similar.entries()) {
        const before = similar[at - 1];
        if (before && isNearlyEqual(before, each)) join(before.item, each.item);
      }
    }
  return [
    ...groupBy(
      items.filter((item) => groupOf.has(item)),
      (item) => groupOf.get(item),
    ).values(),
  ];
});
