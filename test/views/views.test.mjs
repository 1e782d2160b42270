import { describe, expect, it } from 'vitest';
import { scaffoldTargetOf } from '../../server/src/node/target';
import { itemChange } from '../../server/src/scaffold/rows/changes';
import { runScaffold } from '../../server/src/scaffold/run';
import { budgetPicture } from '../../server/src/views/budget-picture';
import { effectiveContext } from '../../server/src/views/effective-context';
import { rulesForFileRows } from '../../server/src/views/file-rules';
import { itemRow } from '../../server/src/views/item-row';
import { rowsOf } from '../../server/src/views/rows';
import { itemWithId, snapshotOf } from '../../server/src/views/snapshot';
import { droppedIn, statusOf } from '../../server/src/views/summary';
import { contentsOf, pathOf, projectOf } from '../support/memory.mjs';
import { guard, HOOKS, json, prose, rule, RULE, servers, skill, SKILL, TOKEN } from '../support/samples.mjs';

const GLOBAL = '~/.gemini/config';
const words = (rows) => rows.map(({ label, description }) => `${label}: ${description}`);

describe('rows', () => {
  const project = projectOf({
    [RULE]: rule('trigger: glob\nglobs: "*.sql"'),
    '.agents/rules/zed.md': rule('trigger: sometimes'),
    [`${GLOBAL}/rules/tone.md`]: rule('trigger: manual'),
    'CLAUDE.md': 'Hello.',
    [SKILL]: skill(),
    [`${GLOBAL}/skills/tidy/SKILL.md`]: skill(),
  });
  const snapshot = snapshotOf(project);

  it('put what is dropped first, and fold what is meant for other tools', () => {
    expect(words(rowsOf([snapshot], { kind: 'rule' }))).toEqual([
      'zed: dropped · has an unknown trigger',
      'style: glob *.sql',
      'tone: manual · global',
      'Not loaded here: 1',
    ]);
    expect(rowsOf([snapshot], { kind: 'rule', onlyProblems: true }).map(({ label }) => label)).toEqual(['zed']);
    expect([statusOf(snapshot).text, droppedIn([snapshot])]).toEqual(['1%', 1]);
  });

  it('lead from a shadowed item to the winner', () => {
    const { id, actions } = rowsOf([snapshot], { kind: 'skill' })[1];
    expect(actions).toContain('goToWinner');
    expect(itemWithId([project], id).item.winner.path).toBe(pathOf(SKILL));
  });

  it('say which pattern brings a rule in', () => {
    const rows = (parent) => words(rulesForFileRows(snapshot, pathOf('db/a.sql'), parent));
    expect(rows()).toEqual(['Would apply, but for a problem: 1', 'In context: 1', 'Only when @-mentioned: 1']);
    expect(rows('in-context')).toEqual(['style: matches *.sql']);
  });

  it('name the rules that would apply but for a problem', () => {
    const lost = snapshotOf(
      projectOf({
        '.agents/rules/cursor.md': rule('alwaysApply: false\nglobs: "*.sql"'),
        '.agents/rules/other.md': rule('alwaysApply: false\nglobs: "*.ts"'),
        '.agents/rules/folder.md': rule('trigger: glob\nglobs: "db/**"'),
        '.agents/rules/manual.md': rule('trigger: Manual'),
      }),
    );
    expect(words(rulesForFileRows(lost, pathOf('db/a.sql'), 'lost'))).toEqual([
      'cursor: uses Cursor’s keys',
      'folder: has a folder pattern',
    ]);
  });

  it('are grouped by pack where there are many', () => {
    const pack = (folder) => Array.from({ length: 16 }, (_, at) => [`${folder}/s${at}/SKILL.md`, skill(`s${at}`)]);
    const files = [
      ...pack('.agents/skills'),
      ...pack('.agents/plugins/kit/skills'),
      ['.agents/plugins/kit/plugin.json', '{}'],
    ];
    const large = [snapshotOf(projectOf(Object.fromEntries(files)))];
    const groups = rowsOf(large, { kind: 'skill' });
    expect(words(groups)).toEqual(['.agents/skills: 16 active', 'plugin kit: 16 active']);
    expect(rowsOf(large, { kind: 'skill', parent: groups[1].id })).toHaveLength(16);
  });

  it('give the next run of a scheduled task', () => {
    const contents = {
      [`${GLOBAL}/sidecars/daily/sidecar.json`]: json({ builtin: 'schedule', args: ['CRON_TZ=UTC 0 9 * * *', 'echo'] }),
      [`${GLOBAL}/config.json`]: json({ sidecars: { daily: { enabled: true } } }),
    };
    const app = snapshotOf(projectOf(contents, { surface: 'app' }));
    const row = itemRow(app, app.configuration.items[0], { now: new Date('2030-01-01T10:00Z') });
    expect(row.description).toMatch(/next on Wednesday,? 2 January 2030 at 09:00/);
  });
});

