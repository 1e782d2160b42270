import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { guard, HOOKS, json, markdown, skill } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const LAUNCHER = `#!/bin/sh\nexec "${process.execPath}" "${path.resolve('test/doctor/agy.mjs')}" "$@"\n`;
const at = (name) => `.agents/skills/${name}/SKILL.md`;
const FILES = {
  [at('payroll')]: skill('payroll'),
  [at('merger')]: markdown('name: merger\ndescription: []'),
  [at('layoffs')]: skill('layoffs'),
  [HOOKS]: json({ 'secret-guard': guard('true') }),
};

/** `replies` gets the sandbox, and gives what the stand-in answers. */
function withAgy(replies, bin = '~/bin') {
  const box = sandbox({ ...FILES, [`${bin}/agy.sh`]: LAUNCHER, [`${bin}/agy`]: '-> agy.sh' });
  box.write('~/agy.json', json(replies(box)));
  box.env.PATH = box.pathOf(bin);
  const calls = () => (box.has('~/calls.log') ? box.read('~/calls.log').trim().split('\n').map(JSON.parse) : []);
  return { ...box, calls };
}

const listed = (box, name, more) => ({
  name,
  path: box.pathOf(at(name)),
  builtin: false,
  model_invocable: true,
  ...more,
});
const hook = (box) => ({
  name: 'secret-guard',
  enabled: true,
  source: box.pathOf(HOOKS),
  actions: [{ event: 'PreToolUse' }],
});

describe.skipIf(process.platform === 'win32')('doctor --compare', () => {
  test('agrees where both load the same, and passes over built-in skills', () => {
    const box = withAgy((own) => ({
      version: '1.5.16',
      skills: [listed(own, 'payroll'), listed(own, 'layoffs'), listed(own, 'guide', { builtin: true })],
      hooks: [hook(own)],
    }));
    expect(box.run('doctor', '--compare')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('agree on all 3 items'),
    });
    expect(box.calls()[1]).toEqual(['--add-dir', box.folder, '-p', '/skills', '--output-format', 'json']);
  });

  test('lists each difference with nothing private, unless names are asked for', () => {
    const box = withAgy((own) => ({
      version: '1.5.16',
      skills: [
        listed(own, 'payroll'),
        listed(own, 'merger'),
        listed(own, 'other', { path: own.pathOf('~/clients/acme/SKILL.md') }),
      ],
      hooks: [],
    }));
    const place = '<project>/.agents/skills/*/SKILL.md';
    expect(box.json('doctor', '--compare')).toMatchObject({
      same: 1,
      differences: [
        { kind: 'skill', place, agy: 'not listed', agylens: 'loaded' },
        { kind: 'skill', place, agy: 'loaded', agylens: 'dropped (frontmatter/field-type)' },
        { kind: 'skill', place: '~/*/*/SKILL.md', agy: 'loaded', agylens: 'not found' },
        { kind: 'hook', place: '<project>/.agents/hooks.json', agy: 'not listed' },
      ],
    });
    const { status, stdout, stderr } = box.run('doctor', '--compare');
    expect([status, stdout]).toEqual([1, expect.stringContaining('does not trust this folder')]);
    expect(stdout + stderr).not.toMatch(/payroll|merger|layoffs|acme|secret-guard|my project|agylens-/);
    expect(box.run('doctor', '--compare', '--names').stdout).toContain(at('merger'));
  });

  test.each([
    ['1.1.10', 1, /would send the question to the model/],
    ['1.107.0\nabc123\nx64', 1, /does not print a version/],
    ['1.5.16', 2, /in a form that Agylens knows/],
  ])('asks version %j nothing that could reach the model, or nothing more', (version, calls, message) => {
    const box = withAgy(() => ({ version }));
    expect(box.run('doctor', '--compare')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(box.calls()).toHaveLength(calls);
  });

  test('asks 1.1.11 for skills alone', () => {
    const box = withAgy(() => ({ version: '1.1.11', skills: [] }));
    expect(box.run('doctor', '--compare').stdout).toContain('question about hooks');
    expect(box.calls().flat()).not.toContain('/hooks');
  });

  test('runs nothing without the flag, nor an agy that the project brings', () => {
    const [plain, brought] = [withAgy(() => ({ version: '1.5.16' })), withAgy(() => ({ version: '1.5.16' }), 'bin')];
    plain.run('doctor');
    expect(brought.run('doctor', '--compare').stderr).toContain('not on the PATH');
    expect([plain.calls(), brought.calls()]).toEqual([[], []]);
  });
});
