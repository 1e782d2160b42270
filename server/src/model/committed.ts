// Whether `git add --all` would take a file in.
import { groupBy } from '../base/memo';
import { childPath, isWithin, parentOf, pathsUpFrom, relativePath } from '../base/paths';
import type { GitFacts } from '../workspace/git';
import { GIT_IGNORE_FILE, gitIgnoreRules, isIgnoredBy, readIgnoreFile } from '../workspace/git-ignore';
import { type Context, repositoryOf } from './context';

/** The repository that holds a real path. A workspace without one is taken to be in git sooner or later. */
export function repositoryHolding({ files, folder, ownHome }: Context, real: string): string | undefined {
  const workspace = files.realPath(folder);
  const isProject = !ownHome || !isWithin(workspace, files.realPath(ownHome));
  return repositoryOf(files, parentOf(real)) ?? (isProject && isWithin(workspace, real) ? workspace : undefined);
}

function factsOf({ files, git }: Context, top: string): GitFacts {
  const facts = git?.factsOf(top) ?? { tracked: new Set(), excludeFiles: [childPath(top, '.git/info/exclude')] };
  if (facts.index) files.dependOn(facts.index);
  return facts;
}

/** Git goes on committing a file that it tracks, whatever the ignore files say. */
export function isTracked(context: Context, path: string): boolean {
  const real = context.files.realPath(path);
  const top = repositoryHolding(context, real);
  return !!top && !!factsOf(context, top).tracked?.has(relativePath(top, real));
}

/** False where git cannot be asked which files it tracks. */
export function knowsTracked(context: Context, top: string): boolean {
  return factsOf(context, top).tracked !== undefined;
}

function matchesIgnoreRules(context: Context, top: string, real: string): boolean {
  const { files } = context;
  const outer = factsOf(context, top).excludeFiles.flatMap((path) => readIgnoreFile(files, path, top));
  const rules = [...outer, ...gitIgnoreRules(files, top, parentOf(real), false)];
  // Nothing inside an ignored folder can be let in again.
  return pathsUpFrom(real, top).some((path) =>
    isIgnoredBy(rules, files.kind(path) === 'folder' || path !== real ? `${path}/` : path),
  );
}

/**
 * The top of the repository that would commit `path`, if any would. Git says what is tracked and where its ignore
 * files are; their patterns are matched here, which is quick and works on a draft.
 */
export function committerOf(context: Context, path: string): string | undefined {
  const real = context.files.realPath(path);
  const top = repositoryHolding(context, real);
  return top && (!matchesIgnoreRules(context, top, real) || isTracked(context, real)) ? top : undefined;
}

/** `committerOf`, unless git holds the file's text back: it is told to skip local changes, or passes it through a filter. */
export function committerOfText(context: Context, path: string): string | undefined {
  const top = committerOf(context, path);
  if (!top) return undefined;
  const heldBack = factsOf(context, top).heldBack?.();
  return heldBack?.has(relativePath(top, context.files.realPath(path))) ? undefined : top;
}

/** `committerOf` for real paths, with git itself matching the patterns. It starts git once for each repository. */
export function committersByGit(context: Context, paths: readonly string[]): Map<string, string | undefined> {
  const { files, git } = context;
  const committers = new Map<string, string | undefined>();
  for (const [top, held] of groupBy(new Set(paths), (path) => repositoryHolding(context, path))) {
    if (!top) continue;
    const ignoreFiles = new Map<string, string>();
    for (const folder of new Set(held.flatMap((path) => pathsUpFrom(parentOf(path), top)))) {
      const path = childPath(folder, GIT_IGNORE_FILE);
      // Git does not follow a link to an ignore file.
      const text = files.linkTarget(path) === undefined ? files.read(path).text : undefined;
      if (text !== undefined) ignoreFiles.set(relativePath(top, path), text);
    }
    const ignored = git?.ignoredAmong(
      top,
      held.map((path) => relativePath(top, path)),
      ignoreFiles,
    );
    for (const path of held) {
      if (!ignored) committers.set(path, committerOf(context, path));
      else if (!ignored.has(relativePath(top, path)) || isTracked(context, path)) committers.set(path, top);
    }
  }
  return committers;
}
