// A claim on a path is an empty file, which even a full disk has room for. Its name says who claims what.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { UserError } from '../../base/errors';
import { once } from '../../base/memo';
import { childPath, resolvePath } from '../../base/paths';
import { disk } from '../disk';
import { isWindows, removePath, succeeds } from './system';

export interface Claim {
  readonly file: string;
  readonly key: string;
  readonly pid: number;
  /** Tells apart containers that share the folder, as each has its own process ids. */
  readonly system: string;
}

const HASH_LENGTH = 6;
const MOST_LEVELS = 24;
const MOST_KEYS = 16;
/** No write takes this long, so the holder's process id has passed to another program. */
const LONGEST_HOLD_MS = 5 * 60_000;

const hashOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);

const thisSystem = once(() => hashOf(disk.readLink('/proc/self/ns/pid') ?? 'host'));

/**
 * Short names for `paths`, such that the key of a folder starts the key of all that is in it. Many paths are
 * replaced by a few folders above them.
 */
export function claimKeysOf(paths: readonly string[]): string[] {
  const levels = paths.map((path) => path.toLowerCase().split('/').filter(Boolean));
  for (let depth = MOST_LEVELS; ; depth--) {
    const tops = new Set(levels.map((names) => names.slice(0, depth).join('/')));
    if (tops.size <= MOST_KEYS) return [...tops].map((top) => top.split('/').filter(Boolean).map(hashOf).join(''));
  }
}

function isPrivateFolder(folder: string): boolean {
  succeeds(() => fs.mkdirSync(folder, { mode: 0o700 }));
  if (!succeeds(() => fs.accessSync(folder, fs.constants.W_OK))) return false;
  const stats = fs.lstatSync(folder);
  return stats.isDirectory() && (isWindows || (stats.uid === process.getuid?.() && (stats.mode & 0o022) === 0));
}

/** `/tmp` comes first, as an editor and a terminal may differ in TMPDIR. Another user may have taken a name there. */
export function claimsFolder(): string {
  const name = `.agylens-locks-${process.getuid?.() ?? 'user'}`;
  const parents = isWindows ? [os.tmpdir()] : ['/tmp', os.tmpdir(), os.homedir()];
  const folder = parents.map((parent) => resolvePath(parent, name)).find(isPrivateFolder);
  if (folder) return folder;
  throw new UserError('Agylens needs a temporary folder for its lock. Set TMPDIR to one that you can write to.');
}

export function addClaim(folder: string, key: string): string {
  const file = childPath(folder, [thisSystem(), process.pid, randomUUID().slice(0, 8), key].join('-'));
  fs.closeSync(fs.openSync(file, 'wx', 0o600));
  return file;
}

export function removeClaim(file: string): void {
  succeeds(() => removePath(file));
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
  // A killed process keeps its id until its parent asks for it. Linux says so.
  const status = disk.read(`/proc/${pid}/status`);
  return typeof status !== 'string' || !/^State:\s+Z/m.test(status);
}

function isAbandoned({ file, pid, system }: Claim): boolean {
  if (system === thisSystem() && !isRunning(pid)) return true;
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return !stats || Date.now() - stats.mtimeMs > LONGEST_HOLD_MS;
}

/** The claims of other processes. No name is used twice, so anyone may remove those that were abandoned. */
export function claimsOfOthers(folder: string): Claim[] {
  const claims: Claim[] = [];
  for (const name of fs.readdirSync(folder)) {
    const [system = '', pid, , key] = name.split('-');
    if (key === undefined || (system === thisSystem() && Number(pid) === process.pid)) continue;
    const claim = { file: childPath(folder, name), key, pid: Number(pid), system };
    if (isAbandoned(claim)) removeClaim(claim.file);
    else claims.push(claim);
  }
  return claims;
}
