import { type Connection, type DocumentSymbol, LSPErrorCodes, ResponseError, SymbolKind } from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import { isWithin, nameOf } from '../../base/paths';
import { type Lines, spanAt } from '../../base/span';
import { joinWords, quoteName } from '../../base/words';
import { lensesOf } from '../../editing/lens';
import { definitionsAt, linksIn } from '../../editing/links';
import { referencesAt } from '../../editing/references';
import { renamableAt, rename } from '../../editing/rename';
import { type Outline, outlineOf } from '../../editing/symbols';
import { References } from '../../references';
import type { FileSpan } from '../../references/reference';
import { Changes } from '../changes';
import { warn } from '../requests';
import type { Recompute } from '../session/recompute';
import type { Session } from '../session/session';
import { runLenses } from './client-commands';
import { afterScan, atCaret, configured } from './subject';
import { handOver } from './workspace-edit';

const SYMBOL_KINDS = {
  item: SymbolKind.Class,
  object: SymbolKind.Object,
  array: SymbolKind.Array,
  field: SymbolKind.Property,
} as const;

const toSymbol = (lines: Lines, { name, kind, detail, span, nameSpan, children }: Outline): DocumentSymbol => ({
  name,
  detail,
  kind: SYMBOL_KINDS[kind],
  range: lines.rangeOf(span),
  selectionRange: lines.rangeOf(nameSpan),
  children: children.map((child) => toSymbol(lines, child)),
});

export function serveNavigation(connection: Connection, session: Session, scans: Recompute, changes: Changes): void {
  const locations = (places: readonly FileSpan[]) => places.map(({ path, span }) => session.locationOf(path, span));

  connection.onDefinition((params) => {
    const at = atCaret(session, params);
    return at ? locations(definitionsAt(at.project, at.file, at.offset)) : null;
  });
  connection.onReferences((params) => {
    const at = atCaret(session, params);
    return at ? locations(referencesAt(at.project, at.file, at.offset, params.context.includeDeclaration)) : null;
  });
  connection.onDocumentSymbol(({ textDocument }) => {
    const subject = configured(session, textDocument.uri);
    return subject ? outlineOf(subject.file).map((outline) => toSymbol(subject.lines, outline)) : null;
  });
  connection.onDocumentLinks(async ({ textDocument }) => {
    const subject = await afterScan(session, scans, textDocument.uri);
    if (!subject) return null;
    const { project, file, lines } = subject;
    return linksIn(project, file).map(({ span, target }) => ({
      range: lines.rangeOf(span),
      target: session.uriOf(target),
    }));
  });
  connection.onCodeLens(async ({ textDocument }) => {
    const subject = await afterScan(session, scans, textDocument.uri);
    if (!subject) return null;
    const range = subject.lines.rangeOf(spanAt(0));
    const facts = lensesOf(subject.project, subject.file).map((title) => ({ range, command: { title, command: '' } }));
    return [...facts, ...runLenses(session, subject)];
  });
  connection.onPrepareRename((params) => {
    const at = atCaret(session, params);
    const renamable = at && renamableAt(at.project, at.file, at.offset);
    return renamable ? { range: at.lines.rangeOf(renamable.span), placeholder: renamable.name } : null;
  });
  connection.onRenameRequest((params) => {
    const at = atCaret(session, params);
    const item = at && renamableAt(at.project, at.file, at.offset)?.item;
    if (!item) return null;
    try {
      const change = rename(at.project, item, params.newName);
      const others = item.scope === 'global' ? session.folders.filter((project) => project !== at.project) : [];
      const calling = others.filter((project) =>
        new References(project).callsOf(project, item).some(({ path }) => isWithin(project.context.folder, path)),
      );
      if (calling.length > 0)
        warn(
          connection,
          `Calls of ${quoteName(item.name)} in ${joinWords(calling.map(({ context }) => nameOf(context.folder)))} keep the old name, as a rename covers one workspace folder.`,
        );
      return handOver(session, changes, change, `Rename ${quoteName(item.name)}`, at.uri);
    } catch (error) {
      throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  });
}
