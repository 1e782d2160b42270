// The server writes to the disk and runs what is there, so unsaved text must be settled first.
import * as vscode from 'vscode';
import { nameOf } from './places';

export const unsavedFiles = (): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');

export async function saveAll(documents: readonly vscode.TextDocument[]): Promise<boolean> {
  // A save that the editor starts meanwhile cancels ours, and a second one waits for it.
  const save = async (document: vscode.TextDocument): Promise<boolean> =>
    !document.isDirty || (await document.save()) || (await document.save()) || !document.isDirty;
  return (await Promise.all(documents.map(save))).every(Boolean);
}

/** Whether to go on. `otherwise` is the choice that goes on without saving, where there is one. */
export async function askToSave(
  documents: readonly vscode.TextDocument[],
  otherwise?: vscode.QuickPickItem,
): Promise<boolean> {
  const save = { label: 'Save and Continue', detail: documents.map(({ uri }) => nameOf(uri)).join(', ') };
  const chosen = await vscode.window.showQuickPick(otherwise ? [save, otherwise] : [save], {
    title: 'Unsaved Changes',
    placeHolder: 'Agylens uses the files as they are on disk',
    ignoreFocusOut: true,
  });
  return chosen === save ? saveAll(documents) : !!chosen;
}

/** Any file can be a hook's script, so any unsaved one is worth the question. */
export async function settleUnsaved(): Promise<boolean> {
  const unsaved = unsavedFiles();
  const withoutSaving = { label: 'Continue Without Saving', detail: 'The unsaved changes will not count.' };
  return unsaved.length === 0 || askToSave(unsaved, withoutSaving);
}
