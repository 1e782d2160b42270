import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../support/sandbox.mjs';
import { edit, isWindows, writable } from './write-support.mjs';

const KB = 1024;

describe.skipIf(isWindows)('under a limit on the size of files', () => {
  const limited = (project, ...args) =>
    spawnSync('sh', ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, ...args], {
      cwd: project.folder,
      env: project.env,
      encoding: 'utf8',
    });

  test.each([false, true])('a fix fails and keeps the rule (hard link: %s)', (isLinked) => {
    const project = writable({ '.agents/rules/a.md': `---\ntrigger: always\n---\n${'Use tabs.\n'.repeat(KB)}` });
    if (isLinked) project.link('.agents/rules/a.md', 'twin.md');
    const before = project.picture();
    const { status, stderr } = limited(project, COMMAND, 'check', '--fix');
    expect(stderr).toBe('agylens: Could not write .agents/rules/a.md: file too large. Nothing was changed.\n');
    expect([status, project.picture()]).toEqual([2, before]);
  });

  test('files past the limit come back, and a hard link that would grow past it', () => {
    const large = 'x'.repeat(10 * KB);
    const project = writable({ 'edited.md': large, 'deleted.md': large, 'linked.md': 'small' });
    project.link('linked.md', 'twin.md');
    const before = project.picture();
    const code = project.applying(
      edit('edited.md', large, 'small'),
      { op: 'delete', path: 'deleted.md', before: large },
      edit('linked.md', 'small', large),
    );
    expect(limited(project, project.script(code)).stderr).toContain('file too large. Nothing was changed.');
    expect(project.picture()).toEqual(before);
  });
});

describe.runIf(process.platform === 'linux')('on a small disk', () => {
  const [OLD, SHORT, LONG] = ['o'.repeat(10 * KB), 's', 'l'.repeat(20 * KB)];

  function onSmallDisk({ skip }) {
    const project = writable();
    const mount = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=256k', 'tmpfs', project.folder]);
    skip(mount.status !== 0, 'This user cannot mount a disk.');
    onTestFinished(() => void spawnSync('umount', [project.folder]));
    for (const name of ['plain.md', 'grows.md', 'shrinks.md', 'deleted.md']) project.write(name, OLD);
    for (const name of ['grows.md', 'shrinks.md']) project.link(name, `twin-${name}`);
    return project;
  }
  const STEPS = [
    edit('shrinks.md', OLD, SHORT),
    edit('plain.md', OLD, LONG),
    edit('grows.md', OLD, LONG),
    { op: 'delete', path: 'deleted.md', before: OLD },
    { op: 'create', path: 'new/a.md', text: LONG },
  ];

  test('a change is undone for any room that is too little', (context) => {
    const project = onSmallDisk(context);
    const { bavail, bsize } = fs.statfsSync(project.folder);
    let refusals = 0;
    for (let free = 0; !project.has('new'); free++) {
      project.write('filler', Buffer.alloc((bavail - free) * bsize));
      const before = project.picture();
      try {
        project.apply(...STEPS);
      } catch ({ message }) {
        expect(message).toMatch(/no space left on device\. Nothing was changed\.$/);
        expect(project.picture()).toEqual(before);
        refusals++;
      }
    }
    expect(refusals).toBeGreaterThan(0);
    expect(['twin-shrinks.md', 'twin-grows.md', 'plain.md'].map(project.read)).toEqual([SHORT, LONG, LONG]);
  });

  test('an undo works while another program takes each block that comes free', (context) => {
    const project = onSmallDisk(context);
    project.write('last.md', '');
    const before = project.picture();
    const { stderr } = project.runCode(`
      const { openSync, writeSync } = fs;
      const filler = openSync('filler', 'w');
      let isFilling = false;
      fs.openSync = (path, ...rest) => {
        isFilling ||= path.includes('last.md');
        try { while (isFilling) writeSync(filler, Buffer.alloc(4096)); } catch {}
        return openSync(path, ...rest);
      };
      ${project.applying(...STEPS, edit('last.md', '', 'text'))}`);
    expect(stderr).toContain('no space left on device. Nothing was changed.');
    fs.rmSync(project.at('filler'));
    expect(project.picture()).toEqual(before);
  });
});
