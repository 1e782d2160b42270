import type { Step } from '../base/change';
import { childPath, isWithin, parentOf, relativePath, resolvePath } from '../base/paths';
import { type FolderKind, KINDS, manifestName } from '../platform/kinds';
import { appendItems, setValue } from '../syntax/json-edit';
import { field, type Node, stringOf, stringsOf } from '../syntax/node';
import { type Context, isInRepository } from './context';
import { editJson } from './edit-json';
import { isInOwnFolder } from './fields';
import { readJson } from './read-json';
import type { Source } from './source';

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

export function manifestEntries(context: Context, source: Source, root: Node | undefined): ManifestEntry[] {
  const isConfined =
    source.scope === 'workspace' && source.kind === 'manifest' && KINDS[source.lists].staysInRepository;
  return (['entries', 'inherits'] as const).flatMap((role) =>
    (field(root, role)?.items ?? []).flatMap((node) => {
      const pathNode = field(node, 'path');
      const written = stringOf(pathNode);
      if (!pathNode || !written) return [];
      const candidates = anchorsOf(context, source).map((anchor) => resolvePath(anchor, written));
      const target = candidates.find((path) => context.files.exists(path));
      const escapes = !!isConfined && !isInRepository(context, target ?? candidates[0]!);
      const [includeOnly, exclude] = [stringsOf(field(node, 'include_only')), stringsOf(field(node, 'exclude'))];
      return { role, node, pathNode, written, target, escapes, includeOnly, exclude };
    }),
  );
}

export const manifestOf = ({ root }: Pick<Owner, 'root'>, kind: FolderKind): string =>
  childPath(root, manifestName(kind));

export function entriesNaming(context: Context, owner: Owner, kind: FolderKind, place: string): Node[] {
  const entries = field(readJson(context.files, manifestOf(owner, kind))?.root, 'entries')?.items ?? [];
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
    const list = field(root, 'entries');
    if (!list) return setValue(text, root, ['entries'], entries);
    return list.type === 'array' ? appendItems(text, list, entries) : undefined;
  });
}

/** Whether a filter names an item's file or folder: by its name, with or without `.md`, or by the end of its path. */
export function filterMatches(filter: string, item: string): boolean {
  const written = filter.replace(/^\.\/|\/$/g, '');
  const names = item.endsWith('.md') ? [item, item.slice(0, -3)] : [item];
  return names.some((name) => name.endsWith(`/${written}`) || name === written);
}

/** The file or folder that is the item as a whole: what a filter names, and what a move or a copy takes. */
export function itemPathOf(source: Source): string {
  const { kind, path, plugin } = source;
  if (kind === 'plugin') return plugin ?? path;
  return isInOwnFolder(source) && !(plugin && isWithin(parentOf(path), plugin)) ? parentOf(path) : path;
}
