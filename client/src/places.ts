import * as vscode from 'vscode';
import type { EditorLocation } from '../../server/src/protocol/views';

export const toRange = ({ start, end }: EditorLocation['range']): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);

export async function showPlace({ uri, range }: EditorLocation, viewColumn?: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection: toRange(range), viewColumn });
}

export const nameOf = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);
