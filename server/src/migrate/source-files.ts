// The only way in which a migration reads a source, so that no link brings in a private file.
import { parse as parseToml, TomlError } from 'smol-toml';
import { childPath, isWithin, relativePath, resolvePath } from '../base/paths';
import { Lines } from '../base/span';
import { committerOf, repositoryHolding } from '../model/committed';
import { isPrivate } from '../model/privacy';
import { jsonOf } from '../model/read-json';
import type { Node } from '../syntax/node';
import { isGitIgnored } from '../workspace/git-ignore';
import { CannotMigrate, type Destination } from './model';

/** Whether `path` is outside what the project itself publishes. */
export const isOffLimits = ({ context, global, root }: Destination, path: string): boolean =>
  isPrivate(context, { kind: 'context', path: root, root, scope: global ? 'global' : 'workspace' }, path);

export function leadsOffLimits(destination: Destination, path: string): boolean {
  const { files, repository } = destination.context;
  const unlinked = resolvePath(files.realPath(repository()), relativePath(repository(), path));
  return (files.realPath(path) !== unlinked || !isWithin(repository(), path)) && isOffLimits(destination, path);
}

export function assertOwn(destination: Destination, path: string): void {
  if (leadsOffLimits(destination, path))
    throw new CannotMigrate(
      'It leads to a file outside the project, or to one that git ignores.',
      'Copy that in yourself if it may be published.',
    );
}

/** Whether git leaves `path` out. Outside any repository, the ignore files on the way to it count. */
export function isIgnored({ context, base }: Destination, path: string): boolean {
  const { files } = context;
  const real = files.realPath(path);
  if (repositoryHolding(context, real)) return committerOf(context, real) === undefined;
  return isGitIgnored(files, files.realPath(base), files.kind(real) === 'folder' ? `${real}/` : real);
}

function documentAt(destination: Destination, path: string) {
  assertOwn(destination, path);
  const document = destination.context.files.read(path);
  if (document.problem === 'utf-16' || destination.context.files.isLossy(path))
    throw new CannotMigrate('It is not valid UTF-8.', 'Save it as UTF-8, and migrate again.');
  if (document.problem) throw new CannotMigrate(`It cannot be read (${document.problem}).`);
  return document;
}

export const textAt = (destination: Destination, path: string): string => documentAt(destination, path).text;

export function objectAt(destination: Destination, path: string): Node {
  const document = documentAt(destination, path);
  const { root, problem } = jsonOf(document);
  if (problem) {
    const line = new Lines(document.text).positionAt(problem.span.start).line + 1;
    throw new CannotMigrate(`It is not valid JSON: on line ${line}, ${problem.reason}.`);
  }
  if (root?.type !== 'object') throw new CannotMigrate('It holds no JSON object.');
  return root;
}

export function tomlIn(text: string): Record<string, unknown> {
  try {
    return parseToml(text);
  } catch (error) {
    // The parser's own message quotes the file.
    throw error instanceof TomlError ? new CannotMigrate(`It is not valid TOML, from line ${error.line}.`) : error;
  }
}

/** What a folder holds, without hidden names. */
export const pathsIn = (destination: Destination, folder: string): string[] =>
  [...destination.context.files.list(folder).keys()]
    .filter((name) => name[0] !== '.')
    .map((name) => childPath(folder, name));

/** The files at or below `path`. A folder that is not entered stands for itself. */
export function filesBelow(
  destination: Destination,
  path: string,
  enter: (folder: string) => boolean = () => true,
  seen = new Set<string>(),
): string[] {
  const { files } = destination.context;
  if (files.kind(path) !== 'folder' || files.isLocked(path) || leadsOffLimits(destination, path) || !enter(path))
    return [path];
  if (seen.has(files.realPath(path))) return [];
  seen.add(files.realPath(path));
  return [...files.list(path).keys()].flatMap((name) => filesBelow(destination, childPath(path, name), enter, seen));
}
