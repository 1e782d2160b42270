// Lenses and actions that only name a command of the Agylens extension. The server acts on none of them.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type CodeLens,
} from 'vscode-languageserver';
import { hooksIn } from '../../model/hooks';
import { HAS_COMMANDS, type HookRunState, type MigrationState } from '../../protocol/tools';
import type { OpenFile, Session } from '../session/session';
import type { Configured } from './subject';

const hasCommands = ({ capabilities }: Session): boolean =>
  !!(capabilities.experimental as Record<string, unknown> | undefined)?.[HAS_COMMANDS];

export function runLenses(session: Session, { uri, file, lines }: Configured): CodeLens[] {
  if (!hasCommands(session) || file.kind !== 'hooks' || !file.root || file.source.misplaced) return [];
  return hooksIn(file.root).flatMap(({ name, enabled, events }) =>
    events.flatMap(({ event, entry, handlers }) => {
      if (!enabled || !event || handlers.every(({ isPrompt }) => isPrompt)) return [];
      const state: HookRunState = { file: { uri, hook: name }, answers: { event } };
      const command = { title: 'Run Hook', command: 'agylens.runHookAt', arguments: [state] };
      return [{ range: lines.rangeOf(entry.keySpan), command }];
    }),
  );
}

export function conversions(
  session: Session,
  { uri, file }: OpenFile,
  { range, context }: CodeActionParams,
): CodeAction[] {
  // Unasked, it shows on the first line alone, or a light bulb would follow the caret through the file.
  const isWanted = context.triggerKind !== CodeActionTriggerKind.Automatic || range.start.line === 0;
  if (!hasCommands(session) || file?.source.kind !== 'workflow' || !isWanted) return [];
  const title = 'Turn this workflow into a skill';
  const state: MigrationState = { workflow: uri, answers: {} };
  const command = { title, command: 'agylens.convertWorkflow', arguments: [state] };
  return [{ title, kind: CodeActionKind.RefactorRewrite, command }];
}
