// Each expected value was measured on Google's runtime, SDK 0.1.22. test/runtime compares far more, and needs Python.
import { describe, expect, test } from 'vitest';
import { textForModel } from '../../server/src/model/rule-text';
import { buildNamed } from '../../server/src/platform/builds';
import { rulesFor } from '../../server/src/resolve/applies';
import { fixed, pathOf, projectOf, statuses, verdicts } from '../support/memory.mjs';
import { json, markdown, prose, rule, RULE, skill, SKILL } from '../support/samples.mjs';

const withFields = (fields) => markdown(`name: tidy\n${fields}`);
const itemOf = (files) => projectOf(files).configuration().items[0];
const errorsIn = (files) => verdicts(files).filter((verdict) => verdict.startsWith('error'));

describe('a skill', () => {
  test.each([
    ['text above', `<!-- MIT -->\n${withFields('description: a')}`, 'a'],
    ['four dashes below', '---\nname: tidy\ndescription: a\n----\nDo it.', 'a'],
    ['bare carriage returns', withFields('description: a').replaceAll('\n', '\r'), 'a'],
    ['a quoted value without an indent', withFields('description: "a\nb"'), 'a b'],
    ['a list without an indent', withFields('description: a\ntags: [a,\nb]'), 'a'],
    ['an escaped single quote', withFields('description: "it\\\'s"'), "it's"],
    ['a number as it is written', withFields('description: 1.10'), '1.10'],
    ['a key twice in a field that is not read', withFields('description: a\nhooks:\n  b: 1\n  b: 2'), 'a'],
    ['a quoted "no" for a flag', withFields('description: a\ndisable-model-invocation: "no"'), 'a'],
    ['anything after three dots', withFields('description: a\n...\nx: ['), 'a'],
  ])('loads with %s', (_, text, description) => {
    expect(itemOf({ [SKILL]: text })).toMatchObject({ name: 'tidy', status: 'active', description });
    expect(errorsIn({ [SKILL]: text })).toEqual([]);
  });

  test.each([
    'description: "a --- b"',
    'description: []',
    'description: "a\\/b"',
    'description: "\\ud83d\\ude00"',
    'description: a\x1Bb',
    'description: a\n\t\nx: 1',
    'description: a # b\n\t# c',
    'description: "a\\"',
    'argument-hint: [what?]',
    'metadata: internal',
    'metadata: {version: []}',
    'metadata:\n  a: 1\n  a: 2',
    'disable-model-invocation: "false"',
    'disable-model-invocation: nO',
  ])('is dropped for %j', (fields) => {
    expect(statuses({ [SKILL]: withFields(fields) })).toEqual(['skill tidy ignored']);
    expect(errorsIn({ [SKILL]: withFields(fields) })).toHaveLength(1);
  });

  test.each([
    ['description: Sorts --- then trims.', 'Sorts --- then trims.'],
    ['description: |\n  a\n  ---\n  b\nlicense: MIT', 'a\n---\nb'],
    ['# --- Options ---\ndescription: a', 'a'],
    ['description:\n  - Sorts.\n  - Trims.', 'Sorts. Trims.'],
    ['description: a\nmetadata: []\ndisable-slash-command: "true"', 'a'],
  ])('gets its whole description from the safe fixes of %j', (fields, description) => {
    const after = fixed({ [SKILL]: withFields(fields) }, { unsafe: false });
    expect([itemOf(after).description, verdicts(after).filter((each) => !each.startsWith('hint'))]).toEqual([
      description,
      [],
    ]);
  });

  test('whose keys are all indented is dropped, until they are fixed', () => {
    const files = { [SKILL]: markdown('  name: tidy\n  description: a') };
    expect([statuses(files), statuses(fixed(files))]).toEqual([['skill tidy ignored'], ['skill tidy active']]);
  });

  test('that only Antigravity loads gets a note, and a warning once another host is named', () => {
    const files = { [SKILL]: `<!-- MIT -->\n${skill()}` };
    expect(verdicts(files)).toEqual(['info frontmatter/not-first']);
    expect(verdicts({ ...files, '.agylens.json': json({ hosts: ['codex'] }) })).toEqual([
      'warning frontmatter/not-first',
    ]);
  });

  test('of one name wins by the path of its file', () => {
    const files = { '.agents/skills/y/SKILL.md': skill('y'), '.agents/skills/y-1/SKILL.md': skill('y') };
    expect(itemOf(files)).toMatchObject({ status: 'active', path: pathOf('.agents/skills/y-1/SKILL.md') });
  });
});

