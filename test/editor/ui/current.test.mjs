// Whatever happens to the files, the editor says what the command says.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { rule, skill } from '../../support/samples.mjs';
import { ROOT } from '../harness/paths.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const BAD = rule('trigger: sometimes');
const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
const git = ({ project, env }, ...args) =>
  execFileSync('git', [...IDENTITY, ...args], { cwd: project, env, stdio: 'pipe' });

function commit(sandbox) {
  git(sandbox, 'add', '--all');
  git(sandbox, 'commit', '--allow-empty', '--message', 'Work');
}

/** `main` has no agent files, and `agents` has some. */
function twoBranches(sandbox) {
  git(sandbox, 'init');
  commit(sandbox);
  git(sandbox, 'switch', '--create', 'agents');
  sandbox.write('.agents/rules/tone.md', rule());
  sandbox.write('.agents/rules/wrong.md', BAD);
  for (const name of ['tidy', 'ship']) sandbox.write(`.agents/skills/${name}/SKILL.md`, skill(name));
  commit(sandbox);
  git(sandbox, 'switch', 'main');
}

function withBranches(more) {
  const editor = useEditor({ sample: false, files: { 'src/a.js': '' }, prepare: twoBranches, ...more });
  // Until the editor has made its one search for files that wake extensions.
  before(() => editor.page.waitForTimeout(4000));
  return editor;
}
const hasErrors = ({ workbench }, errors) => until(async () => (await workbench.problemCounts())[0] === errors);

describe('a project with no agent files', () => {
  const editor = withBranches();

  it('gets a squiggle and completion in its first rule', async () => {
    const { workbench, sandbox, page } = editor;
    sandbox.write('.agents/rules/a.md', BAD);
    await workbench.openFile('.agents/rules/a.md');
    await workbench.squiggles().waitFor();
    await workbench.replaceLine(2, 'trigger: ');
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget').getByText('model_decision').waitFor();
    await workbench.runCommand('View: Revert and Close Editor');
    fs.rmSync(sandbox.resolve('.agents'), { recursive: true });
    await hasErrors(editor, 0);
  });
});

describe('a folder that arrives whole', () => {
  const editor = withBranches();

  async function breakFromOutside(root) {
    const { workbench, sandbox } = editor;
    await workbench.showView('Skills');
    await workbench.treeRow('ship', 'Skills').waitFor();
    sandbox.write(`${root}/skills/tidy/SKILL.md`, 'No frontmatter.\n');
    fs.rmSync(sandbox.resolve(`${root}/skills/ship`), { recursive: true });
    await hasErrors(editor, 2);
    await workbench.treeRow('ship', 'Skills').waitFor({ state: 'detached' });
    for (const name of ['tidy', 'ship']) sandbox.write(`${root}/skills/${name}/SKILL.md`, skill(name));
    await hasErrors(editor, 1);
  }

  it('is checked after a branch switch, and then followed', async () => {
    git(editor.sandbox, 'switch', 'agents');
    await hasErrors(editor, 1);
    await breakFromOutside('.agents');
  });

  it('is followed after a rename', async () => {
    const { sandbox, page } = editor;
    for (const [from, to] of [
      ['.agents', '.agent'],
      ['.agent', '.agents'],
    ]) {
      fs.renameSync(sandbox.resolve(from), sandbox.resolve(to));
      await page.waitForTimeout(1000);
      await breakFromOutside(to);
    }
  });
});

describe('a subfolder of a configured repository', () => {
  const prepare = (sandbox) => {
    twoBranches(sandbox);
    git(sandbox, 'switch', 'agents');
  };
  const editor = withBranches({ prepare, folder: 'src' });

  it('shows the problems above it', () => hasErrors(editor, 1));

  it('turns a check off where CI finds it', async () => {
    const { workbench, sandbox } = editor;
    await workbench.openFile('.agents/rules/wrong.md');
    await workbench.quickFix('for the project');
    await until(() => sandbox.has('.agylens.json') && sandbox.read('.agylens.json').includes('"off"'));
  });
});

