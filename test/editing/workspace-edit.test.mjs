import { expect, it } from 'vitest';
import { editStep, insert, remove } from '../../server/src/base/change';
import { spanAt } from '../../server/src/base/span';
import { approve } from '../../server/src/gate/gate';
import { fitsWorkspaceEdit, toWorkspaceEdit } from '../../server/src/lsp/editing/workspace-edit';
import { Session } from '../../server/src/lsp/session/session';
import { HOME, pathOf, projectOn, systemOf } from '../support/memory.mjs';

const [A, B] = ['a.md', 'b.md'].map(pathOf);
const system = systemOf({ 'a.md': 'one\r\n', 'b.md': '' });
const session = new Session({ home: HOME }, system);
const project = projectOn(system);
session.capabilities = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] } },
};
const convert = (...change) => toWorkspaceEdit(session, approve(project, project.bounds({}), change)).documentChanges;
const edit = (text, ...edits) => editStep({ path: A, text }, edits);

it('joins successive edits of one file, as an editor reads them all against its first text', () => {
  const changes = convert(edit('one\r\n', insert(3, ' two')), edit('one two\r\n', insert(7, ' three')));
  expect(changes).toMatchObject([{ edits: [{ range: { start: { character: 3 } }, newText: ' two three' }] }]);
});

it.each([
  [edit('other', insert(0, 'x')), /has changed/],
  [{ op: 'move', path: A, to: B }, /already exists/],
  [{ op: 'create', path: '/elsewhere/c.md', text: '' }, /outside the project/],
])('refuses %j', (step, reason) => expect(() => convert(step)).toThrow(reason));

it.each([
  edit('one\r\n', remove(spanAt(3, 1))),
  { ...edit('one\r\n'), dropBom: true },
  { op: 'create', path: B, text: '', executable: true },
  { op: 'copy', path: A, to: B },
  { op: 'make-executable', path: A },
])('leaves %j to the disk', (step) => expect(fitsWorkspaceEdit(session, [step])).toBe(false));
