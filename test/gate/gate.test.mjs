// The gate's rules, one by one, on projects held in memory.
import { describe, expect, test } from 'vitest';
import { editStep, replace } from '../../server/src/base/change';
import { spanAt } from '../../server/src/base/span';
import { actionsFor } from '../../server/src/editing/actions';
import { renamableAt, rename } from '../../server/src/editing/rename';
import { safetiesOf } from '../../server/src/gate/batch';
import { approve, Gate } from '../../server/src/gate/gate';
import { isDropped } from '../../server/src/resolve/precedence';
import { atCaret } from '../editing/caret.mjs';
import { contentsOf, fixed, fixesOf, pathOf, projectOf } from '../support/memory.mjs';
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

const safely = (contents) => fixed(contents, { unsafe: false });
const refusalsOf = (contents) => fixesOf(projectOf(contents)).refused.map(({ reason }) => reason);

function safeties(contents) {
  const project = projectOf(contents);
  return [...safetiesOf(new Gate(project, project.bounds({}), 'quick'), project.findings()).values()];
}

function titles(contents) {
  const project = projectOf(contents);
  return actionsFor(project, project.findings()).flatMap(({ title }) => (title.startsWith('Turn off') ? [] : title));
}

function afterChange(contents, ...change) {
  const project = projectOf(contents);
  const steps = change.map((step) => ({ ...step, path: pathOf(step.path), ...(step.to && { to: pathOf(step.to) }) }));
  return contentsOf(approve(project, project.bounds({}), steps, { affects: isDropped }).files.system);
}
const move = (path, to) => ({ op: 'move', path, to });
const rewrite = (path, before, after) => editStep({ path, text: before }, [replace(spanAt(0, before.length), after)]);

describe('text', () => {
  test.each([
    [
      RULE,
      '---\ndescription: Team\nalwaysApply: true\nWrite tests.\n\n---\n\nAsk.\n',
      '---\ndescription: Team\ntrigger: always_on\n---\nWrite tests.\n\n---\n\nAsk.\n',
    ],
    [RULE, '---\ntrigger: manual\n\nnote: never push\n', '---\ntrigger: manual\n---\n\nnote: never push\n'],
    [RULE, '---\ntrigger: manual\nwritten_by: a, b\nAsk.\n', '---\ntrigger: manual\nwritten_by: a, b\n---\nAsk.\n'],
    [RULE, '---\ntrigger: manual\n  Indent with tabs.\n', '---\ntrigger: manual\n---\n  Indent with tabs.\n'],
    [
      SKILL,
      '---\nname: tidy\n\ndescription: Sorts.\n# Tidy\n',
      '---\nname: tidy\n\ndescription: Sorts.\n---\n# Tidy\n',
    ],
    [
      SKILL,
      markdown('name: tidy\ndescription: Sorts.\n  disable-model-invocation: true'),
      markdown('name: tidy\ndescription: Sorts.\ndisable-model-invocation: true'),
    ],
    [
      SKILL,
      markdown('name: tidy\ndescription: Sorts.\n\tversion: 1.0.0'),
      markdown('name: tidy\ndescription: Sorts.\nversion: 1.0.0'),
    ],
  ])('a safe fix of %s %j keeps instructions and fields apart', (name, before, after) => {
    expect(safely({ [name]: before })).toEqual({ [name]: after });
  });

  test.each([
    ['a template in the body', RULE, `Start each rule like this:\n\n${rule('trigger: manual')}`],
    ['a sentence below a description', RULE, rule('trigger: always_on\ndescription: Style\nNever push to main.')],
    ['a last line that may be a field', RULE, '---\ntrigger: manual\nnote: never push to main\n'],
    ['instructions in a flag', RULE, rule('alwaysApply: true\n  Write tests first.')],
    [
      'a field after pasted prose',
      SKILL,
      '---\nname: tidy\ndescription: Sorts.\nNever push.\ndisable-model-invocation: true\n\nSort.\n',
    ],
  ])('%s is for the author to decide on', (_, name, text) => {
    expect(fixed({ [name]: text })).toEqual({ [name]: text });
    expect(titles({ [name]: text })).not.toEqual([]);
  });

  test.each([
    [
      'bullets below a list of globs',
      '---\ntrigger: glob\nglobs:\n- "*.ts"\n\n- Always write tests first.\n\n---\nMore\n',
    ],
    ['bullets below a list of paths', '---\npaths:\n- "*.ts"\n\n- Always write tests first.\n\n---\nMore\n'],
    ...['**/* *', '**/db/{01..03}_*.sql', '**/{{name}}/*.py'].map((globs) => [
      globs,
      rule(`trigger: glob\nglobs: "${globs}"`),
    ]),
  ])('no fix guesses at %s', (_, text) => {
    expect(fixed({ [RULE]: text })).toEqual({ [RULE]: text });
  });

  test.each(['Disable-Model-Invocation: true', 'disable-model-invocation:true'])(
    'an indented %s stays a switch',
    (line) => {
      const after = fixed({ [SKILL]: markdown(`name: tidy\ndescription: Sorts. Use when: asked\n  ${line}`) })[SKILL];
      expect(after).toContain('\ndisable-model-invocation: true\n');
    },
  );

  test('no change may lose a sentence or a comment', () => {
    const text = rule(undefined, 'Never push to main.');
    expect(() => afterChange({ [RULE]: text }, rewrite(RULE, text, rule()))).toThrow(
      'would lose the text "Never push to main."',
    );
    const config = '{ /* ours */ "mcpServers": {} }';
    expect(() => afterChange({ [MCP]: config }, rewrite(MCP, config, '{}'))).toThrow('would lose the text');
  });

  test('a rule that another includes is not split', () => {
    const long = rule('trigger: model_decision\ndescription: Style', `${prose(11_000)}# More\n${prose(5000)}`);
    expect(refusalsOf({ [RULE]: long, 'AGENTS.md': `@[style](${RULE})` })).toEqual([
      expect.stringContaining('AGENTS.md includes'),
    ]);
  });
});

