import { CAPACITY } from '../base/capacity';
import { childPath } from '../base/paths';
import {
  GIT_IGNORE_FILE,
  gitIgnoreRules,
  type IgnoreRules,
  isIgnoredBy,
  readIgnoreRules,
} from '../workspace/git-ignore';
import { DEPENDENCY_FOLDERS } from '../workspace/walk';
import { namesIn, type Search } from './search';

/**
 * `top` and each folder below it that belongs to the project: not hidden, linked, installed or ignored. It ends
 * at the capacity for folders.
 */
export function* projectFolders(
  search: Search,
  top: string,
  enter: (folder: string) => boolean = () => true,
): Generator<string, void> {
  const { files, repository, settings } = search.context;
  const pending: [string, IgnoreRules[]][] = [[top, gitIgnoreRules(files, repository(), top)]];
  const { ignore } = settings();
  for (let visited = 0; visited < Math.min(pending.length, CAPACITY.folders); visited++) {
    const [folder, inherited] = pending[visited]!;
    yield folder;
    const listing = files.list(folder);
    const rules =
      folder !== top && listing.has(GIT_IGNORE_FILE) ? [...inherited, ...readIgnoreRules(files, folder)] : inherited;
    for (const name of namesIn(search, folder)) {
      if (listing.get(name) !== 'folder' || name.startsWith('.') || DEPENDENCY_FOLDERS.has(name)) continue;
      const path = childPath(folder, name);
      if (enter(path) && !isIgnoredBy(rules, `${path}/`) && !isIgnoredBy(ignore, `${path}/`))
        pending.push([path, rules]);
    }
  }
}
