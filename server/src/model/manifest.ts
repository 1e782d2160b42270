import type { Step } from '../base/change';
import { groupBy, memoize } from '../base/memo';
import { childPath, isWithin, nameOf, parentOf, relativePath, resolvePath } from '../base/paths';
import type { Span } from '../base/span';
import { lacks, SINCE } from '../platform/builds';
import { type FolderKind, KINDS, manifestName, rowOf } from '../platform/kinds';
import type { Json } from '../syntax/json';
import { appendItems, setValue } from '../syntax/json-edit';
import { arrayNode, field, type Node, objectNode, stringOf, stringsOf } from '../syntax/node';
import { validate } from '../syntax/validate';
import { type Context, hasForeignSeparator, isInRepository } from './context';
import { editJson } from './edit-json';
import { isInOwnFolder } from './fields';
import { jsonOf, readJson } from './read-json';
import { kindListedBy, type Source } from './source';

export interface ManifestEntry {
  readonly role: 'entries' | 'inherits';
  readonly node: Node;
  readonly pathNode: Node;
  readonly written: string;
  /** The file or folder that it names, if that exists. */
  readonly target: string | undefined;
  /** Antigravity skips it, as it leaves the repository. */
  readonly escapes: boolean;
  readonly includeOnly: readonly string[];
  readonly exclude: readonly string[];
}

/** The root or plugin that a manifest belongs to. */
type Owner = Pick<Source, 'scope' | 'root' | 'plugin'>;

/** The folders from which a manifest's relative paths start, in order. */
export function anchorsOf({ repository }: Context, { scope, root, plugin }: Owner): [string, ...string[]] {
  if (plugin || scope === 'global') return [root];
  return scope === 'personal' || parentOf(root) === repository() ? [repository()] : [parentOf(root), repository()];
}

/** Keys match in any letter case. */
export function withLowerCaseKeys(node: Node): Node {
  if (node.type === 'array') return arrayNode(node.items.map(withLowerCaseKeys), node.span);
  if (node.type !== 'object') return node;
  const entries = node.entries.map((entry) => ({
    ...entry,
    key: entry.key.toLowerCase(),
    node: withLowerCaseKeys(entry.node),
  }));
  return objectNode(entries, node.span);
}

/** As much of a manifest as could be read. */
export const manifestRootOf = memoize(({ root }: Json): Node | undefined => root && withLowerCaseKeys(root));

/** Antigravity takes comments, but not one that the end of the file cuts off. */
export const unendedCommentIn = (text: string, { comments }: Json): Span | undefined =>
  comments.slice(-1).find(({ start, end }) => end === text.length && text.startsWith('//', start));

/** Older builds read only the manifests of the folder where work starts. */
export const isInUnreadParent = ({ build, folder }: Context, { scope, root, plugin }: Owner): boolean =>
  scope === 'workspace' &&
  !plugin &&
  isWithin(parentOf(root), parentOf(folder)) &&
  lacks(build(), SINCE.manifestsInParents);

/** The manifest at `path`, unless Antigravity skips it. */
export function readManifest(context: Context, source: Source): Node | undefined {
  const document = context.files.read(source.path);
  if (document.problem || document.bom || isInUnreadParent(context, source)) return undefined;
  const json = jsonOf(document);
  const root = json.problem || unendedCommentIn(document.text, json) ? undefined : manifestRootOf(json);
  return root && validate('manifest', root).every(({ fault }) => fault !== 'type') ? root : undefined;
}

/** Whether Antigravity skips what this manifest names outside the repository. */
export const isConfined = ({ build }: Context, source: Source): boolean =>
  source.scope === 'workspace' &&
  source.kind === 'manifest' &&
  !!KINDS[source.lists].staysInRepository &&
  !lacks(build(), SINCE.manifestsStayInRepository);

