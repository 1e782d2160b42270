import { expect, test } from 'vitest';
import { diagnose } from '../../server/src/doctor/examine';
import { projectOf } from '../support/memory.mjs';
import { guard, HOOKS, json, MCP, rule, servers, skill, SKILL } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const rowsOf = (id, contents) =>
  diagnose(projectOf(contents), (program) => ['node', 'agy', 'cat'].includes(program)).find((each) => each.id === id)
    .rows;
const said = (id, contents) =>
  rowsOf(id, contents).map(({ status, text, next = '' }) => `${status} ${text} ${next}`.trim());
const hook = (command) => ({ [HOOKS]: json({ guard: guard(command) }) });

test('names the roots and what loads from each', () => {
  expect(said('roots', { [SKILL]: skill(), '~/.gemini/config/rules/a.md': rule() })).toEqual([
    'ok .agents: 1 skill.',
    'ok ~/.gemini/config: 1 rule.',
  ]);
  expect(said('roots', {})[0]).toMatch(/agylens init/);
  expect(said('roots', { 'skills/tidy/SKILL.md': skill() })[0]).toMatch(/does not load here: 1 skill/);
});

test('counts what is dropped', () => {
  expect(said('configuration', { '.agents/rules/a.md': 'No trigger.\n' })[0]).toMatch(/^error 1 error.*drops 1 rule/);
});

test.each([
  [hook('python3 hooks/guard.py'), [/^error "python3" is not on PATH, for hook "guard". .*blocks every call/]],
  [hook('cd x && MODE=1 env ruby a.rb'), [/^warning "env"/, /^warning "ruby"/]],
  [hook('cat | jq . || true'), [/^warning "jq"/]],
  [hook('./guard.sh'), []],
  [{ [MCP]: servers({ a: { command: 'uvx' }, b: { command: 'gone', disabled: true } }) }, [/^error "uvx".*server "a"/]],
])('looks for the programs of %j', (contents, expected) => {
  const missing = said('programs', contents).filter((row) => !/^(ok|info)/.test(row));
  expect(missing).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  [undefined, 'info'],
  [['/repo-other'], 'warning'],
  [['/repo/'], 'ok'],
])('folder trust with the list %j is %s', (trustedWorkspaces, status) => {
  const settings = trustedWorkspaces && { '~/.gemini/antigravity-cli/settings.json': json({ trustedWorkspaces }) };
  expect(rowsOf('trust', { ...hook('true'), ...settings })[0].status).toBe(status);
});

test('tells leftovers from what has been brought over', () => {
  const contents = {
    [SKILL]: skill(),
    '.antigravity/rules/a.md': rule(),
    '.gemini/skills/tidy/SKILL.md': skill(),
    '.claude/skills/other/SKILL.md': skill('other'),
  };
  const expected = [/^ok \.gemini\/skills/, /^info \.claude\/skills.*agylens migrate/, /^warning No tool reads/];
  expect(said('leftovers', contents)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('names the largest items of a full budget', () => {
  const big = (name) => [`.agents/rules/${name}.md`, rule(undefined, '{{11,000 characters}}')];
  expect(said('budgets', Object.fromEntries([...'abcdefgh'].map(big)))[0]).toMatch(
    /^warning Rules: 29,336 of 20,000.*leaves out 3.*Cut 28,008 bytes.*"a"/,
  );
});

test('the command runs nothing, and fails where a program is missing', () => {
  const marks = { command: process.execPath, args: ['-e', 'fs.writeFileSync("ran", "")'] };
  const box = sandbox({ ...hook('echo x > ran'), [MCP]: servers({ marks, gone: { command: 'agylens-no-such' } }) });
  expect(box.run('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('→ Install it') });
  expect(box.json('doctor').sections[0].rows[0]).toMatchObject({ status: 'ok', file: '.agents' });
  expect([box.has('ran'), box.has('.agents/ran')]).toEqual([false, false]);
});
