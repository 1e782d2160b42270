import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/base/change';
import { addTests, testsIn } from '../../server/src/model/hook-tests';
import { parseYaml } from '../../server/src/syntax/yaml';
import { pathOf, projectOf } from '../support/memory.mjs';
import { guard, HOOKS, json, TOKEN } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';
import { prints, script } from './support.mjs';

const TESTS = '.agents/hooks.test.yaml';
const guarded = (body, ...tests) =>
  sandbox({
    [HOOKS]: json({ guard: guard('node a.cjs', '*'), off: { enabled: false, ...guard() } }),
    '.agents/a.cjs': script(body),
    '~/.gemini/config/hooks.json': json({ mine: guard('exit 1', 'list_dir') }),
    ...(tests.length > 0 && { [TESTS]: `tests:\n${tests.map((each) => `  - { name: a, ${each} }\n`).join('')}` }),
  });

test('each expectation is held to', () => {
  const box = guarded(
    prints({ decision: 'ask', reason: 'Are you sure?', overwrite: { Cwd: '/tmp' } }),
    'tool: list_dir, expect: asks, says: sure, overwrites: { Cwd: /tmp }',
    'tool: list_dir, expect: denied',
    'tool: list_dir, expect: asks, says: never',
    'tool: list_dir, expect: asks, overwrites: { Cwd: / }',
    'tool: list_dir, expect: asks, hook: gone',
    'tool: list_dir, expect: maybe',
    'tool: list_dir, expect: asks, hook: "off"',
  );
  const { tests, ...tally } = box.json('hooks', 'test');
  expect(tally).toEqual({ passed: 1, failed: 5, skipped: 1 });
  expect(tests[0]).toMatchObject({ status: 'passed', file: TESTS, line: 2, outcome: 'asks' });
});

test.each(['denied', 'proceeds'])('a crash is not "%s"', (outcome) => {
  const { status, stdout } = guarded('throw new Error("boom");', `tool: run_command, expect: ${outcome}`).run(
    'hooks',
    'test',
  );
  expect([status, stdout]).toEqual([1, expect.stringMatching(/exited with status 1[^]*boom/)]);
});

test('nothing passes by being absent or unreadable', () => {
  const box = guarded('');
  expect(box.run('hooks', 'test').status).toBe(2);
  box.write(TESTS, 'tests: [');
  expect(box.run('hooks', 'test').status).toBe(1);
});

test('a saved run passes as a test, on any machine', () => {
  const box = guarded(prints({ decision: 'deny' }));
  box.run('hooks', 'run', '--tool', 'write_file', '--arg', `Path=${box.pathOf('src/a: b.txt')}`, '--save');
  box.run('hooks', 'run', '--arg', 'CommandLine=no', '--save', 'denies #2');
  expect(box.read(TESTS)).not.toContain('my project');
  expect(box.json('hooks', 'test').tests).toMatchObject([
    { name: 'guard: src/a: b.txt: denied', status: 'passed' },
    { name: 'guard: denies #2', status: 'passed' },
  ]);
});

test.each([
  ['a crash', 'process.exit(1);', 'ls'],
  ['a credential', '', `login ${TOKEN}`],
])('%s is not saved', (_, body, line) => {
  const box = guarded(body);
  expect([box.run('hooks', 'run', '--arg', `CommandLine=${line}`, '--save').status, box.has(TESTS)]).toEqual([
    2,
    false,
  ]);
});

test.each([
  ['a plugin', { 'plugin.json': '{}' }, ''],
  ['a plugin below the top', { 'plugins/kit/plugin.json': '{ "name": "kit" }' }, 'plugins/kit/'],
  ['a package', {}, 'web/.agents/'],
])('%s is tested where it is written', (_, files, folder) => {
  const box = sandbox({
    ...files,
    [`${folder}hooks.json`]: json({ guard: guard('node a.cjs') }),
    [`${folder}a.cjs`]: prints({ decision: 'deny' }),
    [`${folder}hooks.test.yaml`]: 'tests: [{ name: a, tool: run_command, expect: denied }]',
  });
  expect(box.json('hooks', 'test')).toMatchObject({ passed: 1, failed: 0 });
  expect(box.json('hooks', 'run').outcome).toBe(folder ? 'proceeds' : 'denied');
  box.write(`${folder}hooks.json`, json({ version: 1, guard: guard('node a.cjs') }));
  expect(box.json('hooks', 'test').tests[0].message).toMatch(/does not load/);
});

const NEW = { name: 'new', event: 'Stop', input: { error: 'a\nb' }, expect: 'stops' };
const add = (text) => addTests(projectOf({ [TESTS]: text }).context, pathOf(TESTS), [NEW]);

test.each([
  '',
  '# Kept',
  'tests: # Kept\n',
  'tests: [] # Kept\n',
  'tests: [{ name: old }] # Kept\n',
  'tests:\n- name: old # Kept',
  'tests:\r\n    # Kept\r\n    -\r\n      name: old\r\n\r\n# Kept\r\n',
])('a test is added to %j', (text) => {
  const after = applyEdits(text, add(text).edits);
  expect(testsIn(parseYaml(after)).entries.at(-1).test).toEqual(NEW);
  for (const kept of [/# Kept/g, /name: old/g]) expect(after.match(kept)).toEqual(text.match(kept));
  expect(/(?<!\r)\n/.test(after)).toBe(!text.includes('\r'));
});

test.each(['tests: [', 'tests: 1', 'tests:\n- name: old\n...\n'])('%j is left alone', (text) =>
  expect(() => add(text)).toThrow(/No test can be added/),
);