/** The places that an entry's path may name, in order. */
function readingsOf(context: Context, source: Source, written: string): string[] {
  const paths = anchorsOf(context, source).map((anchor) => resolvePath(anchor, written));
  const mayBeStem = rowOf(kindListedBy(source) ?? '')?.isFile && !lacks(context.build(), SINCE.stemInManifest);
  const fromRoot = written.startsWith('../') ? [resolvePath(source.root, written)] : [];
  return [...paths.flatMap((path) => (mayBeStem ? [path, `${path}.md`] : path)), ...fromRoot];
}

export function manifestEntries(context: Context, source: Source, root: Node | undefined): ManifestEntry[] {
  return (['entries', 'inherits'] as const).flatMap((role) =>
    (field(root, role)?.items ?? []).flatMap((node) => {
      const pathNode = field(node, 'path');
      const written = stringOf(pathNode);
      if (!pathNode || !written) return [];
      const candidates = readingsOf(context, source, written);
      const target = hasForeignSeparator(context, written)
        ? undefined
        : candidates.find((path) => context.files.exists(path));
      const escapes = isConfined(context, source) && !isInRepository(context, target ?? candidates[0]!);
      const [includeOnly, exclude] = [stringsOf(field(node, 'include_only')), stringsOf(field(node, 'exclude'))];
      return { role, node, pathNode, written, target, escapes, includeOnly, exclude };
    }),
  );
}

export const manifestOf = ({ root }: Pick<Owner, 'root'>, kind: FolderKind): string =>
  childPath(root, manifestName(kind));

export function entriesNaming(context: Context, owner: Owner, kind: FolderKind, place: string): Node[] {
  const json = readJson(context.files, manifestOf(owner, kind));
  const entries = field(json && manifestRootOf(json), 'entries')?.items ?? [];
  const leadsThere = (written: string): boolean =>
    anchorsOf(context, owner).some((anchor) => resolvePath(anchor, written) === place);
  return entries.filter((entry) => stringsOf(field(entry, 'path')).some(leadsThere));
}

export const isInManifest = (context: Context, owner: Owner, kind: FolderKind, place: string): boolean =>
  entriesNaming(context, owner, kind, place).length > 0;

/** The step that has a manifest name `place`. There is none if the manifest is not valid. */
export function addToManifest(context: Context, owner: Owner, kind: FolderKind, place: string): Step | undefined {
  const [anchor] = anchorsOf(context, owner);
  const isFarAway = owner.scope === 'global' && !isWithin(anchor, place);
  const entries = [{ path: isFarAway ? place : relativePath(anchor, place) || '.' }];
  return editJson(context.files, manifestOf(owner, kind), (text, root) => {
    const list = field(withLowerCaseKeys(root), 'entries');
    if (!list) return setValue(text, root, ['entries'], entries);
    return list.type === 'array' ? appendItems(text, list, entries) : undefined;
  });
}

/** Whether a filter names an item's file or folder: by its name, with or without `.md`, or by the end of its path. */
export function filterMatches(context: Context, filter: string, item: string): boolean {
  const written = filter.replace(/\/$/, '');
  const mayBeStem = item.endsWith('.md') && !(written.includes('/') && lacks(context.build(), SINCE.stemInManifest));
  const names = mayBeStem ? [item, item.slice(0, -3)] : [item];
  return names.some((name) => name.endsWith(`/${written}`) || name === written);
}

/** Gives the search for those of many filters that name an item. */
export function filterSearch<Holder extends { readonly filter: string }>(
  context: Context,
  holders: readonly Holder[],
): (item: string) => Holder[] {
  const byName = groupBy(holders, ({ filter }) => nameInFilter(filter));
  return (item) => byName.get(nameInFilter(item))?.filter(({ filter }) => filterMatches(context, filter, item)) ?? [];
}

/** A filter can match only an item for which this is the same. */
export const nameInFilter = (path: string): string => nameOf(path.replace(/\/$/, '')).replace(/(?:\.md)+$/, '');

/** The file or folder that is the item as a whole: what a filter names, and what a move or a copy takes. */
export function itemPathOf(source: Source): string {
  const { kind, path, plugin } = source;
  if (kind === 'plugin') return plugin ?? path;
  return isInOwnFolder(source) && !(plugin && isWithin(parentOf(path), plugin)) ? parentOf(path) : path;
}
