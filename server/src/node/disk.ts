import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { CAPACITY } from '../base/capacity';
import { orNothing } from '../base/errors';
import { type EntryType, type FileSystem, LOCKED } from '../workspace/file-system';

/** One byte more than the limit, so that a file past it shows without a `stat`. Pages cost nothing until used. */
const buffer = Buffer.allocUnsafeSlow(CAPACITY.fileBytes + 1);

function typeOfEntry(entry: fs.Dirent | fs.Stats): EntryType {
  if (entry.isFile()) return 'file';
  if (entry.isDirectory()) return 'folder';
  return entry.isSymbolicLink() ? 'link' : 'other';
}

const byName = (a: fs.Dirent, b: fs.Dirent): number => (a.name < b.name ? -1 : 1);

function readText(path: string): ReturnType<FileSystem['read']> {
  // Without O_NONBLOCK, a file swapped for a pipe would hang the open.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    let size = 0;
    for (let read; (read = fs.readSync(descriptor, buffer, size, buffer.length - size, null)) > 0;) size += read;
    return size > CAPACITY.fileBytes ? { problem: 'too-large' } : buffer.toString('utf8', 0, size);
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Synchronous on purpose: for thousands of small files it is several times faster than the thread pool. A path can
 * vanish or be barred at any moment; the core then sees nothing there.
 */
export const disk: FileSystem = {
  typeOf(path) {
    const stats = orNothing(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    return stats && typeOfEntry(stats);
  },
  list(folder) {
    try {
      const entries = fs.readdirSync(folder, { withFileTypes: true }).sort(byName);
      return new Map(entries.map((entry) => [entry.name, typeOfEntry(entry)]));
    } catch (error) {
      return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '') ? undefined : LOCKED;
    }
  },
  read(path) {
    try {
      return readText(path);
    } catch (error) {
      return { problem: (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'missing' : 'denied' };
    }
  },
  isUtf8: (path) => orNothing(() => isUtf8(fs.readFileSync(path))) ?? false,
  readLink: (path) => orNothing(() => fs.readlinkSync(path)),
  isExecutable: (path) => ((orNothing(() => fs.statSync(path).mode) ?? 0) & 0o111) !== 0,
  permissionsOf(path) {
    const stats = orNothing(() => fs.statSync(path, { bigint: true, throwIfNoEntry: false }));
    if (!stats) return undefined;
    const hardLink = stats.isFile() && stats.nlink > 1 ? `${stats.dev}:${stats.ino}` : undefined;
    return { mode: Number(stats.mode) & 0o777, hardLink };
  },
};
