import { describe, expect, it } from 'vitest';
import { planWorkflowConversion } from '../../server/src/migrate/plan';
import { pathOf, projectOf } from '../support/memory.mjs';
import { guard, json, markdown, prose, rule, servers, skill, workflow } from '../support/samples.mjs';
import { migrated, settingsWith } from './support.mjs';

const statuses = ({ report }) => report.items.map(({ kind, name, status }) => `${kind} ${name} ${status}`);

const EVERYTHING = {
  'GEMINI.md': 'See @docs/a.md\n',
  'CLAUDE.md': 'Be brief.\n@docs/a.md\n',
  'docs/a.md': 'A.\n',
  '.gemini/settings.json': settingsWith(
    'BeforeTool',
    'replace',
    { command: 'true' },
    { mcpServers: { a: { command: 'a' } } },
  ),
  '.gemini/commands/git/commit.toml': 'prompt = "Commit {{args}}."',
  '.claude/settings.json': settingsWith('Stop', '', { command: 'true' }),
  '.claude/settings.local.json': settingsWith('Stop', '', { command: 'false' }),
  '.claude/skills/tidy/SKILL.md': skill('tidy', prose(30_000)),
  '.claude/agents/auditor.md': skill('auditor'),
  '.claude-plugin/plugin.json': json({ name: 'kit' }),
  'commands/go.md': 'Go.\n',
  '.cursorrules': 'Use tabs.\n',
  '.cursor/rules/web.mdc': markdown('globs: *.tsx', prose(30_000)),
  '.windsurf/workflows/ship.md': workflow(),
  '.agents/workflows/release.md': workflow(),
};

