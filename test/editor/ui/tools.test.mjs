import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../harness/paths.mjs';
import { RUNNABLE, TRACE } from '../harness/runnable.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const viewport = { width: 1500, height: 1200 };
const TESTS = '.agents/hooks.test.yaml';
const local = (mode) => ({ command: process.execPath, args: [path.join(ROOT, 'test/mcp/servers/stdio.mjs'), mode] });
const guard = { PreToolUse: [{ matcher: 'run_command', hooks: [{ command: 'node hooks/guard.mjs' }] }] };

describe('the tools', () => {
  const mcpServers = { docs: { ...local('plain'), disabledTools: ['delete_page', 'read_pages'] }, db: local('crash') };
  const files = {
    '.agents/hooks.json': JSON.stringify({ guard }, null, 2),
    '.agents/mcp_config.json': JSON.stringify({ mcpServers }, null, 2),
    'CLAUDE.md': 'Answer in one paragraph.\n',
  };
  const editor = useEditor({ viewport, files });
  const read = (file) => fs.readFileSync(editor.sandbox.resolve(file), 'utf8');
  afterEach(() => editor.workbench.runCommand('View: Close All Editor Groups'));

  it('run a hook from its lens, and save the run as a test', async () => {
    const { workbench } = editor;
    await workbench.openFile('.agents/hooks.json');
    await workbench.clickLens('Run Hook');
    await workbench.answerInput('CommandLine', 'git push --force');
    await workbench.line('run_command: denied').waitFor();
    await workbench.clickLens('Save as Test');
    await workbench.line('expect: denied').waitFor();
    assert.match(read(TESTS), /git push --force/);
  });

  it('run hook tests from the gutter and the Testing view', async () => {
    const { workbench, page, sandbox } = editor;
    const test = (name, CommandLine) =>
      `  - ${JSON.stringify({ name, tool: 'run_command', args: { CommandLine }, expect: 'denied' })}\n`;
    sandbox.write(TESTS, `tests:\n${test('denies rm', 'rm -rf /')}${test('denies a reset', 'git reset --hard')}`);
    await workbench.openFile(TESTS);
    const buttons = page.locator('.testing-run-glyph');
    await until(async () => (await buttons.count()) === 2);
    await workbench.openSidebar('Testing');
    await buttons.first().click();
    await page.locator('.testing-run-glyph.codicon-testing-passed-icon').waitFor();
    await workbench.runCommand('Test: Run All Tests');
    await page.locator('.testing-run-glyph.codicon-testing-failed-icon').waitFor();
    await page.locator('.part.panel').getByRole('treeitem').filter({ hasText: 'but got "proceeds"' }).first().waitFor();
  });

  it('ask about unsaved changes before a run', async () => {
    const { workbench } = editor;
    await workbench.openFile('.agents/hooks/guard.mjs');
    await workbench.replaceLine(1, 'process.exitCode = 3;');
    await workbench.runCommand('Agylens: Run Hook');
    await workbench.pick('Save and Continue');
    await workbench.answerInput('CommandLine', 'ls');
    await workbench.line('run_command: blocked').waitFor();
  });

  it('list a probed server’s tools, and the cause of a failure', async () => {
    const { workbench } = editor;
    await workbench.showView('MCP Servers');
    await workbench.treeRow('docs', 'MCP Servers').hover();
    await workbench.treeRow('docs', 'MCP Servers').getByRole('button', { name: 'Probe MCP Server' }).click();
    await workbench.treeRow('search_docs').waitFor();
    await workbench.treeRow('read_pages').filter({ hasText: 'no such tool' }).waitFor();
    await workbench.runCommand('Agylens: Probe MCP Server');
    await workbench.pick('All MCP servers');
    await workbench.line('No database').waitFor();
    await workbench.treeRow('db').filter({ hasText: 'probe failed' }).waitFor();
  });

  it('migrate through a preview', async () => {
    const { workbench, page, sandbox } = editor;
    await workbench.runCommand('Agylens: Migrate from Another Tool');
    await workbench.pick('Workspace');
    await workbench.quickPickRow('Claude Code').waitFor();
    await workbench.accept();
    const change = page.locator('.multiDiffEntry .view-line', { hasText: 'trigger: always_on' }).first();
    await change.waitFor();
    await workbench.notification('Write this plan?').waitFor();
    await workbench.line('# Migration plan from').waitFor();
    assert.equal(fs.existsSync(sandbox.resolve('.agents/skills/release')), false);
    await workbench.lens('Write 3 Files').waitFor();
    await page.getByRole('tab', { name: 'Agylens Changes' }).click({ button: 'middle' });
    await change.waitFor({ state: 'hidden' });
    await workbench.clickLens('Show Changes');
    await change.waitFor();
    await workbench.clickLens('Write 3 Files');
    await workbench.line('# Migration from').waitFor();
    assert.match(read('.agents/skills/release/SKILL.md'), /tag a release/);
    await change.waitFor({ state: 'hidden' });
  });

  it('have a walkthrough', async () => {
    const { workbench, page } = editor;
    await workbench.runCommand('Welcome: Open Walkthrough...');
    await workbench.pick('Get Started with Agylens');
    await page.getByText('Test a first hook').click();
    await page.frameLocator('iframe.webview').frameLocator('#active-frame').getByText('Save as Test').waitFor();
  });
});

describe('the tools in Restricted Mode', () => {
  const editor = useEditor({ viewport, files: RUNNABLE, restricted: true });

  for (const title of ['Run Hook', 'Probe MCP Server', 'Verify Migrated Guards'])
    it(`refuse ${title}, and say why`, async () => {
      const { workbench, sandbox } = editor;
      await workbench.runCommand(`Agylens: ${title}`);
      const refusal = workbench.notification('runs them only once you trust it');
      await refusal.getByRole('button', { name: 'Manage Workspace Trust' }).waitFor();
      assert.equal(fs.existsSync(sandbox.resolve(TRACE)), false);
      await workbench.runCommand('Notifications: Clear All Notifications');
      await refusal.waitFor({ state: 'detached' });
    });

  it('run no hook test unless the user trusts the workspace', async () => {
    const { workbench, page, sandbox } = editor;
    await workbench.openFile(TESTS);
    await page.locator('.testing-run-glyph').click();
    const question = page.locator('.monaco-dialog-box', { hasText: /trust/i });
    await question.getByRole('button', { name: 'Cancel' }).click();
    await question.waitFor({ state: 'detached' });
    assert.equal(fs.existsSync(sandbox.resolve(TRACE)), false);
  });
});
