import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { servers, TOKEN } from '../support/samples.mjs';
import { edit, isRoot, isWindows, writable } from './write-support.mjs';

afterEach(() => vi.restoreAllMocks());

const STALE = edit('stale.md', 'as it was read', 'new');

/** Runs `meddle` when the writer is about to open a file whose path ends in `ending`. */
function beforeOpening(ending, meddle) {
  const { openSync } = fs;
  let hasRun = false;
  vi.spyOn(fs, 'openSync').mockImplementation((path, ...rest) => {
    if (!hasRun && String(path).endsWith(ending)) {
      hasRun = true;
      meddle();
    }
    return openSync(path, ...rest);
  });
}

describe.skipIf(isWindows)('a change with every kind of step', () => {
  function everyKind() {
    const project = writable({
      'skill/SKILL.md': '\uFEFFold\r\n',
      'skill/long.md': 'a long text',
      'skill/gone.md': 'gone',
      'image.bin': Buffer.from([0xff, 0, 0xfe]),
      'run.py': 'print()',
      link: '-> skill/SKILL.md',
      'alias.md': '-> run.py',
    });
    project.link('skill/long.md', 'twin.md');
    const steps = [
      edit('skill/SKILL.md', 'old\r\n', 'new\r\n'),
      edit('skill/long.md', 'a long text', 'short'),
      { op: 'delete', path: 'skill/gone.md', before: 'gone' },
      { op: 'delete', path: 'alias.md', before: 'print()' },
      { op: 'create', path: 'new/deep/b.md', text: 'b', private: true, executable: true },
      { op: 'move', path: 'skill', to: 'new/skill' },
      edit('new/skill/SKILL.md', 'new\r\n', 'newer\r\n'),
      { op: 'relink', path: 'link', was: 'skill/SKILL.md', target: 'new/skill/SKILL.md' },
      { op: 'copy', path: 'image.bin', to: 'copies/image.bin', private: true },
      { op: 'make-executable', path: 'run.py' },
      { op: 'make-private', path: 'new/skill' },
    ];
    return { project, steps };
  }

  test('is carried out, and leaves no other file', () => {
    const { project, steps } = everyKind();
    project.apply(...steps);
    expect(project.names()).toEqual(['copies', 'image.bin', 'link', 'new', 'run.py', 'twin.md']);
    expect(project.names('new/skill')).toEqual(['SKILL.md', 'long.md']);
    expect(['link', 'twin.md', 'new/skill/long.md'].map(project.read)).toEqual(['\uFEFFnewer\r\n', 'short', 'short']);
    expect([...fs.readFileSync(project.at('copies/image.bin'))]).toEqual([0xff, 0, 0xfe]);
    const modes = ['new/deep/b.md', 'copies/image.bin', 'run.py', 'new/skill'].map(project.mode);
    expect(modes).toEqual([0o700, 0o600, 0o755, 0o700]);
  });

  const CALLS = ['open', 'writeFile', 'fsync', 'ftruncate', 'truncate', 'rename', 'link', 'symlink', 'mkdir', 'chown'];
  test.each(CALLS)('is whole or undone, whichever call to %s fails', (call) => {
    const done = everyKind();
    done.project.apply(...done.steps);
    const original = fs[`${call}Sync`];
    for (let failing = 1; ; failing++) {
      const { project, steps } = everyKind();
      const before = project.picture();
      let calls = 0;
      const spy = vi.spyOn(fs, `${call}Sync`).mockImplementation((...args) => {
        if (++calls === failing) throw new Error('broken');
        return original(...args);
      });
      let wanted = done.project.picture;
      try {
        project.apply(...steps);
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        expect(error.message).toMatch(/Nothing was changed\.$|^Could not take the lock/);
        wanted = () => before;
      }
      spy.mockRestore();
      expect(project.picture()).toEqual(wanted());
      expect(calls).toBeGreaterThan(0);
      if (calls < failing) break;
    }
  });
});

