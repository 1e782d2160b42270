// A change as one `WorkspaceEdit`, which an editor applies as one undo step.
import type { TextDocumentEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import type { Change, Step } from '../../base/change';
import { UserError } from '../../base/errors';
import { nameOf } from '../../base/paths';
import { Lines } from '../../base/span';
import { isTextEdit } from '../../editing/actions';
import { minimalEdits } from '../../editing/minimal-edits';
import type { Approved } from '../../gate/gate';
import { editsOnly } from '../../gate/offer';
import { withoutBom } from '../../workspace/document';
import type { FileDifference } from '../../workspace/draft';
import { Changes } from '../changes';
import type { Session } from '../session/session';
import { fileUri, pathOf } from '../session/uris';

type Operations = NonNullable<WorkspaceEdit['documentChanges']>;

function canCarry({ capabilities: { workspace } }: Session, step: Step): boolean {
  const { documentChanges, resourceOperations = [] } = workspace?.workspaceEdit ?? {};
  const can = (operation: 'create' | 'rename' | 'delete'): boolean =>
    !!documentChanges && resourceOperations.includes(operation);
  switch (step.op) {
    case 'edit':
      return isTextEdit(step);
    case 'create':
      return can('create') && !step.executable && !step.private;
    case 'move':
      return can('rename');
    case 'delete':
      return can('delete');
    case 'relink':
      return !!workspace?.fileOperations?.didRename;
    default:
      return false;
  }
}

/** Whether this client can carry `change`. No `WorkspaceEdit` holds a file's mode or its exact bytes. */
export const fitsWorkspaceEdit = (session: Session, change: Change): boolean =>
  change.every((step) => canCarry(session, step));

function textEdits(before: string, after: string): TextEdit[] {
  const lines = new Lines(withoutBom(before));
  return minimalEdits(withoutBom(before), withoutBom(after)).map(({ span, text }) => ({
    range: lines.rangeOf(span),
    newText: text,
  }));
}

/** Of the files that exist already, by the names that they have before any move. */
export function documentEditsOf(session: Session, differences: readonly FileDifference[]): TextDocumentEdit[] {
  return differences.flatMap(({ path, from = path, before, after }) => {
    if (before === undefined || after === undefined || before === after) return [];
    if (!session.buffers.shows(from, before))
      throw new UserError(
        `${nameOf(from)} has changed on disk, and its tab has not. Open or close that tab, then try again.`,
      );
    const textDocument = { uri: session.uriOf(session.inEditorTerms(from)), version: session.versionOf(from) };
    return { textDocument, edits: textEdits(before, after) };
  });
}

export function workspaceEditOf(
  session: Session,
  edits: TextDocumentEdit[],
  operations: Operations = [],
): WorkspaceEdit {
  if (session.capabilities.workspace?.workspaceEdit?.documentChanges)
    return { documentChanges: [...edits, ...operations] };
  return {
    changes: Object.fromEntries(edits.map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]])),
  };
}

export function toWorkspaceEdit(session: Session, change: Approved): WorkspaceEdit {
  const unfit = change.steps.find((step) => !canCarry(session, step));
  if (unfit)
    throw new UserError(
      unfit.op === 'relink'
        ? `The link ${change.show(unfit.path)} would have to change too, which this editor cannot do.`
        : 'This editor cannot create, move or delete files for a language server.',
    );
  // Not the URI of an open document, which may be that of a link to the file.
  const uriOf = (path: string): string => fileUri(session.inEditorTerms(path));
  const differences = change.differences();
  const movesAndDeletes = change.steps.flatMap((step): Operations => {
    if (step.op === 'move') return [{ kind: 'rename', oldUri: uriOf(step.path), newUri: uriOf(step.to) }];
    return step.op === 'delete' ? [{ kind: 'delete', uri: uriOf(step.path) }] : [];
  });
  const creates = differences.flatMap(({ path, before, after }): Operations => {
    if (before !== undefined || after === undefined) return [];
    const uri = uriOf(path);
    return [
      { kind: 'create', uri },
      { textDocument: { uri, version: null }, edits: textEdits('', after) },
    ];
  });
  session.links.expect(change.steps, change.show);
  return workspaceEditOf(session, documentEditsOf(session, differences), [...movesAndDeletes, ...creates]);
}

/**
 * The edit for a change that the user asked for in the file at `uri`. One that stays in that file is like typing, and
 * is the editor's to save and undo. It throws a `UserError` for a change that does not fit.
 */
export function handOver(
  session: Session,
  changes: Changes,
  change: Approved,
  title: string,
  uri: string,
): WorkspaceEdit {
  const edit = toWorkspaceEdit(session, change);
  const own = session.files.realPath(pathOf(uri) ?? '');
  if (!editsOnly(own, change.steps)) changes.offer(change, title, own);
  return edit;
}