describe('every source', () => {
  it.each([
    ['LF', (text) => text],
    ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('is carried from files with %s, untouched, without errors and only once', (_name, saved) => {
    const contents = Object.fromEntries(Object.entries(EVERYTHING).map(([name, text]) => [name, saved(text)]));
    const result = migrated(contents);
    expect(result.report.counts).toEqual({ carried: 1, changed: 14, 'not-carried': 0 });
    expect(result.files).toMatchObject(contents);
    expect(result.report.errors.after).toBe(0);
    expect(result.again()).toEqual([]);
  });

  it('is left alone unless it is named', () => {
    expect(migrated(EVERYTHING, { from: ['windsurf'] }).added).toEqual(['.agents/skills/ship/SKILL.md']);
  });

  it.each([
    ['.gemini/settings.json', '{"a" 1}', /not valid JSON/],
    ['.gemini/commands/a.toml', 'prompt = ', /not valid TOML/],
    ['.claude/skills/a/SKILL.md', '---\nname: a\n', /not closed/],
    ['.claude/agents/a.md', '-> gone.md', /dangling/],
    ['.cursor/rules/a.md', 'Text.', /does not load it/],
    ['.cursor/hooks.json', json({ hooks: { afterTabFileEdit: [{ command: 'a' }] } }), /no event like/],
    ['.geminiignore', '.env', /does not obey/],
    ['.gemini/extensions/a/gemini-extension.json', '{}', /agy plugin import gemini/],
    ['.claude/settings.json', json({ permissions: { deny: ['Bash(rm *)'] } }), /Bash\(rm \*\)/],
    ['.claude/settings.json', settingsWith('SessionEnd', '', { command: 'a' }), /no event like/],
    ['.claude/settings.json', settingsWith('Stop', '', { type: 'prompt' }), /only commands/],
    ['.claude/settings.json', settingsWith('SessionStart', 'compact', { command: 'a' }), /new conversation/],
    ['.claude/settings.json', settingsWith('PreToolUse', 'NotebookEdit', { command: 'a' }), /none of the tools/],
    ['.claude/settings.json', settingsWith('PreToolUse', '(', { command: 'a' }), /no valid expression/],
    ['.mcp.json', servers({ a: { type: 'sse', url: 'https://a.test' } }), /SSE/],
    ['api/.claude/rules/a.md', 'Text.', /subfolder/],
  ])('reports what it cannot carry of %s', (name, text, says) => {
    const { report, added } = migrated({ [name]: text });
    expect(added).toEqual([]);
    expect(report.items).toMatchObject([{ status: 'not-carried', todo: [expect.any(String)] }]);
    expect(report.items[0].why + report.items[0].todo).toMatch(says);
  });
});

describe('rules', () => {
  it.each([
    ['.cursor/rules/a.mdc', 'description:\nglobs: *.ts\nalwaysApply: true', 'trigger: always_on'],
    [
      '.cursor/rules/x/a.mdc',
      'globs: *.{ts,js}, src/**\nalwaysApply: false',
      'trigger: glob\nglobs: "*.ts,*.js,**/src/**"',
    ],
    ['.cursor/rules/a.mdc', 'description: For SQL\nglobs:', 'trigger: model_decision\ndescription: For SQL'],
    ['.cursor/rules/a.mdc', 'alwaysApply: false', 'trigger: manual'],
    ['.claude/rules/a.md', 'paths:\n  - "/api/**"', 'trigger: glob\nglobs: "**/api/**"'],
    ['.devin/rules/a.md', 'trigger: manual # rare', 'trigger: manual # rare'],
  ])('%s with %j', (name, front, wanted) => {
    expect(migrated({ [name]: markdown(front) }).files['.agents/rules/a.md']).toBe(markdown(wanted));
  });

  it('pass over a README, and nothing that is only named like one', () => {
    const { added } = migrated({ '.claude/rules/README.md': 'A.', '.claude/rules/readme-style.md': 'B.' });
    expect(added).toEqual(['.agents/rules/readme-style.md']);
  });

  it('splits one that would be cut, and loses no line', () => {
    const body = `# One\n${prose(9000)}# Two\n${prose(20_000)}`;
    const { files, added } = migrated({ '.claude/rules/a.md': body });
    const parts = ['a', 'a-2', 'a-3'].map((name) =>
      files[`.agents/rules/${name}.md`].replace(rule(undefined, '').slice(0, -1), ''),
    );
    expect(added).toHaveLength(3);
    expect(parts[1]).toMatch(/^# Two/);
    expect(parts.join('')).toBe(body);
  });
});

describe('instructions', () => {
  it('become AGENTS.md, with nested imports as includes', () => {
    const { files } = migrated({
      '.claude/CLAUDE.md': 'Read @a.md. `@a.md` me@a.md\n',
      '.claude/a.md': '@../b.md',
      'b.md': 'B',
    });
    expect(files['AGENTS.md']).toBe('Read @[a.md](.claude/a.md)\n\n@[b.md](b.md). `@a.md` me@a.md\n');
  });

  it('do not bring in a rule that loads anyway', () => {
    const { files } = migrated({ 'CLAUDE.md': 'See @.claude/rules/a.md\n', '.claude/rules/a.md': 'A.\n' });
    expect(files['.agents/rules/claude.md']).toBe(rule(undefined, '@[CLAUDE.md](../../CLAUDE.md)'));
  });

  it('become a rule beside an AGENTS.md that says something else', () => {
    const { files } = migrated({ 'CLAUDE.md': 'Theirs.\n', 'AGENTS.md': 'Mine.\n' });
    expect(files).toMatchObject({
      'AGENTS.md': 'Mine.\n',
      '.agents/rules/claude.md': rule(undefined, '@[CLAUDE.md](../../CLAUDE.md)'),
    });
  });

  it.each(['@AGENTS.md\n', '-> AGENTS.md', 'Mine.\n'])('are not doubled where CLAUDE.md is %j', (text) => {
    const result = migrated({ 'CLAUDE.md': text, 'AGENTS.md': 'Mine.\n' });
    expect([result.added, statuses(result)]).toEqual([[], ['rule CLAUDE.md carried']]);
  });

  it('of GEMINI.md stay, and a rule includes their imports', () => {
    expect(migrated(EVERYTHING).files['.agents/rules/gemini-imports.md']).toBe(
      rule(undefined, '@[a.md](../../docs/a.md)'),
    );
  });
});

it('a Cursor rule’s @file, from the top of the project, becomes an include', () => {
  const { files } = migrated({
    '.cursor/rules/a.mdc': markdown('alwaysApply: true', 'Follow @docs/style.md'),
    'docs/style.md': 'Use tabs.\n',
  });
  expect(files['.agents/rules/a.md']).toMatch(/@\[.*\]\(\.\.\/\.\.\/docs\/style\.md\)/);
});

describe('skills', () => {
  it('keep their files, and links out of their folder', () => {
    const { files, migration } = migrated({
      '.claude/skills/tidy/SKILL.md': skill('tidy', '[a](run.sh) [b](../../notes.md#top)'),
      '.claude/skills/tidy/run.sh': 'true',
      '.claude/notes.md': '',
    });
    expect(files['.agents/skills/tidy/SKILL.md']).toBe(skill('tidy', '[a](run.sh) [b](../../../.claude/notes.md#top)'));
    expect(migration.change.files.isExecutable(pathOf('.agents/skills/tidy/run.sh'))).toBe(true);
  });

  it('come from commands, with words for what was filled in', () => {
    const { files } = migrated({
      '.gemini/commands/git/commit.toml': 'description = "Commits."\nprompt = "Use !{git log {{args}}}."',
      '.claude/commands/fix.md': markdown('argument-hint: [a] [b]\nuser-invocable: false', 'Fix it: !`git diff`'),
    });
    expect(files['.agents/skills/git-commit/SKILL.md']).toMatch(
      /name: git-commit\ndisable-model-invocation: true\n[^]*Use \(run `git log <arguments>` and use its output here\)\./,
    );
    expect(files['.agents/skills/fix/SKILL.md']).toMatch(/disable-slash-command: true\n---\nFix it: \(run `git diff`/);
  });

  it('go on in a second file past the size limit', () => {
    const { files } = migrated(EVERYTHING);
    const [head, rest] = ['SKILL.md', 'SKILL.continued.md'].map((name) => files[`.agents/skills/tidy/${name}`]);
    expect(head.replace(/\nThese instructions go on.*\n/, '') + rest).toBe(EVERYTHING['.claude/skills/tidy/SKILL.md']);
  });

  it.each(['.agents/skills/tidy/SKILL.md', '.agents/skills/other/SKILL.md'])('do not displace %s', (mine) => {
    const result = migrated({
      [mine]: skill('tidy', 'Mine.'),
      '.gemini/skills/tidy/SKILL.md': skill(),
      '.gemini/skills/tidy/a': '',
    });
    expect(result.added).toEqual([]);
    expect(result.item('tidy').why).toContain(mine);
  });

  it('are shared with --link', () => {
    const result = migrated(
      { '.claude/skills/tidy/SKILL.md': skill(), '.agents/skills.json': json({ entries: [] }) },
      { link: true },
    );
    expect(result.added).toEqual([]);
    expect(result.json('.agents/skills.json')).toEqual({ entries: [{ path: '.claude/skills' }] });
    expect(result.report.effective).toEqual([{ kind: 'skill', name: 'tidy', file: '.claude/skills/tidy/SKILL.md' }]);
    expect(result.again()).toEqual([]);
  });

  it('are shared one by one where another must be converted to load', () => {
    const contents = {
      '.claude/skills/tidy/SKILL.md': skill(),
      '.claude/skills/bare/SKILL.md': 'Sorts the imports.\n',
    };
    const result = migrated(contents, { link: true });
    expect(result.json('.agents/skills.json')).toEqual({ entries: [{ path: '.claude/skills/tidy' }] });
    expect(result.added).toContain('.agents/skills/bare/SKILL.md');
    expect([result.report.errors.after, result.again()]).toEqual([0, []]);
  });

  it('come from one workflow, which they shadow', () => {
    const project = projectOf({ '.agents/workflows/ship.md': workflow('// turbo\n1. Ship.'), 'a.md': '' });
    const { result, change, outcomes } = planWorkflowConversion(project, pathOf('.agents/workflows/ship.md'));
    expect(result.configuration().items.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
      'skill active',
      'workflow shadowed',
    ]);
    expect(change.differences()[0].after).toBe(markdown('name: ship\ndescription: Ships a release.', '1. Ship.'));
    expect(outcomes[0].todo[0]).toContain('// turbo');
    expect(() => planWorkflowConversion(project, pathOf('a.md'))).toThrow('not a workflow');
  });
});

describe('agents', () => {
  const agent = (front) => migrated({ '.claude/agents/a.md': markdown(`name: a\ndescription: Audits.\n${front}`) });

  it('get Antigravity’s tools and models', () => {
    expect(agent('tools: Read, Bash, TodoWrite\nmodel: opus\ncolor: red').files['.agents/agents/a.md']).toBe(
      markdown('inheritMcp: false\nname: a\ndescription: Audits.\ntools: [view_file, run_command]\nmodel: pro'),
    );
  });

  it('do not gain a tool that was barred', () => {
    expect(agent('disallowedTools: Bash, Write').files['.agents/agents/a.md']).toMatch(
      /tools: \[view_file, replace_file_content,/,
    );
    expect(agent('tools: TodoWrite').added).toEqual([]);
  });
});

describe('servers', () => {
  it.each([
    [
      { httpUrl: 'https://a.test', timeout: 1500, trust: true },
      { serverUrl: 'https://a.test', timeoutSeconds: 2 },
    ],
    [
      { command: 'a', args: [1], env: { KEY: '$KEY', PORT: 80 } },
      { command: 'a', args: ['1'], env: { PORT: '80' } },
    ],
    [
      { command: 'a', args: ['${LEVEL:-info}'] },
      { command: 'a', args: ['info'] },
    ],
  ])('%j', (server, wanted) => {
    expect(
      migrated({ '.gemini/settings.json': servers({ a: server }) }).json('.agents/mcp_config.json').mcpServers.a,
    ).toEqual(wanted);
  });

  it('stay off if they were off', () => {
    const result = migrated({
      '.mcp.json': servers({ a: { command: 'a' } }),
      '.claude/settings.local.json': json({ disabledMcpjsonServers: ['a'] }),
    });
    expect(result.json('.agents/mcp_config.json').mcpServers.a.disabled).toBe(true);
  });

  it('are merged into a file with comments, but for one that clashes', () => {
    const mine = '{\n  // Mine.\n  "mcpServers": { "a": { "command": "mine" } }\n}\n';
    const result = migrated({
      '.agents/mcp_config.json': mine,
      '.mcp.json': servers({ a: { command: 'a' }, b: { command: 'b' } }),
    });
    expect(statuses(result)).toEqual(['mcp a not-carried', 'mcp b carried']);
    expect(result.files['.agents/mcp_config.json']).toBe(mine.replace('"mine" }', '"mine" }, "b": {"command":"b"}'));
  });
});

it('turns a Claude Code plugin into an Antigravity plugin', () => {
  const result = migrated({
    '.claude-plugin/plugin.json': json({ name: 'My Kit', version: '1.0.0', commands: './more' }),
    'more/go.md': 'Go.\n',
    'skills/tidy/SKILL.md': skill(),
    'hooks/hooks.json': settingsWith('PreToolUse', 'Bash', { command: 'sh ${CLAUDE_PLUGIN_ROOT}/hooks/a.sh' }),
    'hooks/a.sh': '',
    'lib/server.js': '',
    '.mcp.json': servers({ db: { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/lib/server.js'] } }),
  });
  expect(result.report.effective.map(({ name }) => name).sort()).toEqual([
    'a',
    'my-kit',
    'my-kit:go',
    'my-kit:tidy',
    'my-kit_db',
  ]);
  expect(result.json('.agents/plugins/my-kit/mcp_config.json').mcpServers.db.args).toEqual([
    '${PLUGIN_ROOT}/lib/server.js',
  ]);
  expect(result.added).toEqual(
    expect.arrayContaining(['.agents/plugins/my-kit/lib/server.js', '.agents/plugins/my-kit/hooks/a.sh']),
  );
  expect(result.again()).toEqual([]);
});

it('converts a Claude Code plugin in the root where it is, unless it serves both tools', () => {
  const contents = {
    '.agents/plugins/kit/.claude-plugin/plugin.json': json({ name: 'kit' }),
    '.agents/plugins/kit/commands/go.md': 'Go.\n',
  };
  expect(migrated(contents).added).toEqual([
    '.agents/plugins/kit/plugin.json',
    '.agents/plugins/kit/skills/go/SKILL.md',
  ]);
  expect(migrated({ ...contents, '.agents/plugins/kit/plugin.json': '{}' }).added).toEqual([]);
});

describe('older locations', () => {
  const contents = {
    '.agent/rules/a.md': rule(),
    '.agent/hooks.json': json({ guard: guard() }),
    '.antigravity/mcp.json': servers({ a: { command: 'a' } }),
  };

  it('keep a root that is still read, unless asked', () => {
    expect(migrated(contents).added).toEqual(['.agent/mcp_config.json']);
    const asked = migrated(contents, { from: ['legacy'] });
    expect(asked.added).toEqual(['.agents/hooks.json', '.agents/mcp_config.json', '.agents/rules/a.md']);
    expect(asked.markdown).toContain('Delete `.agent` once');
    expect(asked.again()).toEqual([]);
  });
});

it('migrates the home folder only with --global', () => {
  const contents = {
    '~/.gemini/skills/tidy/SKILL.md': skill(),
    '~/.gemini/antigravity/skills/old/SKILL.md': skill('old'),
    '~/.claude/CLAUDE.md': 'Be brief.\n',
    '~/.codeium/windsurf/mcp_config.json': servers({ a: { serverUrl: 'https://a.test' } }),
  };
  expect(migrated(contents).report.items).toEqual([]);
  const result = migrated(contents, { global: true });
  expect(result.added.map((name) => name.replace('~/.gemini/', ''))).toEqual([
    'config/mcp_config.json',
    'config/rules/claude-claude.md',
    'config/skills/old/SKILL.md',
    'config/skills/tidy/SKILL.md',
  ]);
  expect(result.again()).toEqual([]);
});

it.each(['alwaysApply: yes', 'alwaysApply: false\nglobs: "*"'])('a rule with %j is always on', (front) => {
  expect(migrated({ '.cursor/rules/a.mdc': rule(front) }).files['.agents/rules/a.md']).toContain('trigger: always_on');
});
