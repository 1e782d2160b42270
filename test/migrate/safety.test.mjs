import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { isGitIgnored } from '../../server/src/workspace/git-ignore';
import { FOLDER, pathOf } from '../support/memory.mjs';
import { json, servers, skill, TOKEN } from '../support/samples.mjs';
import { migrated, settingsWith } from './support.mjs';

/** All the new text that git would commit, and the report. */
function published({ migration, markdown, report }) {
  const { change } = migration;
  const open = change.differences().filter(({ path }) => !isGitIgnored(change.files, FOLDER, path));
  return [markdown, JSON.stringify(report), ...open.map(({ after }) => after)].join('\n');
}

describe('a credential stays out of git and the report', () => {
  const server = servers({ a: { command: 'a', env: { KEY: TOKEN } } });

  it.each([
    ['.mcp.json', server],
    ['.claude/settings.json', settingsWith('Stop', '', { command: `notify ${TOKEN}` })],
    ['.claude/settings.json', settingsWith('Stop', '', { command: 'notify' }, { env: { KEY: TOKEN } })],
    ['.claude/skills/a b/SKILL.md', skill('a', TOKEN)],
    ['.claude/skills/tidy/keys.json', json({ key: TOKEN })],
    ['.antigravity/skills/old/run.sh', TOKEN],
    ['.claude/rules/a.md', `Use ${TOKEN}.`],
  ])('from %s, and the item still works', (name, text) => {
    const result = migrated({ '.claude/skills/tidy/SKILL.md': skill(), [name]: text });
    expect(published(result)).not.toContain(TOKEN);
    expect(result.added.some((added) => result.files[added].includes(TOKEN))).toBe(true);
    expect(result.again()).toEqual([]);
  });

  it('where the target may be tracked already', () => {
    const result = migrated({ '.mcp.json': server, '.agents/mcp_config.json': servers({}) });
    expect(result.migration.change.steps).toEqual([]);
    expect(result.item('a').why).toMatch(/Git would commit/);
  });

  it('in a home folder that is a repository', () => {
    const result = migrated({ '~/.git': { type: 'folder' }, '~/.claude.json': server }, { global: true });
    expect(result.files['~/.gemini/config/.gitignore']).toBe('/mcp_config.json\n/agylens-migration.local.json\n');
  });
});

