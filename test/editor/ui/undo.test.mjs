// A change that spans files is saved as a whole, and undone as a whole.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { json, prose, rule, skill, SKILL, workflow } from '../../support/samples.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const CALLER = '.agents/workflows/clean.md';
const SHIP = '.agents/workflows/ship.md';
const LONG = '.agents/rules/long.md';
const SETTINGS = '.agylens.json';
const FILES = {
  [SKILL]: skill(),
  [CALLER]: workflow('Run /tidy and then /ship. '),
  [SHIP]: workflow(),
  [LONG]: rule(undefined, ['One', 'Two', 'Three'].map((title) => `# ${title}\n\n${prose(5000)}`).join('\n')),
};

describe('a change that spans files', () => {
  const editor = useEditor({ sample: false, files: FILES, settings: { 'files.trimTrailingWhitespace': true } });
  const read = (file) => editor.sandbox.has(file) && editor.sandbox.read(file);
  const isAsAtFirst = () => Object.entries(FILES).every(([file, text]) => read(file) === text);
  const allSaved = () => editor.page.locator('.tab.dirty').first().waitFor({ state: 'hidden' });
  afterEach(async () => {
    const { workbench, page } = editor;
    while (await page.locator('.tab').count()) await workbench.runCommand('View: Revert and Close Editor');
    await workbench.runCommand('Notifications: Clear All Notifications');
  });

  async function rename(file, name) {
    const { workbench, page } = editor;
    await workbench.openFile(file, 2);
    await page.locator('.codelens-decoration', { hasText: 'Active' }).waitFor();
    await page.keyboard.press('F2');
    await page.locator('.rename-box input:visible').fill(name);
    await page.keyboard.press('Enter');
  }

  async function pressUndoIn(file) {
    const { workbench, page } = editor;
    await workbench.notification('wrote').waitFor();
    await page.locator(`.monaco-editor[data-uri$="${file}"] .view-lines`).click();
    await page.keyboard.press('Control+Z');
  }

  it('saves a renamed skill with its callers, and Ctrl+Z takes all of it back', async () => {
    await rename(SKILL, 'sort');
    await until(() => read('.agents/skills/sort/SKILL.md') === skill('sort') && read(CALLER).includes('/sort'));
    await allSaved();
    await pressUndoIn('sort/SKILL.md');
    await until(() => isAsAtFirst() && !editor.sandbox.has('.agents/skills/sort'));
    await editor.page.locator('.monaco-editor[data-uri$="tidy/SKILL.md"]').getByText('tidy').waitFor();
  });

  it('undoes what was typed and saved since, and then the rename', async () => {
    const { page } = editor;
    await rename(SKILL, 'sort');
    await editor.workbench.notification('wrote').waitFor();
    await page.locator('.monaco-editor[data-uri$="sort/SKILL.md"] .view-lines').click();
    await page.keyboard.type('1');
    await page.keyboard.press('Control+S');
    await until(() => read('.agents/skills/sort/SKILL.md').includes('1'));
    // The key changes hands a moment after the text does, so a quick press can find nothing to undo.
    for (let press = 0; press < 4 && !isAsAtFirst(); press++) {
      await page.keyboard.press('Control+Z');
      await page.waitForTimeout(1000);
    }
    await until(isAsAtFirst);
  });

  it('brings a renamed workflow back with its callers', async () => {
    await rename(SHIP, 'release');
    await until(() => read(CALLER).includes('/release'));
    await pressUndoIn('release.md');
    await until(isAsAtFirst);
  });

  for (const [how, undo] of Object.entries({
    key: () => pressUndoIn('long.md'),
    'key, held down': async () => {
      await pressUndoIn('long.md');
      for (let press = 0; press < 4; press++) {
        await editor.page.waitForTimeout(400);
        await editor.page.keyboard.press('Control+Z');
      }
      await editor.page.waitForTimeout(1000);
      await allSaved();
    },
    'editor’s own command': async () => {
      await editor.workbench.notification('wrote').waitFor();
      await editor.workbench.openFile(LONG);
      await editor.workbench.runCommand('Undo');
    },
  }))
    it(`leaves the whole rule on disk when a split is undone by the ${how}`, async () => {
      const { workbench, sandbox } = editor;
      const rules = () => fs.readdirSync(sandbox.resolve('.agents/rules'));
      await workbench.openFile(LONG);
      await workbench.quickFix('Split it');
      await until(
        () =>
          rules().length === 2 &&
          rules().some((name) => name !== 'long.md' && read(`.agents/rules/${name}`).includes('Three')),
      );
      await until(() => !read(LONG).includes('Three'));
      await undo();
      await until(() => isAsAtFirst() && rules().length === 1);
    });

  for (const [when, settings] of Object.entries({
    'with no settings': undefined,
    'with an empty file': '',
    'under an override': json({ overrides: [{ files: ['*.md'], checks: { 'rule/too-long': 'error' } }] }),
  }))
    it(`turns a check off for the project ${when}, and saves that`, async () => {
      const { workbench, sandbox } = editor;
      if (settings === undefined) fs.rmSync(sandbox.resolve(SETTINGS), { force: true });
      else sandbox.write(SETTINGS, settings);
      await until(async () => (await workbench.problemCounts()).some(Boolean));
      await workbench.openFile(LONG);
      await workbench.quickFix('for the project');
      await until(() => read(SETTINGS) && read(SETTINGS).includes('"off"'));
      await until(async () => !(await workbench.problemCounts()).some(Boolean));
      await allSaved();
    });

  it('puts no comment that turns a check off into an open code block', async () => {
    const { workbench, sandbox } = editor;
    const text = 'Build it with:\n\n```sh\nmake\n';
    sandbox.write('.agents/rules/open.md', text);
    await workbench.openFile('.agents/rules/open.md');
    await workbench.quickFix('for this file');
    await until(async () => (await workbench.problemCounts())[0] === 0);
    assert.equal(read('.agents/rules/open.md'), text);
  });
});
