// Items by the names and patterns that a user types.
import { distance } from 'fastest-levenshtein';
import picomatch from 'picomatch';
import { UserError } from '../base/errors';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import { joinWords, quoteName, squash } from '../base/words';
import { nameByPlace } from '../model/fields';
import { itemPathOf } from '../model/manifest';
import { ITEM_KINDS, type ItemKind, KINDS } from '../platform/kinds';
import type { Configuration } from './configuration';
import { packOf } from './packs';
import type { Item } from './precedence';

/** As Antigravity lists it, and as its file or folder is called. */
export const namesOf = ({ name, source, extent }: Item): string[] =>
  extent ? [name] : [name, nameByPlace(source), nameOf(itemPathOf(source))];

/** A name matches itself, even if it looks like a pattern. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const matches = pattern ? picomatch(pattern, { bash: true, dot: true, nocase: true, nonegate: true }) : () => false;
  return (name) => name === pattern || matches(name);
}

/** Also in the plural, and "server" for `mcp`. */
export function kindNamed(typed: string): ItemKind {
  const word = squash(typed).replace(/s$/, '');
  const kind = ITEM_KINDS.find((each) =>
    [each, squash(KINDS[each].one), KINDS[each].one.split(' ').at(-1)].includes(word),
  );
  if (!kind) throw new UserError(`${quoteName(typed)} is no kind. Use ${joinWords(ITEM_KINDS, 'or')}.`);
  return kind;
}

const SUGGESTED = 5;

/** The nearest first. */
export function nearNames(typed: string, names: readonly string[]): string[] {
  const wanted = squash(typed);
  return [...new Set(names)]
    .map((name) => ({
      name,
      apart: distance(wanted, squash(name)),
      holdsIt: !!wanted && squash(name).includes(wanted),
    }))
    .filter(({ apart, holdsIt }) => holdsIt || apart <= Math.max(1, wanted.length / 3))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, SUGGESTED)
    .map(({ name }) => name);
}

export function noSuch(noun: string, typed: string, names: readonly string[]): UserError {
  const near = nearNames(typed, names).map(quoteName);
  const hint = near.length > 0 ? ` Did you mean ${joinWords(near, 'or')}?` : '';
  return new UserError(`No ${noun} here is named ${quoteName(typed)}.${hint}`);
}

/** It throws a `UserError` for a pattern that matches nothing, which is most likely a typo. */
export function matching<Each>(
  all: readonly Each[],
  patterns: readonly string[],
  noun: string,
  namesOfEach: (each: Each) => string[],
): Each[] {
  const byName = groupBy(
    all.flatMap((each) => namesOfEach(each).map((name) => ({ name, each }))),
    ({ name }) => name,
  );
  const names = [...byName.keys()];
  const hits = patterns.flatMap((pattern) => {
    const own = byName.has(pattern) ? [pattern] : names.filter(nameMatcher(pattern));
    if (own.length === 0) throw noSuch(noun, pattern, names);
    return own.flatMap((name) => byName.get(name) ?? []);
  });
  const found = new Set(hits.map(({ each }) => each));
  return all.filter((each) => found.has(each));
}

export const itemsNamed = (items: readonly Item[], patterns: readonly string[], noun = 'item'): Item[] =>
  matching(items, patterns, noun, namesOf);

/** A pack goes by its whole name, or by its last part. */
export const itemsInPacks = ({ context }: Configuration, items: readonly Item[], patterns: readonly string[]): Item[] =>
  matching(items, patterns, 'pack', (item) => {
    const { name } = packOf(context, item);
    return [name, nameOf(name).replace(/^plugin /, '')];
  });
