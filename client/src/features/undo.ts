// What follows a change that the server has written: its message, the tabs of files that moved, and its undo.
import * as vscode from 'vscode';
import type { WriteNotice } from '../../../server/src/protocol/changes';
import { type Host, withoutLinks } from '../host';

async function followWithTabs(gone: WriteNotice['gone']): Promise<void> {
  const { tabGroups } = vscode.window;
  for (const tab of tabGroups.all.flatMap(({ tabs }) => tabs)) {
    const uri = tab.input instanceof vscode.TabInputText ? tab.input.uri.toString() : '';
    const move = gone.find(({ from }) => `${uri}/`.startsWith(`${from}/`));
    if (!move || tab.isDirty) continue;
    const { viewColumn, isActive } = tab.group;
    const wasShown = tab.isActive;
    await tabGroups.close(tab, true);
    if (move.to && wasShown)
      await vscode.window.showTextDocument(vscode.Uri.parse(move.to + uri.slice(move.from.length)), {
        viewColumn,
        preview: false,
        preserveFocus: !isActive,
      });
  }
}

export function addUndo(host: Host): void {
  const { server } = host;
  /** The files in which the latest change is still the last thing that happened. There the undo key is ours. */
  let untouched = new Set<string>();

  function updateKey(): void {
    const document = vscode.window.activeTextEditor?.document;
    host.setContext('undoesHere', !!document && !document.isDirty && untouched.has(document.uri.toString()));
  }
  host.keep(vscode.window.onDidChangeActiveTextEditor(updateKey));
  host.keep(vscode.workspace.onDidChangeTextDocument(updateKey));
  host.keep(vscode.workspace.onDidSaveTextDocument(({ uri }) => untouched.delete(uri.toString()) && updateKey()));

  server.writes.event(async ({ id, message, uris, gone }) => {
    untouched = new Set(uris);
    updateKey();
    await followWithTabs(gone);
    const actions = id ? ['Undo'] : [];
    if (message && (await vscode.window.showInformationMessage(withoutLinks(message), ...actions)))
      await vscode.commands.executeCommand('agylens.undo', id);
  });

  host.button('undo', (id?: unknown) => {
    // If it is refused, the key goes back to the editor.
    untouched.clear();
    updateKey();
    return server.request('agylens/undo', { id: typeof id === 'number' ? id : undefined });
  });
  host.command('writeFix', (ticket: unknown) => server.request('agylens/fix', { ticket }));
}
