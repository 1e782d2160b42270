// The undo of a change gives back the same bytes, modes, links and folders.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { editStep, insert } from '../../server/src/base/change';
import { disk } from '../../server/src/node/disk';
import { undoOf, writeUndo } from '../../server/src/node/writer/undo';
import { writeSteps } from '../../server/src/node/writer/write-steps';
import { sandbox } from '../support/sandbox.mjs';

const show = (path) => path;
const FILES = {
  'a/one.md': '\uFEFFone\r\ntwo\n',
  'a/picture.png': Buffer.from([0x89, 0, 0xff, 0xfe]),
  'marked.md': '\uFEFFmarked',
  'gone.sh': '\uFEFFgone',
  'run.py': 'run',
  link: '-> a',
};

function changed() {
  const box = sandbox(FILES);
  const at = box.pathOf;
  const listing = () =>
    execFileSync(
      'sh',
      ['-c', 'ls -lR . | cut -c1-10; find . | sort; readlink link; find . -type f | sort | xargs cksum'],
      {
        cwd: box.folder,
        encoding: 'utf8',
      },
    );
  const steps = [
    editStep({ path: at('a/one.md'), text: 'one\r\ntwo\n' }, [insert(0, 'zero\n')]),
    { op: 'move', path: at('a'), to: at('new/b') },
    { op: 'relink', path: at('link'), was: 'a', target: 'new/b' },
    { op: 'copy', path: at('new/b/picture.png'), to: at('copies/deep/picture.png') },
    { op: 'create', path: at('new/b/more.md'), text: 'more' },
    { ...editStep({ path: at('marked.md'), text: 'marked' }, []), dropBom: true },
    { op: 'delete', path: at('gone.sh'), before: 'gone' },
    { op: 'make-executable', path: at('run.py') },
  ];
  const [before, undo] = [listing(), undoOf(steps, disk)];
  writeSteps(steps, show);
  return { box, listing, before, undo };
}

test.skipIf(process.platform === 'win32')('takes back every kind of step', () => {
  const { listing, before, undo } = changed();
  expect(listing()).not.toBe(before);
  writeUndo(undo, show);
  expect(listing()).toBe(before);
});

test.skipIf(process.platform === 'win32').each(['new/b/one.md', 'new/b/more.md', 'copies/deep/picture.png', 'gone.sh'])(
  'changes nothing once %s has other text',
  (name) => {
    const { box, listing, undo } = changed();
    fs.appendFileSync(box.pathOf(name), 'mine');
    const edited = listing();
    expect(() => writeUndo(undo, show)).toThrow('Nothing was changed');
    expect(listing()).toBe(edited);
  },
);
