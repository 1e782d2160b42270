import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Connection,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { UserError } from '../../base/errors';
import type { Finding } from '../../checks/check';
import { actionsFor, approveAction, canFixAll, fixAllIn } from '../../editing/actions';
import type { Approved } from '../../gate/gate';
import { Changes } from '../changes';
import { serve, unlessRefused, warn } from '../requests';
import { DIAGNOSTIC_SOURCE, toDiagnostic } from '../session/diagnostic';
import type { Recompute } from '../session/recompute';
import type { OpenFile, Session } from '../session/session';
import { conversions, migrations } from './client-commands';
import { fitsWorkspaceEdit, handOver } from './workspace-edit';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.agylens`;
export const APPLY_FIX = 'agylens.applyFix';

/** Names an action between requests. The change is made anew from it, so a client cannot dictate what is written. */
interface Ticket {
  readonly uri: string;
  readonly version: number | null;
  /** Absent for fix-all. */
  readonly fix?: { readonly check: string; readonly start: number; readonly title: string };
}

/** Findings from comparing items wait for a scan, so they are sought only for a check that the file's own lack. */
function findingsOf({ project, file, findings }: OpenFile, checks: readonly unknown[]): readonly Finding[] {
  if (checks.every((id) => findings.some(({ check }) => check === id))) return findings;
  return [...findings, ...project.sharedFindings().filter(({ path }) => path === file?.path)];
}

function redeem(session: Session, ticket: Ticket | undefined): Approved {
  const stale = new UserError('The file has changed since this fix was offered. Try again.');
  const subject = ticket?.uri ? session.at(ticket.uri) : undefined;
  if (!ticket || !subject?.file || session.versionOf(subject.path) !== ticket.version) throw stale;
  const { project, file } = subject;
  if (!ticket.fix) return fixAllIn(project, file);
  const { check, start, title } = ticket.fix;
  const findings = findingsOf(subject, [check]).filter((each) => each.check === check && each.span.start === start);
  for (const finding of findings) {
    const change = approveAction(project, finding, title);
    if (change) return change;
  }
  throw stale;
}

const titleOf = ({ fix }: Ticket): string => fix?.title ?? 'Fix all';

function editFor(session: Session, changes: Changes, ticket: Ticket, change = redeem(session, ticket)): WorkspaceEdit {
  return handOver(session, changes, change, titleOf(ticket), ticket.uri);
}

/** The extension's own command can ask to save a file first. */
const withCommand = ({ isExtension }: Session, { data, ...action }: CodeAction): CodeAction => ({
  ...action,
  command: { title: action.title, command: isExtension ? 'agylens.writeFix' : APPLY_FIX, arguments: [data] },
});

function codeActions(session: Session, changes: Changes, params: CodeActionParams): CodeAction[] {
  const { textDocument, range, context } = params;
  const { uri } = textDocument;
  const subject = session.at(uri);
  if (!subject?.file) return [];
  const { project, lines } = subject;
  const ticket = { uri, version: session.versionOf(subject.path) };
  const isAsked = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const { dataSupport, resolveSupport } = session.capabilities.textDocument?.codeAction ?? {};
  const isLazy = dataSupport && resolveSupport?.properties.includes('edit');
  const ready = (action: CodeAction): CodeAction[] =>
    isLazy
      ? [action]
      : (unlessRefused(() => [{ ...action, edit: editFor(session, changes, action.data as Ticket) }]) ?? []);

  const actions: CodeAction[] = [];
  if (isAsked(CodeActionKind.QuickFix)) {
    const [start, end] = [lines.offsetAt(range.start), lines.offsetAt(range.end)];
    const shown = context.diagnostics.filter(({ source }) => source === DIAGNOSTIC_SOURCE).map(({ code }) => code);
    const findings = findingsOf(subject, shown).filter(({ span }) => span.start <= end && start <= span.end);
    for (const { finding, name, title, isPreferred, steps } of actionsFor(project, findings)) {
      const data: Ticket = { ...ticket, fix: { check: finding.check, start: finding.span.start, title: name } };
      const action = {
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [toDiagnostic(session, finding)],
        isPreferred,
        data,
      };
      actions.push(...(fitsWorkspaceEdit(session, steps) ? ready(action) : [withCommand(session, action)]));
    }
    actions.push(...migrations(session, findings));
  }
  if (isAsked(FIX_ALL) && canFixAll(project, subject.findings))
    actions.push(...ready({ title: 'Apply all safe Agylens fixes in this file', kind: FIX_ALL, data: ticket }));
  if (isAsked(CodeActionKind.RefactorRewrite)) actions.push(...conversions(session, subject, params));
  return actions;
}

export function serveCodeActions(connection: Connection, session: Session, scans: Recompute, changes: Changes): void {
  connection.onCodeAction(async (params) => {
    // The gate looks at the whole project, and a first scan in one piece would hold up typing.
    if (session.at(params.textDocument.uri)?.findings.length) await scans.latest();
    return codeActions(session, changes, params);
  });
  const tell = (message: string): void => warn(connection, message);
  connection.onCodeActionResolve((action) => {
    if (!action.data) return action;
    return { ...action, edit: unlessRefused(() => editFor(session, changes, action.data as Ticket), tell) };
  });
  connection.onExecuteCommand(({ command, arguments: [ticket] = [] }) => {
    if (command !== APPLY_FIX) return;
    unlessRefused(() => {
      const change = redeem(session, ticket as Ticket | undefined);
      if (fitsWorkspaceEdit(session, change.steps))
        void connection.workspace.applyEdit(editFor(session, changes, ticket as Ticket, change));
      else changes.write(change, titleOf(ticket as Ticket));
    }, tell);
  });
  serve(connection, 'agylens/fix', ({ ticket }) => {
    changes.write(redeem(session, ticket as Ticket | undefined), titleOf(ticket as Ticket));
    return null;
  });
}
