// What --verify must not take for agreement.
import { describe, expect, it } from 'vitest';
import { planMigration } from '../../server/src/migrate/plan';
import { verifyMigration } from '../../server/src/migrate/verify';
import { processRunner } from '../../server/src/node/process-runner';
import { formatYaml } from '../../server/src/syntax/yaml';
import { projectOf } from '../support/memory.mjs';
import { json } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';
import { migrated, settingsWith } from './support.mjs';

const TESTS = '.agents/hooks.test.yaml';
const readGuard = (command, more) => ({
  '.claude/settings.json': settingsWith('PreToolUse', 'Read', { command }, more),
});

function verified(contents) {
  const box = sandbox(contents);
  const { status, stdout } = box.run('migrate', '--write', '--verify', '--format', 'json');
  const { comparisons, untried } = JSON.parse(stdout).verification;
  const rows = comparisons.map((each) => [each.tool, each.subject, each.original, each.migrated].join(' '));
  return { box, status, rows, untried };
}

describe.skipIf(process.platform === 'win32')('--verify', { timeout: 60_000 }, () => {
  it.each(['exit 1', 'no-such-program', 'if then', 'kill $$', `echo '{oops}'`])(
    'fails on the crash of %j',
    (command) => {
      const { box, status, rows } = verified(readGuard(command));
      expect(rows[0]).toMatch(/^read_file .env crashed/);
      expect([status, box.has(TESTS)]).toEqual([1, false]);
    },
  );

  it('fails on each call that a deny rule stopped, and saves none', () => {
    const deny = ['Read(./.env)', 'Bash(curl:*)', 'Edit(/keys/**)', 'WebFetch(domain:a.test)', 'mcp__db', 'Skill(a)'];
    const { box, status, rows, untried } = verified(readGuard('true', { permissions: { deny } }));
    expect(rows).toEqual([
      'read_file README.md proceeds proceeds',
      'view_file README.md proceeds proceeds',
      'read_file .env denied proceeds',
      'view_file .env denied proceeds',
      'run_command curl example denied proceeds',
      'write_file keys/example denied proceeds',
      'edit_file keys/example denied proceeds',
      'read_url_content https://a.test/ denied proceeds',
      'call_mcp_tool db denied proceeds',
    ]);
    expect([status, untried]).toEqual([1, ['Skill(a)']]);
    expect(box.read(TESTS)).not.toContain('.env');
  });

  it('passes once a guard stops what Gemini CLI excluded', () => {
    const contents = { '.gemini/settings.json': json({ tools: { exclude: ['ShellTool(git push)'] } }) };
    expect(verified(contents)).toMatchObject({
      status: 1,
      rows: ['run_command git push --force denied proceeds', 'run_command git push denied proceeds'],
    });
    const guard = { PreToolUse: [{ matcher: 'run_command', hooks: [{ command: `echo '{"decision":"deny"}'` }] }] };
    expect(verified({ ...contents, '.agents/hooks.json': json({ guard }) }).status).toBe(0);
  });

  const KEEP = '{ cat; echo " $A $CLAUDE_EFFORT $CLAUDE_PROJECT_DIR $CURSOR_VERSION $GEMINI_PLANS_DIR"; } >> seen';
  const flat = (event) => json({ hooks: { [event]: [{ command: KEEP }] } });

  it.each([
    readGuard(KEEP, { env: { A: '1' } }),
    { '.gemini/settings.json': settingsWith('BeforeTool', 'read_file', { command: KEEP, env: { A: "$HOME's" } }) },
    { '.cursor/hooks.json': flat('beforeReadFile'), 'README.md': 'Text.' },
    { '.windsurf/hooks.json': flat('pre_read_code') },
  ])('gives both sides the same input: %j', (contents) => {
    const { box, status } = verified(contents);
    const lines = box
      .read('seen')
      .replace(/"timestamp":"[^"]*"/g, '')
      .split('\n')
      .slice(0, -1);
    expect([status, lines.length]).toEqual([0, 8]);
    expect(lines.filter((_, at) => at % 2 === 1)).toEqual(lines.filter((_, at) => at % 2 === 0));
  });

  it('passes over a hook that was removed from hooks.json', async () => {
    const contents = readGuard('true');
    const project = projectOf({ ...migrated(contents).files, '.agents/hooks.json': '{}' });
    const verification = await verifyMigration(project, planMigration(projectOf(contents)), [], {
      runner: processRunner,
    });
    expect(verification).toMatchObject({ comparisons: [], untried: [] });
  });
});

it('writes a value twice, rather than an alias', () => {
  const args = { a: 1 };
  expect(formatYaml([args, args])).toBe('- a: 1\n- a: 1\n');
});