describe('a rule', () => {
  const textOf = (files) => textForModel(projectOf(files).fileAt(pathOf(RULE)));
  const always = (body) => `---\ntrigger: always_on\n---\n${body}`;

  test.each([`\n  ${rule()}`, rule('trigger: " always_on "'), rule('trigger: always_on\ndescription: a --- b')])(
    'loads as %j, with no finding',
    (text) => expect([statuses({ [RULE]: text }), verdicts({ [RULE]: text })]).toEqual([['rule style active'], []]),
  );

  test.each(['globs: []', 'glob: {}', 'description: [a]', 'paths: *.py'])(
    'that is always on is dropped for %s',
    (field) => expect(statuses({ [RULE]: rule(`trigger: always_on\n${field}`) })).toEqual(['rule style ignored']),
  );

  test('may start with a dot, as may a skill, but an editor’s leftovers get no finding', () => {
    const files = { '.agents/rules/.team.md': rule(), '.agents/skills/.own/SKILL.md': skill('own') };
    const leftovers = { '.agents/rules/._style.md': 'Mac OS X', '.agents/rules/.#style.md': '-> me@host.1' };
    expect(statuses({ ...files, ...leftovers })).toEqual(['skill own active', 'rule .team active']);
  });

  test.each([
    ['`@[a](../../i.md)`', '`In @[b](j.md)`'],
    ['@[a](../../front.md)|', 'b\n---\nText|'],
    ['@[a](../../i.md#x) @[a](..\\..\\i.md)', '@[a](../../i.md#x) @[a](..\\..\\i.md)'],
    ['@../../i.md @/i.md @i.md', '@/repo/i.md @/repo/i.md @i.md'],
    ['x'.repeat(24_001), '<truncated 24001 bytes>'],
    [`${prose(24_000)}y`, `${prose(24_000)}<truncated 2 bytes>`],
  ])('reaches the model as the runtime writes it (%#)', (body, text) => {
    const around = { 'i.md': 'In @[b](j.md)\n', 'j.md': 'J', 'front.md': '---\na: --- b\n---\nText\n' };
    expect(textOf({ ...around, [RULE]: always(body) })).toBe(text);
  });

  test('is cut in the middle of a line on an older build', () => {
    const project = projectOf({ [RULE]: always('x'.repeat(24_001)) }, { target: buildNamed('ide@2.5.5') });
    expect(textForModel(project.fileAt(pathOf(RULE)))).toBe(`${'x'.repeat(24_000)}\n<truncated 1 bytes>`);
  });

  test('gets a path that works for an include with a leading slash', () =>
    expect(textOf(fixed({ [RULE]: always('@[a](/docs/d.md)'), 'docs/d.md': 'Docs.' }))).toBe('Docs.'));

  test.each([
    ['**/\\[id\\]/*.ts', 'app/[id]/a.ts', true],
    ['**/[id]/*.ts', 'app/[id]/a.ts', false],
    ['a|b.ts', 'a|b.ts', true],
    ['?(x).ts', 'a(x).ts', true],
    ['?(x).ts', 'x.ts', false],
  ])('with the glob %s matches %s: %s', (glob, file, matches) => {
    const configuration = projectOf({ [RULE]: rule(`trigger: glob\nglobs: '${glob}'`) }).configuration();
    expect(rulesFor(configuration, pathOf(file)).some(({ pattern }) => pattern)).toBe(matches);
  });

  test('gets the literal path for an include that is written as a link', () => {
    const after = fixed({ [RULE]: always('@[a](<../../my%20notes.md#top>)'), 'my notes.md': 'Notes.' });
    expect(textOf(after)).toBe('Notes.');
  });
});

describe('a manifest', () => {
  const team = { 'team/a.md': rule(), 'team/b.md': rule(), 'team/sub/c.md': rule() };
  const activeWith = (text) =>
    statuses({ ...team, '.agents/rules.json': text }).flatMap((status) => /^rule (.*) active/.exec(status)?.[1] ?? []);

  test.each([
    ['{ "Entries": [{ "Path": "team", },] }', ['a', 'b']],
    ['{ "entries": [{ "path": "../team" }] }', ['a', 'b']],
    ['{ "entries": [{ "path": "team/a" }] }', ['a']],
    ['{ "entries": [{ "path": "team/a", "include_only": ["team/a"] }] }', ['a']],
    ['{ "entries": [{ "path": "team", "include_only": ["sub/c", "team/a"] }] }', ['c']],
    ['{ "entries": [{ "path": "team" }], "exclude": ["./a", "b/"] }', ['a']],
    ['{ "entries": [{ "path": "team" }], "exclude": "a" }', []],
    ['{ "entries": [{ "path": "team" }] } // End', []],
  ])('%s adds %j', (text, names) => expect(activeWith(text)).toEqual(names));

  test('chooses a skill by the end of its path', () => {
    const files = {
      'pack/db/a/SKILL.md': skill('a'),
      'pack/db/b/SKILL.md': skill('b'),
      '.agents/skills.json': json({ entries: [{ path: 'pack/db', include_only: ['db/a'] }] }),
    };
    expect(statuses(files).filter((status) => status.endsWith('active'))).toEqual(['skill a active']);
    expect(verdicts(files)).toEqual([]);
  });

  test('cannot exclude AGENTS.md, but for one among rules', () => {
    const files = {
      'AGENTS.md': 'A.',
      '.agents/rules/AGENTS.md': 'B.',
      '.agents/rules.json': json({ exclude: ['AGENTS.md'] }),
    };
    expect(statuses(files)).toEqual(['rule AGENTS.md active', 'rule AGENTS.md disabled']);
  });
});