it('the effective context expands includes, marks the cut, and holds nothing private', () => {
  const project = projectOf({
    [RULE]: rule(undefined, `${TOKEN}\n@[a](../../a.md)\n@[b](../../.env)\n@[c](~/notes.md)\n${prose(30_000)}LOST`),
    'a.md': 'Included.',
    '.gitignore': '.env',
    '.env': 'HIDDEN',
    '~/notes.md': 'HIDDEN',
  });
  const text = effectiveContext(project);
  expect(text).toMatch(/style\.md \(always on\)[^]*From a\.md[^]*Included\.[^]*\.env is private[^]*cuts the rule here/);
  expect(text).not.toMatch(new RegExp(`HIDDEN|LOST|${TOKEN}`));
  expect(budgetPicture([snapshotOf(project)]).bars[0].parts).toMatchObject([{ label: 'style', place: RULE }]);
});

describe('actions', () => {
  function after(contents, name, action, answers = {}) {
    const project = projectOf(contents);
    const item = project
      .configuration()
      .items.find((each) => each.name === name && (each.scope === 'global') === (action === 'copyToWorkspace'));
    const scaffold = itemChange(project, item, action);
    const target = scaffoldTargetOf(project, scaffold.onlyIn === 'global');
    return contentsOf(runScaffold(scaffold, target, answers).approved.files.system);
  }

  it('change a trigger, with patterns that can match', () => {
    const answers = { trigger: 'glob', globs: 'src/**' };
    expect(after({ [RULE]: rule() }, 'style', 'changeTrigger', answers)[RULE]).toMatch(
      /"\*\*\/src\/\*\*"\ntrigger: glob\n/,
    );
  });

  it('copy a skill whole, and a hook with its script but switched off', () => {
    const contents = {
      [SKILL]: skill(),
      '.agents/skills/tidy/more/a.txt': 'a',
      [HOOKS]: json({ guard: guard('./hooks/g.sh') }),
      '.agents/hooks/g.sh': '#!/bin/sh\n',
    };
    expect(after(contents, 'tidy', 'copyToGlobal')[`${GLOBAL}/skills/tidy/more/a.txt`]).toBe('a');
    const copied = after(contents, 'guard', 'copyToGlobal');
    expect(JSON.parse(copied[`${GLOBAL}/hooks.json`]).guard.enabled).toBe(false);
    expect(copied[`${GLOBAL}/hooks/g.sh`]).toBe('#!/bin/sh\n');
  });

  it.each([
    ['node hooks/g.mjs', { 'g.mjs': "import './lib.mjs';", 'lib.mjs': "import './deep/a.mjs';", 'deep/a.mjs': '' }],
    [
      'python3 hooks/g.py',
      { 'g.py': 'import os\nfrom rules import DENIED', 'rules.py': "open('denied.txt')", 'denied.txt': '' },
    ],
    ['sh hooks/g.sh', { 'g.sh': '. "$(dirname "$0")/lib.sh"', 'lib.sh': '' }],
  ])('copy all that %s needs', (command, scripts) => {
    const under = (root) =>
      Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`${root}/hooks/${name}`, text]));
    const copied = after(
      { [HOOKS]: json({ guard: guard(command) }), ...under('.agents'), '.agents/hooks/x.sh': '' },
      'guard',
      'copyToGlobal',
    );
    expect(copied).toMatchObject(under(GLOBAL));
    expect(copied).not.toHaveProperty([`${GLOBAL}/hooks/x.sh`]);
  });

  it.each([
    [
      'has that name',
      { [`${GLOBAL}/skills/tidy/SKILL.md`]: skill(), '.agents/skills/zz/SKILL.md': skill('tidy') },
      'copyToWorkspace',
    ],
    [
      'lies outside',
      { [HOOKS]: json({ tidy: guard('node g.mjs') }), '.agents/g.mjs': "import '../src/a.mjs';", 'src/a.mjs': '' },
      'copyToGlobal',
    ],
    [
      'credential',
      { [`${GLOBAL}/mcp_config.json`]: servers({ tidy: { command: 'a', env: { T: TOKEN } } }) },
      'copyToWorkspace',
    ],
    [
      'credential',
      { [`${GLOBAL}/skills/tidy/SKILL.md`]: skill(), [`${GLOBAL}/skills/tidy/.env`]: 'PASSWORD=plain' },
      'copyToWorkspace',
    ],
    ['has that name', { [SKILL]: skill(), [`${GLOBAL}/skills/tidy/SKILL.md`]: skill() }, 'copyToGlobal'],
    ['is a link', { [SKILL]: skill(), '.agents/skills/tidy/key': '-> /home/me/key', '~/key': 'k' }, 'copyToGlobal'],
    [
      'would have',
      {
        '.agents/rules/tidy.md': rule(undefined, '@[a](../a.md)'),
        '.agents/a.md': 'A.',
        [`${GLOBAL}/a.md`]: prose(30_000),
      },
      'copyToGlobal',
    ],
  ])('refuse a copy: %s', (why, contents, action) => expect(() => after(contents, 'tidy', action)).toThrow(why));
});
