import fs from 'node:fs';
import { childPath, isWithin, nameOf, parentOf, pathsUpFrom, resolvePath } from '../../base/paths';
import { disk } from '../../node/disk';
import type { FileSystem } from '../../workspace/file-system';

/** In one folder: the lower-case names that were asked for, or `all` once it was listed. */
interface Interest {
  names: Set<string> | 'all';
  watcher?: fs.FSWatcher;
}

export interface WatchPolicy {
  /** Whether changes in a folder need no watcher here, as they cannot matter. */
  readonly skips: (folder: string) => boolean;
  /** The folders that may be watched as a whole. */
  readonly trees: () => readonly string[];
  readonly onChange: (path: string) => void;
  readonly onFailure: (folder: string, error: unknown) => void;
}

/**
 * The disk, watching just what was read from it. That takes in the global root, parent folders and link targets,
 * whether or not they exist yet, and none of the busy folders beside them.
 */
export class WatchedDisk implements FileSystem {
  private readonly interests = new Map<string, Interest>();

  constructor(private readonly policy: WatchPolicy) {}

  readonly typeOf = this.noting(disk.typeOf.bind(disk));
  readonly read = this.noting(disk.read.bind(disk));
  readonly isUtf8 = this.noting(disk.isUtf8.bind(disk));
  readonly readLink = this.noting(disk.readLink.bind(disk));
  readonly isExecutable = this.noting(disk.isExecutable.bind(disk));
  readonly permissionsOf = disk.permissionsOf.bind(disk);

  list(folder: string): ReturnType<FileSystem['list']> {
    const interest = this.interestIn(folder);
    if (interest) interest.names = 'all';
    return disk.list(folder);
  }

  /** Call it before `paths` are read again: a folder that was replaced, or has just appeared, needs a new watcher. */
  release(paths: ReadonlySet<string>): void {
    if (![...paths].some((path) => this.interests.has(path))) return;
    for (const [folder, { watcher }] of this.interests)
      if (pathsUpFrom(folder).some((above) => paths.has(above))) {
        watcher?.close();
        this.interests.delete(folder);
      }
  }

  private noting<Value>(ask: (path: string) => Value): (path: string) => Value {
    return (path) => {
      const names = this.interestIn(parentOf(path))?.names;
      if (names instanceof Set) names.add(nameOf(path).toLowerCase());
      return ask(path);
    };
  }

  private interestIn(folder: string): Interest | undefined {
    let interest = this.interests.get(folder);
    if (interest || this.policy.skips(folder)) return interest;
    this.interests.set(folder, (interest = { names: new Set() }));
    // Linux has one cheap watch a folder. Elsewhere each is costly or locks its parents, and a whole tree takes one.
    const tree = process.platform === 'linux' ? undefined : this.policy.trees().find((top) => isWithin(top, folder));
    if (tree && tree !== folder) this.interestIn(tree);
    else interest.watcher = this.watch(folder, tree === folder);
    return interest;
  }

  private watch(folder: string, recursive: boolean): fs.FSWatcher | undefined {
    const { onChange, onFailure } = this.policy;
    try {
      return fs
        .watch(folder, { persistent: false, recursive }, (event, name) => {
          const path = name ? resolvePath(childPath(folder, name)) : folder;
          // Windows reports a folder as changed whenever anything inside it is.
          if (!name || (this.matters(path) && !(event === 'change' && this.interests.has(path)))) onChange(path);
        })
        .on('error', () => onChange(folder));
    } catch (error) {
      // The watcher of the folder above reports it when it comes.
      if (!['ENOENT', 'ENOTDIR', 'EACCES'].includes((error as NodeJS.ErrnoException).code!)) onFailure(folder, error);
      return undefined;
    }
  }

  private matters(path: string): boolean {
    const names = this.interests.get(parentOf(path))?.names;
    return names === 'all' || !!names?.has(nameOf(path).toLowerCase());
  }
}
