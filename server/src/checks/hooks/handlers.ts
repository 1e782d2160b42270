// Shared by the checks on what a handler runs.
import { narrow, type Span, spanAt } from '../../base/span';
import type { JsonFile } from '../../model/file';
import type { Code } from '../../model/hook-script';
import { enabledHooksIn, type Handler } from '../../model/hooks';
import { isPrivate } from '../../model/privacy';
import type { Node } from '../../syntax/node';
import type { Related, Report } from '../check';

export type CommandHandler = Handler & { readonly command: string; readonly commandNode: Node };

export const commandHandlersIn = ({ root }: JsonFile<'hooks'>): CommandHandler[] =>
  enabledHooksIn(root)
    .flatMap(({ events }) => events.flatMap(({ handlers }) => handlers))
    .filter((handler): handler is CommandHandler => !!handler.command && !handler.isPrompt);

export const BLOCKS = 'Antigravity blocks every tool call that this hook matches';

export const consequenceOfFailure = ({ event }: Handler, decides = true): string =>
  event === 'PreToolUse' && decides ? BLOCKS : 'the hook fails to do its work';

/** How a finding names and marks something found at `offset` in a command or in its script. */
export function placeIn(
  file: JsonFile<'hooks'>,
  handler: CommandHandler,
  { script }: Code,
  found: RegExpExecArray,
): { subject: string; span: Span; related: Related[] } {
  if (!script)
    return { subject: 'This command', span: narrow(file.text, handler.commandNode.span, found[0]), related: [] };
  const { path, span } = script;
  const isShown = !isPrivate(file.context, file.source, path);
  const related = isShown ? [{ path, span: spanAt(found.index, found[0].length), message: 'Here in the script.' }] : [];
  return { subject: 'This script', span, related };
}

/** A problem inside a script is one finding, however many handlers run that script. */
export function oncePerScript(report: Report): Report {
  const seen = new Set<string>();
  return (span, message, details) => {
    const related = Array.isArray(details) ? [] : details?.related;
    const key = `${related?.[0]?.path ?? span.start} ${message}`;
    if (!seen.has(key)) report(span, message, details);
    seen.add(key);
  };
}

/** A `hooks.json` with one PreToolUse handler, for the checks' examples. */
export const guardExample = (command: string, more = ''): string =>
  `{\n  "guard": {\n    "PreToolUse": [\n      { "matcher": "run_command", "hooks": [{ "command": ${command}${more} }] }\n    ]\n  }\n}\n`;

export const HOOKS_EXAMPLE_PATH = '.agents/hooks.json';
