// Takes the manual's pictures in a real editor, on a laptop's screen. It needs AGYLENS_CODE_SERVER, as the editor tests do.
import path from 'node:path';
import { launchEditor } from '../test/editor/harness/launch.mjs';
import { ROOT } from '../test/editor/harness/paths.mjs';
import { prose, rule, workflow } from '../test/support/samples.mjs';

const AREAS = 'api billing cache docs email events images login orders reports search stock tax'.split(' ');
const JOBS = 'audit debug deploy design document migrate profile review test'.split(' ');
const skillOf = (name, length) =>
  `---\nname: ${name}\ndescription: Use to ${name}. ${prose(length).replaceAll('\n', ' ')}\n---\nSteps.\n`;

/** The sample grown into a large project, with the problems that real ones have. */
const files = Object.fromEntries([
  ...AREAS.flatMap((area, at) => [
    [`.agents/rules/${area}.md`, rule('alwaysApply: true')],
    [`.agents/workflows/ship-${area}.md`, workflow(prose(at < 7 ? 13_000 : 400))],
    [`.agents/agents/${area}-reviewer.md`, skillOf(`${area}-reviewer`, 60)],
    ...JOBS.map((job, row) => {
      const root = row < 3 ? '.agents' : '~/.gemini/config';
      return [`${root}/skills/${job}-${area}/SKILL.md`, skillOf(`${job}-${area}`, 200 + 40 * at + 35 * row)];
    }),
  ]),
  ...['architecture', 'testing', 'reviews', 'naming'].map((name, at) => [
    `.agents/rules/${name}.md`,
    rule(undefined, prose(11_500 - 900 * at)),
  ]),
]);

const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'breadcrumbs.enabled': false,
  'editor.hover.above': false,
};
const viewport = { width: 1366, height: 768 };
const { page, workbench, sandbox, close } = await launchEditor({ files, settings, viewport });
const take = (name) => workbench.screenshot(path.join(ROOT, 'docs/images', `${name}.png`));

async function takeOverview(name) {
  await workbench.hover(workbench.squiggles(), /Quick Fix/);
  await page.locator('.monaco-hover').getByText('Loading...').waitFor({ state: 'hidden' });
  await take(name);
  await page.mouse.move(0, 0);
  await page.keyboard.press('Escape');
}

try {
  await workbench.openSidebar('Agylens');
  const cursorKeys = workbench.view('Overview').getByText('use Cursor’s keys');
  await cursorKeys.waitFor();
  const sidebar = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(420, 400);
  await page.mouse.up();

  await workbench.openFile('.agents/rules/security.md', 3);
  await page.locator('.statusbar').getByText('Activating Extensions').waitFor({ state: 'hidden' });
  await takeOverview('overview');
  await page.keyboard.press('ControlOrMeta+Period');
  await page.locator('.action-widget .monaco-list-row').first().waitFor();
  await take('quick-fix');
  await page.keyboard.press('Escape');

  await workbench.chooseTheme('Light Modern');
  await takeOverview('overview-light');
  await workbench.runCommand('View: Close All Editors');
  await cursorKeys.click();
  await page.locator('.multiDiffEntry .view-line', { hasText: 'always_on' }).nth(2).waitFor();
  await page.mouse.move(0, 0);
  await take('fix-all');
  await workbench.runCommand('Notifications: Clear All Notifications');
  await workbench.runCommand('View: Close All Editor Groups');
  await workbench.chooseTheme('Dark Modern');

  await workbench.runCommand('Agylens: Show Context Budget');
  await page.frameLocator('iframe.webview').frameLocator('#active-frame').locator('.bar').first().waitFor();
  await take('budget');
  await workbench.runCommand('View: Close All Editor Groups');

  sandbox.write('.agents/hooks.json', sandbox.read('.agents/hooks.json').replace('AfterTool', 'PostToolUse'));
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
} finally {
  await close();
}
