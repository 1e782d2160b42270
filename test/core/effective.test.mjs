import { describe, expect, test } from 'vitest';
import { rulesFor } from '../../server/src/resolve/applies';
import { isDropped } from '../../server/src/resolve/precedence';
import { pathOf, projectOf, statuses, verdicts } from '../support/memory.mjs';
import { json, markdown, prose, rule, RULE, servers, skill, SKILL } from '../support/samples.mjs';

const GLOBAL = '~/.gemini/config';
const PLUGIN = '.agents/plugins/kit';
const itemsOf = (files, options) => projectOf(files, options).configuration().items;
const active = (files, options) =>
  itemsOf(files, options)
    .filter(({ status }) => status === 'active')
    .map(({ path }) => path);

describe('precedence', () => {
  const everywhere = {
    '~/.gemini/skills/tidy/SKILL.md': skill(),
    'people/me/.agents/skills/tidy/SKILL.md': skill(),
    '.gemini/config.json': json({ personal_customization_dir: 'people/{user}' }),
    [SKILL]: skill(),
    [`${GLOBAL}/skills/tidy/SKILL.md`]: skill(),
  };

  test('the personal root wins in the IDE, and the CLI’s own folder in the CLI', () => {
    expect(active(everywhere)).toEqual([pathOf('people/me/.agents/skills/tidy/SKILL.md')]);
    expect(active(everywhere, { surface: 'cli' })).toEqual([pathOf('~/.gemini/skills/tidy/SKILL.md')]);
  });

  test.each(['.agents', '.agent', '_agents', '_agent'])('%s is read', (root) => {
    expect(statuses({ [`${root}/rules/a.md`]: rule(), [`${root}/AGENTS.md`]: 'A.\n' })).toEqual([
      'rule AGENTS.md active',
      'rule a active',
    ]);
  });

  test('the nearest level wins, and the reason says that this is assumed', () => {
    const [winner, loser] = itemsOf({ [SKILL]: skill(), [`web/${SKILL}`]: skill() }, { folder: pathOf('web') });
    expect(winner.path).toBe(pathOf(`web/${SKILL}`));
    expect(loser).toMatchObject({ status: 'shadowed', winner, reason: expect.stringContaining('assumed') });
  });

  test('without a repository, no parent is read', () => {
    expect(active({ '/code/AGENTS.md': 'A.\n', '/code/app/GEMINI.md': 'B.\n' }, { folder: '/code/app' })).toEqual([
      '/code/app/GEMINI.md',
    ]);
  });

  test('a dropped skill hides nothing', () => {
    expect(statuses({ [SKILL]: 'No frontmatter.\n', [`${GLOBAL}/skills/tidy/SKILL.md`]: skill() })).toEqual([
      'skill tidy ignored',
      'skill tidy active',
    ]);
  });

  test('a finding that is switched off still drops its item', () => {
    const files = { [RULE]: 'Text.\n', '.agylens.json': json({ checks: { 'rule/missing-trigger': 'off' } }) };
    expect([verdicts(files), statuses(files)]).toEqual([[], ['rule style ignored']]);
  });

  test('a file reached twice counts once', () => {
    expect(
      statuses({
        'AGENTS.md': 'A.\n',
        'GEMINI.md': '-> AGENTS.md',
        'CLAUDE.md': '-> AGENTS.md',
        'skills/tidy/SKILL.md': skill(),
        '.agents/skills': '-> ../skills',
      }),
    ).toEqual(['skill tidy active', 'rule AGENTS.md active']);
  });
});

describe('manifests', () => {
  const team = { 'team/a/SKILL.md': skill('a'), 'team/b/SKILL.md': skill('b'), 'team/db/c/SKILL.md': skill('c') };
  const withManifest = (manifest, more) => statuses({ ...team, '.agents/skills.json': json(manifest), ...more });

  test('an entry is one item, or a folder one level deep', () => {
    expect(withManifest({ entries: [{ path: 'team' }] })).toEqual(['skill a active', 'skill b active']);
    expect(withManifest({ entries: [{ path: 'team/db/c' }] })).toEqual(['skill c active']);
  });

  test('include_only reaches nested items, and exclude leaves some out', () => {
    expect(withManifest({ entries: [{ path: 'team', include_only: ['db/c', 'a', 'b'], exclude: ['b'] }] })).toEqual([
      'skill a active',
      'skill b disabled',
      'skill c active',
    ]);
  });

  test('inherits follows another manifest from this one’s root, and survives a circle', () => {
    const other = json({
      entries: [{ path: 'lib/own' }],
      inherits: [{ path: '.agents/skills.json' }, { path: '../.agents/skills.json' }],
    });
    expect(
      withManifest(
        { inherits: [{ path: 'lib/.agents/skills.json' }] },
        { 'lib/.agents/skills.json': other, 'lib/own/x/SKILL.md': skill('x') },
      ),
    ).toEqual(['skill x active']);
  });

  test('a skills entry cannot leave the repository, even by a link', () => {
    expect(withManifest({ entries: [{ path: 'out' }] }, { out: '-> /else', '/else/x/SKILL.md': skill('x') })).toEqual(
      [],
    );
  });

  test('a manifest may have a comment, but no byte order mark', () => {
    const after = (start) =>
      statuses({ ...team, '.agents/skills.json': `${start}{ "entries": [{ "path": "team" }] }` });
    expect([after('// mine\n'), after('\uFEFF')]).toEqual([['skill a active', 'skill b active'], []]);
  });

  test('exclude spares the CLI’s own folders', () => {
    const files = {
      '~/.gemini/skills/tidy/SKILL.md': skill(),
      [SKILL]: skill(),
      '.agents/skills.json': json({ exclude: ['tidy'] }),
    };
    expect(statuses(files, { surface: 'cli' })).toEqual(['skill tidy active', 'skill tidy disabled']);
  });
});

