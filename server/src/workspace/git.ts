/** What only git knows of a repository. */
export interface GitFacts {
  /** The file that changes whenever `tracked` does. */
  readonly index?: string;
  /** From the top of the repository. Undefined where git cannot be asked, so that any file may be tracked. */
  readonly tracked: ReadonlySet<string> | undefined;
  /** Tracked files whose text git does not commit as it stands, such as encrypted ones. */
  readonly heldBack?: () => ReadonlySet<string>;
  /** The ignore files that are not in the work tree: the user's own, then that of the clone. */
  readonly excludeFiles: readonly string[];
}

/** What a host lends the core to ask git. No program that a repository's configuration names may run. */
export interface Git {
  factsOf(top: string): GitFacts;
  /**
   * Those of `paths` that git's rules ignore, if the work tree's `.gitignore` files were `ignoreFiles`. All paths
   * start at `top`. Undefined where git cannot be asked.
   */
  ignoredAmong(
    top: string,
    paths: readonly string[],
    ignoreFiles: ReadonlyMap<string, string>,
  ): ReadonlySet<string> | undefined;
}
