// The sizes at which an item is left out were measured on Google's runtime.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { buildNamed } from '../../server/src/platform/builds';
import { effectiveContext } from '../../server/src/views/effective-context';
import { rowsOf } from '../../server/src/views/rows';
import { snapshotOf } from '../../server/src/views/snapshot';
import { pathOf, projectOf } from '../support/memory.mjs';
import { markdown, prose } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const rules = (sizes) =>
  Object.fromEntries(
    sizes.map((size, at) => [`.agents/rules/r${at}.md`, `---\ntrigger: always_on\n---\n${prose(size)}`]),
  );

/** Each size is that of a skill's name, description and path together. */
function skills(sizes, top = pathOf('')) {
  const entries = sizes.map((size, at) => {
    const file = `.agents/skills/s${at}/SKILL.md`;
    return [file, markdown(`name: s${at}\ndescription: ${'a'.repeat(size - `s${at}${top}${file}`.length)}`)];
  });
  return Object.fromEntries(entries);
}

const leftOut = (files, options) =>
  projectOf(files, options)
    .configuration()
    .items.flatMap(({ name, overBudget }) => (overBudget ? name : []));

test.each([
  [[20_001, 20_001, 19_998], []],
  [[20_001, 20_001, 19_999], [0]],
  [
    [11_998, 12_000, 11_999, 12_000, 11_998, 11_999, 12_000],
    [0, 1],
  ],
])('of the sizes %j, the rules and the skills at %j are left out', (sizes, places) => {
  expect(leftOut(rules(sizes))).toEqual(places.map((at) => `r${at}`));
  expect(leftOut(skills(sizes))).toEqual(places.map((at) => `s${at}`));
});

test('an older build serves the rules first, from one budget', () => {
  const files = { ...rules([21_000]), ...skills([15_000, 15_000, 15_000]) };
  expect([leftOut(files), leftOut(files, { target: buildNamed('ide@2.5.5') })]).toEqual([[], ['s0']]);
});

test('one finding lists what is left out, and to cut the bytes that it names is just enough', () => {
  const sizes = [11_000, 10_500, 10_002, 10_002, 10_002, 10_002, 10_002];
  const [finding, ...others] = projectOf(rules(sizes))
    .findings()
    .filter(({ severity }) => severity !== 'info');
  expect([finding.related.map(({ path }) => path), others]).toEqual([
    [0, 1].map((at) => pathOf(`.agents/rules/r${at}.md`)),
    [],
  ]);
  const bytes = Number(
    /leaves out 2 of 7: r0 and r1\. Cut ([\d,]+) bytes, first from "r0"/.exec(finding.message)[1].replace(',', ''),
  );
  const cutBy = (amount) => leftOut(rules([11_000 - 9000, 10_500 - (amount - 9000), ...sizes.slice(2)]));
  expect([cutBy(bytes), cutBy(bytes - 3).length]).toEqual([[], 1]);
});

test('the row and the effective context show what is left out', () => {
  const project = projectOf({ ...rules([100, 23_000, 20_000, 20_000]), ...skills([45_000, 18_000]) });
  const [first] = rowsOf([snapshotOf(project)], { kind: 'rule', onlyProblems: true }).filter(
    ({ label }) => label === 'r1',
  );
  expect(first).toMatchObject({
    label: 'r1',
    description: expect.stringMatching(/^over budget/),
    icon: { id: 'debug-disconnect' },
  });
  const context = effectiveContext(project);
  expect(context).not.toContain('## .agents/rules/r1.md');
  expect(context).toMatch(/only the path\n\n- \.agents\/rules\/r1\.md\n[^]*- s1 .*: a+\n[^]*only the name\n\n- s0\n$/);
});

test('list counts the real path, and check one of 40 characters', () => {
  const forty = `/${'x'.repeat(39)}/`;
  const budgetFindings = (box) => box.json('check').findings.filter(({ check }) => check.startsWith('budget/'));
  const [fits, passes] = [19_998, 19_999].map((last) => sandbox(skills([20_001, 20_001, last], forty)));
  expect([budgetFindings(fits).length, budgetFindings(passes).length]).toEqual([0, 1]);

  const deep = fits.pathOf('a-folder-with-a-name-that-is-longer-than-forty-characters');
  fs.cpSync(fits.pathOf('.agents'), `${deep}/.agents`, { recursive: true });
  fs.mkdirSync(`${deep}/.git`);
  expect(fits.json('check', deep).findings.filter(({ check }) => check.startsWith('budget/'))).toEqual([]);
  expect(fits.json('list', deep).items.filter(({ overBudget }) => overBudget)).toMatchObject([{ status: 'active' }]);
});
