// Files that are meant for Antigravity and lie where it does not read them.
import { expect, test } from 'vitest';
import { fixed, projectOf, statuses, verdicts } from '../support/memory.mjs';
import { guard, json, rule, servers, skill, workflow } from '../support/samples.mjs';

const SERVERS = servers({ docs: { command: 'docs' } });
const HOOK = json({ guard: guard() });

test.each([
  ['.agents/rule/a.md', rule(), '.agents/rules/a.md'],
  ['.agents/Rules/a.md', rule(), '.agents/rules/a.md'],
  ['.gemini/rules/a.md', rule(), '.agents/rules/a.md'],
  ['.agnets/rules/a.md', rule(), '.agents/rules/a.md'],
  ['agents/rules/a.md', rule(), '.agents/rules/a.md'],
  ['.agents/a.md', rule(), '.agents/rules/a.md'],
  ['.agents/guidelines/style/a.md', rule(), '.agents/rules/a.md'],
  ['.agents/custom/tidy/SKILL.md', skill(), '.agents/skills/tidy/SKILL.md'],
  ['.agents/workflows/tidy/SKILL.md', skill(), '.agents/skills/tidy/SKILL.md'],
  ['agents.md', 'Use tabs.\n', 'AGENTS.md'],
  ['.agents/skill/tidy/SKILL.md', skill(), '.agents/skills/tidy/SKILL.md'],
  ['.agents/commands/ship.md', workflow(), '.agents/workflows/ship.md'],
  ['.agents/hooks/hooks.json', HOOK, '.agents/hooks.json'],
  ['mcp_config.json', SERVERS, '.agents/mcp_config.json'],
  ['.agents/generated/antigravity.mcp_config.json', SERVERS, '.agents/mcp_config.json'],
  ['~/.gemini/rules/a.md', rule(), '~/.gemini/config/rules/a.md'],
  ['~/.gemini/config/skill/tidy/SKILL.md', skill(), '~/.gemini/config/skills/tidy/SKILL.md'],
])('%s is shown as ignored, with its right place', (path, text, right) => {
  const [finding] = projectOf({ [path]: text }).findings();
  expect(finding.check).toMatch(/^place\//);
  expect(finding.message).toContain(right.replace('/SKILL.md', ''));
  expect(statuses({ [path]: text })).toEqual([expect.stringMatching(/ ignored$/)]);
  expect(statuses({ [right]: text })).toEqual([expect.stringMatching(/ active$/)]);
});

test('its other problems are named too, as no errors', () => {
  expect(verdicts({ '.agents/rule/a.md': rule('trigger: always') })).toEqual([
    'warning place/not-read',
    'warning rule/unknown-trigger',
  ]);
});

test.each([
  [{ 'hooks.json': HOOK, '.codex-plugin/plugin.json': '{}' }, []],
  [{ 'gemini.md': '# The Gemini provider\n', 'README.md': 'See [Gemini](gemini.md).\n' }, []],
  [{ '.agents/mcp.json': SERVERS, '.agents/mcp_config.json': SERVERS }, []],
  [
    { '.agents/mcp.json': SERVERS.replace('"docs"\n', '"new"\n'), '.agents/mcp_config.json': SERVERS },
    ['info place/not-read'],
  ],
  [
    { '.gemini/plugins/p/plugin.json': json({ skills: ['more'] }), '.gemini/plugins/p/more/a.txt': '' },
    ['warning place/not-read'],
  ],
  [{ '~/.gemini/config/config.json': '\0'.repeat(30) }, ['error file/encoding']],
])('%j gives %j', (contents, expected) => expect(verdicts(contents)).toEqual(expected));

test('a workflow among the rules becomes no rule', () => {
  const text = workflow('// turbo\n1. Ship.');
  expect(fixed({ '.agents/rules/workflows/ship.md': text })).toEqual({ '.agents/workflows/ship.md': text });
});

test.each([
  ['.agents/templates/rules/a.md', rule()],
  ['.agents/rules.bak/a.md', rule()],
  ['.agents/notes/plan.md', 'A plan.\n'],
  ['.agents/hooks/state.json', json({ hooks: { stop: { command: 'true' } } })],
  ['.agent-os/commands/ship.md', workflow()],
  ['.agents/hooks/plugin/GEMINI.md', '# Kit\n'],
  ['agents/skills/tidy.md', skill()],
  ['docs/rules/a.md', 'The rules of the game.\n'],
])('%s is left alone', (path, text) => expect(verdicts({ [path]: text })).toEqual([]));
