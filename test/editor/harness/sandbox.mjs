import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DEMO } from './paths.mjs';

/** No network use, and nothing on screen that a test did not open. */
const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off', // On in a browser, which would hide faults in the handling of unsaved text.
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'typescript.disableAutomaticTypeAcquisition': true,
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
};

/** Variables that would lead the editor to the user's own profile, window or port. */
const LEAKING_VARIABLE = /^(PORT$|XDG_\w+_HOME$|VSCODE_|CODE_SERVER_|ELECTRON_RUN_AS_NODE$)/;

/**
 * Makes a temporary home folder, editor profile and copy of a sample project.
 * @param {object} options
 * @param {string} [options.sample] The folder to copy, or false for none.
 * @param {Record<string, string>} [options.files] More files, by path in the project, or starting with `~/`.
 * @param {object} [options.settings] User settings.
 * @param {boolean} [options.multiRoot] Open a `.code-workspace`, where adding a folder does not restart the host.
 * @param {string} [options.folder] The one to open, if not the top of the project.
 * @param {Function} [options.prepare] It gets the sandbox before the editor starts.
 */
export function createSandbox({
  sample = DEMO,
  files = {},
  settings = {},
  multiRoot = false,
  folder = '.',
  prepare,
} = {}) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'agylens-')));
  const [home, data, extensions] = ['home', 'data', 'extensions'].map((name) => path.join(root, name));
  const project = path.join(root, path.basename(sample || 'shop'));
  const workspaceFile = multiRoot ? `${project}.code-workspace` : undefined;

  const resolve = (file) => (file.startsWith('~/') ? path.join(home, file.slice(2)) : path.resolve(project, file));
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(resolve(file)), { recursive: true });
    fs.writeFileSync(resolve(file), text);
  };
  const remove = () => {
    process.off('exit', remove);
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  };
  process.once('exit', remove);

  fs.mkdirSync(home);
  if (sample) fs.cpSync(sample, project, { recursive: true });
  write('.git/HEAD', 'ref: refs/heads/main\n');
  write(path.join(data, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  if (workspaceFile) write(workspaceFile, JSON.stringify({ folders: [{ path: path.basename(project) }] }));
  for (const [file, text] of Object.entries(files)) write(file, text);

  // Undefined, not absent: @vscode/test-electron lays these over the whole of process.env.
  const inherited = Object.entries(process.env).map(([key, value]) => [
    key,
    LEAKING_VARIABLE.test(key) ? undefined : value,
  ]);
  const env = { ...Object.fromEntries(inherited), HOME: home, USERPROFILE: home };
  const profileArgs = [`--user-data-dir=${data}`, `--extensions-dir=${extensions}`];
  const read = (file) => fs.readFileSync(resolve(file), 'utf8');
  const has = (file) => fs.existsSync(resolve(file));
  const sandbox = {
    root,
    home,
    project,
    opened: resolve(folder),
    workspaceFile,
    env,
    profileArgs,
    resolve,
    read,
    has,
    write,
    remove,
  };
  prepare?.(sandbox);
  return sandbox;
}
