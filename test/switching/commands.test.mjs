import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.mjs';
import { json, markdown, MCP, RULE, rule, servers, SKILL, skill } from '../support/samples.mjs';

const GLOBAL = '~/.gemini/config';
const described = (name, description) => markdown(`name: ${name}\ndescription: ${description}`);
const pack = (folder, prefix, length) =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [
      `${folder}/${prefix}-${at}/SKILL.md`,
      described(`${prefix}-${at}`, `${prefix}${at} `.repeat(90)),
    ]),
  );
const namesWith = (project, ...filters) => project.json('list', ...filters).items.map(({ name }) => name);

describe('prune', () => {
  const manifest = json({ exclude: ['big-0'] });
  const bloated = () =>
    sandbox({
      [SKILL]: skill(),
      ...pack(`${GLOBAL}/skills`, 'big', 200),
      ...pack('~/kit/skills', 'kit', 2),
      '~/kit/.git/HEAD': '',
      [`${GLOBAL}/skills/kit-1`]: '-> ../../../kit/skills/kit-1',
      [`${GLOBAL}/skills/neat/SKILL.md`]: skill('neat'),
      [`${GLOBAL}/skills.json`]: manifest,
      '~/.agents/.skill-lock.json': json({ skills: { neat: { source: 'someone/skills' } } }),
    });

  test('groups by pack, fits the budget, keeps what is named, and takes just that back', () => {
    const project = bloated();
    const plan = project.json('prune', '--global');
    expect(plan.packs.map(({ name }) => name)).toEqual([
      `${GLOBAL}/skills`,
      expect.stringMatching(/\/kit$/),
      'someone/skills',
      '.agents/skills',
    ]);
    expect(plan.proposed.filter(({ reason }) => reason === 'duplicates')).toMatchObject([{ name: 'neat' }]);
    expect(project.read(`${GLOBAL}/skills.json`)).toBe(manifest);

    const { tokensAfter } = project.json('prune', '--global', '--write', '--keep', 'big-19?');
    expect(project.json('list').budgets.at(-1)).toMatchObject({ estimatedTokens: tokensAfter, leftOut: 0 });
    expect(namesWith(project, '--status=active', '--name=big-19?', '--name=tidy')).toHaveLength(11);
    expect(project.run('prune', '--undo').stdout).toContain('Add --global');
    project.run('prune', '--undo', '--global');
    expect(project.read(`${GLOBAL}/skills.json`)).toBe(manifest);
  });

  test('with transcripts, proposes all that was never used but the project’s own', () => {
    const project = bloated();
    const used = { source: 'USER_EXPLICIT', type: 'USER_INPUT', content: '/big-7' };
    const converse = (id) =>
      project.write(`~/.gemini/antigravity/brain/${id}/.system_generated/logs/transcript.jsonl`, JSON.stringify(used));
    converse(0);
    expect(project.json('prune', '--usage', '--only=unused').proposed).toEqual([]);
    for (let id = 1; id < 20; id++) converse(id);
    project.run('prune', '--usage', '--write');
    expect(namesWith(project, '--status=active')).toEqual(['tidy', 'big-7']);
  });

  test('a name to keep that matches nothing stops it', () => {
    const { status, stderr } = bloated().run('prune', '--write', '--keep', 'naet');
    expect([status, stderr]).toEqual([2, 'agylens: No item here is named "naet".\n']);
  });

  test('disable takes a pack, and list folds one', () => {
    const project = bloated();
    project.run('disable', 'skills', '--pack', 'kit');
    expect(namesWith(project, '--status=disabled')).toEqual(['big-0', 'kit-1']);
    expect(project.run('list').stdout.split('\n').length).toBeLessThan(40);
    expect(project.run('list', '--all').stdout).toContain('big-150 (');
  });
});

test('why gives one answer for a name or a path, and suggests near names', () => {
  const { run } = sandbox({
    [SKILL]: described('tidy', 'Sorts the imports of Python modules.'),
    '.agents/skills/tidy/notes.md': '',
    '.agents/skills/isort/SKILL.md': described('isort', 'Groups Python imports, and sorts them.'),
    '.agents/skills/deploy/SKILL.md': described('deploy', 'Ships the shop.'),
    [RULE]: rule('trigger: always'),
    '.agents/rules/py.md': rule('trigger: glob\nglobs: "*.py"'),
    'a.py': '',
  });
  expect(run('why', 'tidy').stdout).toMatch(/Loads +Yes.*It fits.*\/tidy\n.*Competes with +isort[^\n]*\n\n$/s);
  expect(run('why', '.agents/skills/tidy/notes.md').stdout).toBe(run('why', 'tidy').stdout);
  expect(run('why', 'style').stdout).toMatch(/No, it is dropped.*always_on.*agylens check --fix/s);
  expect(run('why', 'a.py').stdout).toContain('py (matches *.py)');
  expect(run('why', 'deplyo').stderr).toContain('Did you mean "deploy"?');
});

test.each(['tidy', 'kit:sort'])('the advice of why switches %s on, and nothing else', (name) => {
  const project = sandbox({
    [SKILL]: skill(),
    [`${GLOBAL}/skills/tidy/SKILL.md`]: skill(),
    [`${GLOBAL}/plugins/kit/plugin.json`]: json({ name: 'kit' }),
    [`${GLOBAL}/plugins/kit/skills/sort/SKILL.md`]: skill('sort'),
  });
  for (const args of ['skill tidy --global', 'skill tidy', 'plugin kit --global'])
    expect(project.run('disable', ...args.split(' ')).status).toBe(0);
  const [, command] = [...project.run('why', name).stdout.matchAll(/"agylens (enable.*)"/g)].at(-1);
  expect(project.run(...command.split(' ')).status).toBe(0);
  expect(project.json('list', '--kind=skill', '--status=active').items).toMatchObject([{ name, scope: 'global' }]);
});

test('a plugin’s repository shows what it costs once installed, and gets the new items', () => {
  const project = sandbox({ 'plugin.json': json({ name: 'kit' }), ...pack('skills', 'kit', 50) });
  expect(project.run('list').stdout).toMatch(/Once installed\n.*\n.*\(51%\)/);
  project.run('new', 'rule', 'tone', '--trigger=always_on');
  project.run('new', 'rule', 'ours', '--trigger=always_on', '--workspace');
  expect(['rules/tone.md', '.agents/rules/ours.md'].map(project.has)).toEqual([true, true]);
});

test('mcp tools makes a pattern the server’s enabledTools, and takes that back', () => {
  const text = servers({ docs: { command: 'docs' } });
  const cached = ['get_a', 'get_b', 'drop'].map((name) => [`~/.gemini/antigravity/mcp/docs/${name}.json`, '{}']);
  const { run, read } = sandbox({ [MCP]: text, ...Object.fromEntries(cached) });
  expect(run('mcp', 'tools', 'docs', '--only', 'get_*').stdout).toContain('drop  hidden by enabledTools');
  expect(JSON.parse(read(MCP)).mcpServers.docs.enabledTools).toEqual(['get_a', 'get_b']);
  run('mcp', 'tools', 'docs', '--all');
  expect(read(MCP)).toBe(text);
});

test('one decision is one finding', () => {
  const { json: ask } = sandbox({
    ...pack(`${GLOBAL}/skills`, 'kit', 30),
    ...pack('~/.gemini/antigravity/skills', 'kit', 40),
  });
  expect(
    ask('check', '--global')
      .findings.map(({ check }) => check)
      .sort(),
  ).toEqual(['name/clash', 'place/legacy']);
});
