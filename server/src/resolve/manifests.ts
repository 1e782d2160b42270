import { isWithin, nameOf, parentOf, pathsUpFrom, resolvePath } from '../base/paths';
import { type Context, isInRepository } from '../model/context';
import {
  filterMatches,
  isConfined,
  itemPathOf,
  manifestEntries,
  type ManifestEntry,
  readManifest,
} from '../model/manifest';
import type { Source } from '../model/source';
import { lacks, SINCE } from '../platform/builds';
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
  for (const entry of manifestEntries(context, source, readManifest(context, source))) {
    const { target } = entry;
    if (!target || entry.escapes) continue;
    const isInOutsideRoot = ROOT_NAMES.includes(nameOf(parentOf(target))) && !isWithin(context.repository(), target);
    const inheritedRoot = isInOutsideRoot && scope === 'workspace' ? parentOf(target) : root;
    const finds =
      entry.role === 'inherits'
        ? fromManifest(search, collector, target, { ...origin, root: inheritedRoot }, seen)
        : fromEntry(search, collector, target, entry, origin);
    for (const each of finds)
      yield each && filtered(context, confined(context, source, each), entry, context.show(path));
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
  const isRecursive = lacks(context.build(), SINCE.shallowManifestEntries);
  for (const each of collector.collect(target, origin)) {
    if (!each?.source.misplaced) yield each;
    else if (isRecursive && each.source.misplaced.cause === 'nested')
      yield { ...each, source: { ...each.source, misplaced: undefined } };
  }
  for (const filter of entry.includeOnly.filter((name) => name.includes('/'))) {
    const nested = [filter, `${filter}.md`].map((name) => resolvePath(target, name));
    const item = nested.find((path) => context.files.exists(path) && collector.isItem(path));
    const isInsideItem = (path: string): boolean =>
      pathsUpFrom(parentOf(path), target).some((folder) => collector.isItem(folder));
    if (item && isWithin(target, item) && !isInsideItem(item)) yield* collector.itemAt(item, origin);
  }
}

/** A link below an entry cannot lead out of the repository either. */
function confined(context: Context, manifest: Source, each: Found): Found {
  const { source, origin } = each;
  if (origin.inactive || !isConfined(context, manifest) || isInRepository(context, source.path)) return each;
  const reason = `It lies outside the repository, where ${context.show(manifest.path)} cannot reach from CLI ${SINCE.manifestsStayInRepository} on.`;
  return { source, origin: { ...origin, inactive: { status: 'ignored', reason } } };
}

function filtered(
  context: Context,
  each: Found,
  { role, target = '', includeOnly, exclude }: ManifestEntry,
  manifest: string,
): Found | undefined {
  const { source, origin } = each;
  if (source.kind === 'manifest' || origin.inactive) return each;
  const names = [itemPathOf(source), ...(source.plugin ? [source.plugin] : [])];
  const isNamed = (filter: string): boolean => names.some((name) => filterMatches(context, filter, name));
  // Unlike an exclusion, a rule's path here starts at the entry.
  const isInFolder = role !== 'inherits' && source.path.startsWith(`${target}/`);
  const startsAtEntry = (filter: string): boolean => isInFolder && source.kind !== 'skill' && /\/./.test(filter);
  const isChosen = (filter: string): boolean =>
    isNamed(filter) && (!startsAtEntry(filter) || isNamed(`${target}/${filter}`));
  const isLeftOut = includeOnly.length > 0 && !includeOnly.some(isChosen);
  // Outside the root, what a list leaves out need not be meant for an agent at all.
  if (isLeftOut && !isWithin(origin.root, source.path)) return undefined;
  const reason = exclude.some(isNamed)
    ? `An entry of ${manifest} excludes it.`
    : isLeftOut && `It is not in the "include_only" list of ${manifest}.`;
  return reason ? { source, origin: { ...origin, inactive: { status: 'disabled', reason, excluded: true } } } : each;
}
