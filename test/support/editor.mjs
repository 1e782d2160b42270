// What an editor does with a language server's edits, done on the sandbox's disk.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';

export async function applyWorkspaceEdit(server, { documentChanges }) {
  const renames = [];
  for (const change of documentChanges) {
    const file = fileURLToPath(change.textDocument?.uri ?? change.newUri ?? change.uri);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (change.kind === 'create') fs.writeFileSync(file, '', { flag: 'wx' });
    else if (change.kind === 'delete') fs.rmSync(file);
    else if (change.kind === 'rename') {
      fs.renameSync(fileURLToPath(change.oldUri), file);
      renames.push({ oldUri: change.oldUri, newUri: change.newUri });
    } else {
      const document = TextDocument.create('', '', 0, fs.readFileSync(file, 'utf8'));
      fs.writeFileSync(file, TextDocument.applyEdits(document, change.edits));
    }
  }
  if (renames.length > 0) await server.notify('workspace/didRenameFiles', { files: renames });
  await server.request('agylens/refresh', {});
}

/** The code actions of a kind for a whole file. */
export const actionsIn = (server, name, kind) =>
  server.request('textDocument/codeAction', {
    textDocument: { uri: server.uriOf(name) },
    range: { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } },
    context: { diagnostics: [], only: [kind] },
  });

export async function applyAction(server, action) {
  if (action.command) await server.request('workspace/executeCommand', action.command);
  else await applyWorkspaceEdit(server, (await server.request('codeAction/resolve', action)).edit);
}
