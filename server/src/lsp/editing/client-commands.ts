// Lenses and actions that only name a command of the Agylens extension. The server acts on none of them.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type CodeLens,
} from 'vscode-languageserver';
import type { Finding } from '../../checks/check';
import { hooksIn } from '../../model/hooks';
import type { HookRunState, MigrationState } from '../../protocol/tools';
import type { OpenFile, Session } from '../session/session';
import type { Configured } from './subject';

export function runLenses(session: Session, { uri, file, lines }: Configured): CodeLens[] {
  if (!session.isExtension || file.kind !== 'hooks' || !file.root || file.source.misplaced) return [];
  return hooksIn(file.root).flatMap(({ name, enabled, events }) =>
    events.flatMap(({ event, entry, handlers }) => {
      if (!enabled || !event || handlers.every(({ isPrompt }) => isPrompt)) return [];
      const state: HookRunState = { file: { uri, hook: name }, answers: { event } };
      const command = { title: 'Run Hook', command: 'agylens.runHookAt', arguments: [state] };
      return [{ range: lines.rangeOf(entry.keySpan), command }];
    }),
  );
}

export function conversions(session: Session, { file }: OpenFile, { range, context }: CodeActionParams): CodeAction[] {
  // Unasked, it shows on the first line alone, or a light bulb would follow the caret through the file.
  const isWanted = context.triggerKind !== CodeActionTriggerKind.Automatic || range.start.line === 0;
  if (!session.isExtension || file?.source.kind !== 'workflow' || !isWanted) return [];
  const title = 'Turn this workflow into a skill';
  return [migrationAction(title, CodeActionKind.RefactorRewrite, { workflows: [file.path], answers: {} })];
}

const migrationAction = (title: string, kind: CodeActionKind, state: MigrationState): CodeAction => ({
  title,
  kind,
  command: { title, command: 'agylens.previewMigration', arguments: [state] },
});

/** For the findings that a migration resolves. */
export const migrations = (session: Session, findings: readonly Finding[]): CodeAction[] =>
  (session.isExtension ? findings : []).flatMap(({ migration: call }) => {
    if (!call) return [];
    const state = call.workflow ? { workflows: [call.workflow] } : { call };
    return migrationAction('Preview the migration', CodeActionKind.QuickFix, { ...state, answers: {} });
  });
