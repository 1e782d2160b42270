import { isWithin, nameOf, parentOf, resolvePath, stemOf } from '../base/paths';
import { CONFINED_KINDS } from '../platform/layout';
import { field, type Node, stringOf, stringsOf } from '../syntax/node';
import { type Context, isInRepository } from './context';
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

/** The folders from which a manifest's relative paths start, in order. */
export function anchorsOf({ repository }: Context, { scope, root, plugin }: Source): string[] {
  if (plugin || scope === 'global') return [root];
  return scope === 'personal' ? [repository()] : [...new Set([parentOf(root), repository()])];
}

export function manifestEntries(context: Context, source: Source, root: Node | undefined): ManifestEntry[] {
  const isConfined = source.scope === 'workspace' && CONFINED_KINDS.includes(source.lists!);
  return (['entries', 'inherits'] as const).flatMap((role) =>
    (field(root, role)?.items ?? []).flatMap((node) => {
      const pathNode = field(node, 'path');
      const written = stringOf(pathNode);
      if (!pathNode || !written) return [];
      const candidates = anchorsOf(context, source).map((anchor) => resolvePath(anchor, written));
      const target = candidates.find((path) => context.files.exists(path));
      const escapes = isConfined && !isInRepository(context, target ?? candidates[0]!);
      const [includeOnly, exclude] = [stringsOf(field(node, 'include_only')), stringsOf(field(node, 'exclude'))];
      return { role, node, pathNode, written, target, escapes, includeOnly, exclude };
    }),
  );
}

/** Whether a filter names an item's file or folder: by its name, with or without `.md`, or by the end of its path. */
export function filterMatches(filter: string, item: string): boolean {
  const written = filter.replace(/^\.\/|\/$/g, '');
  const names = item.endsWith('.md') ? [item, item.slice(0, -3)] : [item];
  return names.some((name) => name.endsWith(`/${written}`) || name === written);
}

/** The file or folder that is the item as a whole: what a filter names, and what a move or a copy takes. */
export function itemPathOf({ kind, path, plugin, misplaced }: Source): string {
  if (kind === 'plugin') return plugin ?? path;
  const isInOwnFolder =
    kind === 'sidecar' ||
    (kind === 'skill' && misplaced?.cause !== 'loose' && nameOf(path) !== stemOf(path)) ||
    (kind === 'agent' && stemOf(path) === 'agent');
  return isInOwnFolder && !(plugin && isWithin(parentOf(path), plugin)) ? parentOf(path) : path;
}