describe('findings and statuses', () => {
  test('a fix that would bring a warning is unsafe, and fixes that too where an edit can', () => {
    const agent = (tools) => ({ [AGENT]: markdown(`name: a\ndescription: Reviews.\ntools: ${tools}`) });
    expect(safeties(agent('Read, Bash'))).toEqual(['unsafe']);
    expect(titles(agent('Read, Bash'))).toEqual(['Make it a list, then use Antigravity’s tool names']);
    expect(fixed(agent('Read, Bash'))).toEqual(agent('[view_file, run_command]'));
    expect(safeties(agent('read_file, run_command'))).toEqual(['safe']);
  });

  test('a fix that would uncover an error with no fix is not offered', () => {
    const contents = { [RULE]: '---\ndescription: Style\nIndent with tabs.\n' };
    expect([titles(contents), safeties(contents)]).toEqual([[], []]);
    expect(refusalsOf(contents)).toEqual([expect.stringContaining('would have an error: This rule has no "trigger"')]);
  });

  test('a fix may not put an item that loads behind another, nor two fixes between them', () => {
    expect(refusalsOf({ [SKILL]: skill().replace('\n---', ''), '.agents/workflows/tidy.md': workflow() })).toEqual([
      expect.stringContaining('would be shadowed'),
    ]);
    const twins = { '.agents/skills/A B/SKILL.md': skill('A B'), '.agents/skills/A_B/SKILL.md': skill('A_B') };
    expect(Object.values(fixed(twins)).filter((text) => text === skill('a-b'))).toHaveLength(1);
  });

  test('to override a global item, or to pass a budget, is unsafe', () => {
    expect(
      safeties({ [SKILL]: skill().replace('\n---', ''), '~/.gemini/config/skills/tidy/SKILL.md': skill() }),
    ).toEqual(['unsafe']);
    const rules = Array.from({ length: 6 }, (_, at) => [
      `.agents/rules/r${at}.md`,
      rule('trigger: always', prose(11_000)),
    ]);
    const triggers = Object.values(safely(Object.fromEntries(rules))).map((text) => /trigger: (\w+)/.exec(text)[1]);
    expect(triggers).toEqual([...Array(5).fill('always_on'), 'always']);
  });

  test('600 fixes in one file are all made', () => {
    const all = (fields) =>
      servers(Object.fromEntries(Array.from({ length: 600 }, (_, at) => [`s${at}`, { command: 'a', ...fields }])));
    expect(safely({ [MCP]: all({ enabled: false }) })).toEqual({ [MCP]: all({ disabled: true }) });
  });

  test('a change is refused for a credential that git would commit, or one of git’s own files', () => {
    expect(() => afterChange({}, { op: 'create', path: MCP, text: servers({ a: { command: TOKEN } }) })).toThrow(
      'with a credential',
    );
    expect(() => afterChange({}, { op: 'create', path: '.git/hooks/x', text: '' })).toThrow('git’s own files');
  });
});

