import assert from 'node:assert/strict';
import path from 'node:path';
import { markdown, MCP, servers, skill, SKILL } from '../../support/samples.mjs';
import { ROOT } from '../harness/paths.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const GLOBAL = '~/.gemini/config';
const MANIFEST = `${GLOBAL}/skills.json`;

describe('a lean set-up', () => {
  const pack = Array.from({ length: 400 }, (_, at) => [
    `${GLOBAL}/skills/pack-${at}/SKILL.md`,
    markdown(`name: pack-${at}\ndescription: ${`<b>${at}</b> `.repeat(60)}`),
  ]);
  const files = {
    ...Object.fromEntries(pack),
    [SKILL]: skill(),
    [MCP]: servers({ docs: { command: process.execPath, args: [path.join(ROOT, 'test/mcp/servers/many.mjs')] } }),
    '~/.gemini/antigravity/brain/a/.system_generated/logs/transcript.jsonl':
      '{"source":"USER_EXPLICIT","type":"USER_INPUT","content":"/tidy"}\n',
  };
  const editor = useEditor({ sample: false, files, viewport: { width: 1366, height: 768 } });
  const checkbox = (label) => editor.workbench.treeRow(label, 'Skills').getByRole('checkbox');

  it('is a few clicks away, keeps what the user ticks, and can be taken back', async () => {
    const { workbench, page, sandbox } = editor;
    await workbench.openSidebar('Agylens');
    await workbench.view('Overview').getByText('Prune…').click();
    const picture = page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await picture.getByPlaceholder('Find by name').pressSequentially('pack-101');
    await picture.getByLabel('Keep pack-101').check();
    await picture.getByText(/^Then: .*\(9\d%\)/).waitFor();
    await picture.getByRole('button', { name: /^Switch Off/ }).click();
    await page
      .locator('.statusbar')
      .getByText(/Context 9\d%$/)
      .waitFor();
    assert.match(sandbox.read(MANIFEST), /pack-102"/);
    assert.doesNotMatch(sandbox.read(MANIFEST), /pack-101"/);
    await workbench.notification('Switch off').getByRole('button', { name: 'Undo' }).click();
    await until(() => !sandbox.has(MANIFEST));
    await workbench.runCommand('View: Close All Editors');
  });

  it('switches a group and a row by their checkboxes', async () => {
    const { workbench, sandbox } = editor;
    await workbench.showView('Skills');
    await checkbox(`${GLOBAL}/skills`).click();
    await workbench.pick('All Projects');
    await workbench.treeRow(`${GLOBAL}/skills`).filter({ hasText: '400 off' }).waitFor();
    await workbench.treeRow('.agents/skills').locator('.monaco-tl-twistie').click();
    await checkbox('tidy').click();
    await workbench.treeRow('tidy').filter({ hasText: 'excluded' }).waitFor();
    await checkbox('tidy').click();
    await until(() => !sandbox.has('.agents/skills.json'));
  });

  it('explains a row, with its use once that is read', async () => {
    const { workbench } = editor;
    await (await workbench.rowButton('tidy', 'Skills', /^Why/)).click();
    await workbench.clickLens('Read What Was Used');
    await workbench.line('Used 1 time').waitFor();
    await workbench.treeRow('tidy').filter({ hasText: 'used 1 time' }).waitFor();
  });

  it('counts the tools of a probed server, and ticks them into enabledTools', async () => {
    const { workbench, sandbox, page } = editor;
    await workbench.showView('MCP Servers');
    await workbench.chooseInMenu(workbench.treeRow('docs', 'MCP Servers'), 'Choose Tools');
    await workbench.notification('Its tools are not known yet').waitFor();
    await (await workbench.rowButton('docs', 'MCP Servers', 'Probe MCP Server')).click();
    await page.locator('.statusbar').getByText('Context 3%').waitFor();
    // The probe ends by unfolding its row, which would close a list that is open by then.
    await workbench.treeRow('too', 'MCP Servers').waitFor();
    await workbench.chooseInMenu(workbench.treeRow('docs', 'MCP Servers'), 'Choose Tools');
    await workbench.pick('to');
    await workbench.accept();
    await until(() => JSON.parse(sandbox.read(MCP)).mcpServers.docs.enabledTools?.length === 59);
  });
});
