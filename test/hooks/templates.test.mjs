import { describe, expect, test } from 'vitest';
import { approve } from '../../server/src/gate/gate';
import { writeChange } from '../../server/src/node/write';
import { EVENT_NAMES } from '../../server/src/platform/hooks';
import { planHooks } from '../../server/src/scaffold/hook';
import { guard, HOOKS, json } from '../support/samples.mjs';
import { COMMAND, sandbox } from '../support/sandbox.mjs';
import { command, isWindows, projectIn, run } from './support.mjs';

function plan(box, requests, isOnPath = () => true) {
  const project = projectIn(box);
  const planned = planHooks({ project, global: false, root: `${project.context.folder}/.agents`, isOnPath }, requests);
  writeChange(approve(project, project.bounds({ global: false }), planned.change));
  return planned;
}

function scaffolded(template, answers, files) {
  const box = sandbox(files);
  plan(box, [{ name: 'mine', template, answers }]);
  return box;
}

test('every template passes its own tests and every check, and a second run adds nothing', () => {
  const box = sandbox({ [HOOKS]: `\uFEFF${json({ old: guard('exit 0') }).replaceAll('\n', '\r\n')}` });
  const templates = [
    'command-guard',
    'protect-files',
    'quality-gate',
    'config-gate',
    'session-context',
    'lint-on-edit',
  ];
  const requests = [
    ...templates.map((template) => ({ name: template, template })),
    ...EVENT_NAMES.map((event) => ({ name: event.toLowerCase(), template: 'script', answers: { event } })),
    { name: 'writes', template: 'script', answers: { matcher: 'write_file' } },
  ];
  plan(box, requests);
  expect(box.read(HOOKS)).toMatch(/^\uFEFF\{\r\n {2}"old"/);
  expect(projectIn(box).findings()).toEqual([]);
  expect(box.json('hooks', 'test')).toMatchObject({ passed: 30, failed: 0 });
  expect(plan(box, requests).change).toEqual([]);
}, 90_000);

test.each([
  ['node', []],
  ['agylens', ['guard']],
])('without %s, what needs it is left out', (program, added) => {
  const box = sandbox({ [HOOKS]: '{}' });
  const requests = [
    { name: 'guard', template: 'command-guard' },
    { name: 'gate', template: 'config-gate' },
  ];
  expect(plan(box, requests, (name) => name !== program).notes[0]).toContain(`${program} is not on PATH`);
  expect(Object.keys(JSON.parse(box.read(HOOKS)))).toEqual(added);
});

test.each(['{ "version": 1 }', '// Mine\n{}', '[]', '{'])('nothing is added to %j', (text) =>
  expect(() => scaffolded('command-guard', {}, { [HOOKS]: text })).toThrow(/would not load|is not valid/),
);

test('command-guard can deny every push', async () => {
  const box = scaffolded('command-guard', { pushes: 'all' });
  expect((await run(box, command('git -C web push'))).outcome).toBe('denied');
});

describe('protect-files', () => {
  const files = { 'keys/a': '', ...(!isWindows && { alias: '-> keys' }) };
  test.each([
    ['write_file', { Path: 'web/.ENV' }, 'denied'],
    ['edit_file', { Path: 'src/../keys/new/b' }, 'denied'],
    ['multi_replace_file_content', { TargetFile: 'db/x/y/1.sql' }, 'denied'],
    ['replace_file_content', { TargetFile: 'a (1).txt' }, 'denied'],
    ['write_file', { Path: isWindows ? 'keys/b' : 'alias/b' }, 'denied'],
    ['write_file', { Path: null }, 'denied'],
    ['write_file', { Path: '.env.example' }, 'proceeds'],
    ['write_file', { Path: 'web/keys/a' }, 'proceeds'],
    ['read_file', { Path: '.env' }, 'proceeds'],
  ])('%s %j is %s', async (tool, args, outcome) => {
    const box = scaffolded('protect-files', { paths: '.env, /keys/, db/**/*.sql, a (?).txt' }, files);
    expect((await run(box, { event: 'PreToolUse', tool, args })).outcome).toBe(outcome);
  });
});

test('quality-gate sends the agent back while the tests fail, three times at most', async () => {
  const box = scaffolded(
    'quality-gate',
    { command: 'node t.cjs' },
    { 't.cjs': 'console.log("1 failed"); process.exit(1);' },
  );
  const stop = (executionNum) => run(box, { event: 'Stop', input: { executionNum } });
  expect(await stop(2)).toMatchObject({
    outcome: 'continues',
    handlers: [{ messages: [expect.stringContaining('1 failed')] }],
  });
  expect((await stop(3)).outcome).toBe('stops');
  box.write('t.cjs', '');
  expect(await stop(0)).toMatchObject({ outcome: 'stops', handlers: [{ failed: false }] });
});

test("quality-gate takes the project's own test command", () =>
  expect(scaffolded('quality-gate', {}, { 'go.mod': '' }).read('.agents/hooks/mine.mjs')).toContain('go test ./...'));

test.skipIf(isWindows)('config-gate sends the agent back to configuration that does not load', () => {
  const box = scaffolded(
    'config-gate',
    {},
    { 'bin/run.sh': `#!/bin/sh\nexec node "${COMMAND}" "$@"\n`, 'bin/agylens': '-> run.sh' },
  );
  box.env.PATH = `${box.pathOf('bin')}:${box.env.PATH}`;
  expect(box.json('hooks', 'run', '--event', 'Stop')).toMatchObject({
    outcome: 'stops',
    handlers: [{ failed: false }],
  });
  box.write('.agents/rules/style.md', 'No trigger.\n');
  expect(box.json('hooks', 'run', '--event', 'Stop')).toMatchObject({
    outcome: 'continues',
    handlers: [{ messages: [expect.stringContaining('style.md')] }],
  });
});

test('session-context injects its file', async () => {
  const box = scaffolded('session-context', { file: "it's $&.md" }, { "it's $&.md": 'Be brief.' });
  expect((await run(box, { event: 'SessionStart' })).handlers[0].messages).toEqual([
    expect.stringContaining('Be brief.'),
  ]);
});

test("lint-on-edit hands the linter's complaint to the next model call, once", async () => {
  const name = 'a $(b) & c.py';
  const files = { [name]: '', 'a.txt': '', 'lint.cjs': 'console.log("Bad:", process.argv[2]); process.exit(1);' };
  const box = scaffolded('lint-on-edit', { linter: 'node lint.cjs', extensions: '.py' }, files);
  const input = { artifactDirectoryPath: box.pathOf('~/brain') };
  for (const Path of [name, 'a.txt'])
    await run(box, { event: 'PostToolUse', tool: 'edit_file', args: { Path }, input });
  const told = async () => (await run(box, { event: 'PreInvocation', input })).handlers[0].messages;
  const [complaint] = await told();
  expect(complaint).toContain(`Bad: ${box.pathOf(name)}`);
  expect(complaint).not.toContain('a.txt');
  expect(await told()).toEqual([]);
});
