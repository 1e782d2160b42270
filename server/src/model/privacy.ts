import { isWithin, nameOf } from '../base/paths';
import { isGitIgnored } from '../workspace/git-ignore';
import type { Context } from './context';
import type { Source } from './source';

/**
 * Whether `path`, reached from a project's file by a link or an include, is a file that the project does not itself
 * publish. Its text is measured and checked, but never shown.
 */
export function isPrivate(context: Context, from: Source, path: string): boolean {
  const { files } = context;
  if (from.scope === 'global') return false;
  const real = files.realPath(path);
  if (!isWithin(files.realPath(context.top()), real)) return true;
  const repository = files.realPath(context.repository());
  const isOwnFile = path === from.path && nameOf(real) === nameOf(path);
  return real.includes('/.git/') || (!isOwnFile && isGitIgnored(files, repository, real));
}

/** A link to a shared file of the same name is common. Any other link to a private file may be aimed at its secrets. */
export const leadsToUnrelatedPrivateFile = (context: Context, source: Source): boolean => {
  const real = context.files.realPath(source.path);
  return real !== source.path && nameOf(real) !== nameOf(source.path) && isPrivate(context, source, source.path);
};
