import { expect, test } from 'vitest';
import { CHECKS } from '../../server/src/checks/registry';
import { fixGroup } from '../../server/src/editing/fix-group';
import { causeGroupsOf, describeCause } from '../../server/src/views/causes';
import { overviewRows } from '../../server/src/views/overview';
import { snapshotOf } from '../../server/src/views/snapshot';
import { contentsOf, projectOf } from '../support/memory.mjs';
import { HOOKS, json, prose, rule, skill, SKILL, workflow } from '../support/samples.mjs';

const at = (name) => `.agents/rules/${name}.md`;
const CURSOR = rule('alwaysApply: true');
const rowsOf = (contents, parent) => overviewRows([snapshotOf(projectOf(contents))], parent, (path) => path);
const words = (rows) => rows.map(({ label, description }) => [label, description].filter(Boolean).join(': '));

test('groups the findings by cause, the worst first, each with its click', () => {
  const contents = {
    [at('a')]: CURSOR,
    [at('b')]: CURSOR,
    [HOOKS]: '{',
    [SKILL]: skill('tidy', prose(30_000)),
    '.agents/workflows/ship.md': workflow(prose(13_000)),
  };
  const rows = rowsOf(contents);
  expect(words(rows)).toEqual([
    '2 rules use Cursor’s keys: Fix all…',
    '1 workflow is too long: Convert… · ship',
    '1 file is not valid JSON: hooks.json',
    '1 skill may be cut for length: tidy',
    'Notes: 1 kind',
    'Context: rules 0%, skills 1%',
    'No MCP servers, agents, plugins or sidecars',
  ]);
  expect(rows.slice(0, 3).map(({ click }) => click.command)).toEqual(['fixAll', 'previewMigration', 'openPlace']);
  expect(words(rowsOf(contents, rows[0].id))).toEqual([`a: ${at('a')}`, `b: ${at('b')}`]);
});

test('says when all is well, and shows what is dropped though its check is off', () => {
  expect(rowsOf({})).toEqual([]);
  expect(words(rowsOf({ [SKILL]: skill() }))[0]).toBe('Nothing needs attention');
  const silenced = { [at('a')]: CURSOR, '.agylens.json': json({ checks: { 'rule/foreign-keys': 'off' } }) };
  expect(words(rowsOf(silenced))[0]).toBe('1 rule uses Cursor’s keys: dropped');
});

test('every cause starts with a verb that has a plural', () => {
  const verbs = new Set(CHECKS.map(({ cause }) => describeCause(2, 'rule', cause).split(' ')[2]));
  expect([...verbs].sort().join(' ')).toMatchInlineSnapshot(
    `"add are break cannot exclude fail have hold import include lack leave link list lose match may miss name need print repeat run share test use"`,
  );
});

test('the fix of a group leaves other problems alone, and takes the choice that is made', () => {
  const contents = { [at('a')]: 'One.\n', [at('b')]: 'Two.\n', [at('c')]: rule('alwaysApply: true\nglobs: [a]') };
  const project = projectOf(contents);
  const [group] = causeGroupsOf(snapshotOf(project));
  expect(contentsOf(fixGroup(project, group, 'Set "trigger: manual"').change.files.system)).toEqual({
    ...contents,
    [at('a')]: expect.stringMatching(/^---\ntrigger: manual\n---\n+One/),
    [at('b')]: expect.stringMatching(/^---\ntrigger: manual\n---\n+Two/),
  });
});
