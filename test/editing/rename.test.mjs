import { expect, it } from 'vitest';
import { renamableAt, rename } from '../../server/src/editing/rename';
import { contentsOf } from '../support/memory.mjs';
import { AGENT, guard, HOOKS, json, markdown, skill, SKILL, workflow, WORKFLOW } from '../support/samples.mjs';
import { atCaret } from './caret.mjs';

const RENAMED = '.agents/skills/sort/SKILL.md';

function renamed(contents, name = 'sort') {
  const { project, ask } = atCaret(contents);
  const { item } = ask(renamableAt);
  return contentsOf(rename(project, item, name).files.system);
}
const inText = (text, more) => renamed({ [SKILL]: skill('ti‸dy'), 'AGENTS.md': text, ...more })['AGENTS.md'];

it('renames the name, the folder and every kind of reference', () => {
  const project = (name, caret = '') => ({
    [`.agents/skills/${name}/SKILL.md`]: markdown(
      `name: "${caret}${name}" # kept\ndescription: Type /${name}.`,
      '[a](run.sh)',
    ),
    [`.agents/skills/${name}/run.sh`]: 'true',
    [WORKFLOW]: `\uFEFF${workflow(`😀 /${name} and [it](../skills/${name}/SKILL.md)`).replaceAll('\n', '\r\n')}`,
    [AGENT]: markdown(`skills:\n  - ../skills/${name}`),
    [HOOKS]: json({ a: guard(`sh skills/${name}/run.sh`) }),
    '.agents/skills.json': json({ exclude: [name] }),
  });
  expect(renamed(project('tidy', '‸'))).toEqual(project('sort'));
});

it.each([
  '/tidy',
  'Run /tidy.',
  '/tidy --route a',
  '(/tidy)',
  '`/tidy now`',
  '**/tidy**',
  '"/tidy"',
  '|/tidy|',
  '/tidy: sorts',
  '```\n/tidy src\n```',
  '`sh ./.agents/skills/tidy/run.sh`',
])('follows %j', (text) => expect(inText(text)).toBe(text.replace('tidy', 'sort')));

it.each([
  'src/tidy',
  './tidy',
  '~/tidy',
  '/tidy/a',
  '/tidy.md',
  '/tidy-up',
  '/tidy?a=1',
  '/tidy:more',
  '</tidy>',
  '`a`/tidy',
  '${A}/tidy',
  'https://a.test/tidy',
  'https://a.test/.agents/skills/tidy/SKILL.md',
  'other/.agents/skills/tidy',
  '.agents/skills/tidy-up',
  '[a](/tidy)',
  '[a]: /tidy',
  '<a href="/tidy">',
  '**/tidy',
  '`**/tidy`, `*.md`',
  'GET /tidy',
  'the `/tidy` endpoint',
  '`rm -r /tidy`',
  '```\ncp a /tidy\n```',
])('leaves %j alone', (text) => expect(inText(text)).toBe(text));

it('takes a line of code for a path where the project has such a folder', () =>
  expect(inText('```\n/tidy\n```', { 'tidy/a.txt': '' })).toBe('```\n/tidy\n```'));

it('renames a workflow from a call or from its frontmatter', () => {
  const after = { '.agents/workflows/sort.md': workflow(), 'AGENTS.md': '/sort' };
  expect(renamed({ [WORKFLOW]: workflow(), 'AGENTS.md': '/sh‸ip' }, '/sort')).toEqual(after);
  expect(renamed({ [WORKFLOW]: `‸${workflow()}`, 'AGENTS.md': '/ship' })).toEqual(after);
});

it('keeps the prefix of a plugin’s skill', () => {
  const project = (name, caret = '') => ({
    '.agents/plugins/kit/plugin.json': '{}',
    [`.agents/plugins/kit/skills/${name}/SKILL.md`]: skill(name),
    'AGENTS.md': `/kit:${caret}${name}, not /tidy`,
  });
  expect(renamed(project('tidy', '‸'))).toEqual(project('sort'));
});

