// Switching by a manifest's `exclude`, which hides every item whose path ends in one of its filters.
import { insert, replace, type Step } from '../base/change';
import { groupBy } from '../base/memo';
import { firstNameOf, isWithin, relativePath } from '../base/paths';
import { textIn } from '../base/span';
import type { Context } from '../model/context';
import {
  filterMatches,
  filterSearch,
  itemPathOf,
  manifestEntries,
  nameInFilter,
  readManifest,
  withLowerCaseKeys,
} from '../model/manifest';
import type { Source } from '../model/source';
import { ROOT_NAMES } from '../platform/layout';
import type { Reach } from '../protocol/views';
import type { Configuration } from '../resolve/configuration';
import { isExcluded, type Item } from '../resolve/precedence';
import { governs } from '../resolve/switches';
import { parseJson } from '../syntax/json';
import { appendItems, isOneLine, removeMembers, setValue } from '../syntax/json-edit';
import { field, type Node, stringNodes, stringsOf } from '../syntax/node';
import { editSwitchFile } from './switch-file';

/** As in `config/skills/tidy`. A global item's filter must not fit the item of any project, even a later one. */
const PARTS_FOR_GLOBAL_ITEM = 3;

/** The ends of an item's path, the shortest first. Those for a project's manifest name no folder of this machine. */
function endsOf({ home, repository }: Context, item: Item, reach: Reach): string[] {
  const path = itemPathOf(item.source);
  const isGlobal = item.scope === 'global';
  const top = isGlobal ? reach === 'project' && home : repository();
  const parts = (top && isWithin(top, path) ? relativePath(top, path) : path).split('/').filter(Boolean);
  const ends = parts.map((_, at) => parts.slice(-1 - at).join('/'));
  if (!isGlobal) return ends;
  // A pack's own folders could be a project's too.
  const isInHomeOnly = home && isWithin(home, path) && !isWithin(item.source.root, path);
  const least = isInHomeOnly ? relativePath(home, path).split('/').length : PARTS_FOR_GLOBAL_ITEM;
  const long = ends.slice(Math.min(least, ends.length) - 1);
  return reach === 'global' ? long.filter((end) => !ROOT_NAMES.includes(firstNameOf(end))) : long;
}

/** For each of `items`, the shortest filter that hides nothing else. Some have none. */
export function filtersFor(
  { context, items: all }: Configuration,
  items: readonly Item[],
  reach: Reach,
): Map<Item, string> {
  const chosen = new Set(items);
  const keyOf = ({ kind, source }: Item): string => `${kind} ${nameInFilter(itemPathOf(source))}`;
  const rivals = groupBy(
    all.filter((item) => !chosen.has(item)),
    keyOf,
  );
  return new Map(
    items.flatMap((item) => {
      const hidesOther = (filter: string): boolean =>
        !!rivals.get(keyOf(item))?.some(({ source }) => filterMatches(context, filter, itemPathOf(source)));
      const filter = endsOf(context, item, reach).find((end) => !hidesOther(end));
      return filter ? [[item, filter] as const] : [];
    }),
  );
}

export function addExclusions(context: Context, manifest: Source, filters: readonly string[]): Step {
  const isSkipped = !!context.files.read(manifest.path).text?.trim() && !readManifest(context, manifest);
  return editSwitchFile(context, manifest.path, (text, root) => {
    if (isSkipped) return undefined;
    const list = field(withLowerCaseKeys(root), 'exclude');
    const known = new Set(stringsOf(list));
    const added = [...new Set(filters)].filter((filter) => !known.has(filter));
    if (added.length === 0) return [];
    if (!list) return setValue(text, root, ['exclude'], added);
    if (list.type !== 'array') return undefined;
    // On one line, by which `isAddedList` knows to leave the empty list behind.
    const inner = added.map((filter) => JSON.stringify(filter)).join(', ');
    return list.items.length === 0 && isOneLine(text, list.span)
      ? [insert(list.span.start + 1, inner)]
      : appendItems(text, list, added);
  });
}

/** Whether the list has the place and the layout that `addExclusions` gives a new one. */
function isAddedList(text: string, root: Node, list: Node): boolean {
  if (root.entries.at(-1)?.node !== list) return false;
  return isOneLine(text, root.span) ? root.entries.length > 1 : !isOneLine(text, list.span);
}

/** Takes out the filters that hide `items`. The other items that those hid get narrower ones, and so stay off. */
export function removeExclusions(configuration: Configuration, manifest: Source, items: readonly Item[]): Step {
  const { context } = configuration;
  const chosen = new Set(items);
  const hidden = configuration.items.filter((item) => isExcluded(item) && governs(manifest, item.kind, item.source));
  return editSwitchFile(context, manifest.path, (text, written) => {
    const root = withLowerCaseKeys(written);
    const ofEntries = manifestEntries(context, manifest, root).map(({ node, role, target }) => ({
      list: field(node, 'exclude'),
      candidates: hidden.filter(({ path }) => role === 'inherits' || (target && isWithin(target, path))),
    }));
    return [{ list: field(root, 'exclude'), candidates: hidden }, ...ofEntries].flatMap(({ list, candidates }) => {
      if (!list) return [];
      const search = filterSearch(
        context,
        stringNodes(list).map((node) => ({ node, filter: node.value as string })),
      );
      const hits = candidates.flatMap((item) => search(itemPathOf(item.source)).map(({ node }) => ({ node, item })));
      const lifted = [...groupBy(hits, ({ node }) => node)].filter(([, own]) =>
        own.some(({ item }) => chosen.has(item)),
      );
      const narrower = new Map(
        lifted.map(([node, own]) => {
          const others = own.map(({ item }) => item).filter((item) => !chosen.has(item));
          const reach = manifest.scope === 'global' ? 'global' : 'project';
          return [node, others.length > 0 ? [...filtersFor(configuration, others, reach).values()] : []];
        }),
      );
      const isRemoved = (at: number): boolean => narrower.get(list.items[at] as Node)?.length === 0;
      const isEmptied = list.items.length > 0 && list.items.every((_, at) => isRemoved(at));
      const hasComment = parseJson(textIn(text, list.span)).comments.length > 0;
      if (isEmptied && !hasComment && isAddedList(text, root, list))
        return removeMembers(text, root, (at) => at === root.entries.length - 1);
      const replaced = [...narrower].flatMap(([node, filters]) =>
        filters.length > 0 ? replace(node.span, filters.map((filter) => JSON.stringify(filter)).join(', ')) : [],
      );
      return [...removeMembers(text, list, isRemoved), ...replaced];
    });
  });
}
