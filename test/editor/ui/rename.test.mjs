import assert from 'node:assert/strict';
import fs from 'node:fs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const skill = (name) => `---\nname: ${name}\ndescription: Sorts imports. Use before a commit.\n---\nDo it.\n`;
const workflow = (name, folder = name) =>
  `---\ndescription: Cleans up.\n---\nRun /${name} on src/tidy.\nSee ../skills/${folder}/SKILL.md\n`;

describe('rename', () => {
  const editor = useEditor({
    files: { '.agents/skills/tidy/SKILL.md': skill('tidy'), '.agents/workflows/clean.md': workflow('tidy') },
  });

  it('changes a skill’s name, folder and calls with F2', async () => {
    const { workbench, sandbox } = editor;
    const { page } = workbench;
    fs.mkdirSync(sandbox.resolve('.claude/skills'), { recursive: true });
    fs.symlinkSync('../../.agents/skills/tidy', sandbox.resolve('.claude/skills/tidy'));
    await workbench.runCommand('Agylens: Refresh');
    await workbench.openFile('.agents/skills/tidy/SKILL.md', 2);
    await page.locator('.codelens-decoration', { hasText: 'Active skill' }).waitFor();
    await page.keyboard.press('F2');
    const input = page.locator('.rename-box input:visible');
    assert.equal(await input.inputValue(), 'tidy');
    await input.fill('sort');
    await input.press('Enter');
    await page.locator('.monaco-editor[data-uri$="/sort/SKILL.md"]').waitFor();
    await workbench.notification('wrote').waitFor();

    const read = (name) => fs.readFileSync(sandbox.resolve(name), 'utf8');
    assert.equal(read('.agents/skills/sort/SKILL.md'), skill('sort'));
    assert.equal(read('.agents/workflows/clean.md'), workflow('sort'));
    assert.equal(fs.existsSync(sandbox.resolve('.agents/skills/tidy')), false);
    assert.equal(read('.claude/skills/tidy/SKILL.md'), skill('sort'));
  });

  it('takes paths and links along when a folder is renamed in the Explorer', async () => {
    const { workbench, sandbox } = editor;
    const { page } = workbench;
    await workbench.runCommand('File: Reveal Active File in Explorer View');
    await page
      .locator('.explorer-folders-view .label-name', { hasText: /^sort$/ })
      .first()
      .click();
    await page.keyboard.press('F2');
    const input = page.locator('.explorer-folders-view input');
    await input.fill('order');
    await input.press('Enter');
    await page.getByRole('dialog').getByRole('button', { name: 'OK', exact: true }).click();
    const read = (name) => fs.readFileSync(sandbox.resolve(name), 'utf8');
    await until(
      () =>
        fs.existsSync(sandbox.resolve('.agents/skills/order')) && fs.existsSync(sandbox.resolve('.claude/skills/tidy')),
    );
    await until(() => read('.agents/workflows/clean.md') === workflow('sort', 'order'));
  });
});
