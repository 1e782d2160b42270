import { expect, test } from 'vitest';
import { projectCommandsOf } from '../../server/src/scaffold/project-commands';
import { projectOf } from '../support/memory.mjs';
import { HOOKS, json } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';
import { scaffold } from './support.mjs';

const init = (contents, parts, options) => scaffold(contents, 'project', { parts }, options);

test('the starter loads with no finding, and a second run changes nothing', () => {
  const { files, after } = init({ 'Cargo.toml': '' });
  expect(after.findings()).toEqual([]);
  expect(after.configuration().items.map(({ name, status }) => `${name} ${status}`)).toEqual(
    ['handoff', 'review-changes', 'AGENTS.md', 'project-memory', 'tests', 'command-guard', 'quality-gate'].map(
      (name) => `${name} active`,
    ),
  );
  expect(files['AGENTS.md']).toContain('- Test: `cargo test`');
  expect(files).not.toHaveProperty(['package.json']);
  expect(init(files).files).toEqual(files);
});

test('leaves what exists, in any letter case, and keeps the root and the line ends', () => {
  const mine = { 'AGENTS.md': 'Mine.\n', 'context.md': 'Mine.\n', '.agent/skills/handoff/SKILL.md': 'Mine.\n' };
  const { files } = init({ ...mine, '.gitignore': 'dist\r\n.scratch/' });
  expect(files).toMatchObject({ ...mine, '.gitignore': 'dist\r\n.scratch/\r\n.agent/mcp_config.json\r\n' });
  expect(Object.keys(files).filter((name) => /^(\.agents\/|CONTEXT)/.test(name))).toEqual([]);
});

test('writes only the chosen parts', () => {
  expect(Object.keys(init({}, ['mcp']).files)).toEqual(['.agents/mcp_config.example.json', '.gitignore']);
});

test.each([
  [{}, { isOnPath: () => false }, /node is not on PATH/],
  [{ [HOOKS]: '{ broken' }, {}, /No hook was added/],
])('leaves out hooks that could not run, and says why', (contents, options, note) => {
  const { files, notes } = init(contents, undefined, options);
  expect([files[HOOKS], 'CONTEXT.md' in files]).toEqual([contents[HOOKS], true]);
  expect(notes.join()).toMatch(note);
});

test.each([
  [{ 'package.json': json({ scripts: { test: 'vitest' } }), 'pnpm-lock.yaml': '' }, { test: 'pnpm run test' }],
  [{ 'package.json': json({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }) }, {}],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, { test: 'uv run pytest' }],
  [
    { 'pom.xml': '', mvnw: '', Makefile: 'build := x\r\ntest: all\r\n' },
    { build: './mvnw compile', test: 'make test' },
  ],
  [{ 'App.csproj': '' }, { build: 'dotnet build', test: 'dotnet test' }],
])('detects the commands of %j', (contents, commands) => {
  expect(projectCommandsOf(projectOf(contents).context)).toEqual(commands);
});

test('the command shows the files, and writes them only with --yes', () => {
  const box = sandbox();
  expect(box.run('init').stdout).toMatch(/\+\+\+ b\/CONTEXT\.md[^]*Nothing was written/);
  expect(box.has('.agents')).toBe(false);
  expect(box.run('init', '--yes', '--parts', 'rule', 'bogus').status).toBe(2);
  expect(box.run('init', '--yes').status).toBe(0);
  expect(box.run('hooks', 'test').status).toBe(0);
});
