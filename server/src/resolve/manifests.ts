import { isWithin, nameOf, parentOf, resolvePath } from '../base/paths';
import { filterMatches, itemPathOf, manifestEntries, type ManifestEntry } from '../model/manifest';
import { isStrictJson, readJson } from '../model/read-json';
import type { FolderKind } from '../platform/kinds';
import { ROOT_NAMES } from '../platform/layout';
import type { Discovery, Found, Origin, Search } from './search';

/** How to find the items of one kind. Plugins differ from the rest, and hold manifests of their own. */
export interface Collector {
  readonly kind: FolderKind;
  isItem(path: string): boolean;
  itemAt(path: string, origin: Origin): Discovery;
  collect(folder: string, origin: Origin): Discovery;
}

/** The manifest at `path`, then the items that it and the manifests it inherits add. */
export function* fromManifest(
  search: Search,
  collector: Collector,
  path: string,
  origin: Origin,
  seen = new Set<string>(),
): Discovery {
  const { context } = search;
  const real = context.files.kind(path) && context.files.realPath(path);
  if (!real || seen.has(real)) return;
  seen.add(real);
  const { scope, root, plugin } = origin;
  const source = { kind: 'manifest', path, scope, root, plugin, lists: collector.kind } as const;
  yield { source, origin };
  const json = readJson(context.files, path);
  if (!json || !isStrictJson(json)) return;
  for (const entry of manifestEntries(context, source, json.root)) {
    const { target } = entry;
    if (!target || entry.escapes) continue;
    const inheritedRoot =
      ROOT_NAMES.includes(nameOf(parentOf(target))) && scope === 'workspace' ? parentOf(target) : root;
    const finds =
      entry.role === 'inherits'
        ? fromManifest(search, collector, target, { ...origin, root: inheritedRoot }, seen)
        : fromEntry(search, collector, target, entry, origin);
    for (const each of finds) yield each && filtered(each, entry, context.show(path));
  }
}

function* fromEntry(
  { context }: Search,
  collector: Collector,
  target: string,
  entry: ManifestEntry,
  origin: Origin,
): Discovery {
  if (collector.isItem(target)) return yield* collector.itemAt(target, origin);
  // A folder that a manifest points at is not ours to tidy: what else lies in it is no problem.
  for (const each of collector.collect(target, origin)) if (!each?.source.misplaced) yield each;
  for (const filter of entry.includeOnly.filter((name) => name.includes('/'))) {
    const nested = [filter, `${filter}.md`].map((name) => resolvePath(target, name));
    const item = nested.find((path) => context.files.exists(path) && collector.isItem(path));
    if (item) yield* collector.itemAt(item, origin);
  }
}

function filtered(each: Found, { includeOnly, exclude }: ManifestEntry, manifest: string): Found | undefined {
  const { source, origin } = each;
  if (source.kind === 'manifest' || origin.inactive) return each;
  const names = [itemPathOf(source), ...(source.plugin ? [source.plugin] : [])];
  const isNamed = (filter: string): boolean => names.some((name) => filterMatches(filter, name));
  const isLeftOut = includeOnly.length > 0 && !includeOnly.some(isNamed);
  // Outside the root, what a list leaves out need not be meant for an agent at all.
  if (isLeftOut && !isWithin(origin.root, source.path)) return undefined;
  const reason = exclude.some(isNamed)
    ? `An entry of ${manifest} excludes it.`
    : isLeftOut && `It is not in the "include_only" list of ${manifest}.`;
  return reason ? { source, origin: { ...origin, inactive: { status: 'disabled', reason, excluded: true } } } : each;
}
