import assert from 'node:assert/strict';
import { prose, rule, servers, skill, workflow } from '../../support/samples.mjs';
import { until } from '../harness/until.mjs';
import { useEditor } from '../harness/use-editor.mjs';

const many = (length, file) => Array.from({ length }, (_, at) => file(at + 1));
const CURSOR = rule('alwaysApply: true');

describe('the sidebar on a laptop', () => {
  const files = Object.fromEntries([
    ...many(33, (at) => [`.agents/skills/team-${at}/SKILL.md`, skill(`team-${at}`)]),
    ...many(8, (at) => [`~/.gemini/config/skills/own-${at}/SKILL.md`, skill(`own-${at}`)]),
    ...many(13, (at) => [`.agents/rules/cursor-${at}.md`, CURSOR]),
    ...many(21, (at) => [`.agents/workflows/flow-${at}.md`, workflow(prose(at <= 7 ? 13_000 : 50))]),
    ...many(11, (at) => [`.agents/agents/agent-${at}.md`, skill(`agent-${at}`)]),
    ['.agents/mcp_config.json', servers({ docs: { command: 'docs', args: [1] } })],
    ['src/orders.js', ''],
  ]);
  const editor = useEditor({ sample: false, files, viewport: { width: 1366, height: 768 } });
  const inSight = (text) => editor.page.locator('.sidebar').getByText(text, { exact: true }).first();

  it('goes from the dropped items in the status bar to their causes, and shows every count', async () => {
    const { page, workbench } = editor;
    await page.locator('.statusbar').getByText('14 dropped').click();
    for (const text of [
      '13 rules use Cursor’s keys',
      'Fix all…',
      '7 workflows are too long',
      '1 MCP server has a mistyped field',
      'Skills: 41 active',
      'Rules: 0 active, 13 dropped',
      'Workflows: 21 active (7 with errors)',
      'MCP Servers: 0 active, 1 dropped',
      'Agents: 11 active',
      'No hooks, plugins or sidecars',
    ]) {
      const { y, height } = await inSight(text).boundingBox();
      assert.ok(y + height < 768 - 22, text);
    }
    assert.equal(await workbench.view('Hooks').count(), 0);
  });

  it('groups a long list by folder, and gives each row its cause', async () => {
    const { workbench } = editor;
    await workbench.showView('Skills');
    await workbench.treeRow('~/.gemini/config/skills').filter({ hasText: '8 active' }).waitFor();
    await workbench.showView('Rules');
    await workbench.treeRow('cursor-1', 'Rules').filter({ hasText: 'uses Cursor’s keys' }).waitFor();
  });

  it('finds an item by its name', async () => {
    const { workbench, page } = editor;
    await workbench.runCommand('Agylens: Find an Item');
    await workbench.fillInput('Find an Item', 'own-7');
    await workbench.pick('own-7');
    await page.locator('.monaco-editor[data-uri$="own-7/SKILL.md"]').waitFor();
  });

  it('says which dropped rules would have applied to a file', async () => {
    const { workbench } = editor;
    await workbench.openFile('src/orders.js');
    await workbench.showView('Rules for This File');
    await workbench.treeRow('Would apply, but for a problem').filter({ hasText: '13' }).waitFor();
  });

  it('fixes a group after its preview, and undoes that', async () => {
    const { workbench, page, sandbox } = editor;
    const last = () => sandbox.read('.agents/rules/cursor-13.md');
    await workbench.showView('Overview');
    await inSight('13 rules use Cursor’s keys').click();
    await page.locator('.multiDiffEntry .view-line', { hasText: 'always_on' }).first().waitFor();
    assert.equal(last(), CURSOR);
    await page.getByRole('button', { name: 'Write Changes' }).click();
    await inSight('Rules: 13 active').waitFor();
    assert.equal(last(), rule());
    await workbench.notification('wrote 13 files').getByRole('button', { name: 'Undo' }).click();
    await until(() => last() === CURSOR);
  });

  it('turns just the workflows that are too long into skills, and takes a double click on Write as one', async () => {
    const { workbench, page, sandbox } = editor;
    // Or it would count as the second half of a double click on Undo.
    await page.waitForTimeout(600);
    await inSight('7 workflows are too long').click();
    await workbench.lens('Write 7 Files').dblclick();
    await workbench.line('# Migration from').waitFor();
    await inSight('Skills: 48 active').waitFor();
    assert.equal(sandbox.has('.agents/skills/flow-8'), false);
    assert.equal(await page.locator('.notification-toast .codicon-error').count(), 0);
  });
});