describe('private text stays private', () => {
  const PRIVATE = 'a private sentence';
  const outside = {
    '~/notes.md': PRIVATE,
    '~/kit/SKILL.md': skill('kit', PRIVATE),
    '.env': PRIVATE,
    '.gitignore': '.env\n',
  };

  it.each([
    { 'CLAUDE.md': '-> /home/me/notes.md' },
    { 'CLAUDE.md': 'See @~/notes.md and @.env\n' },
    { '.claude/commands/a.md': '-> ../../.env' },
    { '.claude/skills': '-> /home/me' },
    { '.claude/skills/kit': '-> /home/me/kit' },
    { '.claude/skills/tidy/SKILL.md': skill(), '.claude/skills/tidy/.env': '-> ../../../.env' },
    { '.claude/skills/tidy/SKILL.md': skill(), '.claude/skills/tidy/.env': PRIVATE },
    { '.claude/skills/tidy/SKILL.md': skill(), '.claude/skills/tidy/home': '-> /home/me' },
    { '.antigravity/rules/a.md': '-> /home/me/notes.md' },
  ])('and uncopied with %j', (contents) => {
    const result = migrated({ ...outside, ...contents });
    expect(JSON.stringify([result.report, result.migration.change.differences()])).not.toMatch(
      /a private sentence|@\[(?!CLAUDE)/,
    );
    expect(result.report.items.flatMap(({ todo }) => todo)).not.toEqual([]);
  });

  it.each([
    { 'CLAUDE.local.md': PRIVATE },
    { '.claude/settings.local.json': settingsWith('Stop', '', { command: `echo ${PRIVATE}` }) },
    { '.gitignore': '.cursor/\n', '.cursor/rules/a.mdc': PRIVATE },
    { '.gitignore': '.claude\n', '.claude/skills/a/SKILL.md': skill('a'), '.claude/skills/a/b.md': PRIVATE },
  ])('and works, from %j', (contents) => {
    const result = migrated(contents);
    expect(published(result)).not.toContain(PRIVATE);
    expect(result.report.effective).not.toEqual([]);
    expect(result.again()).toEqual([]);
  });
});

it('keeps a user’s text as text in the report and in commands', () => {
  const parts = [
    '`',
    '``',
    '"',
    '<b>',
    '[a](b)',
    '\n# ',
    '*',
    '_',
    '\\',
    '@me',
    '$(a)',
    '; ',
    '&',
    'a',
    ' ',
    '|',
    '%A%',
  ];
  const text = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 }).map((each) => each.join(''));
  const parser = new MarkdownIt({ html: true });
  const property = fc.property(text, text, (name, other) => {
    const more = { mcpServers: { [name]: { command: 'a', [other]: 1 } }, tools: { exclude: [name, other] } };
    const result = migrated({
      '.gemini/settings.json': settingsWith('AfterAgent', '', { name, command: `a ${other}` }, more),
    });
    const tags = parser.render(result.markdown).match(/(?<=<)\w+/g);
    expect(tags.filter((tag) => !['h2', 'p', 'ul', 'li', 'code'].includes(tag))).toEqual(['h1']);
    expect(Object.values(result.json('.agents/hooks.json'))[0].Stop[0].command).toMatch(/^[\w ./-]+$/);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('withholds an item that would bring an error, and carries the rest', () => {
  const result = migrated({
    '.claude/agents/deepagent.md': skill('deepagent'),
    '.claude/agents/auditor.md': skill('auditor'),
  });
  expect(result.added).toEqual(['.agents/agents/auditor.md']);
  expect(result.item('deepagent').why).toMatch(/would have an error/);
});

it('writes nothing through a root that leads out of the project', () => {
  const result = migrated({ '.agents': '-> /home/me/kit', '~/kit/a': '', '.claude/skills/tidy/SKILL.md': skill() });
  expect(result.migration.change.files.exists(pathOf('~/kit/skills'))).toBe(false);
  expect(result.item('tidy').why).toMatch(/outside the project/);
});

it('does not call a guard carried when its hooks.json would not load', () => {
  const result = migrated({
    '.agents/hooks.json': json({ $schema: 'a' }),
    '.claude/settings.json': settingsWith('PreToolUse', 'Bash', { command: 'false' }),
  });
  expect(result.migration.change.steps).toEqual([]);
  expect(result.report.items[0].why).toMatch(/would not load the hook/);
  expect(result.report.todo[0]).toMatch(/no longer apply: "pre-tool-use"/);
});

it('a path in code that starts by going up still leads to its file', () => {
  const { files } = migrated({ '.claude/CLAUDE.md': 'See `../docs/a.md` and `docs/a.md`.\n', 'docs/a.md': 'A' });
  expect(files['AGENTS.md']).toBe('See `docs/a.md` and `docs/a.md`.\n');
});

it('--link names a skill that a filter on its folder would leave out', () => {
  const manifest = json({ entries: [{ path: '.claude/skills', include_only: ['other'] }] });
  const { migration } = migrated(
    { '.claude/skills/tidy/SKILL.md': skill(), '.agents/skills.json': manifest },
    { link: true },
  );
  expect(migration.result.configuration().items).toMatchObject([{ name: 'tidy', status: 'active' }]);
});

it('adds a hook to a file that defines none', () => {
  const settings = settingsWith('Stop', '', { command: 'true' });
  const { report } = migrated({ '.claude/settings.json': settings, '.agents/hooks.json': '{ "x": null }' });
  expect(report.effective).toMatchObject([{ kind: 'hook', name: 'stop' }]);
});
