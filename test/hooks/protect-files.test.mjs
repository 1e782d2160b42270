// The scaffolded script gets its input directly here, as the simulator would tidy the paths first.
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { COMMAND, sandbox } from '../support/sandbox.mjs';
import { isWindows } from './support.mjs';

const PATHS = '.env, /keys/, secrets/, packages/app/prod.yml, café.txt';
const FILES = { 'keys/deep/a': '', 'packages/app/prod.yml': '', 'secrets/a': '', '../other/.git/HEAD': '' };

function guarded({ files, global } = {}) {
  const box = sandbox({ ...FILES, ...files });
  const flags = ['--template', 'protect-files', '--paths', PATHS, ...(global ? ['--global'] : [])];
  expect(box.run('new', 'hook', 'mine', ...flags).status).toBe(0);
  const script = box.pathOf(`${global ? '~/.gemini/config' : '.agents'}/hooks/mine.mjs`);

  function reasonFor(args, folders = ['.'], more = {}) {
    const input = JSON.stringify({ toolCall: { args }, workspacePaths: folders.map(box.pathOf), ...more });
    const { stdout, status } = spawnSync(process.execPath, [script], { input, env: box.env, encoding: 'utf8' });
    expect(status).toBe(0);
    return stdout && JSON.parse(stdout).reason;
  }
  const protectedOf = (paths, ...where) => paths.filter((Path) => /is protected/.test(reasonFor({ Path }, ...where)));
  return {
    ...box,
    reasonFor,
    denies: (paths, ...where) => expect(protectedOf(paths, ...where)).toEqual(paths),
    allows: (paths, ...where) => expect(paths.filter((Path) => reasonFor({ Path }, ...where))).toEqual([]),
  };
}

describe.each([false, true])('with global %s', (global) => {
  test('it holds wherever work starts', () => {
    const { denies, allows, pathOf } = guarded({ global });
    denies(['prod.yml', pathOf('packages/app/prod.yml'), '../../keys/b', pathOf('.env')], ['packages/app']);
    allows(['dev.yml', '../prod.yml'], ['packages/app']);
    denies(['a'], ['secrets']);
    denies(['prod.yml'], ['.'], { cwd: pathOf('packages/app') });
    denies([pathOf('keys/b'), pathOf('.env')], [], { cwd: pathOf('packages') });
  });

  test('it holds in each workspace folder', () => {
    const { denies, allows, pathOf } = guarded({ global });
    denies(['prod.yml', pathOf('keys/b'), pathOf('../other/keys/b')], ['../other', 'packages/app']);
    allows([pathOf('../other/prod.yml')], ['../other', 'packages/app']);
  });
});

test('a path starts at the top and at the workspace folder, and nowhere between', () => {
  const { denies, allows } = guarded();
  denies(['keys/b', '../../keys/b'], ['packages/app']);
  allows(['../keys/b'], ['packages/app']);
});

test('its own tests pass in a package', () => {
  const box = sandbox(FILES);
  const run = (cwd, ...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, env: box.env }).status;
  const app = box.pathOf('packages/app');
  expect(run(box.folder, 'new', 'hook', 'top', '--template', 'protect-files', '--paths', 'keys/deep/')).toBe(0);
  expect(run(app, 'new', 'hook', 'inner', '--template', 'protect-files', '--paths', '/prod.yml')).toBe(0);
  expect([run(box.folder, 'hooks', 'test'), run(app, 'hooks', 'test')]).toEqual([0, 0]);
});

test('each spelling of a path counts', () => {
  const { denies, allows, pathOf } = guarded();
  denies(['./a/../KEYS//b', 'keys\\b', '.env.', '.env ', '.env::$DATA', 'cafe\u0301.txt', 'a\nb/.env']);
  denies([pathToFileURL(pathOf('keys/b')).href, '~/../my project/keys/b']);
  allows(['.env.example', 'keys.md', 'keys/../a', 'web/keys/b']);
});

test.skipIf(isWindows)('links are followed', () => {
  const links = { new: '-> keys/new', deep: '-> keys/deep', '.env': '-> real.env', '../alias': '-> my project' };
  const { denies, allows, reasonFor, pathOf } = guarded({ files: { ...links, 'real.env': '', loop: '-> loop' } });
  denies(['new', 'deep/b', 'deep/../b', 'real.env', 'web/../deep/b', pathOf('../alias/keys/b')]);
  denies(['prod.yml', pathOf('packages/app/prod.yml')], ['../alias/packages/app']);
  allows(['real.env.md', pathOf('../alias/a')]);
  expect(reasonFor({ Path: 'loop' })).toContain('could not tell');
});

test('a call that names no file plainly is denied', () => {
  const { reasonFor } = guarded();
  for (const args of [null, {}, { Path: '' }, { Path: 1 }, { Path: ['.env'] }, { Path: '.env\0a' }, { path: 'a' }])
    expect(reasonFor(args)).toContain('could not tell');
  expect(reasonFor({ Path: 'a', TargetFile: '.env' })).toContain('is protected');
});

test.each(['../a', 'a/../b', 'a//b', 'a/./b', 'C:/a'])(
  'the path %j, which would protect nothing, is refused',
  (paths) =>
    expect(sandbox().run('new', 'hook', 'mine', '--template', 'protect-files', '--paths', paths).stderr).toContain(
      'inside the project',
    ),
);
