// Where a message names a command, running that command must help.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { guard, HOOKS, json, MCP, rule, servers, skill, workflow } from '../support/samples.mjs';
import { COMMAND, sandbox } from '../support/sandbox.mjs';

const SERVERS = servers({ docs: { command: 'docs' } });
const ADVICE = /"agylens (migrate[^"]*)"(?: in (\S+?)(?=[ .]))?/g;

const findingsOf = (box) => box.json('check', '--global', '--all').findings.map(({ message }) => message);
const doctorRowsOf = (box) => box.json('doctor').sections.flatMap(({ rows }) => rows);
const stepsOf = (box) => doctorRowsOf(box).flatMap(({ next }) => next ?? []);
const adviceIn = (box) => [...[...findingsOf(box), ...stepsOf(box)].join('\n').matchAll(ADVICE)];

test.each([
  ['.claude/skills/tidy/SKILL.md', skill()],
  ['.cursor/rules/a.mdc', rule('alwaysApply: true')],
  ['.gemini/settings.json', SERVERS],
  ['.gemini/commands/ship.toml', 'description = "Ships."\nprompt = "Ship it."\n'],
  ['.agents/workflows/ship.md', workflow()],
  ['~/.gemini/settings.json', SERVERS],
  ['~/.gemini/antigravity/skills/tidy/SKILL.md', skill()],
  ['~/.gemini/antigravity/mcp_config.json', SERVERS],
  ['~/.gemini/config/global_workflows/ship.md', workflow()],
  ['web/.agents/workflows/ship.md', workflow()],
])('the migration that is advised for %s carries it', (path, text) => {
  const box = sandbox({ [path]: text });
  const [[, command, folder = '.']] = adviceIn(box);
  const args = [COMMAND, ...command.split(' '), '--write'];
  expect(spawnSync(process.execPath, args, { cwd: box.pathOf(folder), env: box.env }).status).toBe(0);
  expect(adviceIn(box).map(([advice]) => advice)).toEqual([]);
});

test.each([
  ['~/.gemini/config/rules/a.md', 'No trigger.\n', 'rule/missing-trigger'],
  [HOOKS, json({ guard: guard('node -e "process.exit(3)"') }), 'status 3'],
  [MCP, servers({ docs: { command: 'node', args: ['-e', 'process.exit(4)'] } }), 'status 4'],
])('a next step of the doctor shows what is wrong in %s', (path, text, cause) => {
  const box = sandbox({ [path]: text });
  const commands = stepsOf(box).flatMap((step) => /"agylens ((?:check|hooks|mcp)[^"]*)"/.exec(step)?.[1] ?? []);
  expect(commands.map((command) => box.run(...command.split(' ')).stdout).join()).toContain(cause);
});
