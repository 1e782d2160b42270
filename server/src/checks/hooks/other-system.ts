// Commands that were written for another operating system than this one.
import { checksOfEach } from '../constructors';
import { commandHandlersIn, consequenceOfFailure, guardExample } from './handlers';

const DRIVE_PATH = /(?:^|[\s"])[A-Za-z]:[\\/]\w/;
export const hasDrivePath = (command: string): boolean => DRIVE_PATH.test(command);

/** Each sign is looked for in the command as it is written, as a shell's parser would take its backslashes out. */
const ONLY_ON_WINDOWS: readonly [RegExp, string][] = [
  [/^\s*"?[^\s"]+\.(?:cmd|bat|exe)\b/i, 'starts a program of Windows'],
  [/^\s*(?:cmd \/[cds]|powershell )/i, 'starts a shell of Windows'],
  [DRIVE_PATH, 'has a path on a drive of Windows'],
  [/%(?:USERPROFILE|APPDATA|LOCALAPPDATA|PLUGIN_ROOT)%/i, 'has a variable in the form of Windows'],
];

const NOT_ON_WINDOWS: readonly [RegExp, string][] = [
  [/^\s*"?[^\s"]+\.(?:sh|bash)(?:"|\s|$)/, 'starts a shell script by itself, which cmd cannot run'],
  [/^\s*\/(?:usr|bin|opt)\//, 'starts a program by its path on Unix'],
  [/^[^']*\$(?:\{\w+\}|[A-Z_]{3,})/, 'has a variable in the form of sh, which cmd does not expand'],
];

export const otherSystem = checksOfEach(
  'hooks',
  commandHandlersIn,
)({
  id: 'hooks/other-system',
  cause: 'is for another system',
  severity: 'warning',
  summary: 'A command was written for Windows and this is another system, or the other way round.',
  why: 'Antigravity runs it with `sh -c`, or on Windows with `cmd /c`. On PreToolUse a failure blocks every tool call that the hook matches.',
  evidence: 'hooks',
  bad: guardExample('«"powershell -Command exit"»'),
  good: guardExample('"true"'),
  run(handler, report, { context }) {
    const { command, commandNode } = handler;
    // It may try one system's way and then the other's.
    if (command.includes('||')) return;
    const sign = (context.windows ? NOT_ON_WINDOWS : ONLY_ON_WINDOWS).find(([pattern]) => pattern.test(command));
    if (sign)
      report(
        commandNode.span,
        `This command ${sign[1]}. On ${context.windows ? 'Windows' : 'this system'} it fails, so ${consequenceOfFailure(handler)}. Use one that every system has, such as "node hooks/guard.mjs".`,
      );
  },
});
