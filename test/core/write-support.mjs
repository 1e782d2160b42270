// For tests of the writer: steps by the sandbox's names, a picture of a folder, and the writer in a process of its own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { resolvePath } from '../../server/src/base/paths';
import { writeSteps } from '../../server/src/node/writer/write-steps';
import { sandbox } from '../support/sandbox.mjs';

export const isWindows = process.platform === 'win32';
export const isRoot = process.getuid?.() === 0;

export const edit = (name, before, text, more) => ({
  op: 'edit',
  path: name,
  before,
  edits: [{ span: { start: 0, end: before.length }, text }],
  ...more,
});

/** Every name below `folder`, with its mode, owner and content. */
export function pictureOf(folder) {
  const picture = {};
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    const stats = fs.lstatSync(file);
    const { mode, uid, gid, nlink } = stats;
    if (stats.isDirectory()) picture[name] = { mode, content: pictureOf(file) };
    else if (stats.isSymbolicLink()) picture[name] = { link: fs.readlinkSync(file) };
    else picture[name] = { mode, uid, gid, nlink, content: fs.readFileSync(file, 'latin1') };
  }
  return picture;
}

const [{ text: WRITER }] = buildSync({
  stdin: {
    contents: "export * from './write-steps'; export * from './lock';",
    resolveDir: 'server/src/node/writer',
  },
  bundle: true,
  platform: 'node',
  write: false,
}).outputFiles;

/** A `sandbox` that takes steps whose paths are its names. */
export function writable(contents) {
  const box = sandbox(contents);
  const top = resolvePath(box.folder);
  const at = (name) => resolvePath(box.pathOf(name));
  const real = (steps) => steps.map((step) => ({ ...step, path: at(step.path), ...(step.to && { to: at(step.to) }) }));
  let scripts = 0;

  /** `code` has `fs`, `writeSteps` and `exclusively`. What it throws goes to standard error. */
  function script(code) {
    const name = `~/script-${scripts++}.cjs`;
    box.write('~/writer.cjs', WRITER);
    box.write(
      name,
      `const fs = require('fs'), { writeSteps, exclusively } = require('./writer.cjs');
      try { ${code} } catch (error) { console.error(error.message); process.exitCode = 2; }`,
    );
    return box.pathOf(name);
  }
  const options = { cwd: box.folder, env: box.env, encoding: 'utf8' };
  return {
    ...box,
    at,
    script,
    apply: (...steps) => writeSteps(real(steps), (file) => file.replace(`${top}/`, '')),
    /** The code that applies the steps. */
    applying: (...steps) => `writeSteps(${JSON.stringify(real(steps))}, String);`,
    runCode: (code) => spawnSync(process.execPath, [script(code)], options),
    /** Starts Node, and ends it after the test. */
    start(...args) {
      const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
      const exited = once(child, 'exit');
      onTestFinished(async () => {
        child.kill('SIGKILL');
        await exited;
      });
      return Object.assign(child, { exited });
    },
    picture: () => pictureOf(box.folder),
    names: (name = '.') => fs.readdirSync(box.pathOf(name)).filter((each) => each !== '.git'),
    stat: (name) => fs.lstatSync(box.pathOf(name)),
    mode: (name) => fs.lstatSync(box.pathOf(name)).mode & 0o777,
    chmod: (name, mode) => fs.chmodSync(box.pathOf(name), mode),
    link: (name, twin) => fs.linkSync(box.pathOf(name), box.pathOf(twin)),
  };
}