describe('plugins', () => {
  const plugin = (manifest, folder = PLUGIN) => ({
    [`${folder}/plugin.json`]: json(manifest),
    [`${folder}/skills/tidy/SKILL.md`]: skill(),
  });

  test('parts follow the plugin, and config.json beats its manifest', () => {
    expect(statuses(plugin({ disabled: true }))).toEqual(['skill kit:tidy disabled', 'plugin kit disabled']);
    expect(
      statuses({
        ...plugin({ disabled: true }),
        [`${GLOBAL}/config.json`]: json({ plugins: { kit: { enabled: true } } }),
      }),
    ).toEqual(['skill kit:tidy active', 'plugin kit active']);
    expect(statuses(plugin({ version: 1 }))).toEqual(['skill kit:tidy ignored', 'plugin kit ignored']);
  });

  test('one that asks for variables starts off', () => {
    expect(
      statuses({
        [`${PLUGIN}/plugin.json`]: '{}',
        [`${PLUGIN}/mcp_config.json`]: servers({ a: { command: 'a', variables: [{ name: 'K' }] } }),
      }),
    ).toEqual(['mcp kit_a disabled', 'plugin kit disabled']);
  });

  test('a workspace plugin hides all of an installed one, with one note', () => {
    const files = {
      ...plugin({}),
      ...plugin({}, `${GLOBAL}/plugins/kit`),
      [`${GLOBAL}/plugins/kit/rules/a.md`]: rule(),
    };
    expect(statuses(files)).toEqual([
      'skill kit:tidy active',
      'skill kit:tidy shadowed',
      'rule a shadowed',
      'plugin kit active',
      'plugin kit shadowed',
    ]);
    expect(verdicts(files)).toEqual(['info name/clash']);
  });

  test('.antigravity-plugin wins, and "skills" adds folders', () => {
    const files = {
      [`${PLUGIN}/plugin.json`]: 'broken',
      [`${PLUGIN}/.antigravity-plugin/plugin.json`]: json({ skills: 'more' }),
      [`${PLUGIN}/more/x/SKILL.md`]: skill('x'),
    };
    expect(statuses(files)).toEqual(['skill kit:x active', 'plugin kit active']);
  });
});

describe('below the top', () => {
  const bad = rule('trigger: always');

  test('packages are checked, but not installed or ignored code', () => {
    const files = {
      [`web/${RULE}`]: bad,
      [`node_modules/x/${RULE}`]: bad,
      [`dist/${RULE}`]: bad,
      [`web/out/${RULE}`]: bad,
      '.gitignore': 'dist/\n',
      'web/.gitignore': '/out\n',
    };
    expect(
      projectOf(files)
        .findings()
        .map(({ check, path }) => [check, path]),
    ).toEqual([
      ['rule/unknown-trigger', pathOf(`web/${RULE}`)],
      ['place/below-top', pathOf(`web/${RULE}`)],
    ]);
  });

  test('a repository that is a plugin or a collection is checked, and counts nothing as dropped for its place', () => {
    expect(verdicts({ 'plugin.json': '{}', 'rules/a.md': bad })).toEqual(['error rule/unknown-trigger']);
    const collection = {
      'skills/team/a/SKILL.md': markdown('name: a'),
      'b/SKILL.md': skill('b'),
      'b/templates/SKILL.md': '{{x}}',
      'test/fixtures/c/SKILL.md': '',
    };
    expect(verdicts(collection)).toEqual(['warning skill/missing-description']);
    expect(itemsOf(collection).map(isDropped)).toEqual([false, false]);
  });
});

describe('rules for a file', () => {
  const use = (globs, file, options) =>
    rulesFor(projectOf({ [RULE]: rule(`trigger: glob\nglobs: "${globs}"`) }, options).configuration(), pathOf(file))[0];

  test.each([
    ['*.py', 'a/b/c.py', 'in-context'],
    ['**/*.py', 'c.py', 'in-context'],
    ['*.md,*.py', '.hidden/[x] é#%.py', 'in-context'],
    ['src/**', 'src/a.py', 'no-match'],
    ['*.md, *.py', 'a.py', 'in-context'],
    ['*.{py}', 'a.py', 'in-context'],
    ['{b.md,a.py,c}', 'a.py', 'in-context'],
    ['[!b].py', 'a.py', 'in-context'],
    ['**/(g)/*', '(g)/a.py', 'in-context'],
    ['**/[id]/*', '[id]/a.py', 'no-match'],
    ['*.@(py|md)', 'a.py', 'no-match'],
    ['*.{md,py}', 'a.py', 'no-match'],
  ])('%s on %s: %s', (globs, file, wanted) => {
    expect(use(globs, file).use).toBe(wanted);
  });

  test('on Windows a folder pattern only probably matches', () => {
    expect(use('**/src/**', 'src/a.py')).toMatchObject({ use: 'in-context', pattern: '**/src/**', probably: false });
    expect(use('**/src/**', 'src/a.py', { windows: true }).probably).toBe(true);
  });
});

test('the rules budget counts includes without their frontmatter, up to the cut', () => {
  const used = (size) =>
    projectOf({ 'AGENTS.md': '@[a](a.md)', 'a.md': `---\nx: 1\n---\n${prose(size)}` }).configuration().budgets[0].used;
  expect([used(4000), used(40_000)]).toEqual([1333, 8008]);
});
