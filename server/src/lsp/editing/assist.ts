// Completion and hover.
import { setImmediate } from 'node:timers/promises';
import {
  type CompletionItem,
  CompletionItemKind,
  type Connection,
  InsertTextFormat,
  InsertTextMode,
  MarkupKind,
  type TextDocumentPositionParams,
} from 'vscode-languageserver';
import type { Lines } from '../../base/span';
import { completionsAt, isInvitingSpace } from '../../editing/completion';
import { type Completion, MOST_OFFERED } from '../../editing/completion/completion';
import { withoutStops } from '../../editing/completion/snippet';
import { hoverAt } from '../../editing/hover';
import type { Recompute } from '../session/recompute';
import type { Session } from '../session/session';
import { atCaret } from './subject';

const KINDS = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.Value,
  block: CompletionItemKind.Snippet,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  command: CompletionItemKind.Function,
} as const;

const markdown = (value: string) => ({ kind: MarkupKind.Markdown, value });

function toItem({ capabilities }: Session, lines: Lines, completion: Completion, at: number): CompletionItem {
  const { label, kind, span, snippet, filter, detail, documentation, goesOn, alsoEdit } = completion;
  const takesSnippets = capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  return {
    label,
    kind: KINDS[kind],
    detail,
    documentation: documentation ? markdown(documentation) : undefined,
    preselect: at === 0 || undefined,
    sortText: String(at).padStart(4, '0'),
    filterText: filter,
    insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    insertTextMode: InsertTextMode.adjustIndentation,
    textEdit: { range: lines.rangeOf(span), newText: takesSnippets ? snippet : withoutStops(snippet) },
    additionalTextEdits: alsoEdit && [{ range: lines.rangeOf(alsoEdit.span), newText: alsoEdit.text }],
    command:
      goesOn && isVsCode(capabilities) ? { title: 'Suggest', command: 'editor.action.triggerSuggest' } : undefined,
  };
}

/** Other editors would report its commands as unknown. It is the client that renders Markdown with `marked`. */
const isVsCode = ({ general }: Session['capabilities']): boolean => general?.markdown?.parser === 'marked';

export function serveAssistance(connection: Connection, session: Session, scans: Recompute): void {
  async function asking(params: TextDocumentPositionParams) {
    // Nothing waits here for the first pass.
    const snapshots = await Promise.race([scans.latest(), setImmediate(undefined)]);
    const at = atCaret(session, params);
    return at && { ...at, recent: snapshots?.find(({ project }) => project === at.project)?.configuration };
  }

  connection.onCompletion(async (params) => {
    const at = await asking(params);
    if (!at || (params.context?.triggerCharacter === ' ' && !isInvitingSpace(at.text, at.offset))) return null;
    const completions = completionsAt(at.project, at.file, at.offset, at.recent);
    return {
      isIncomplete: completions.length >= MOST_OFFERED,
      items: completions.map((completion, index) => toItem(session, at.lines, completion, index)),
    };
  });
  connection.onHover(async (params) => {
    const at = await asking(params);
    const hover = at && hoverAt(at.project, at.file, at.offset, at);
    return hover ? { contents: markdown(hover.markdown), range: at.lines.rangeOf(hover.span) } : null;
  });
}
