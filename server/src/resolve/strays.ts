// Files that are plainly meant for Antigravity, near a place that it reads and not in one.
import { childPath, nameOf, parentOf } from '../base/paths';
import { meantAs } from '../base/words';
import {
  type Hint,
  hintOf,
  isNearlyContextFile,
  isShelved,
  kindByFrontmatter,
  kindOfFile,
  type Recognised,
} from '../model/recognise';
import { FOLDERS } from '../platform/kinds';
import { DEFAULT_ROOT, HOOKS_FILE, MCP_FILE } from '../platform/layout';
import {
  type Discovery,
  found,
  type Found,
  mainFileIn,
  namesIn,
  type Origin,
  pluginManifestIn,
  type Search,
} from './search';

/** How far below a root or its look-alike to search. */
const DEPTH = 4;

/** The places that are read, or that are known to be another tool's. */
export type Known = ReadonlySet<string>;

export interface StraySearch extends Search {
  readonly origin: Origin;
  readonly known: Known;
  /** The other tool that may own what is found. */
  readonly reader?: string;
}

const looksLikeRoot = (name: string): boolean =>
  /^[._]?antigravity(?:[-_]?(?:cli|ide))?$|^[._](?:agents?|agy|gemini)$/i.test(name) ||
  // Many tools have a folder whose name holds "agent".
  (name.startsWith('.') && !/agent/i.test(name) && !!meantAs(name, [DEFAULT_ROOT]));

/** The entries of `folder` that nothing else accounts for. */
function* unknownPathsIn(search: StraySearch, folder: string): Generator<string> {
  const { files } = search.context;
  const known = [...search.known].filter((path) => parentOf(path) === folder);
  for (const name of namesIn(search, folder)) {
    const path = childPath(folder, name);
    // On a disk that ignores letter case, `Rules` is `rules`.
    const isKnown = (other: string): boolean =>
      other === path ||
      (other.toLowerCase() === path.toLowerCase() && files.exists(other) && !files.list(folder).has(nameOf(other)));
    if (!known.some(isKnown)) yield path;
  }
}

/** `place` is the folder of its kind that holds it, or else the item itself. */
export function strayAt(
  { origin, reader }: Pick<StraySearch, 'origin' | 'reader'>,
  kind: Recognised | 'plugin',
  path: string,
  place: string,
): Found {
  const isLoose = kind === 'skill' && (place === path || parentOf(path) === place) && !reader;
  return found(kind, path, origin, { cause: isLoose ? 'loose' : 'unread-place', place, reader });
}

/** A folder that is an item by itself. */
function itemFolderAt(search: StraySearch, folder: string, hint: Hint | undefined): Found | undefined {
  const misplaced = { cause: 'unread-place', place: hint ? parentOf(folder) : folder, reader: search.reader } as const;
  const manifest = (hint ?? 'plugin') === 'plugin' && pluginManifestIn(search, folder);
  if (manifest) return found('plugin', manifest, { ...search.origin, plugin: folder }, misplaced);
  const kind = hint === 'agent' ? hint : 'skill';
  const main = mainFileIn(search, kind, folder);
  return main ? found(kind, main, search.origin, misplaced) : undefined;
}

/**
 * What lies in a root, or in a folder that looks like one. Folders are entered only where their names say something,
 * as those of Antigravity's own data are large and change all the time.
 */
export function* straysIn(search: StraySearch, folder: string, hint?: Hint, depth = 0): Discovery {
  const { files } = search.context;
  const mayHoldItems = !!hint || folder === search.origin.root || search.origin.scope !== 'global';
  for (const path of unknownPathsIn(search, folder)) {
    const name = nameOf(path);
    if (files.kind(path) === 'file') {
      const kind = kindOfFile(files, path, hint);
      if (kind) yield strayAt(search, kind, path, kind === hint ? folder : path);
    } else if (files.kind(path) === 'folder' && depth < DEPTH && !(isShelved(name) && !hint)) {
      const own = hintOf(name);
      const item = mayHoldItems && hint !== 'data' && (!!hint || !own) && itemFolderAt(search, path, hint);
      if (item) yield item;
      else if (looksLikeRoot(name) && !hint) yield* straysIn(search, path, undefined, depth + 1);
      else if (own ?? (hint === 'skill' && !name.startsWith('.') && !isShelved(name)))
        yield* straysIn(search, path, own ?? hint, depth + 1);
      else if (folder === search.origin.root && search.origin.scope !== 'global')
        yield* plainStraysIn(search, path, depth + 1);
    }
  }
}

/** In a folder whose name says nothing, only what can be nothing else counts. */
function* plainStraysIn(search: StraySearch, folder: string, depth: number): Discovery {
  const { files } = search.context;
  for (const name of namesIn(search, folder)) {
    const path = childPath(folder, name);
    if (isShelved(name) || name.startsWith('.') || name === 'node_modules') continue;
    if (files.list(folder).get(name) === 'folder') {
      const item = itemFolderAt(search, path, undefined);
      if (item) yield item;
      else if (depth < DEPTH) yield* plainStraysIn(search, path, depth + 1);
    } else if (
      name.endsWith(MCP_FILE) ? kindOfFile(files, path) : name.endsWith('.md') && kindByFrontmatter(files, path)
    )
      yield strayAt(search, name.endsWith(MCP_FILE) ? 'mcp' : 'rule', path, path);
  }
}

/** Such a repository holds the files of a home folder, which rightly lie where they are. */
const holdsDotfiles = ({ context }: Search, level: string): boolean =>
  level === context.ownHome ||
  /dotfiles/i.test(nameOf(level)) ||
  ['.bashrc', '.zshrc', '.gitconfig'].some((name) => context.files.list(level).has(name));

/** A part of another tool's plugin, or a page that the README links to. */
function hasOtherUse({ context: { files } }: Search, path: string): boolean {
  const folder = parentOf(path);
  if (path.endsWith('.json')) return [...files.list(folder).keys()].some((name) => /^\.\w+-plugin$/.test(name));
  const readme = files.read(childPath(folder, 'README.md')).text ?? '';
  return ['](', '](./'].some((opening) => readme.includes(opening + nameOf(path)));
}

/** What lies beside the roots of a project's folder. The rest of it is the project's own, so little counts here. */
export function* straysBeside(search: StraySearch, level: string): Discovery {
  const { files } = search.context;
  if (holdsDotfiles(search, level)) return;
  for (const path of unknownPathsIn(search, level)) {
    const name = nameOf(path);
    if (name === MCP_FILE || name === HOOKS_FILE || isNearlyContextFile(name)) {
      const kind = files.kind(path) === 'file' && !hasOtherUse(search, path) && kindOfFile(files, path);
      if (kind) yield strayAt(search, kind, path, path);
    } else if (/^[._]/.test(name) && looksLikeRoot(name)) yield* straysIn(search, path);
    else if (/^agents?$/i.test(name)) yield* rulesWithoutDot(search, childPath(path, FOLDERS.rule));
  }
}

/** A project's own code can have `agents/skills/`, but only Antigravity's rules have a trigger. */
function* rulesWithoutDot(search: StraySearch, folder: string): Discovery {
  for (const name of namesIn(search, folder)) {
    const path = childPath(folder, name);
    if (name.endsWith('.md') && kindByFrontmatter(search.context.files, path))
      yield strayAt(search, 'rule', path, folder);
  }
}

/** `names` as paths in `folder`. */
export const knownIn = (folder: string, names: readonly string[]): Known =>
  new Set(names.map((name) => childPath(folder, name)));
