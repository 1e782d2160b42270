import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { useEditor } from '../harness/use-editor.mjs';

/** The language servers of this editor alone: their command lines hold its temporary folder. */
const serversOf = ({ sandbox }) =>
  spawnSync('pgrep', ['-f', `${sandbox.root}/extensions/.*agylens.js lsp`], { encoding: 'utf8' }).stdout.match(
    /\d+/g,
  ) ?? [];

describe('the sidebar', () => {
  const editor = useEditor({ viewport: { width: 1280, height: 1500 } });
  const row = (label, view, hasText = '') => editor.workbench.treeRow(label, view).filter({ hasText });
  const read = (file) => fs.readFileSync(editor.sandbox.resolve(file), 'utf8');

  it('turns a row to dropped as a bad trigger is typed', async () => {
    const { workbench } = editor;
    await workbench.showView('Rules');
    await row('money', 'Rules', 'always').click();
    await editor.page.locator('.monaco-editor.focused[data-uri$="money.md"]').waitFor();
    await workbench.replaceLine(2, 'trigger: sometimes');
    await editor.page.keyboard.press('Escape');
    assert.match(await workbench.hover(workbench.squiggles(), /agylens/), /"sometimes"/);
    assert.match(await workbench.hover(row('money', 'Rules', 'dropped'), /dropped/), /"sometimes"/);
    await workbench.runCommand('File: Revert File');
    await row('money', 'Rules', 'always').waitFor();
  });

  it('adds a row for a skill made from the palette', async () => {
    const { workbench } = editor;
    await workbench.showView('Skills');
    await workbench.runCommand('Agylens: New Skill');
    await workbench.pick('Workspace');
    await workbench.fillInput('name of the skill', 'Tidy Up');
    await workbench.inputMessage('"tidy-up"').waitFor();
    await workbench.answerInput('lower-case', 'tidy-up');
    await workbench.answerInput('optional', 'Sorts imports. Use before a commit.');
    await workbench.pick('both');
    await workbench.pick('scripts');
    await workbench.accept();
    await row('tidy-up', 'Skills').waitFor();
    await editor.page.locator('.monaco-editor[data-uri$="tidy-up/SKILL.md"]').waitFor();
    assert.match(read('.agents/skills/tidy-up/SKILL.md'), /Sorts imports/);
  });

  it('lists the rules for the active file', async () => {
    await editor.workbench.showView('Rules for This File');
    await editor.workbench.openFile('migrations/001-orders.sql');
    await row('sql', 'Rules for This File', 'matches *.sql').waitFor();
    await editor.workbench.openFile('src/orders.js');
    await row('sql', 'Rules for This File').waitFor({ state: 'detached' });
    assert.equal(await editor.workbench.view('Plugins').count(), 0);
  });

  it('switches a server off', async () => {
    await editor.workbench.showView('MCP Servers');
    await row('docs', 'MCP Servers').hover();
    await row('docs', 'MCP Servers').getByRole('button', { name: 'Switch Off' }).click();
    await row('docs', 'MCP Servers', 'disabled').waitFor();
    assert.equal(JSON.parse(read('.agents/mcp_config.json')).mcpServers.docs.disabled, true);
  });

  it('follows a global root that did not exist, and shows a rare kind once it has an item', async () => {
    editor.sandbox.write('~/.gemini/config/rules/tone.md', '---\ntrigger: always_on\n---\nBe brief.\n');
    editor.sandbox.write('~/.gemini/config/plugins/kit/plugin.json', '{ "name": "kit" }');
    await editor.workbench.showView('Rules');
    await row('tone', 'Rules', 'global').waitFor();
    await editor.workbench.view('Plugins').waitFor();
  });

  it('is refilled after the server dies', async () => {
    process.kill(Number(serversOf(editor)[0]), 'SIGKILL');
    editor.sandbox.write('.agents/workflows/deploy.md', '---\ndescription: Deploys.\n---\nDeploy.\n');
    await editor.workbench.showView('Workflows');
    await row('deploy', 'Workflows').waitFor();
  });

  it('opens the budget picture from the status bar, and an item from it by keyboard', async () => {
    await editor.page
      .locator('.statusbar')
      .getByText(/Context \d+%/)
      .click();
    const picture = editor.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await picture.getByRole('button', { name: /release-notes/ }).press('Enter');
    await editor.page.locator('.monaco-editor[data-uri$="release-notes/SKILL.md"]').waitFor();
  });

  it('answers for the build that is picked in the status bar', async () => {
    const { workbench, page, sandbox } = editor;
    const status = (text) => page.locator('.statusbar').getByText(text, { exact: true });
    sandbox.write('.agents/rules/colon.md', '---\ntrigger: model_decision\ndescription: Use: always\n---\nBe brief.\n');
    await workbench.showView('Rules');
    await row('colon', 'Rules', 'has an unquoted colon').waitFor();
    await status('ide@2.6.0').click();
    await workbench.pick('ide@2.5.5');
    await row('colon', 'Rules', 'dropped').waitFor();
    await status('ide@2.5.5').click();
    await workbench.pick('Automatic');
    await row('colon', 'Rules', 'dropped').waitFor({ state: 'detached' });
    sandbox.write('.agylens.json', '{ "targets": ["cli@1.3.0", "ide@2.6.0"] }');
    await status('cli@1.3.0 +1').waitFor();
  });
});

describe('a project with no agent configuration', () => {
  const editor = useEditor({ sample: 'test/samples/demo/src' });

  it('is offered a set-up', async () => {
    const { workbench } = editor;
    await workbench.openSidebar('Agylens');
    await workbench.view('Overview').getByRole('button', { name: 'Set Up Project' }).click();
    await workbench.quickPickRow('instructions').waitFor();
    await workbench.accept();
    await workbench.showView('Rules');
    await workbench.treeRow('AGENTS.md', 'Rules').waitFor();
    assert.ok(fs.existsSync(editor.sandbox.resolve('AGENTS.md')));
  });
});
