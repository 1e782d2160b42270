import { childPath, isAbsolute, isWithin, pathsUpFrom, resolvePath } from '../base/paths';
import type { Build } from '../platform/builds';
import { CONTEXT_FILES, ROOT_NAMES } from '../platform/layout';
import type { Files } from '../workspace/files';
import type { Git } from '../workspace/git';
import type { ListedTool } from './mcp-tools';
import type { Settings } from './settings';
import type { Steps } from './steps';

export interface Machine {
  /** Without it nothing in a home folder is read or judged, so the result is the same on every machine. */
  readonly home?: string;
  /** Where the home folder is, even when it is not read. */
  readonly ownHome?: string;
  /** Without it, nothing is tracked and only the repository's own ignore files count. */
  readonly git?: Git;
  readonly windows: boolean;
  readonly user: () => string;
}

/** Everything that reading one workspace folder depends on. */
export interface Context extends Machine {
  readonly files: Files;
  /** Where the agent starts its work. */
  readonly folder: string;
  /** The build that statuses and budgets are for. */
  readonly build: () => Build;
  /** The top of the repository, or `folder` if there is none. */
  readonly repository: () => string;
  /** See `projectTopOf`. */
  readonly top: () => string;
  readonly settings: () => Settings;
  /** A path as messages name it. */
  readonly show: (path: string) => string;
  /** How messages name Agylens's commands. */
  readonly steps: Steps;
  /** The tools that a probe found. */
  readonly probedTools?: (path: string, server: string) => readonly ListedTool[] | undefined;
  /** A path as the model gets it, where its length counts against a budget. */
  readonly inPrompt: (path: string) => string;
}

export const repositoryOf = (files: Files, folder: string): string | undefined =>
  pathsUpFrom(folder).find((level) => files.exists(childPath(level, '.git')));

/**
 * The top of the project, above which nothing is its own: the repository. A home folder that is a repository holds
 * many projects, so there it is the outermost folder below home that has agent configuration.
 */
export function projectTopOf(files: Files, folder: string, home: string | undefined): string {
  const repository = repositoryOf(files, folder) ?? folder;
  const holdsHome = (level: string): boolean => !!home && isWithin(files.realPath(level), files.realPath(home));
  if (!holdsHome(repository)) return repository;
  const isConfigured = (level: string): boolean =>
    [...ROOT_NAMES, ...CONTEXT_FILES].some((name) => files.exists(childPath(level, name)));
  return pathsUpFrom(folder, repository).findLast((level) => !holdsHome(level) && isConfigured(level)) ?? folder;
}

export const isInRepository = ({ files, repository }: Context, path: string): boolean =>
  isWithin(files.realPath(repository()), files.realPath(path));

/** To Antigravity, a backslash parts folders only on Windows. */
export const hasForeignSeparator = ({ windows }: Machine, written: string): boolean =>
  !windows && written.includes('\\');

/** What a user's path names, with `~/` expanded. Undefined where that is on a machine that is not being judged. */
export function locate(context: Context, from: string, written: string): string | undefined {
  if (/^~[/\\]/.test(written)) return context.home && resolvePath(context.home, written.slice(2));
  const path = resolvePath(from, written);
  return isAbsolute(written) && !context.home && !isWithin(context.repository(), path) ? undefined : path;
}