describe('references', () => {
  const OLD = '.agents/skills/ops/deploy';
  const NEW = '.agents/skills/deploy';
  const moved = (contents) =>
    afterChange({ [`${OLD}/SKILL.md`]: skill('deploy'), [`${OLD}/run.sh`]: '', ...contents }, move(OLD, NEW));

  test.each([
    ['AGENTS.md', '@[a](.agents/skills/ops/deploy/SKILL.md) and [b](./.agents/skills/ops/deploy/run.sh#top)'],
    ['AGENTS.md', 'Run `sh .agents/skills/ops/deploy/run.sh`, or read @.agents/skills/ops/deploy/SKILL.md.'],
    ['AGENTS.md', '[a]: .agents/skills/ops/deploy/SKILL.md\nWrite `.agents/skills/ops/deploy/out/{id}.json`'],
    [WORKFLOW, workflow('See `skills/ops/deploy/SKILL.md` and `../skills/ops/deploy/`')],
    [HOOKS, json({ a: guard('cd skills/ops/deploy && sh run.sh') })],
    [HOOKS, json({ a: guard('sh "$(git rev-parse --show-toplevel)"/.agents/skills/ops/deploy/run.sh') })],
    [MCP, servers({ a: { command: 'sh', args: ['/repo/.agents/skills/ops/deploy/run.sh'] } })],
    ['.agents/skills/other/references/a.md', '[a](../../ops/deploy/SKILL.md)'],
    ['package.json', json({ scripts: { deploy: 'sh .agents/skills/ops/deploy/run.sh' } })],
    ['.gitignore', '/.agents/skills/ops/deploy/.env\n'],
    ['.claude/skills/deploy', '-> ../../.agents/skills/ops/deploy'],
  ])('a move rewrites %s: %j', (name, text) => {
    expect(moved({ [name]: text })[name]).toBe(text.replaceAll('ops/deploy', 'deploy'));
  });

  test.each([
    'https://a.test/.agents/skills/ops/deploy',
    'other/.agents/skills/ops/deploy',
    'deploy/prod',
    '.agents/skills/ops/deployer',
  ])('and leaves %j alone', (text) => expect(moved({ 'AGENTS.md': text })['AGENTS.md']).toBe(text));

  test('what moves keeps its own paths to the outside, and those inside it stay', () => {
    const text = (up) =>
      `[a](${up}docs/a%20b.md), \`${up}docs/a b.md\`, \`docs/a b.md\`, \`./run.sh\`, never \`../../x\``;
    const after = moved({
      'docs/a b.md': '',
      [`${OLD}/notes.md`]: text('../../../../'),
      [`${OLD}/guide`]: '-> ../../../../docs',
    });
    expect([after[`${NEW}/notes.md`], after[`${NEW}/guide`]]).toEqual([text('../../../'), '-> ../../../docs']);
  });

  test('a loose skill keeps the references/ beside it', () => {
    const after = fixed({
      '.agents/skills/tidy.md': skill('tidy', 'Read `references/a.md`.'),
      '.agents/skills/references/a.md': 'A',
    });
    expect(after[SKILL]).toBe(skill('tidy', 'Read `../references/a.md`.'));
  });

  test('a hooks.json that moves keeps its scripts', () => {
    const after = fixed({ '.agents/hooks/hooks.json': json({ a: guard('sh x.sh') }), '.agents/hooks/x.sh': '' });
    expect(after[HOOKS]).toBe(json({ a: guard('sh hooks/x.sh') }));
  });

  test('a folder with nearly the right name moves whole, with its mentions', () => {
    expect(
      fixed({ '.agents/rule/a.md': rule(), '.agents/rule/b.txt': '', 'AGENTS.md': 'See `.agents/rule/`.' }),
    ).toEqual({
      '.agents/rules/a.md': rule(),
      '.agents/rules/b.txt': '',
      'AGENTS.md': 'See `.agents/rules/`.',
    });
  });

  test('a manifest names one rule alone where its folder holds notes too', () => {
    const after = fixed({
      '.agents/rules/web/a.md': rule(undefined, '@[b](b.md)'),
      '.agents/rules/web/b.md': 'Notes.',
      'AGENTS.md': 'See web/',
    });
    expect(JSON.parse(after['.agents/rules.json'])).toEqual({ entries: [{ path: '.agents/rules/web/a.md' }] });
  });

  test('a move is refused where a reference cannot follow it', () => {
    const contents = { 'docs/a.md': '', 'AGENTS.md': 'Read docs/a.md.' };
    expect(() => afterChange(contents, move('docs/a.md', 'docs/a;b.md'))).toThrow('would no longer lead anywhere');
  });

  test('the fix that renames a skill renames its calls', () => {
    const project = (name) => ({
      [SKILL]: skill(name),
      [WORKFLOW]: workflow(`Run /${name}, the \`${name}\` skill.`),
      [AGENT]: markdown(`name: a\ndescription: Reviews.\nskills: clean, ${name}`),
    });
    expect(fixed(project('Tidy_Up'))).toEqual(project('tidy'));
  });

  test.each([
    ['Proxy /api to the backend.', false],
    ['Proxy `/api` and `/auth`.', false],
    ['Everything below /api needs a token.', false],
    ['- `/api` returns JSON', false],
    ['Run /api before you touch a route.', true],
    ['With /plan or /api, go on.', true],
    ['# /api - Designs endpoints', true],
    ['Chạy /api trước.', true],
  ])('in %j, rename takes /api for a call: %s', (text, isCall) => {
    const { project, ask } = atCaret({ '.agents/skills/api/SKILL.md': skill('a‸pi'), 'AGENTS.md': text });
    const after = contentsOf(rename(project, ask(renamableAt).item, 'design').files.system);
    expect(after['AGENTS.md']).toBe(isCall ? text.replace('/api', '/design') : text);
  });
});

