import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../support/sandbox.mjs';
import { skill } from '../support/samples.mjs';
import { settingsWith } from './support.mjs';

const GUARDED = {
  '.claude/settings.json': settingsWith('PreToolUse', 'Bash', { command: 'sh .claude/guard.sh' }),
  '.claude/guard.sh': 'if grep -q -e --force -e deploy; then echo No. >&2; exit 2; fi\n',
};

it('plans, then writes bytes as they are', () => {
  const image = Buffer.from([0x89, 0xff, 0, 1]);
  const box = sandbox({ '.gemini/skills/tidy/SKILL.md': skill(), '.gemini/skills/tidy/a.png': image });
  expect(box.run('migrate').stdout).toMatch(/^# Migration plan from Gemini CLI/);
  expect(box.run('migrate', '--diff').stdout).toContain('+++ b/.agents/skills/tidy/SKILL.md');
  expect(box.has('.agents')).toBe(false);
  expect(box.json('migrate', '--write')).toMatchObject({ written: true, counts: { carried: 1 } });
  expect(fs.readFileSync(box.pathOf('.agents/skills/tidy/a.png'))).toEqual(image);
  expect(box.json('migrate', '--write')).toMatchObject({ files: [], counts: { carried: 1 } });
});

it.each([[['--from', 'vim']], [['--verify']], [['--call', 'ls']]])('refuses %j', (flags) => {
  const box = sandbox(GUARDED);
  expect([box.run('migrate', ...flags).status, box.has('.agents')]).toEqual([2, false]);
});

describe.skipIf(process.platform === 'win32')('--verify', () => {
  it('saves the agreed verdicts as tests that pass, once', () => {
    const box = sandbox(GUARDED);
    const { comparisons } = box.json('migrate', '--write', '--verify', '--call', 'make deploy').verification;
    const denied = comparisons.filter(({ original, migrated }) => original === 'denied' && migrated === 'denied');
    expect(denied.map(({ subject }) => subject)).toEqual(['git push --force', 'make deploy']);
    expect(box.run('hooks', 'test').status).toBe(0);
    const saved = box.read('.agents/hooks.test.yaml');
    expect(saved).toContain('make deploy');
    expect(box.run('migrate', '--verify').status).toBe(0);
    expect(box.read('.agents/hooks.test.yaml')).toBe(saved);
  });

  it.each([
    ['.gemini/settings.json', 'BeforeTool', 'write_file', '$GEMINI_PROJECT_DIR'],
    ['hooks/hooks.json', 'PreToolUse', 'Write', '${CLAUDE_PLUGIN_ROOT}'],
  ])('agrees on a file guard from %s, under both names of the tool', (file, event, matcher, folder) => {
    const box = sandbox({
      '.claude-plugin/plugin.json': '{}',
      [file]: settingsWith(event, matcher, { command: `${folder}/hooks/guard.sh` }),
      'hooks/guard.sh': `#!/bin/sh\nif grep -q 'file_path":"[^"]*env"'; then echo No. >&2; exit 2; fi\n`,
    });
    const { comparisons } = box.json('migrate', '--write', '--verify').verification;
    expect(
      comparisons.map(({ tool, subject, original, migrated }) => [tool, subject, original, migrated].join(' ')),
    ).toEqual([
      'write_file .env denied denied',
      'write_file README.md proceeds proceeds',
      'write_to_file .env denied denied',
      'write_to_file README.md proceeds proceeds',
    ]);
  });

  it('fails on a difference, and does not save that one', () => {
    const box = sandbox(GUARDED);
    box.run('migrate', '--write');
    box.write('.agents/hooks/adapter.mjs', '');
    const { status, stdout } = box.run('migrate', '--verify');
    expect(status).toBe(1);
    expect(stdout).toContain(
      '**Differs:** `guard`, `run_command git push --force`: original denied, migrated proceeds',
    );
    expect(box.read('.agents/hooks.test.yaml')).not.toContain('--force');
  });
});
