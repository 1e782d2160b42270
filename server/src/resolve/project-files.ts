import { computed } from '@preact/signals-core';
import { memoize } from '../base/memo';
import { childPath } from '../base/paths';
import type { Context } from '../model/context';
import { gitIgnoreRules, isGitIgnored, isIgnoredBy } from '../workspace/git-ignore';
import { projectFolders } from './packages';

/** Folders and files together. A hover must not wait for the whole of a huge repository. */
const MOST_ENTRIES = 10_000;

export interface ProjectFiles {
  readonly top: string;
  /** Those nearest the top come first. */
  readonly paths: readonly string[];
  readonly complete: boolean;
}

function* foldersOf(context: Context): Generator<string> {
  const { files, folder, repository } = context;
  yield* projectFolders({ context }, folder);
  // Discovery passes over hidden folders, but a glob may well aim at `.github`.
  for (const [name, type] of files.list(folder)) {
    const path = childPath(folder, name);
    if (type === 'folder' && name.startsWith('.') && name !== '.git' && !isGitIgnored(files, repository(), `${path}/`))
      yield* projectFolders({ context }, path);
  }
}

function walk(context: Context): ProjectFiles {
  const { files, repository, folder: top } = context;
  const paths: string[] = [];
  let room = MOST_ENTRIES;
  for (const folder of foldersOf(context)) {
    const rules = gitIgnoreRules(files, repository(), folder);
    for (const [name, type] of files.list(folder)) {
      if (room-- === 0) return { top, paths, complete: false };
      const path = childPath(folder, name);
      if (type !== 'folder' && !isIgnoredBy(rules, path)) paths.push(path);
    }
  }
  return { top, paths, complete: true };
}

const walked = memoize((context: Context) => computed(() => walk(context)));

/** The files that git does not ignore. They are walked again only when a folder has changed. */
export const projectFiles = (context: Context): ProjectFiles => walked(context).value;