describe('a seeded walk', () => {
  const editor = withBranches({ viewport: { width: 1280, height: 1100 } });
  const seed = Number(process.env.AGYLENS_SEED ?? 1);

  function ask(...args) {
    const { project, env } = editor.sandbox;
    const command = [path.join(ROOT, 'dist/agylens.js'), ...args, '--format', 'json'];
    return JSON.parse(spawnSync(process.execPath, command, { cwd: project, env, encoding: 'utf8' }).stdout);
  }

  async function expectTheCommandsAnswer() {
    const { workbench, page } = editor;
    await workbench.runCommand('View: Close All Editors');
    const { findings } = ask('check', '--global');
    const problems = findings.filter(({ severity }) => severity === 'error' || severity === 'warning');
    const counts = ['error', 'warning'].map((wanted) => problems.filter(({ severity }) => severity === wanted).length);
    await until(async () => isDeepStrictEqual(await workbench.problemCounts(), counts));
    await workbench.runCommand('View: Focus Problems (Errors, Warnings, Infos)');
    for (const { message } of problems) await page.locator('.markers-panel').getByText(message).first().waitFor();
    const { items } = ask('list');
    for (const [kind, view] of Object.entries({ skill: 'Skills', rule: 'Rules' })) {
      const listed = items.filter((item) => item.kind === kind).map(({ name, status }) => `${name} ${status}`);
      if (listed.length > 0) await workbench.showView(view);
      const statusIn = (label) =>
        ({ dropped: 'ignored', shadowed: 'shadowed' })[/dropped|shadowed/.exec(label)] ?? 'active';
      await until(async () => {
        const labels = await workbench
          .view(view)
          .getByRole('treeitem')
          .evaluateAll((rows) => rows.map((row) => row.ariaLabel));
        return isDeepStrictEqual(
          labels.map((label) => `${label.split(',')[0].trim()} ${statusIn(label)}`).sort(),
          listed.sort(),
        );
      });
    }
  }

  async function inExplorer(file, key) {
    const { workbench, page } = editor;
    await workbench.openFile(file);
    await workbench.runCommand('File: Reveal Active File in Explorer View');
    await page.locator('.explorer-folders-view .monaco-list-row.focused', { hasText: path.basename(file) }).waitFor();
    await page.keyboard.press(key);
  }

  it('ends with the views and Problems equal to the command’s answer', async function () {
    this.timeout(400_000);
    const { workbench, sandbox, page } = editor;
    const root = () => (sandbox.has('.agent') && !sandbox.has('.agents') ? '.agent' : '.agents');
    const inRoot = (folder) =>
      sandbox.has(`${root()}/${folder}`) ? fs.readdirSync(sandbox.resolve(`${root()}/${folder}`)) : [];
    const oneOf = (folder, at) =>
      inRoot(folder).map((name) => `${root()}/${folder}/${name}`)[at % inRoot(folder).length];
    const move = (from, to) =>
      sandbox.has(from) && !sandbox.has(to) && fs.renameSync(sandbox.resolve(from), sandbox.resolve(to));
    const remove = (file) => file && fs.rmSync(sandbox.resolve(file), { recursive: true });
    const steps = [
      (at) => sandbox.write(`${root()}/rules/r${at}.md`, at % 2 ? BAD : rule()),
      (at) => sandbox.write(`${root()}/skills/s${at % 3}/SKILL.md`, at % 2 ? 'Bare.\n' : skill(`s${at % 3}`)),
      (at) => remove(oneOf('rules', at)),
      (at) => remove(oneOf('skills', at)),
      (at) => move(oneOf('skills', at) ?? 'none', `${root()}/skills/moved-${at}`),
      () => move(root(), root() === '.agent' ? '.agents' : '.agent'),
      () => {
        commit(sandbox);
        git(sandbox, 'switch', sandbox.read('.git/HEAD').includes('main') ? 'agents' : 'main');
      },
      async (at) => {
        await workbench.runCommand('Agylens: New Rule');
        await workbench.pick('Workspace');
        await workbench.answerInput('name of the rule', `new-${at}`);
        await workbench.pick('manual');
        await page.locator(`.monaco-editor[data-uri$="new-${at}.md"]`).waitFor();
      },
      async (at) => {
        const file = oneOf('rules', at);
        if (!file) return;
        await workbench.openFile(file);
        await workbench.replaceLine(2, `trigger: wrong${at}`);
        await page.keyboard.press('Control+S');
        await until(() => sandbox.read(file).includes(`wrong${at}`));
      },
      async (at) => {
        const file = oneOf('rules', at);
        if (!file) return;
        await inExplorer(file, 'F2');
        await page.locator('.explorer-folders-view input').fill(`renamed-${at}.md`);
        await page.keyboard.press('Enter');
        await until(() => !sandbox.has(file));
      },
      async (at) => {
        const file = oneOf('rules', at);
        if (!file) return;
        await inExplorer(file, 'Shift+Delete');
        await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
        await until(() => !sandbox.has(file));
      },
    ];
    const rounds = fc.sample(fc.shuffledSubarray(steps, { minLength: steps.length }), { seed, numRuns: 3 });
    let at = 0;
    for (const round of rounds) {
      for (const step of round) {
        await step(++at);
        await page.waitForTimeout((at % 3) * 150);
        if (await page.locator('.tab').count()) await workbench.runCommand('View: Close All Editors');
      }
      await expectTheCommandsAnswer();
    }
    assert.equal(at, 3 * steps.length);
  });
});
