// A `Change` as one `WorkspaceEdit`, which an editor applies as one undo step.
import type { TextDocumentEdit, TextEdit as LspTextEdit, WorkspaceEdit } from 'vscode-languageserver';
import { isTextEdit } from '../../features/editing/actions';
import { minimalEdits } from '../../features/editing/minimal-edits';
import { applyEdits, type Change, type Step, type TextEdit } from '../../text/change';
import { UserError } from '../../text/errors';
import { isWithin } from '../../text/paths';
import { Lines } from '../../text/span';
import { type Bounds, Draft } from '../../workspace/draft';
import type { Session } from '../session';
import { fileUri } from '../uris';

const OPERATIONS = { create: 'create', move: 'rename', delete: 'delete' } as const;

/** Whether this client can carry `change`. No `WorkspaceEdit` holds a file's mode or its exact bytes. */
export function fitsWorkspaceEdit({ capabilities }: Session, change: Change): boolean {
  const { documentChanges, resourceOperations = [] } = capabilities.workspace?.workspaceEdit ?? {};
  return change.every((step) => {
    if (step.op === 'edit') return isTextEdit(step);
    if (step.op !== 'create' && step.op !== 'move' && step.op !== 'delete') return false;
    if (step.op === 'create' && (step.executable || step.private)) return false;
    return documentChanges && resourceOperations.includes(OPERATIONS[step.op]);
  });
}

/** It throws a `UserError` for stale text, an occupied target, a path out of bounds, or a change that does not fit. */
export function toWorkspaceEdit(session: Session, change: Change, bounds: Bounds): WorkspaceEdit {
  new Draft(session.files.system, bounds).apply(change);
  if (!fitsWorkspaceEdit(session, change))
    throw new UserError('This editor cannot create, move or delete files for a language server.');

  const madeHere: string[] = [];
  const edit = (path: string, before: string, edits: readonly TextEdit[]): TextDocumentEdit => {
    const lines = new Lines(before);
    const isNew = madeHere.some((made) => isWithin(made, path));
    return {
      textDocument: isNew
        ? { uri: fileUri(path), version: null }
        : { uri: session.uriOf(path), version: session.versionOf(path) },
      edits: edits.map(({ span, text }) => ({ range: lines.rangeOf(span), newText: text })),
    };
  };
  const documentChanges = joinEdits(change).flatMap((step): NonNullable<WorkspaceEdit['documentChanges']> => {
    if (step.op === 'edit') return [edit(step.path, step.before, step.edits)];
    // Not the URI of an open document, which may be that of a link to the file.
    const uri = fileUri(step.path);
    madeHere.push('to' in step ? step.to : step.path);
    if (step.op === 'move') return [{ kind: 'rename', oldUri: uri, newUri: fileUri(step.to) }];
    if (step.op !== 'create') return [{ kind: 'delete', uri }];
    return [{ kind: 'create', uri }, edit(step.path, '', minimalEdits('', step.text))];
  });
  if (session.capabilities.workspace?.workspaceEdit?.documentChanges) return { documentChanges };
  const textEdits = documentChanges as TextDocumentEdit[];
  return {
    changes: Object.fromEntries(textEdits.map(({ textDocument, edits }) => [textDocument.uri, edits as LspTextEdit[]])),
  };
}

/** An editor takes all edits of one file against its first text, where a `Change` takes one after another. */
function joinEdits(change: Change): Step[] {
  const steps: Step[] = [];
  const editAt = new Map<string, number>();
  for (const step of change) {
    if (step.op !== 'edit') editAt.clear();
    const earlier = steps[editAt.get(step.path) ?? -1];
    if (step.op === 'edit' && earlier?.op === 'edit')
      steps[editAt.get(step.path)!] = {
        ...earlier,
        edits: minimalEdits(earlier.before, applyEdits(step.before, step.edits)),
      };
    else editAt.set(step.path, steps.push(step) - 1);
  }
  return steps;
}
