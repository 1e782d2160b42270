// Every fix, through the command and through the language server, on files that are damaged as people damage them.
// AGYLENS_SEED picks other samples, and AGYLENS_SAMPLES another folder of valid files to start from.
import { describe, expect, test } from 'vitest';
import { actionsIn, applyAction } from '../support/editor.mjs';
import { languageServer } from '../support/lsp.mjs';
import { sandbox } from '../support/sandbox.mjs';
import { damagedJson, damagedMarkdown, split } from './damage.mjs';
import { expectNothingBrokenOrExposed, git, misplacedItems } from './layout.mjs';

const SEED = Number(process.env.AGYLENS_SEED ?? 12);
const markdown = damagedMarkdown(SEED, 160);
const json = damagedJson(SEED, 40);
const damaged = Object.fromEntries([
  ...[...markdown, ...json].map(({ name, text }) => [name, text]),
  ...json.map(({ plugin }) => [`${plugin}/plugin.json`, '{}']),
]);

/** The keys that say when a rule applies, which is what its fixes are about. */
const WHEN_KEYS = ['trigger', 'alwaysApply', 'paths', 'globs'];

function stateOf(box, severities) {
  const { findings } = box.json('check');
  return {
    problems: findings
      .filter(({ severity }) => severities.includes(severity))
      .map(({ check, file }) => `${check} ${file}`),
    active: box.json('list').items.flatMap(({ kind, file, status }) => (status === 'active' ? `${kind} ${file}` : [])),
  };
}

/** Runs `fix`, and gives the names of the files that it changed. */
async function expectNoNewProblem(box, severities, fix) {
  const before = stateOf(box, severities);
  await fix();
  const after = stateOf(box, severities);
  expect(after.problems.filter((problem) => !before.problems.includes(problem))).toEqual([]);
  expect(after.active).toEqual(expect.arrayContaining(before.active));
  return Object.keys(damaged).filter((name) => box.read(name) !== damaged[name]);
}

function expectSameMeaning(box) {
  for (const { name, text, fields, prose } of markdown.filter(({ name, text }) => box.read(name) !== text)) {
    const after = split(box.read(name));
    const story = `${name}: ${JSON.stringify(text)} became ${JSON.stringify(box.read(name))}`;
    const body = (after?.body ?? box.read(name)).split(/\r?\n/);
    expect(
      prose.filter((line) => !body.includes(line)),
      story,
    ).toEqual([]);
    if (!after) continue;
    for (const key of Object.keys(fields).filter((key) => !WHEN_KEYS.includes(key) && key !== 'tools'))
      expect(after.fields[key], story).toEqual(fields[key]);
    if (fields.alwaysApply === true || fields.trigger === 'always')
      expect(after.fields.trigger, story).toBe('always_on');
    if (fields.globs === 'Screenshot *') expect(after.fields.globs, story).toBe(fields.globs);
    expect(box.read(name).includes('\r\n'), story).toBe(text.includes('\r\n'));
  }
  for (const { name, text } of json) expect(box.read(name).replace('"disabled": true', '"enabled": false')).toBe(text);
}

function expectNoWordLost(box) {
  for (const { name, text, prose, words } of [...markdown, ...json]) {
    const after = box.read(name).replace(/\s+/g, ' ');
    const lost = (prose ?? words).filter(
      (line) => !after.includes(line.trim().replace(/\s+/g, ' ')) && !/\]\(/.test(line),
    );
    expect(lost, `${name}: ${JSON.stringify(text)} became ${JSON.stringify(after)}`).toEqual([]);
  }
}

/** Takes the action that `choose` picks in each file, again and again while there is one. */
async function applyInEditor(server, names, kind, choose, rounds = 1) {
  for (const [at, name] of names.entries())
    for (let round = 0; round < rounds && server.has(name); round++) {
      const offered = (await actionsIn(server, name, kind)).filter(({ title }) => !title.startsWith('Turn off'));
      const action = choose(offered, at + round);
      if (!action) break;
      await applyAction(server, action);
    }
}

describe('damaged frontmatter and JSON', { timeout: 120_000 }, () => {
  const names = [...markdown, ...json].map(({ name }) => name);

  test('--fix keeps the body and the fields, and brings no new problem', async () => {
    const box = sandbox(damaged);
    const changed = await expectNoNewProblem(box, ['error', 'warning'], () => box.run('check', '--fix'));
    expect(changed.length).toBeGreaterThan(40);
    expectSameMeaning(box);
  });

  test('so does fix-all in the editor', async () => {
    const server = await languageServer(damaged);
    const fixAll = () => applyInEditor(server, names, 'source.fixAll', ([action]) => action);
    expect((await expectNoNewProblem(server, ['error', 'warning'], fixAll)).length).toBeGreaterThan(40);
    expectSameMeaning(server);
  });

  test('--fix --unsafe loses no text, brings no new error, and does all that it promised', async () => {
    const box = sandbox(damaged);
    const promised = new Set(box.json('check').findings.flatMap(({ file, fixable }) => (fixable ? file : [])));
    const changed = await expectNoNewProblem(box, ['error'], () => box.run('check', '--fix', '--unsafe'));
    expect(changed.toSorted()).toEqual([...promised].sort());
    expectNoWordLost(box);
    expect(box.run('check', '--diff', '--unsafe').stdout).toBe('');
  });

  test('nor does any quick fix, choices included', async () => {
    const server = await languageServer(damaged);
    const pick = () => applyInEditor(server, names, 'quickfix', (actions, at) => actions[at % actions.length], 2);
    expect((await expectNoNewProblem(server, ['error'], pick)).length).toBeGreaterThan(80);
    expectNoWordLost(server);
  });
});

describe.skipIf(process.platform === 'win32')(
  'misplaced items keep their references and their secrets',
  { timeout: 120_000 },
  () => {
    const files = misplacedItems(SEED, 12);
    const loading = (box) =>
      box.json('list').items.filter(({ name, status }) => /^(task|style)-/.test(name) && status === 'active');

    test('through --fix --unsafe', () => {
      const box = sandbox(files);
      git(box, 'init');
      expectNothingBrokenOrExposed(box);
      box.run('check', '--fix', '--unsafe');
      expectNothingBrokenOrExposed(box);
      expect(loading(box).length).toBeGreaterThan(15);
    });

    test('through quick fixes', async () => {
      const server = await languageServer(files);
      git(server, 'init');
      const names = Object.keys(files).filter((name) => /skill\.md$|style-/i.test(name));
      await applyInEditor(server, names, 'quickfix', (actions) => actions.at(-1));
      expectNothingBrokenOrExposed(server);
      expect(names.filter((name) => !server.has(name)).length).toBeGreaterThan(12);
    });
  },
);
