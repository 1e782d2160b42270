import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { parentOf, resolvePath } from '../../base/paths';
import type { Journal, LazyPath } from './journal';
import {
  CHANGED_BY_ANOTHER,
  expectBytes,
  expectStored,
  expectWritable,
  isWindows,
  patiently,
  removePath,
  succeeds,
  withOpen,
} from './system';

export interface StoredFile {
  readonly path: string;
  readonly bytes: Buffer;
  readonly stats: fs.Stats;
}

const OWNER_ONLY = 0o600;

const identityOf = ({ dev, ino }: fs.Stats): string => `${dev}:${ino}`;

/**
 * A new file would lose the other names of a hard link, and an access list. Node cannot read such a list, but any
 * file on Windows has one, and elsewhere one that matters shows as rights that only the group has.
 */
const mustStayTheSameFile = ({ nlink, mode }: fs.Stats): boolean => nlink > 1 || isWindows || (mode & 0o044) === 0o040;

function overwrite(path: string, bytes: Buffer): void {
  withOpen(path, 'r+', undefined, (file) => {
    fs.writeFileSync(file, bytes);
    fs.ftruncateSync(file, bytes.length);
    fs.fsyncSync(file);
  });
  expectStored(path, bytes);
}

/** Reads and writes the bytes of files for one change. Each write is read back, and can be undone. */
export class Contents {
  /** By the identity of the file. */
  private readonly writtenInPlace = new Map<string, { path: string; trim: () => void }>();

  constructor(private readonly journal: Journal) {}

  read(path: string): StoredFile {
    const stats = fs.lstatSync(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    this.writtenInPlace.get(identityOf(stats))?.trim();
    return { path, stats, bytes: fs.readFileSync(path) };
  }

  /** The other name of a hard link, if this change has written to the file under it. */
  twinOf({ path, stats }: StoredFile): string | undefined {
    const name = this.writtenInPlace.get(identityOf(stats))?.path;
    return stats.nlink > 1 && name !== path ? name : undefined;
  }

  /** Without `flush`, a power cut soon after may leave the file empty. */
  create(path: string, bytes: Buffer, { mode, flush }: { mode: number; flush: boolean }): void {
    let isWhole = false;
    withOpen(path, 'wx', mode, (file) => {
      this.journal.onUndo(path, () => {
        if (isWhole) expectBytes(path, bytes, CHANGED_BY_ANOTHER);
        removePath(path);
      });
      fs.writeFileSync(file, bytes);
      if (flush) fs.fsyncSync(file);
    });
    expectStored(path, bytes);
    isWhole = true;
  }

  replace(old: StoredFile, bytes: Buffer): void {
    expectWritable(old.path, old.stats);
    if (mustStayTheSameFile(old.stats) || !this.swap(old, bytes)) this.writeInPlace(old, bytes);
  }

  /** Call it after the last step. */
  finish(): void {
    for (const { trim } of this.writtenInPlace.values()) trim();
  }

  /**
   * Renames a new file over the old one, so that a reader or a crash meets one text or the other.
   * False if the new file cannot have the old one's owner, group and mode, or the disk has no hard links.
   */
  private swap({ path, bytes: oldBytes, stats }: StoredFile, bytes: Buffer): boolean {
    const { journal } = this;
    const next = journal.temporary(path, 'new');
    const backup = journal.temporary(path, 'old');
    writePrivately(next(), bytes);
    const isReady = succeeds(() => {
      fs.chownSync(next(), stats.uid, stats.gid);
      fs.chmodSync(next(), stats.mode);
      fs.linkSync(path, backup());
    });
    if (!isReady) {
      removePath(next());
      return false;
    }
    expectBytes(path, oldBytes);
    fs.renameSync(next(), path);
    const undo = (): void => {
      expectBytes(path, bytes, CHANGED_BY_ANOTHER);
      fs.renameSync(backup(), path);
    };
    journal.onUndo(path, undo, backup);
    return true;
  }

  private writeInPlace({ path, bytes: oldBytes, stats }: StoredFile, bytes: Buffer): void {
    const { journal } = this;
    // On Windows a file gets its readers from its folder, and the temporary folder is the user's own.
    const backup = journal.temporary(path, 'old', isWindows ? resolvePath(os.tmpdir()) : parentOf(path));
    writePrivately(backup(), oldBytes);
    // Line breaks hold the room of a longer old text until the change is whole, as an undo would need it.
    const padded = Buffer.concat([bytes, Buffer.alloc(Math.max(oldBytes.length - bytes.length, 0), '\n')]);
    // Some disks (APFS, Btrfs, ZFS) overwrite into free room. So room is taken for the undo and for the write.
    const undoRoom = this.takeRoom(path, oldBytes.length);
    const writeRoom = this.takeRoom(path, padded.length);
    removePath(writeRoom());
    let isWhole = false;
    const undo = (): void => {
      const now = fs.readFileSync(path);
      if (now.equals(oldBytes)) return;
      if (isWhole && !now.equals(padded) && !now.equals(bytes)) throw new Error(CHANGED_BY_ANOTHER);
      removePath(undoRoom());
      overwrite(path, oldBytes);
    };
    expectBytes(path, oldBytes);
    journal.onUndo(path, undo, backup);
    overwrite(path, padded);
    isWhole = true;
    const place = journal.follow(path);
    const trim = (): void => {
      if (padded.length > bytes.length && fs.readFileSync(place()).equals(padded))
        patiently(() => fs.truncateSync(place(), bytes.length));
    };
    this.writtenInPlace.set(identityOf(stats), { path, trim });
  }

  /** Random bytes, as a disk may compress others. */
  private takeRoom(path: string, length: number): LazyPath {
    const room = this.journal.temporary(path, 'room');
    fs.writeFileSync(room(), randomBytes(length), { flag: 'wx', mode: OWNER_ONLY });
    return room;
  }
}

function writePrivately(path: string, bytes: Buffer): void {
  withOpen(path, 'wx', OWNER_ONLY, (file) => {
    fs.writeFileSync(file, bytes);
    fs.fsyncSync(file);
  });
  expectStored(path, bytes);
}
