import ignore, { type Ignore } from 'ignore';
import { memoize } from '../base/memo';
import { childPath, isWithin, parentOf, pathsUpFrom } from '../base/paths';
import type { Document } from './document';
import type { Files } from './files';

export const GIT_IGNORE_FILE = '.gitignore';

/** Patterns in the syntax of `.gitignore`, and the folder that they start from. */
export interface IgnoreRules {
  readonly folder: string;
  readonly patterns: Ignore;
}

const compile = (patterns: string | readonly string[]): Ignore =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
const compileDocument = memoize((document: Document) => compile(document.text));

export const ignoreRules = (folder: string, patterns: readonly string[]): IgnoreRules => ({
  folder,
  patterns: compile(patterns),
});

/** The rules of the file at `path`, as patterns that start at `folder`. */
export function readIgnoreFile(files: Files, path: string, folder: string): IgnoreRules[] {
  const document = files.read(path);
  return document.problem ? [] : [{ folder, patterns: compileDocument(document) }];
}

export const readIgnoreRules = (files: Files, folder: string): IgnoreRules[] =>
  readIgnoreFile(files, childPath(folder, GIT_IGNORE_FILE), folder);

/** The rules that act inside `folder`, outermost first. `privately` adds those that only this clone has. */
export const gitIgnoreRules = (files: Files, repository: string, folder: string, privately = true): IgnoreRules[] => [
  ...(privately ? readIgnoreFile(files, childPath(repository, '.git/info/exclude'), repository) : []),
  ...pathsUpFrom(folder, repository)
    .reverse()
    .flatMap((level) => readIgnoreRules(files, level)),
];

/** A folder's path must end with a slash. The innermost rule that has a say decides. */
export function isIgnoredBy(rules: readonly IgnoreRules[], path: string): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const relative = isWithin(folder, path) && path.slice(childPath(folder, '').length);
    const verdict = relative && patterns.test(relative);
    if (verdict && (verdict.ignored || verdict.unignored)) return verdict.ignored;
  }
  return false;
}

export const isGitIgnored = (files: Files, repository: string, path: string, { privately = true } = {}): boolean =>
  isWithin(repository, path) && isIgnoredBy(gitIgnoreRules(files, repository, parentOf(path), privately), path);
