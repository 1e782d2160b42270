import { childPath, resolvePath } from '../base/paths';
import type { Context } from '../model/context';
import { readJson } from '../model/read-json';
import { CLI_SETTINGS_FILE, TRUST_KEY } from '../platform/layout';
import { field, stringsOf } from '../syntax/node';

/** The real paths of the folders that the CLI trusts. */
export function trustedFoldersOf({ files, home }: Context): string[] {
  if (!home) return [];
  const settings = readJson(files, childPath(home, CLI_SETTINGS_FILE));
  const written = settings?.problem ? [] : stringsOf(field(settings?.root, TRUST_KEY));
  return written.filter(Boolean).map((folder) => files.realPath(resolvePath(home, folder)));
}
