import * as vscode from 'vscode';
import type { Row } from '../../server/src/protocol/views';
import type { Server } from './server';

export function pickItem(server: Server, title: string): Thenable<Row | undefined> {
  const options = {
    title,
    placeHolder: 'The name of a skill, rule, workflow, hook or server',
    matchOnDescription: true,
  };
  const items = server
    .request('agylens/items', {})
    .then((rows) => rows.map((row) => ({ ...row, iconPath: row.icon && new vscode.ThemeIcon(row.icon.id) })));
  return vscode.window.showQuickPick(items, options);
}
