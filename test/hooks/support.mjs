import { resolvePath } from '../../server/src/base/paths';
import { simulate } from '../../server/src/hook-run/simulate';
import { disk } from '../../server/src/node/disk';
import { processRunner } from '../../server/src/node/process-runner';
import { projectOn } from '../support/memory.mjs';

export const isWindows = process.platform === 'win32';

/** The project of a sandbox, as it is on disk now. */
export const projectIn = ({ folder, home }) =>
  projectOn(disk, { folder: resolvePath(folder), home: resolvePath(home), windows: isWindows });

export const run = (box, call, options) => simulate(projectIn(box), call, { runner: processRunner, ...options });

export const command = (CommandLine) => ({ event: 'PreToolUse', tool: 'run_command', args: { CommandLine } });

/** A script that has its payload in `input`. */
export const script = (body) => `const input = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));\n${body}\n`;

export const prints = (reply) =>
  `console.log(${JSON.stringify(typeof reply === 'string' ? reply : JSON.stringify(reply))});`;

/** A hook with one handler. */
export const on = (event, handler) => ({
  [event]: [event.endsWith('ToolUse') ? { matcher: '*', hooks: [handler] } : handler],
});
