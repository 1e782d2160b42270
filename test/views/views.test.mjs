import { describe, expect, it } from 'vitest';
import { scaffoldTargetOf } from '../../server/src/node/target';
import { itemChange } from '../../server/src/scaffold/rows/changes';
import { runScaffold } from '../../server/src/scaffold/run';
import { budgetPicture } from '../../server/src/views/budget';
import { effectiveContext } from '../../server/src/views/effective-context';
import { itemRow } from '../../server/src/views/item-row';
import { rowsOf, rulesForFileRows } from '../../server/src/views/rows';
import { itemWithId, snapshotOf } from '../../server/src/views/snapshot';
import { statusOf } from '../../server/src/views/summary';
import { contentsOf, pathOf, projectOf } from '../support/memory.mjs';
import { guard, HOOKS, json, MCP, prose, rule, RULE, servers, skill, SKILL, TOKEN } from '../support/samples.mjs';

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
      'zed: dropped · 1 problem · workspace',
      'style: glob *.sql · workspace',
      'tone: manual · global',
      'Not loaded here: 1',
    ]);
    expect(rowsOf([snapshot], { kind: 'rule', onlyProblems: true }).map(({ label }) => label)).toEqual(['zed']);
    expect(statusOf(snapshot).text).toBe('1% · 1 dropped');
  });

  it('lead from a shadowed item to the winner', () => {
    const { id, actions } = rowsOf([snapshot], { kind: 'skill' })[1];
    expect(actions).toContain('goToWinner');
    expect(itemWithId([project], id).item.winner.path).toBe(pathOf(SKILL));
  });

  it('say which pattern brings a rule in', () => {
    const rows = (parent) => words(rulesForFileRows(snapshot, pathOf('db/a.sql'), parent));
    expect(rows()).toEqual(['In context: 1', 'Only when @-mentioned: 1']);
    expect(rows('in-context')).toEqual(['style: matches *.sql · workspace']);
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
    const item = project.configuration().items.find((each) => each.name === name);
    const scaffold = itemChange(project, item, action);
    const target = scaffoldTargetOf(project, scaffold.onlyIn === 'global');
    return contentsOf(runScaffold(scaffold, target, answers).approved.files.system);
  }

  it('switch a server and keep its comments', () => {
    const text = '{"mcpServers": {"a": {"command": "a" /* mine */, "disabled": true}}}';
    expect(after({ [MCP]: text }, 'a', 'switchOn')[MCP]).toBe(text.replace('true', 'false'));
  });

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
    ['already exists', { [SKILL]: skill(), [`${GLOBAL}/skills/tidy/SKILL.md`]: skill() }, 'copyToGlobal'],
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
