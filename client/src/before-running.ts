// What stands between a command and running something from the project.
import * as vscode from 'vscode';
import { UNTRUSTED } from '../../server/src/protocol/tools';
import { settleUnsaved } from './unsaved';

/** If not, it tells the user why. */
export function isTrusted(): boolean {
  if (vscode.workspace.isTrusted) return true;
  void vscode.window
    .showWarningMessage(UNTRUSTED, 'Manage Workspace Trust')
    .then((chosen) => chosen && vscode.commands.executeCommand('workbench.trust.manage'));
  return false;
}

export const mayRun = async (): Promise<boolean> => isTrusted() && (await settleUnsaved());

/** Undefined if the user cancels. */
export function withProgress<Result>(
  title: string,
  work: (token: vscode.CancellationToken) => Promise<Result>,
): Thenable<Result | undefined> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => unlessCancelled(token, work(token)));
}

export const unlessCancelled = <Result>(
  token: vscode.CancellationToken,
  work: Promise<Result>,
): Promise<Result | undefined> =>
  work.catch((error: unknown) => {
    if (token.isCancellationRequested) return undefined;
    throw error;
  });
