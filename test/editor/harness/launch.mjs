import path from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';
import { startCodeServer } from './code-server.mjs';
import { vsixPath } from './paths.mjs';
import { createSandbox } from './sandbox.mjs';
import { Workbench } from './workbench.mjs';

const LOOPBACK_ONLY = ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/**
 * Opens a sandbox in code-server and headless Chromium, with the package installed.
 * Takes the options of `createSandbox`, and:
 * @param {object} options
 * @param {string} [options.vsix]
 * @param {boolean} [options.restricted] Workspace trust is on and the project is untrusted.
 * @param {Record<string, string>} [options.env] More variables for the extension host.
 * @param {{ width: number, height: number }} [options.viewport]
 * @param {number} [options.scale] Device pixels for each CSS pixel.
 */
export async function launchEditor(options = {}) {
  const editor = await prepareEditor(options);
  try {
    await editor.load();
    await editor.workbench.ready();
    return editor;
  } catch (error) {
    await editor.close();
    throw error;
  }
}

/** As `launchEditor`, but the page stays blank until `load`, so that a caller can hook into it first. */
export async function prepareEditor(options) {
  const { vsix = vsixPath(), restricted, env, viewport = { width: 1280, height: 800 }, scale = 1 } = options;
  const sandbox = createSandbox(options);
  let server, browser;
  const close = async () => {
    await browser?.close();
    await server?.stop();
    sandbox.remove();
  };
  try {
    server = await startCodeServer(sandbox, { vsix: path.resolve(vsix), restricted, env });
    browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', ...LOOPBACK_ONLY] });
    const page = await browser.newPage({ viewport, deviceScaleFactor: scale, locale: 'en-US' });
    const load = (paths = {}) => page.goto(workbenchUrl(server.origin, sandbox, paths));
    return { sandbox, page, workbench: new Workbench(page, sandbox), load, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Undefined leaves the choice to Playwright, which looks for a browser of its own. */
function findChromium() {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.AGYLENS_CHROMIUM ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** `paths` holds the workbench's start-up arguments that name a file, such as `extensionTestsPath`. */
function workbenchUrl(origin, { opened, workspaceFile }, paths) {
  const remote = (file) => `vscode-remote://${new URL(origin).host}${encodeURI(file)}`;
  const payload = JSON.stringify(Object.entries(paths).map(([key, file]) => [key, remote(file)]));
  const target = workspaceFile ? { workspace: workspaceFile } : { folder: opened };
  return `${origin}/?${new URLSearchParams({ ...target, payload })}`;
}
