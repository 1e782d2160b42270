import { childPath, firstNameOf, nameOf, parentOf, pathsUpFrom } from '../base/paths';
import { repositoryOf } from '../model/context';
import { UNREAD_IN_WORKSPACE } from '../other-hosts/places';
import { FOLDERS } from '../platform/kinds';
import { PLUGIN_MANIFESTS, ROOT_NAMES } from '../platform/layout';
import type { Files } from '../workspace/files';

const CONFIGURATION_FOLDERS = new Set([...ROOT_NAMES, ...UNREAD_IN_WORKSPACE.map(({ path }) => firstNameOf(path))]);

/** The workspace folder from which a file or folder that is named by itself should be judged. */
export function workspaceOf(files: Files, path: string): string {
  const folder = files.kind(path) === 'folder' ? path : parentOf(path);
  const levels = pathsUpFrom(folder, repositoryOf(files, folder));
  const root = levels.find(
    (level) => CONFIGURATION_FOLDERS.has(nameOf(level)) && (level !== levels.at(-1) || level === folder),
  );
  if (root) return parentOf(root);
  const isPlugin = (level: string): boolean =>
    !(nameOf(level).startsWith('.') && nameOf(level).endsWith('-plugin')) &&
    PLUGIN_MANIFESTS.some((name) => files.exists(childPath(level, name)));
  const collection = levels.slice(0, 2).find((level) => nameOf(level) === FOLDERS.skill && level !== levels.at(-1));
  return levels.find(isPlugin) ?? (collection ? parentOf(collection) : folder);
}
