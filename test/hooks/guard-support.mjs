// Runs the command guard in this process, as there are many cases.
import fs from 'node:fs';
import vm from 'node:vm';

const source = fs.readFileSync('server/templates/hooks/command-guard.mjs', 'utf8').replace(/^import .*/m, '');
const guard = vm.compileFunction(source, ['readFileSync', 'process', 'console']);

/** The reason for a denial. */
export function reasonFor(input, platform = 'linux') {
  let reply;
  guard(() => input, { platform }, { log: (text) => (reply = JSON.parse(text)) });
  return reply?.decision === 'deny' ? reply.reason : reply;
}

export const judge = (CommandLine, platform) =>
  reasonFor(JSON.stringify({ toolCall: { args: { CommandLine } } }), platform);

/** What a template literal with one command a line cannot hold. */
const STAND_INS = { '⏎': '\n', '⇥': '\t', '´': '`', '§': '$' };

export const lines = (text) =>
  text
    .trim()
    .split(/\n */)
    .map((line) => line.replace(/[⏎⇥´§]/g, (mark) => STAND_INS[mark]));
