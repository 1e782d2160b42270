// Single calls to the system, as the writer needs them.
import fs from 'node:fs';
import { constants } from 'node:os';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../../base/words';

export const isWindows = process.platform === 'win32';

export const CHANGED_SINCE_READ = 'it has changed since it was read';
export const CHANGED_BY_ANOTHER = 'another program has changed it';

/** Why a call failed, without Node's code and paths. */
export function reasonOf(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  // Node has no words for this one.
  if (errno === -constants.errno.EDQUOT) return 'disk quota exceeded';
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

export function succeeds(call: () => void): boolean {
  try {
    call();
    return true;
  } catch {
    return false;
  }
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** On Windows a virus scanner or an indexer holds a file for a moment after each change. */
export function patiently<Result>(call: () => Result): Result {
  for (let pause = 10; ; pause *= 2) {
    try {
      return call();
    } catch (error) {
      const isHeld = isWindows && ['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (!isHeld || pause > 1000) throw error;
      sleep(pause);
    }
  }
}

/** A link that leads nowhere exists too. */
export const exists = (path: string): boolean => fs.lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export function removePath(path: string): void {
  if (exists(path)) patiently(() => fs.unlinkSync(path));
}

/** The system's own `rename` would replace what is at `to`. */
export function renameToFreeName(from: string, to: string): void {
  patiently(() => {
    if (exists(to)) throw new Error('the name is taken');
    fs.renameSync(from, to);
  });
}

export function withOpen(path: string, flags: string, mode: number | undefined, use: (file: number) => void): void {
  const file = patiently(() => fs.openSync(path, flags, mode));
  try {
    use(file);
  } finally {
    fs.closeSync(file);
  }
}

export function expectBytes(path: string, bytes: Buffer, reason = CHANGED_SINCE_READ): void {
  if (!fs.readFileSync(path).equals(bytes)) throw new Error(reason);
}

export function expectStored(path: string, bytes: Buffer): void {
  expectBytes(path, bytes, 'the disk did not store all of it');
}

/** Root passes the system's test for any file, so the mode is read too. */
export function expectWritable(path: string, { mode }: fs.Stats): void {
  if ((mode & 0o222) === 0 || !succeeds(() => fs.accessSync(path, fs.constants.W_OK)))
    throw new Error('it is read-only');
}
