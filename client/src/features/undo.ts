// What follows a change that the server has written: its message, the tabs of files that moved, and its undo.
import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { comparable, type WriteNotice } from '../../../server/src/protocol/changes';
import { type Host, withoutLinks } from '../host';
import { saveAll, unsavedFiles } from '../unsaved';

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

const MOST_REMEMBERED = 40;

export function addUndo(host: Host): void {
  const { server } = host;
  /** The latest first. */
  let notices: WriteNotice[] = [];

  /**
   * What left the active file as it is now. The editor takes our write for a step of its own, and undoing that would
   * change this one file without the others. So there the undo key is ours, also after our undo.
   */
  function noticeHere(): WriteNotice | undefined {
    const document = vscode.window.activeTextEditor?.document;
    const uri = document?.uri.toString() ?? '';
    const about = notices.filter(({ digests }) => uri in digests);
    if (!document || about.length === 0) return undefined;
    const digest = createHash('sha256').update(comparable(document.getText())).digest('hex');
    const fitting = about.filter(({ digests }) => digests[uri] === digest);
    return fitting.find(({ id }) => id) ?? fitting[0];
  }
  const updateKey = (): void => host.setContext('undoesHere', !!noticeHere());
  host.keep(vscode.window.onDidChangeActiveTextEditor(updateKey));
  host.keep(vscode.workspace.onDidChangeTextDocument(updateKey));

  server.writes.event(async (notice) => {
    const { id, undoes, message, gone } = notice;
    notices = [notice, ...notices.filter((earlier) => !undoes || earlier.id !== undoes)].slice(0, MOST_REMEMBERED);
    updateKey();
    await followWithTabs(gone);
    const actions = id ? ['Undo'] : [];
    if (message && (await vscode.window.showInformationMessage(withoutLinks(message), ...actions)))
      await vscode.commands.executeCommand('agylens.undo', id);
  });

  host.button('undo', (id?: unknown) =>
    server.request('agylens/undo', { id: typeof id === 'number' ? id : undefined }),
  );
  let undoing = false;
  host.command('undoHere', async () => {
    const { id } = noticeHere() ?? {};
    if (undoing) return;
    if (!id) return vscode.window.setStatusBarMessage('Agylens: there is nothing more to undo here.', 4000);
    undoing = true;
    try {
      // It can be unsaved only by having been undone to this very text.
      await saveAll(unsavedFiles().filter((document) => document === vscode.window.activeTextEditor?.document));
      await server.request('agylens/undo', { id });
    } finally {
      undoing = false;
    }
  });
  host.command('writeFix', (ticket: unknown) => server.request('agylens/fix', { ticket }));
}