describe('another tool that reads the file', () => {
  test('keeps its keys, which get Antigravity’s beside them', () => {
    expect(safely({ '.claude/rules': '-> ../.agents/rules', [RULE]: rule('paths: ["*.ts"]') })[RULE]).toBe(
      rule('trigger: glob\nglobs: "*.ts"\npaths: ["*.ts"]'),
    );
    const cursor = '.cursor/rules/a.mdc';
    expect(safely({ [RULE]: `-> ../../${cursor}`, [cursor]: rule('alwaysApply: true') })[cursor]).toBe(
      rule('trigger: always_on\nalwaysApply: true'),
    );
  });

  test.each([
    ['Cursor', { '.cursor/rules': '-> ../.agents/rules', '.agents/rules/a.mdc': rule() }],
    [
      'Claude Code',
      { '.claude/agents': '-> ../.agents/agents', [AGENT]: markdown('name: a\ndescription: b\nmodel: opus') },
    ],
    ['Claude Code', { '.mcp.json': `-> ${MCP}`, [MCP]: servers({ a: { command: 'a', timeout: 5000 } }) }],
  ])('%s has a fix refused that it would read otherwise', (tool, contents) => {
    expect(fixed(contents)).toEqual(contents);
    expect(refusalsOf(contents)).toEqual([expect.stringContaining(`${tool} reads`)]);
  });
});
