// Each action does what it says.
import assert from 'node:assert/strict';
import path from 'node:path';
import { guard, HOOKS, json, markdown, MCP, rule, servers, skill } from '../../support/samples.mjs';
import { ROOT } from '../harness/paths.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const GLOBAL = '~/.gemini/config';
const TESTS = '.agents/hooks.test.yaml';
const local = (mode) => ({ command: process.execPath, args: [path.join(ROOT, 'test/mcp/servers/stdio.mjs'), mode] });
const DENIES = `import './lib.mjs';\nconsole.log('{"decision":"deny"}');\n`;

describe('an action', () => {
  const files = {
    [MCP]: servers({ first: local('plain'), second: local('plain') }),
    [HOOKS]: json({ guard: guard('node hooks/guard.mjs', 'run_command|call_mcp_tool') }),
    [TESTS]: 'tests:\n  - name: denies\n    hook: guard\n    tool: run_command\n    expect: denied\n',
    '.agents/hooks/guard.mjs': DENIES,
    '.agents/hooks/lib.mjs': '',
    '.agents/skills/zz-team/SKILL.md': skill('tidy'),
    '.agents/plugins/kit/plugin.json': json({ name: 'kit', disabled: true }),
    '.agents/plugins/kit/hooks.json': json({ logger: { Stop: [{ command: 'true' }] } }),
    '.claude/skills/theirs/SKILL.md': skill('theirs'),
    [`${GLOBAL}/skills/tidy/SKILL.md`]: skill('tidy'),
    [`${GLOBAL}/skills/build/SKILL.md`]: markdown('name: build\ndescription: Builds the shop. Use for a release.'),
    [`${GLOBAL}/skills/build/.env`]: 'NODE_ENV=production\n',
    [`${GLOBAL}/mcp_config.json`]: servers({ shared: { ...local('plain'), env: { NODE_ENV: 'production' } } }),
  };
  const editor = useEditor({ sample: false, files, viewport: { width: 1500, height: 1000 } });
  const read = (file) => editor.sandbox.read(file);
  const serversNow = () => JSON.parse(read(MCP)).mcpServers;
  afterEach(async () => {
    const { workbench, page } = editor;
    await page.keyboard.press('Escape');
    while (await page.locator('.tab').count()) await workbench.runCommand('View: Revert and Close Editor');
    await workbench.runCommand('Notifications: Clear All Notifications');
  });

  async function start(title, name) {
    const { workbench } = editor;
    await workbench.runCommand(`Agylens: ${title}`);
    await workbench.pick('Workspace');
    await workbench.answerInput('The name of', name);
  }

  async function walkthroughStep(title) {
    await editor.workbench.runCommand('Welcome: Open Walkthrough...');
    await editor.workbench.pick('Get Started with Agylens');
    const step = editor.page.locator('.getting-started-step', { hasText: title });
    await step.waitFor();
    return step;
  }

  it('switches one server off on a double click', async () => {
    const { workbench, page } = editor;
    await workbench.showView('MCP Servers');
    const { x, y } = await (await workbench.rowButton('first', 'MCP Servers', 'Switch Off')).boundingBox();
    await page.mouse.click(x + 8, y + 8);
    await page.waitForTimeout(250);
    await page.mouse.click(x + 8, y + 8);
    await page.waitForTimeout(1500);
    assert.deepEqual([serversNow().first.disabled, serversNow().second.disabled], [true, undefined]);
  });

  it('offers no switch for the hook of a disabled plugin', async () => {
    await editor.workbench.showView('Hooks');
    await editor.workbench.treeRow('logger', 'Hooks').waitFor();
    assert.equal(await (await editor.workbench.rowButton('logger', 'Hooks', /Switch/)).count(), 0);
  });

  it('copies no skill over the team’s of that name', async () => {
    const { workbench, sandbox } = editor;
    await workbench.showView('Skills');
    await workbench.chooseInMenu(
      workbench.treeRow('tidy', 'Skills').filter({ hasText: 'global' }),
      'Copy to Workspace',
    );
    await workbench.notification('has that name already').waitFor();
    assert.equal(sandbox.has('.agents/skills/tidy'), false);
  });

  it('copies a server and a skill whose variables hold no credential', async () => {
    const { workbench } = editor;
    await workbench.showView('MCP Servers');
    await workbench.chooseInMenu(workbench.treeRow('shared', 'MCP Servers'), 'Copy to Workspace');
    await until(() => serversNow().shared?.env.NODE_ENV === 'production');
    await workbench.showView('Skills');
    await workbench.chooseInMenu(workbench.treeRow('build', 'Skills'), 'Copy to Workspace');
    await until(() => editor.sandbox.has('.agents/skills/build/.env'));
  });

  it('saves a guard before its test runs', async () => {
    const { workbench, page, sandbox } = editor;
    await workbench.openFile('.agents/hooks/guard.mjs');
    await workbench.replaceLine(2, '// Lets all pass.');
    await workbench.openFile(TESTS);
    await page.locator('.testing-run-glyph').click();
    await page.locator('.testing-run-glyph.codicon-testing-failed-icon').waitFor();
    assert.match(read('.agents/hooks/guard.mjs'), /Lets all pass/);
    sandbox.write('.agents/hooks/guard.mjs', DENIES);
  });

  it('runs a hook for the MCP tool that the user names, and ticks the walkthrough once that is a test', async () => {
    const { workbench } = editor;
    await walkthroughStep('Test a first hook');
    await workbench.openFile(HOOKS);
    await workbench.clickLens('Run Hook');
    await workbench.pick('call_mcp_tool');
    await workbench.answerInput('ServerName', 'db');
    await workbench.answerInput('ToolName', 'drop_table');
    await workbench.clickLens('Save as Test');
    await until(() => read(TESTS).includes('ToolName: drop_table'));
    await (await walkthroughStep('Test a first hook')).locator('.complete').waitFor();
  });

  it('ticks the walkthrough after a first fix', async () => {
    const { workbench, page, sandbox } = editor;
    await walkthroughStep('Make a first fix');
    sandbox.write('.agents/rules/money.md', rule('trigger: always'));
    await workbench.openFile('.agents/rules/money.md');
    await workbench.quickFix('Use always_on');
    await workbench.squiggles().waitFor({ state: 'detached' });
    await page.keyboard.press('Control+S');
    await (await walkthroughStep('Make a first fix')).locator('.complete').waitFor();
  });

  it('copies a hook with all that its script imports', async () => {
    const { workbench, sandbox } = editor;
    await workbench.showView('Hooks');
    await workbench.chooseInMenu(workbench.treeRow('guard', 'Hooks'), 'Copy to Global');
    await until(() => sandbox.has(`${GLOBAL}/hooks/guard.mjs`));
    assert.ok(sandbox.has(`${GLOBAL}/hooks/lib.mjs`));
  });

  it('completes a hook in hooks.json, and never "$schema"', async () => {
    const { workbench, page, sandbox } = editor;
    sandbox.write('.agent/hooks.json', '{\n  \n}\n');
    await workbench.openFile('.agent/hooks.json', 2);
    // For the editor's own JSON support to start.
    await page.waitForTimeout(2000);
    await page.keyboard.press('End');
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget .focused', { hasText: 'hook' }).waitFor();
    assert.equal(await page.locator('.suggest-widget').getByText('$schema').count(), 0);
  });

  it('refuses a misspelt tool in a matcher', async () => {
    const { workbench } = editor;
    await start('New Hook', 'watch');
    await workbench.pick('script');
    await workbench.pick('PreToolUse');
    await workbench.fillInput('The tools that it fires for', 'run_command|wirte_file');
    await workbench.inputMessage('"wirte_file" is no tool').waitFor();
  });

  it('writes a pattern that matches for a bare ending', async () => {
    const { workbench, sandbox } = editor;
    await start('New Rule', 'types');
    await workbench.pick('glob');
    await workbench.answerInput('The files that bring it in', '.ts');
    await until(() => sandbox.has('.agents/rules/types.md'));
    assert.match(read('.agents/rules/types.md'), /"\*\.ts"/);
  });

  it('refuses an address as a command, keeps backslashes, and keeps its answers while a file is saved', async () => {
    const { workbench, page } = editor;
    await workbench.openFile(MCP);
    await page.keyboard.type('\n');
    await start('New MCP Server', 'search');
    await workbench.pick('stdio');
    await workbench.fillInput('The command that starts', 'https://example.com/mcp');
    await workbench.inputMessage('That is an address').waitFor();
    await workbench.answerInput('That is an address', String.raw`search --match \d+`);
    await workbench.pick('Save and Continue');
    await until(() => serversNow().search?.args[1] === String.raw`\d+`);
    assert.match(read(MCP), /^\n/);
    await workbench.notification('Agylens: Probe MCP Server').waitFor();
  });

  it('names its own commands, and none of the terminal', async () => {
    const { workbench, page } = editor;
    await workbench.runCommand('View: Focus Problems (Errors, Warnings, Infos)');
    await page.locator('.markers-panel').getByText('Agylens: Migrate from Another Tool').waitFor();
    assert.equal(await page.locator('.markers-panel').getByText('agylens migrate').count(), 0);
  });

  it('says what Set Up Project wrote, and leaves the memory out at first', async () => {
    const { workbench, sandbox } = editor;
    await workbench.runCommand('Agylens: Set Up Project');
    await workbench.quickPickRow('instructions').waitFor();
    await workbench.accept();
    await workbench.notification('wrote AGENTS.md').waitFor();
    assert.equal(sandbox.has('CONTEXT.md'), false);
  });

  for (const mode of ['long-error', 'crash-on-stdout', 'crash-with-child'])
    it(`shows why a probed server crashed (${mode}), also under the filter`, async () => {
      const { workbench, sandbox } = editor;
      sandbox.write(MCP, servers({ [mode]: local(mode) }));
      await workbench.showView('MCP Servers');
      await workbench.treeRow(mode).waitFor();
      await workbench.runCommand('Agylens: Show Only Items with Problems');
      try {
        await workbench.runCommand('Agylens: Probe MCP Server');
        await workbench.pick(mode);
        await workbench.line('No database').waitFor();
        await workbench.treeRow(mode).filter({ hasText: 'probe failed' }).waitFor();
      } finally {
        await workbench.runCommand('Agylens: Show All Items');
      }
    });
});
