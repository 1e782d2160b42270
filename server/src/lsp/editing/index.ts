import { CodeActionKind, type Connection, type ServerCapabilities } from 'vscode-languageserver';
import type { Recompute } from '../session/recompute';
import type { Session } from '../session/session';
import { serveAssistance } from './assist';
import { APPLY_FIX, FIX_ALL, serveCodeActions } from './code-actions';
import { EVERY_FILE, serveFileMoves } from './file-moves';
import { serveNavigation } from './navigation';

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

export function serveEditing(connection: Connection, session: Session, scans: Recompute): void {
  serveAssistance(connection, session, scans);
  serveNavigation(connection, session, scans);
  serveCodeActions(connection, session, scans);
  serveFileMoves(connection, session, scans);
}
