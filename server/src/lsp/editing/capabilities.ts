import { CodeActionKind, type ServerCapabilities } from 'vscode-languageserver';
import { APPLY_FIX, FIX_ALL } from './code-actions';
import { EVERY_FILE } from './file-moves';

export const EDITING_CAPABILITIES: ServerCapabilities = {
  completionProvider: { triggerCharacters: ['"', '/', '(', '|', ' '] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentLinkProvider: {},
  documentSymbolProvider: { label: 'Agylens' },
  renameProvider: { prepareProvider: true },
  codeLensProvider: {},
  codeActionProvider: {
    codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL],
    resolveProvider: true,
  },
  executeCommandProvider: { commands: [APPLY_FIX] },
};

export const FILE_OPERATIONS = { willRename: EVERY_FILE, didRename: EVERY_FILE };
