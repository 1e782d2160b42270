// Takes the README's pictures in a real editor. It needs AGYLENS_CODE_SERVER, as the editor tests do.
import fs from 'node:fs';
import path from 'node:path';
import { launchEditor } from '../test/editor/harness/launch.mjs';
import { ROOT } from '../test/editor/harness/paths.mjs';
import { prose } from '../test/support/samples.mjs';

const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'breadcrumbs.enabled': false,
  'editor.hover.above': false,
};
const { page, workbench, sandbox, close } = await launchEditor({ settings, viewport: { width: 1360, height: 940 } });
const take = (name) => workbench.screenshot(path.join(ROOT, 'docs/images', `${name}.png`));

try {
  await workbench.openSidebar('Agylens');
  await workbench.treeRow('security', 'Rules').waitFor();
  const sidebar = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(440, 400);
  await page.mouse.up();

  await workbench.openFile('.agents/rules/security.md', 3);
  await workbench.treeRow('money', 'Rules for This File').waitFor();
  await page.locator('.statusbar').getByText('Activating Extensions').waitFor({ state: 'hidden' });
  await workbench.hover(workbench.squiggles(), /Quick Fix/);
  await page.locator('.monaco-hover').getByText('Loading...').waitFor({ state: 'hidden' });
  await take('overview');

  await page.mouse.move(0, 0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Period');
  await page.locator('.action-widget .monaco-list-row').first().waitFor();
  await take('quick-fix');
  await page.keyboard.press('Escape');

  await workbench.runCommand('View: Close All Editors');
  const hooks = fs.readFileSync(sandbox.resolve('.agents/hooks.json'), 'utf8');
  sandbox.write('.agents/hooks.json', hooks.replace('AfterTool', 'PostToolUse'));
  await workbench.openFile('.agents/hooks.json');
  await workbench.lens('Run Hook').nth(1).waitFor();
  await workbench.lens('Run Hook').first().click();
  await workbench.answerInput('CommandLine', 'git push --force');
  await workbench.lens('Save as Test').waitFor();
  await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
  await page.mouse.move(0, 0);
  await page.locator('.notification-toast').waitFor({ state: 'detached' });
  await page.locator('.view-line [class*=mtkb]').first().waitFor();
  await take('hook-run');
  await workbench.runCommand('View: Close All Editor Groups');
  await workbench.openSidebar('Agylens');

  // The sample alone would leave the bars nearly empty.
  for (const [name, lines] of Object.entries({
    architecture: 238,
    testing: 230,
    reviews: 220,
    naming: 200,
    releases: 190,
    errors: 170,
  }))
    sandbox.write(`.agents/rules/${name}.md`, `---\ntrigger: always_on\n---\n${prose(50 * lines)}`);
  for (let at = 1; at <= 30; at++)
    sandbox.write(
      `~/.gemini/config/skills/toolkit-${at}/SKILL.md`,
      `---\nname: toolkit-${at}\ndescription: ${prose(1000 - 25 * at).replaceAll('\n', ' ')}\n---\nSteps.\n`,
    );
  await workbench.view('Skills').getByText('33 active').waitFor();
  await workbench.view('Rules').getByText('12 active').waitFor();
  await workbench.runCommand('Agylens: Show Context Budget');
  await page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('.bar').first().waitFor();
  await take('budget');
} finally {
  await close();
}
