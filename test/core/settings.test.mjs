import { expect, test } from 'vitest';
import { approve } from '../../server/src/gate/gate';
import { suppressionFixes } from '../../server/src/project/suppress';
import { contentsOf, pathOf, projectOf, verdicts } from '../support/memory.mjs';
import { guard, HOOKS, json, rule, RULE, skill, SKILL } from '../support/samples.mjs';

const BAD = rule('trigger: always');
const SETTINGS = '.agylens.json';

test('later overrides win over earlier ones, and over "checks"', () => {
  const settings = {
    checks: { 'rule/unknown-trigger': 'warning' },
    overrides: [
      { files: ['b.md', 'c.md'], checks: { 'rule/unknown-trigger': 'info' } },
      { files: ['/.agents/rules/c.md'], checks: { 'rule/unknown-trigger': 'off' } },
    ],
    ignore: ['d.*'],
  };
  const rules = Object.fromEntries([...'abcd'].map((name) => [`.agents/rules/${name}.md`, BAD]));
  expect(verdicts({ ...rules, [SETTINGS]: json(settings) })).toEqual([
    'warning rule/unknown-trigger',
    'info rule/unknown-trigger',
  ]);
});

test('a package uses the settings above it', () => {
  expect(
    verdicts({ [`web/${RULE}`]: BAD, [SETTINGS]: json({ ignore: ['web/.agents/'] }) }, { folder: pathOf('web') }),
  ).toEqual([]);
});

test('extra tools and events are accepted', () => {
  const hooks = { [HOOKS]: json({ a: { ...guard('true', 'deploy_app'), OnDeploy: [{ command: 'true' }] } }) };
  expect(verdicts(hooks)).toEqual(['error hooks/unknown-event', 'warning hooks/unknown-tool']);
  expect(verdicts({ ...hooks, [SETTINGS]: json({ tools: ['deploy_app'], events: ['OnDeploy'] }) })).toEqual([]);
});

test('a next-line comment hides one line, and a comment in a code block nothing', () => {
  const body =
    '<!-- agylens-disable-next-line link/missing-file -->\n[a](a.md)\n[b](b.md)\n```\n<!-- agylens-disable link/missing-file, no/such -->\n```';
  expect(projectOf({ [SKILL]: skill('tidy', body) }).findings()).toMatchObject([
    { message: expect.stringContaining('b.md') },
  ]);
});

test('an unknown id in a comment is reported', () => {
  expect(verdicts({ [RULE]: rule('# agylens-disable rule/nothing\ntrigger: manual') })).toEqual([
    'warning agylens/unknown-check',
  ]);
});

test.each([
  ['a rule with frontmatter', { [RULE]: BAD }],
  ['a rule without', { [RULE]: 'Text' }],
  ['hooks.json', { [HOOKS]: json({ version: 1 }) }],
  [
    'hooks.json, with settings that exist',
    { [HOOKS]: json({ version: 1 }), [SETTINGS]: '{\n  // Ours\n  "overrides": []\n}\n' },
  ],
])('each suppression fix silences the finding in %s', (_, files) => {
  const project = projectOf(files);
  const fixes = suppressionFixes(project.context, project.findings()[0]);
  expect(fixes).toHaveLength(2);
  for (const fix of fixes) {
    const after = contentsOf(approve(project, project.bounds({}), fix.change()).files.system);
    expect(verdicts(after)).toEqual([]);
    expect(after[HOOKS]).toBe(files[HOOKS]);
  }
});

test('a comment in frontmatter below an empty first line suppresses too', () => {
  const text = rule('# agylens-disable rule/unknown-trigger\ntrigger: always');
  expect(verdicts({ [RULE]: `\n${BAD}` })).toContain('error rule/unknown-trigger');
  expect(verdicts({ [RULE]: `\n${text}` })).toEqual([]);
});
