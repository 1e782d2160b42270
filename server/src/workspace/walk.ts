import { childPath, nameOf } from '../base/paths';
import type { Files } from './files';

/** Other people's code, whether or not git ignores it. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set([
  'node_modules',
  'bower_components',
  'site-packages',
  'vendor',
  '__pycache__',
]);

export const isOwnFolder = (folder: string): boolean => !DEPENDENCY_FOLDERS.has(nameOf(folder));

/**
 * The files and links at or below `path`, without git's own. No link below `path` is followed. A folder that may
 * not be read stands for itself.
 */
export function entriesBelow(files: Files, path: string, enter: (folder: string) => boolean = () => true): string[] {
  if (files.kind(path) !== 'folder' || files.isLocked(path)) return files.kind(path) ? [path] : [];
  return [...files.list(path)].flatMap(([name, type]) => {
    const inner = childPath(path, name);
    if (name === '.git') return [];
    if (type !== 'folder') return [inner];
    return enter(inner) ? entriesBelow(files, inner, enter) : [];
  });
}
