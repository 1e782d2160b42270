import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import which from 'which';
import { once } from '../base/memo';
import { childPath, isWithin, parentOf, resolvePath } from '../base/paths';
import type { Git, GitFacts } from '../workspace/git';

const TIMEOUT_MILLISECONDS = 20_000;

/** A project can put a `git` of its own on the PATH, and Windows looks in the working folder first. */
function programFor(top: string): string | undefined {
  const isProjects = (path: string): boolean =>
    isWithin(top, path) && (parentOf(path) === top || path.includes('/node_modules/') || !isWithin(top, homeFolder()));
  const found = which.sync('git', { all: true, nothrow: true }) ?? [];
  return found.map((path) => resolvePath(path)).find((path) => !isProjects(path));
}

const homeFolder = (): string => resolvePath(os.homedir());

/**
 * The output of a git command, or undefined if it fails. The commands used here read no file's content, so no filter
 * runs. That leaves the file monitor, hooks and the fetch of a partial clone, which are all switched off.
 */
function ask(top: string, args: readonly string[], { workTree = top, input = '' } = {}): string | undefined {
  const program = programFor(top);
  if (!program) return undefined;
  // A git hook that runs Agylens hands down the variables of its own repository.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    GIT_ALLOW_PROTOCOL: '',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
  };
  const places = [`--git-dir=${childPath(top, '.git')}`, `--work-tree=${workTree}`];
  const switches = ['--no-pager', '-c', 'core.fsmonitor=', '-c', `core.hooksPath=${os.devNull}`];
  const { status, stdout } = spawnSync(program, [...places, ...switches, ...args], {
    cwd: workTree,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: TIMEOUT_MILLISECONDS,
    windowsHide: true,
  });
  // `check-ignore` and `config` end with 1 when they find nothing.
  return status === 0 || status === 1 ? stdout : undefined;
}

/** `listed` is from `ls-files -v`, which marks a file whose changes count with "H". Large-file storage hides nothing. */
function heldBackIn(top: string, listed: readonly string[]): string[] {
  const exceptUnfiltered = ['!filter', '-filter', 'filter=lfs'].map((attribute) => `:(exclude,attr:${attribute})`);
  const filtered = ask(top, ['ls-files', '-z', '--', '.', ...exceptUnfiltered]);
  return [
    ...listed.filter((line) => /^[a-zS] /.test(line)).map((line) => line.slice(2)),
    ...(filtered?.split('\0') ?? []),
  ];
}

function readFacts(top: string): GitFacts {
  const inGit = ask(top, ['rev-parse', '--git-path', 'index', '--git-path', 'info/exclude'])?.split('\n');
  const index = resolvePath(top, inGit?.[0] ?? '.git/index');
  const clonesOwn = resolvePath(top, inGit?.[1] ?? '.git/info/exclude');
  const configured = ask(top, ['config', '--path', '--get', 'core.excludesFile'])?.trim();
  const usual = resolvePath(process.env.XDG_CONFIG_HOME || childPath(homeFolder(), '.config'), 'git/ignore');
  const isWorktree = fs.statSync(childPath(top, '.git'), { throwIfNoEntry: false })?.isFile();
  const listed = fs.existsSync(index) || isWorktree ? ask(top, ['ls-files', '-v', '-z']) : '';
  const lines = listed?.split('\0');
  return {
    index,
    tracked: lines && new Set(lines.map((line) => line.slice(2))),
    heldBack: once(() => new Set(listed && lines ? heldBackIn(top, lines) : [])),
    excludeFiles: [configured ? resolvePath(top, configured) : usual, clonesOwn],
  };
}

function stampOf(index: string | undefined): string {
  const stats = index && fs.existsSync(index) ? fs.statSync(index) : undefined;
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

const known = new Map<string, { facts: GitFacts; stamp: string }>();

export const git: Git = {
  factsOf(top) {
    const earlier = known.get(top);
    if (earlier && earlier.stamp === stampOf(earlier.facts.index)) return earlier.facts;
    const facts = readFacts(top);
    known.set(top, { facts, stamp: stampOf(facts.index) });
    return facts;
  },

  // In a work tree that holds only the ignore files, as a change may edit them too.
  ignoredAmong(top, paths, ignoreFiles) {
    const workTree = resolvePath(fs.mkdtempSync(childPath(resolvePath(os.tmpdir()), 'agylens-git-')));
    try {
      for (const [name, text] of ignoreFiles) {
        fs.mkdirSync(parentOf(childPath(workTree, name)), { recursive: true });
        fs.writeFileSync(childPath(workTree, name), text);
      }
      // "./" keeps a name that starts with a colon from being read as an option.
      const input = paths.map((path) => `./${path}\0`).join('');
      const ignored = ask(top, ['check-ignore', '--no-index', '--stdin', '-z'], { workTree, input });
      return ignored === undefined ? undefined : new Set(ignored.split('\0').map((path) => path.slice(2)));
    } finally {
      fs.rmSync(workTree, { recursive: true, force: true });
    }
  },
};
