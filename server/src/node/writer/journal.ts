import { randomUUID } from 'node:crypto';
import { type Move, pathAfter } from '../../base/change';
import { childPath, nameOf, parentOf } from '../../base/paths';
import { reasonOf, removePath, renameToFreeName } from './system';

/** Where something is now. A later step may move it, or a folder above it. */
export type LazyPath = () => string;

interface Undo {
  readonly path: string;
  readonly run: () => void;
  /** Holds what was at `path`. */
  readonly backup?: LazyPath;
}

/** What a change has done so far, and how to take it back. */
export class Journal {
  private readonly undos: Undo[] = [];
  private readonly moves: Move[] = [];
  private readonly temporaries = new Set<LazyPath>();
  private readonly failures: (Undo & { reason: string })[] = [];

  constructor(private readonly show: (path: string) => string) {}

  get hasFailedToUndo(): boolean {
    return this.failures.length > 0;
  }

  /** `run` must need no free space. If it throws, `backup` is kept and the user is told of it. */
  onUndo(path: string, run: () => void, backup?: LazyPath): void {
    this.undos.push({ path, run, backup });
  }

  follow(path: string): LazyPath {
    const since = this.moves.length;
    return () => pathAfter(this.moves.slice(since), path);
  }

  /** A free name for another version of `path`. What is put there is removed, however the change ends. */
  temporary(path: string, version: 'old' | 'new' | 'room', folder = parentOf(path)): LazyPath {
    const name = `.${nameOf(path).slice(0, 50)}.agylens-${randomUUID().slice(0, 8)}.${version}`;
    const folderNow = this.follow(folder);
    const place = (): string => childPath(folderNow(), name);
    this.temporaries.add(place);
    this.onUndo(place(), () => {
      if (this.temporaries.has(place)) removePath(place());
    });
    return place;
  }

  move(from: string, to: string, backup?: LazyPath): void {
    this.rename(from, to);
    this.onUndo(from, () => this.rename(to, from), backup ?? this.follow(to));
  }

  /** Frees the name `path` in a way that can be undone. Returns where its file is until the change ends. */
  setAside(path: string): string {
    const backup = this.temporary(path, 'old');
    this.move(path, backup(), backup);
    return backup();
  }

  /** Returns a sentence for each thing that could not be put back. */
  undo(): string[] {
    for (const undo of this.undos.toReversed()) {
      try {
        undo.run();
      } catch (error) {
        this.failures.push({ ...undo, reason: reasonOf(error) });
        if (undo.backup) this.temporaries.delete(undo.backup);
      }
    }
    return this.failures.map(({ path, reason, backup }) =>
      backup
        ? `${this.show(path)} could not be put back (${reason}). What it held is in ${this.show(backup())}.`
        : `${this.show(path)} is left as the change made it (${reason}).`,
    );
  }

  /** Gives up the means to undo. Returns a sentence for each file that could not be removed. */
  commit(): string[] {
    const leftovers: string[] = [];
    for (const place of this.temporaries) {
      try {
        removePath(place());
      } catch (error) {
        leftovers.push(`The backup ${this.show(place())} could not be removed (${reasonOf(error)}).`);
      }
    }
    return leftovers;
  }

  private rename(from: string, to: string): void {
    renameToFreeName(from, to);
    this.moves.push({ op: 'move', path: from, to });
  }
}
