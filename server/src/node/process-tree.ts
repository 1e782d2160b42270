import { type ChildProcess, spawnSync } from 'node:child_process';
import { groupBy } from '../base/memo';
import { isWindows, succeeds } from './writer/system';

/** Those that left the process group can be found only while their parents live. */
function descendantsOf(pid: number): number[] {
  const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout ?? '';
  const children = groupBy(table.matchAll(/(\d+) +(\d+)/g), (row) => Number(row[2]));
  const below = (parent: number): number[] =>
    (children.get(parent) ?? []).flatMap((row) => [Number(row[1]), ...below(Number(row[1]))]);
  return below(pid);
}

/** Ends a child that leads its own process group, and all that it started. */
export function endTree({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid === undefined) return;
  const isAlive = exitCode === null && signalCode === null;
  if (isWindows && isAlive) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  const targets = isWindows ? [] : [...(isAlive ? descendantsOf(pid) : []), -pid];
  // Any of them may have ended by itself.
  for (const target of targets) succeeds(() => process.kill(target, 'SIGKILL'));
}