describe('the disk is compared again', () => {
  test.each([
    [edit('a.md', 'earlier', 'new'), 'write a.md: it has changed since it was read'],
    [edit('latin.md', 'caf\uFFFD', 'new'), 'write latin.md: it has changed since it was read'],
    [edit('none.md', '', 'new'), 'write none.md: no such file or directory'],
    [edit('folder', '', 'new'), 'write folder: it is not a file'],
    [{ op: 'delete', path: 'a.md', before: 'earlier' }, 'delete a.md: it has changed since it was read'],
    [{ op: 'create', path: 'a.md', text: '' }, 'write a.md: file already exists'],
    [{ op: 'copy', path: 'latin.md', to: 'a.md' }, 'copy latin.md to a.md: file already exists'],
    [{ op: 'move', path: 'latin.md', to: 'a.md' }, 'move latin.md to a.md: the name is taken'],
    [{ op: 'move', path: 'folder', to: '.git' }, 'move folder to .git: the name is taken'],
    [{ op: 'relink', path: 'a.md', was: 'x', target: 'y' }, 'write a.md: it has changed since it was read'],
  ])('%o', (step, reason) => {
    const project = writable({ 'a.md': 'now', 'latin.md': Buffer.from('café', 'latin1'), 'folder/b.md': '' });
    const before = project.picture();
    expect(() => project.apply({ op: 'create', path: 'new/first.md', text: '' }, step)).toThrow(
      `Could not ${reason}. Nothing was changed.`,
    );
    expect(project.picture()).toEqual(before);
  });

  test.skipIf(isWindows)('a link that leads nowhere is in the way, and must be spelled as it was', () => {
    const project = writable({ 'a.md': 'a', link: '-> nowhere' });
    expect(() => project.apply({ op: 'move', path: 'a.md', to: 'link' })).toThrow('taken');
    expect(() => project.apply({ op: 'create', path: 'link', text: '' })).toThrow('exists');
    expect(() => project.apply({ op: 'relink', path: 'link', was: './nowhere', target: 'a.md' })).toThrow('changed');
  });

  test('a change of letter case is made, unless another file has that name', () => {
    const project = writable({ 'skill.md': 'one' });
    project.apply({ op: 'move', path: 'skill.md', to: 'SKILL.md' });
    expect(project.names()).toEqual(['SKILL.md']);
    if (project.has('skill.md')) return;
    project.write('skill.md', 'two');
    expect(() => project.apply({ op: 'move', path: 'skill.md', to: 'SKILL.md' })).toThrow('taken');
  });

  test.skipIf(isWindows).each(['.new', '.old'])('a save while the %s copy is written wins', (copy) => {
    const project = writable({ 'a.md': 'old' });
    if (copy === '.old') project.link('a.md', '~/twin.md');
    beforeOpening(copy, () => project.write('a.md', 'saved'));
    expect(() => project.apply(edit('a.md', 'old', 'new'))).toThrow('changed since it was read');
    expect([project.names(), project.read('a.md')]).toEqual([['a.md'], 'saved']);
  });

  test('a write that the disk cuts without an error is noticed', () => {
    const project = writable({ 'a.md': 'old' });
    vi.spyOn(fs, 'writeFileSync').mockImplementation((file, bytes) => fs.writeSync(file, bytes, 0, 2));
    expect(() => project.apply(edit('a.md', 'old', 'new'))).toThrow('did not store all of it. Nothing was changed');
    expect([project.names(), project.read('a.md')]).toEqual([['a.md'], 'old']);
  });
});

describe('edits', () => {
  test('many on one file cost one write', () => {
    const project = writable({ 'a.md': '\uFEFF0' });
    const write = vi.spyOn(fs, 'writeFileSync');
    project.apply(...Array.from({ length: 50 }, (_, n) => edit('a.md', `${n}`, `${n + 1}`, { dropBom: n === 7 })));
    expect(project.read('a.md')).toBe('50');
    expect(write.mock.calls.filter(([, bytes]) => /^\d+$/.test(bytes))).toHaveLength(1);
  });

  test('one that does not follow from the last is refused', () => {
    const project = writable({ 'a.md': '0' });
    expect(() => project.apply(edit('a.md', '0', '1'), edit('a.md', '0', '2'))).toThrow('Nothing was changed');
    expect(project.read('a.md')).toBe('0');
  });

  test('a copy gets the text of its moment', () => {
    const project = writable({ 'a.md': 'the first' });
    project.link('a.md', 'twin.md');
    const copy = { op: 'copy', path: 'a.md', to: 'b.md' };
    project.apply(edit('a.md', 'the first', 'second'), copy, edit('a.md', 'second', '3rd'));
    expect(['a.md', 'twin.md', 'b.md'].map(project.read)).toEqual(['3rd', '3rd', 'second']);
  });

  test('both names of a hard link can get the same edit, but not different ones', () => {
    const project = writable({ 'a.md': 'the old' });
    project.link('a.md', 'b.md');
    expect(() => project.apply(edit('a.md', 'the old', 'x'), edit('b.md', 'the old', 'y'))).toThrow(
      'it is a hard link to a.md',
    );
    project.apply(edit('a.md', 'the old', 'new'), edit('b.md', 'the old', 'new'));
    expect([project.read('b.md'), project.stat('a.md').nlink]).toEqual(['new', 2]);
  });

  test('a file with the longest name can be edited', () => {
    const name = `${'n'.repeat(252)}.md`;
    const project = writable({ [name]: 'old' });
    project.apply(edit(name, 'old', 'new'));
    expect(project.read(name)).toBe('new');
  });
});

