// The only way in which a migration reads a source, so that no link brings in a private file.
import { childPath, isWithin, relativePath, resolvePath } from '../base/paths';
import { Lines } from '../base/span';
import { committerOf, repositoryHolding } from '../model/committed';
import { isPrivate } from '../model/privacy';
import { jsonOf } from '../model/read-json';
import type { Node } from '../syntax/node';
import { isGitIgnored } from '../workspace/git-ignore';
import { type Site, Unfit } from './model';

/** Whether `path` is outside what the project itself publishes. */
export const isOffLimits = ({ context, global, root }: Site, path: string): boolean =>
  isPrivate(context, { kind: 'context', path: root, root, scope: global ? 'global' : 'workspace' }, path);

export function leadsOffLimits(site: Site, path: string): boolean {
  const { files, repository } = site.context;
  const unlinked = resolvePath(files.realPath(repository()), relativePath(repository(), path));
  return (files.realPath(path) !== unlinked || !isWithin(repository(), path)) && isOffLimits(site, path);
}

export function assertOwn(site: Site, path: string): void {
  if (leadsOffLimits(site, path))
    throw new Unfit(
      'It leads to a file outside the project, or to one that git ignores.',
      'Copy that in yourself if it may be published.',
    );
}

/** Whether git leaves `path` out. Outside any repository, the ignore files on the way to it count. */
export function isIgnored({ context, base }: Site, path: string): boolean {
  const { files } = context;
  const real = files.realPath(path);
  if (repositoryHolding(context, real)) return committerOf(context, real) === undefined;
  return isGitIgnored(files, files.realPath(base), files.kind(real) === 'folder' ? `${real}/` : real);
}

function documentAt(site: Site, path: string) {
  assertOwn(site, path);
  const document = site.context.files.read(path);
  if (document.problem === 'utf-16' || site.context.files.isLossy(path))
    throw new Unfit('It is not valid UTF-8.', 'Save it as UTF-8, and migrate again.');
  if (document.problem) throw new Unfit(`It cannot be read (${document.problem}).`, MEND);
  return document;
}

export const MEND = 'Mend it, and migrate again.';

export const textAt = (site: Site, path: string): string => documentAt(site, path).text;

export function objectAt(site: Site, path: string): Node {
  const document = documentAt(site, path);
  const { root, problem } = jsonOf(document);
  if (problem) {
    const line = new Lines(document.text).positionAt(problem.span.start).line + 1;
    throw new Unfit(`It is not valid JSON: on line ${line}, ${problem.reason}.`, MEND);
  }
  if (root?.type !== 'object') throw new Unfit('It holds no JSON object.', MEND);
  return root;
}

/** What a folder holds, without hidden names. */
export const entriesOf = (site: Site, folder: string): string[] =>
  [...site.context.files.list(folder).keys()].filter((name) => name[0] !== '.').map((name) => childPath(folder, name));

/** The files at or below `path`. A folder that is not entered stands for itself. */
export function filesBelow(
  site: Site,
  path: string,
  enter: (folder: string) => boolean = () => true,
  seen = new Set<string>(),
): string[] {
  const { files } = site.context;
  if (files.kind(path) !== 'folder' || files.isLocked(path) || leadsOffLimits(site, path) || !enter(path))
    return [path];
  if (seen.has(files.realPath(path))) return [];
  seen.add(files.realPath(path));
  return [...files.list(path).keys()].flatMap((name) => filesBelow(site, childPath(path, name), enter, seen));
}
