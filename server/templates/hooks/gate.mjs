// An Antigravity Stop hook: runs a command when the agent is done, and sends the agent back if it fails.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

// It runs in the workspace folder, and must end within the timeout in hooks.json. While it is empty, nothing runs.
const COMMAND = '';
const TASK = '';
// How often the agent is sent back in one turn.
const MAX_RETURNS = 3;
const REPORTED_CHARACTERS = 4000;

const input = JSON.parse(readFileSync(0, 'utf8'));
// Other reasons are errors, limits and the user's cancel, after which the agent must be left to stop.
const isDone = (input.terminationReason ?? 'NO_TOOL_CALL') === 'NO_TOOL_CALL' && input.fullyIdle !== false;

if (COMMAND && isDone && (input.executionNum ?? 0) < MAX_RETURNS) {
  const { status, stdout, stderr, error } = spawnSync(COMMAND, {
    cwd: input.workspacePaths[0],
    shell: true,
    encoding: 'utf8',
    maxBuffer: Infinity,
    // CI keeps test runners out of watch mode.
    env: { CI: '1', ...process.env, NO_COLOR: '1' },
  });
  // The agent cannot fix a command that did not start, so that is only logged. Shells give 127 or 9009 for it.
  if (error || status === 127 || status === 9009) {
    console.error(`Could not run \`${COMMAND}\`: ${error?.message ?? stderr}`);
    process.exitCode = 1;
  } else if (status !== 0) {
    const output = `${stdout}${stderr}`.trim().slice(-REPORTED_CHARACTERS);
    console.log(JSON.stringify({ decision: 'continue', reason: `\`${COMMAND}\` failed. ${TASK}\n\n${output}` }));
  }
}