describe('an undo that cannot be whole', () => {
  function failureOf(apply) {
    try {
      apply();
    } catch ({ message }) {
      expect(message).not.toContain('Nothing was changed');
      return message;
    }
    expect.unreachable();
  }
  const backupIn = (message) => /What it held is in (.*)\./.exec(message)[1];

  test.each([
    ['an edit', edit('a.md', 'old', 'new')],
    ['an edit of a hard link', edit('linked.md', 'old', 'new')],
    ['a deletion', { op: 'delete', path: 'a.md', before: 'old' }],
    ['a move', { op: 'move', path: 'a.md', to: 'b.md' }],
  ])('keeps what was saved after %s, and says where the old text is', (_, step) => {
    const project = writable({ 'a.md': 'old', 'linked.md': 'old', 'stale.md': '' });
    project.link('linked.md', 'twin.md');
    beforeOpening('stale.md', () => project.write(step.path, 'saved'));
    const message = failureOf(() => project.apply(step, STALE));
    expect([project.read(step.path), project.read(backupIn(message))]).toEqual(['saved', 'old']);
  });

  test('keeps a new file that was saved since', () => {
    const project = writable({ 'stale.md': '' });
    beforeOpening('stale.md', () => project.write('a.md', 'saved'));
    expect(failureOf(() => project.apply({ op: 'create', path: 'a.md', text: '' }, STALE))).toContain('a.md is left');
    expect(project.read('a.md')).toBe('saved');
  });

  test('finds the old text in a folder that could not be moved back', () => {
    const project = writable({ 'one/a.md': 'old', 'stale.md': '' });
    beforeOpening('stale.md', () => project.write('one', 'in the way'));
    const steps = [edit('one/a.md', 'old', 'new'), { op: 'move', path: 'one', to: 'two' }, STALE];
    const lines = failureOf(() => project.apply(...steps)).split('\n');
    expect([backupIn(lines[1]), project.read(backupIn(lines[2]))]).toEqual(['two', 'old']);
  });

  test.skipIf(isWindows)('leaves private a file that still holds the new text', () => {
    const project = writable({ 'a.md': 'old', 'stale.md': '' });
    beforeOpening('stale.md', () => project.write('a.md', `${TOKEN} and more`));
    failureOf(() => project.apply({ op: 'make-private', path: 'a.md' }, edit('a.md', 'old', TOKEN), STALE));
    expect(project.mode('a.md')).toBe(0o600);
  });
});

describe.skipIf(isWindows)('rights', () => {
  test.each([0o600, 0o640, 0o644, 0o775])('mode %i is kept, and no copy ever has more', (mode) => {
    const project = writable({ 'a.md': 'old' });
    project.chmod('a.md', mode);
    const { writeFileSync } = fs;
    const modes = [];
    vi.spyOn(fs, 'writeFileSync').mockImplementation((...args) => {
      modes.push(...project.names().map(project.mode));
      writeFileSync(...args);
    });
    project.apply(edit('a.md', 'old', 'new'), { op: 'copy', path: 'a.md', to: 'b.md' });
    expect(project.names().map(project.mode)).toEqual([mode, mode]);
    expect(modes.reduce((all, each) => all | each)).toBe(mode);
  });

  test.each([edit('a.md', 'old', 'new'), { op: 'delete', path: 'a.md', before: 'old' }])(
    'a read-only file is refused: $op',
    (step) => {
      const project = writable({ 'a.md': 'old' });
      project.chmod('a.md', 0o444);
      expect(() => project.apply(step)).toThrow('a.md: it is read-only. Nothing was changed.');
    },
  );

  test.runIf(isRoot)('root keeps the owner and the group', () => {
    const project = writable({ 'a.md': 'old' });
    fs.chownSync(project.at('a.md'), 1234, 5678);
    project.apply(edit('a.md', 'old', 'new'));
    expect(project.stat('a.md')).toMatchObject({ uid: 1234, gid: 5678 });
  });

  test.runIf(isRoot)('another user keeps them too, and gives no other group a copy', () => {
    const project = writable({ 'shared.md': 'old', 'own.md': 'secret', 'roots.md': 'old' });
    const nobody = 65534;
    project.chmod('..', 0o755);
    project.chmod('.', 0o777);
    project.chmod('shared.md', 0o666);
    project.chmod('own.md', 0o640);
    fs.chownSync(project.at('own.md'), nobody, 5678);
    const asNobody = (...steps) =>
      project.runCode(`process.setgroups([]); process.setgid(${nobody}); process.setuid(${nobody});
        ${project.applying(...steps)}`).stderr;
    expect(asNobody(edit('roots.md', 'old', 'new'))).toContain('it is read-only');
    expect(asNobody(edit('shared.md', 'old', 'new'), { op: 'copy', path: 'own.md', to: 'copy.md' })).toBe('');
    expect(project.picture()['shared.md']).toMatchObject({ uid: 0, gid: 0, content: 'new' });
    expect([project.mode('copy.md'), project.names().length]).toEqual([0o600, 4]);
  });

  test('a credential that migration moves stays its owner’s alone', () => {
    const project = writable({
      '~/.gemini/settings.json': servers({ a: { command: 'a' }, b: { command: 'b', env: { T: TOKEN } } }),
    });
    project.run('migrate', '--global', '--write');
    expect(project.mode('~/.gemini/config/mcp_config.json')).toBe(0o600);
  });
});
