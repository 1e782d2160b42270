import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { spawn } from 'cross-spawn';
import which from 'which';
import { UserError } from '../base/errors';
import { isWithin, resolvePath } from '../base/paths';
import type { RunAgy } from '../doctor/agy';
import type { Context } from '../model/context';
import { AGY } from '../platform/agy';
import { TimeIsUp, within } from './mcp/connection';
import { endTree } from './process-tree';

const SECONDS = 60;

/** Its error output may be private, so it is not read. */
export function agyIn({ folder, top, ownHome }: Context, signal?: AbortSignal): RunAgy {
  // Windows looks in the working folder first, and a project must not bring its own program.
  const isProjects = (path: string): boolean => top() !== ownHome && isWithin(top(), resolvePath(path));
  const program = which.sync(AGY, { nothrow: true, all: true })?.find((path) => !isProjects(path));
  if (!program)
    throw new UserError(`"${AGY}", Antigravity’s CLI, is not on the PATH, so there is nothing to compare with.`);
  return async (args) => {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    const child = spawn(program, args, {
      cwd: folder,
      env,
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    // A server that it started can keep its output open.
    child.once('exit', () => endTree(child));
    try {
      const [output] = await within(SECONDS * 1000, signal, () =>
        Promise.all([text(child.stdout), once(child, 'close')]),
      );
      if (child.exitCode !== 0) throw new UserError(`"${AGY}" failed. Start it by hand to see why.`);
      return output;
    } catch (error) {
      throw error instanceof TimeIsUp ? new UserError(`"${AGY}" gave no answer within ${SECONDS} seconds.`) : error;
    } finally {
      endTree(child);
    }
  };
}
