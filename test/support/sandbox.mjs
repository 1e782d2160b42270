// A project and a home folder on disk, for tests of the built command.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const COMMAND = path.resolve('dist/agylens.js');

/** `contents` is as for `projectOf`; a Buffer is written as it is. Everything is removed after the test. */
export function sandbox(contents = {}) {
  const top = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'agylens-')));
  onTestFinished(() => fs.rmSync(top, { recursive: true, force: true, maxRetries: 5 }));
  const folder = path.join(top, 'my project');
  const home = path.join(top, 'home');
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: path.join(home, '.config'),
    NO_COLOR: '1',
  };
  const pathOf = (name) => (name.startsWith('~/') ? path.join(home, name.slice(2)) : path.resolve(folder, name));

  function write(name, content) {
    fs.mkdirSync(path.dirname(pathOf(name)), { recursive: true });
    if (typeof content === 'string' && content.startsWith('-> ')) fs.symlinkSync(content.slice(3), pathOf(name));
    else fs.writeFileSync(pathOf(name), content, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
  }
  const run = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd: folder, env, encoding: 'utf8' });

  for (const made of [path.join(folder, '.git'), home]) fs.mkdirSync(made, { recursive: true });
  for (const [name, content] of Object.entries(contents)) write(name, content);
  return {
    folder,
    home,
    env,
    pathOf,
    write,
    run,
    json: (...args) => JSON.parse(run(...args, '--format', 'json').stdout),
    read: (name) => fs.readFileSync(pathOf(name), 'utf8'),
    has: (name) => fs.existsSync(pathOf(name)),
  };
}
