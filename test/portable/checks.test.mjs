import { expect, test } from 'vitest';
import { PORTABILITY_CHECKS as checks } from '../../server/src/checks/skill/portable';
import { HOSTS, hostsHonouring } from '../../server/src/other-hosts/skills';
import { scaffold } from '../scaffold/support.mjs';
import { fixed, projectOf, verdicts } from '../support/memory.mjs';
import { json, markdown, skill, SKILL } from '../support/samples.mjs';

const POLICY = '.agents/skills/tidy/agents/openai.yaml';
const MANUAL = 'disable-model-invocation: true';
const LINK = { '.claude/skills': '-> ../.agents/skills' };
const hosting = (...hosts) => ({ '.agylens.json': json({ hosts: ['antigravity', ...hosts] }) });
const tidy = (fields, body) => ({ [SKILL]: markdown(`name: tidy\ndescription: Sorts imports.\n${fields}`, body) });

test('says nothing by default, or about global skills', () => {
  const odd = tidy(`${MANUAL}\nmodel: opus\nuser-invocable: false`, 'Sort $ARGUMENTS.');
  expect(verdicts(odd, { checks })).toEqual([]);
  expect(verdicts({ ...hosting(...HOSTS), '~/.gemini/config/skills/tidy/SKILL.md': odd[SKILL] }, { checks })).toEqual(
    [],
  );
});

test.each([
  ['codex', tidy(MANUAL), ['warning portable/manual-only']],
  ['gemini-cli', tidy(MANUAL), ['info portable/manual-only']],
  ['claude-code', { ...tidy(MANUAL), ...LINK }, []],
  [
    'codex',
    { ...tidy(''), [POLICY]: 'policy: { allow_implicit_invocation: false }' },
    ['warning portable/manual-only'],
  ],
  ['claude-code', { ...tidy('user-invocable: false'), ...LINK }, ['info portable/model-only']],
  ['codex', tidy('license: MIT\nversion: 1\nmodel: opus'), ['info portable/ignored-field']],
  ['agent-skills', tidy('compatibility: {{501 letters}}'), ['warning portable/specification']],
  ['codex', tidy('', 'It costs $0.50. Run `echo $0`.\n```\nif !`x`; then $0; fi\n```'), []],
  ['codex', tidy('', 'Use $ARGUMENTS, $ARGUMENTS and !`git status`.'), Array(2).fill('warning portable/body-syntax')],
  ['codex', { '.agent/skills/tidy/SKILL.md': skill() }, ['warning portable/unread-folder']],
  ['claude-code', { ...tidy(''), '.agents/skills/b/SKILL.md': skill('b') }, ['warning portable/unread-folder']],
])('for %s: %j', (host, contents, expected) => {
  expect(verdicts({ ...hosting(host), ...contents }, { checks })).toEqual(expected);
});

test.each([
  [undefined, 'policy:\n  allow_implicit_invocation: false\n'],
  ['# Mine\r\ninterface: {}', '# Mine\r\ninterface: {}\r\npolicy:\r\n  allow_implicit_invocation: false\r\n'],
  ['policy:\n    other: 1 # Why\n', 'policy:\n    allow_implicit_invocation: false\n    other: 1 # Why\n'],
  ['policy: { other: 1 }\n', 'policy: { allow_implicit_invocation: false, other: 1 }\n'],
  ['policy:\n  allow_implicit_invocation: true\n', 'policy:\n  allow_implicit_invocation: false\n'],
  ['policy: [broken\n', 'policy: [broken\n'],
])('the fix turns the policy file %j into %j', (before, after) => {
  const contents = { ...hosting('codex'), ...tidy(MANUAL), ...(before && { [POLICY]: before }) };
  expect(fixed(contents, { checks })[POLICY]).toBe(after);
});

test('a missing name is one finding among all the checks', () => {
  const contents = { ...hosting('codex', 'gemini-cli'), [SKILL]: markdown('description: Sorts imports. Use often.') };
  expect(projectOf(contents).findings()).toHaveLength(1);
});

test.each(['manual', 'model'])('a new %s skill is right for every host', (invocation) => {
  const { files, faults, notes } = scaffold({ ...hosting(...HOSTS), ...LINK }, 'skill', { name: 'tidy', invocation });
  expect(faults).toEqual([]);
  expect([POLICY in files, /Gemini CLI/.test(notes.join())]).toEqual(Array(2).fill(invocation === 'manual'));
});

test('names the hosts that honour a key', () => {
  expect(['disable-model-invocation', 'model', 'version'].map(hostsHonouring)).toEqual([
    ['Antigravity', 'Claude Code'],
    ['Claude Code'],
    [],
  ]);
});
