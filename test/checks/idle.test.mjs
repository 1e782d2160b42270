// The checks for text that does nothing are narrow. These are the edges.
import { expect, test } from 'vitest';
import { verdicts } from '../support/memory.mjs';
import { markdown, SKILL, skill } from '../support/samples.mjs';

const MISSING = ['warning skill/missing-resource'];

test.each([
  ['See `references/a.md`.', MISSING],
  ['| Python | `references/a.md` |', MISSING],
  ['- `references/a.md`: the details', MISSING],
  ['Run `scripts/build.sh`.', []],
  ['Create `references/a.md`, then read it.', []],
  ['If the project provides `references/a.md`, read it.', []],
  ['Good: "Load `references/a.md` first."', []],
  ['```\nSee `references/a.md`.\n```', []],
  ['Sort $ARGUMENTS.', ['hint skill/literal-variable']],
])('a skill that says %j', (body, expected) => expect(verdicts({ [SKILL]: skill('tidy', body) })).toEqual(expected));

test.each([
  [{ 'AGENTS.md': '@docs/a.md\n', 'GEMINI.md': '@docs/a.md\n' }, ['info rule/bare-import']],
  [{ 'AGENTS.md': 'When in doubt, read @docs/a.md\n' }, []],
  [{ 'AGENTS.md': 'Be brief.\n', 'GEMINI.md': '@AGENTS.md\n' }, []],
])('imports in %j', (files, expected) => expect(verdicts({ ...files, 'docs/a.md': 'Tabs.\n' })).toEqual(expected));

test.each([
  ['slack', 'asana', 'Automates Slack tasks through the gateway. Search for its tools first.', ['Slack', 'Asana'], []],
  [
    'one',
    'two',
    'Automates Slack tasks through the gateway. Search for its tools first.',
    ['its', 'the'],
    ['info skill/same-description'],
  ],
])('descriptions from one pattern, in %s and %s', (first, second, description, [word, other], expected) => {
  const file = (name, text) => [`.agents/skills/${name}/SKILL.md`, markdown(`name: ${name}\ndescription: ${text}`)];
  expect(
    verdicts(Object.fromEntries([file(first, description), file(second, description.replace(word, other))])),
  ).toEqual(expected);
});
