// samples/first-baseline/baseline.json was written by version 0.1.0, with `check --write-baseline`. Never write it anew.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { HOOKS, MCP, RULE } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

function sample() {
  const box = sandbox();
  fs.cpSync('test/samples/first-baseline', box.folder, { recursive: true });
  return { ...box, edit: (name, from, to) => box.write(name, box.read(name).replace(from, to)) };
}

const checksLeftBy = (box, baseline) => box.json('check', '--baseline', baseline).findings.map(({ check }) => check);

function written(box) {
  box.run('check', '--write-baseline', 'new.json');
  return box.read('new.json');
}

test('a baseline of the first release hides the same findings, and no others', () => {
  const box = sample();
  const { findings } = JSON.parse(box.read('baseline.json'));
  expect(box.run('check', '--baseline', 'baseline.json').stdout).toContain(`hides ${findings.length} findings`);
  expect(checksLeftBy(box, 'baseline.json')).toEqual([]);
  box.edit(RULE, /$/, 'Read [the notes](notes.md).\n');
  box.edit(HOOKS, 'login.sh', 'enter.sh');
  expect(checksLeftBy(box, 'baseline.json')).toEqual(['hooks/missing-script', 'link/missing-file']);
});

test('a new baseline hides all, and is the same whatever the secrets are', () => {
  const box = sample();
  const first = written(box);
  expect(checksLeftBy(box, 'new.json')).toEqual([]);
  box.edit(HOOKS, 'marmalade', 'pineapple');
  box.edit(HOOKS, 'Zk3Qm9', 'Ab5Cd7');
  box.edit(MCP, 'swordfish', 'starlight');
  box.edit(MCP, 'otter', 'lemur');
  box.edit(RULE, 'tangerine', 'nectarine');
  expect(written(box)).toBe(first);
});
