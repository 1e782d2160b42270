import { describe, expect, it } from 'vitest';
import { textIn } from '../../server/src/base/span';
import { lensesOf } from '../../server/src/editing/lens';
import { definitionsAt, linksIn } from '../../server/src/editing/links';
import { referencesAt } from '../../server/src/editing/references';
import { outlineOf } from '../../server/src/editing/symbols';
import { pathOf } from '../support/memory.mjs';
import {
  AGENT,
  guard,
  HOOKS,
  json,
  markdown,
  MCP,
  prose,
  rule,
  RULE,
  servers,
  skill,
  SKILL,
  TOKEN,
  workflow,
  WORKFLOW,
} from '../support/samples.mjs';
import { atCaret } from './caret.mjs';

const AROUND = {
  [SKILL]: skill(),
  'docs/a b.md': '',
  '.agents/hooks/guard.mjs': '',
  'tools/one/SKILL.md': skill('one'),
  'tools/two/SKILL.md': skill('two'),
};
const paths = (places) => places.map(({ path }) => path);

describe('definitions', () => {
  it.each([
    [RULE, rule(undefined, '@[a](../../docs/‸a b.md)'), ['docs/a b.md']],
    [RULE, rule(undefined, '[a](../skills/ti‸dy/SKILL.md#top)'), [SKILL]],
    [RULE, rule(undefined, '@[a](mis‸sing.md)'), []],
    [RULE, rule(undefined, '`@[a](../../docs/‸a b.md)`'), ['docs/a b.md']],
    [WORKFLOW, workflow('Run ‸/tidy.'), [SKILL]],
    [HOOKS, json({ a: guard('node hooks/gu‸ard.mjs') }), ['.agents/hooks/guard.mjs']],
    [AGENT, markdown('skills: [.agents/skills/ti‸dy]'), [SKILL]],
    ['.agents/skills.json', json({ entries: [{ path: 'to‸ols' }] }), ['tools/one/SKILL.md', 'tools/two/SKILL.md']],
    ['.agents/skills.json', json({ entries: [{ path: 'tools', exclude: ['t‸wo'] }] }), ['tools/two/SKILL.md']],
  ])('%s: %j', (name, text, targets) =>
    expect(paths(atCaret({ ...AROUND, [name]: text }).ask(definitionsAt))).toEqual(targets.map(pathOf)),
  );

  it('leads to the skill that wins over a workflow', () => {
    const contents = { [SKILL]: skill(), '.agents/workflows/tidy.md': workflow(), 'AGENTS.md': '/t‸idy' };
    expect(paths(atCaret(contents).ask(definitionsAt))).toEqual([pathOf(SKILL)]);
  });
});

it('underlines includes and slash names, and leaves plain links to the editor', () => {
  const { ask, file } = atCaret({ ...AROUND, 'AGENTS.md': '‸@[a](docs/a b.md) [b](tools/one/SKILL.md) /tidy /other' });
  expect(ask(linksIn).map(({ span, target }) => [textIn(file.text, span), target])).toEqual([
    ['docs/a b.md', pathOf('docs/a b.md')],
    ['/tidy', pathOf(SKILL)],
  ]);
});

it('finds references from the item and from a use of it', () => {
  const contents = {
    [SKILL]: skill(),
    [WORKFLOW]: workflow('/tidy, then src/tidy'),
    [AGENT]: markdown('skills: [../skills/tidy]'),
  };
  const uses = [AGENT, WORKFLOW].map(pathOf);
  expect(paths(atCaret({ ...contents, [SKILL]: skill('ti‸dy') }).ask(referencesAt, false))).toEqual(uses);
  expect(paths(atCaret({ ...contents, [WORKFLOW]: workflow('/t‸idy') }).ask(referencesAt, true))).toEqual([
    pathOf(SKILL),
    ...uses,
  ]);
});

it('finds the rules that include the same file', () => {
  const contents = {
    'docs/a.md': '',
    'AGENTS.md': '@[a](docs/‸a.md)',
    [RULE]: rule(undefined, '@[a](../../docs/a.md)'),
  };
  expect(paths(atCaret(contents).ask(referencesAt, false))).toEqual([RULE, 'AGENTS.md'].map(pathOf));
});

it('outlines items and their fields, without values', () => {
  const brief = ({ name, kind, children }) => [`${kind} ${name}`, ...children.flatMap(brief)];
  const outline = (name, text) => outlineOf(atCaret({ [name]: `‸${text}` }).file).flatMap(brief);
  expect(outline(SKILL, skill())).toEqual(['item tidy', 'field name', 'field description']);
  expect(outline(HOOKS, json({ '': guard() }))).toEqual([
    'item ""',
    'array PreToolUse',
    'object run_command',
    'field matcher',
    'array hooks',
    'object 1',
    'field command',
  ]);
  expect(outline(MCP, servers({ db: { args: [TOKEN] } }))).toEqual(['object mcpServers', 'item db', 'array args']);
});

it.each([
  [SKILL, skill('tidy', 'é'), ['Active skill', '3 of 24,000 bytes']],
  [
    'AGENTS.md',
    '@[a](big.md)',
    ['Active rule: always_on', '12 of 12,000 characters', '24,999 of 24,000 bytes with includes (999 over)'],
  ],
  [
    '.agents/workflows/one.md',
    workflow(),
    [expect.stringMatching(/^Shadowed workflow: The skill in /), '7 of 12,000 characters'],
  ],
  [HOOKS, json({ a: guard(), b: { enabled: false } }), ['2 hooks: 1 active, 1 disabled']],
  ['.agylens.json', '{}', []],
])('gives the status and size of %s', (name, text, lenses) => {
  const around = { 'big.md': prose(25_000), '.agents/skills/one/SKILL.md': skill('one') };
  expect(atCaret({ ...around, [name]: `‸${text}` }).ask(lensesOf)).toEqual(lenses);
});