it('handles a skill without a name, one whose folder is right already, and a name that YAML reads as a boolean', () => {
  expect(renamed({ [SKILL]: markdown('‸description: x') })).toEqual({ [RENAMED]: markdown('description: x') });
  expect(renamed({ [RENAMED]: skill('‸tidy') })).toEqual({ [RENAMED]: skill('sort') });
  expect(renamed({ [SKILL]: skill('‸tidy') }, 'no')).toEqual({ '.agents/skills/no/SKILL.md': skill('"no"') });
});

it('leaves the calls of a shadowed item to the winner, and global files to other projects', () => {
  const shadowed = renamed({ [SKILL]: skill(), '.agents/workflows/tidy.md': `‸${workflow()}`, 'AGENTS.md': '/tidy' });
  expect(shadowed).toEqual({ [SKILL]: skill(), '.agents/workflows/sort.md': workflow(), 'AGENTS.md': '/tidy' });
  expect(renamed({ [SKILL]: skill('‸tidy'), '~/.gemini/GEMINI.md': '/tidy' })['~/.gemini/GEMINI.md']).toBe('/tidy');
});

it.each([
  ['My Skill', /as in "my-skill"/],
  ['../x', /Use lower-case letters/],
  ['', /Use lower-case letters/],
  ['a'.repeat(65), /64 characters at most/],
  ['con', /Windows cannot hold/],
  ['ship', /workflow in .agents\/workflows\/ship.md is named "ship" already/],
  ['notes', /already exists/],
])('refuses %j', (name, message) => {
  const contents = { [SKILL]: skill('‸tidy'), [WORKFLOW]: workflow(), '.agents/skills/notes/a.txt': '' };
  expect(() => renamed(contents, name)).toThrow(message);
});

it('leaves the body, and other kinds of file, to other providers', () => {
  expect(atCaret({ [SKILL]: skill('tidy', '# Ti‸tle') }).ask(renamableAt)).toBeUndefined();
  expect(atCaret({ [AGENT]: markdown('name: ‸a') }).ask(renamableAt)).toBeUndefined();
});

it.each(['The load balancer polls /tidy.', 'Use /tidy as the output folder.', 'Open /tidy in the browser.'])(
  'leaves %j',
  (text) => {
    expect(inText(text)).toBe(text);
  },
);

it('leaves a name that is also a folder, unless something runs it', () => {
  expect(inText('- `/tidy`\n\nRun /tidy.', { 'tidy/a.txt': '' })).toBe('- `/tidy`\n\nRun /sort.');
});

it('leaves the calls in a package that has a skill of that name', () => {
  const own = { [`pkg/${SKILL}`]: skill(), 'pkg/AGENTS.md': 'Run /tidy.' };
  expect(renamed({ [SKILL]: skill('ti‸dy'), ...own })).toMatchObject(own);
});

const withHooks = (text) => ({ [SKILL]: skill('ti‸dy'), '.agents/skills/tidy/go.sh': 'echo {}', [HOOKS]: text });

it('follows each command on one line from its own folder', () => {
  const hooks = (name) =>
    JSON.stringify({ a: guard(`cd skills/${name} && sh go.sh`), b: guard(`sh skills/${name}/go.sh`) });
  expect(renamed(withHooks(hooks('tidy')))[HOOKS]).toBe(hooks('sort'));
});

it.each([
  json({ a: guard('python3 -m skills.tidy.go') }),
  json({ a: guard('sh ${DIR:-skills/tidy}/go.sh') }),
  json({ a: guard('sh skills/"tidy"/go.sh') }),
  json({ a: guard('sh skills/tidy/go.sh') }).replaceAll('/', '\\/'),
])('is refused where it cannot follow a hook’s script: %j', (text) =>
  expect(() => renamed(withHooks(text))).toThrow('.agents/hooks.json'),
);
