// Commands that cannot work as they are written.
import { replace } from '../../base/change';
import { lineAround, narrow, textIn } from '../../base/span';
import { count, formatNumber } from '../../base/words';
import { codeOf } from '../../model/hook-script';
import { lacks, SINCE } from '../../platform/builds';
import { FOREIGN_VARIABLES } from '../../platform/hook-protocol';
import { HOOK_VARIABLES, MAX_TIMEOUT } from '../../platform/hooks';
import { field } from '../../syntax/node';
import { type Check, editFix, fileCheck } from '../check';
import { BLOCKS, commandHandlersIn, consequenceOfFailure, guardExample, oncePerScript, placeIn } from './handlers';
import { otherSystem } from './other-system';
import { missingImport, missingProgram } from './programs';
import { missingScript, scriptCannotStart, scriptFromWorkspace, scriptNotExecutable } from './scripts';

const IN_SHELL = /(?<!\\)\$(?:\{(\w+)\}|(\w+))|%(\w+)%/g;
const IN_PROGRAM = /(?:\benv\.|\benv(?:iron)?(?:\.get)?[[(]["']|getenv\(["'])(\w+)\b(?!["']\s*,)/g;
const HAS_FALLBACK = /\|\||\?|\b(?:or|if)\b/;

function remedyFor(variable: string, hasPluginVariables: boolean): string | undefined {
  const isPlugins = HOOK_VARIABLES.inPlugins.some((name) => name === variable);
  if (FOREIGN_VARIABLES.plugin.test(variable) || (isPlugins && !hasPluginVariables))
    return hasPluginVariables ? 'Use PLUGIN_ROOT' : 'Write the path from the folder of hooks.json';
  if (FOREIGN_VARIABLES.project.test(variable))
    return 'Write paths from the folder of hooks.json, or read "workspacePaths" from the input';
  return FOREIGN_VARIABLES.call.test(variable) ? 'Read the event as JSON from standard input' : undefined;
}

/** Whether `text` sets the variable, tests it or gives it a default. */
const providesFor = (text: string, variable: string): boolean =>
  new RegExp(String.raw`\b${variable}(?:=|:?[-+?]|["']?\]? =[^=]|["'] (?:not )?in )|-[nzd] "?\$\{?${variable}\b`).test(
    text,
  );

const unsetVariable = fileCheck({
  id: 'hooks/unset-variable',
  cause: 'uses an unset variable',
  on: ['hooks'],
  severity: 'warning',
  summary: 'A hook uses a variable that Antigravity never sets.',
  why: 'Hooks get only ANTIGRAVITY_CONVERSATION_ID and, in a plugin, PLUGIN_ROOT and PLUGIN_DATA. Any other host’s variable is empty, so a path built on it leads nowhere.',
  evidence: 'hookOrderTests',
  bad: guardExample('"cat >> «$CLAUDE_PROJECT_DIR»/calls.log"'),
  good: guardExample('"cat >> ../calls.log"'),
  run(file, reportEach) {
    const report = oncePerScript(reportEach);
    const hasPluginVariables = !!file.source.plugin && !lacks(file.context.build(), SINCE.pluginVariables);
    for (const handler of commandHandlersIn(file)) {
      const all = codeOf(file, handler);
      const seen = new Set<string>();
      for (const code of all)
        for (const found of [
          ...(code.isShell ? code.text.matchAll(IN_SHELL) : []),
          ...code.text.matchAll(IN_PROGRAM),
        ]) {
          const variable = found.findLast(Boolean)!;
          const remedy = remedyFor(variable, hasPluginVariables);
          if (!remedy || seen.has(variable) || all.some(({ text }) => providesFor(text, variable))) continue;
          seen.add(variable);
          // A program often tests the value a few lines after it has read it.
          const nearby = code.text.slice(lineAround(code.text, found.index).start).split('\n', 4).join('\n');
          if (!/^[$%]/.test(found[0]) && HAS_FALLBACK.test(nearby)) continue;
          const { subject, span, related } = placeIn(file, handler, code, found);
          const outcome = handler.event === 'PreToolUse' ? BLOCKS : 'nothing shows but a line in the log';
          const canRename = hasPluginVariables && !code.script && FOREIGN_VARIABLES.plugin.test(variable);
          const rename = () =>
            replace(
              handler.commandNode.span,
              textIn(file.text, handler.commandNode.span).replaceAll(variable, 'PLUGIN_ROOT'),
            );
          report(
            span,
            `${subject} uses ${variable}, which Antigravity does not set here, so it is empty. If the hook fails for that, ${outcome}. ${remedy}.`,
            {
              related,
              fixes: [canRename && editFix(file, 'unsafe', 'Use PLUGIN_ROOT', rename)],
            },
          );
        }
    }
  },
});

/** Half an hour and one hour are real timeouts for a test suite. */
const looksLikeMilliseconds = (timeout: number): boolean => timeout > 3600 || (timeout >= 1000 && timeout % 500 === 0);

const timeoutInMilliseconds = fileCheck({
  id: 'hooks/timeout-in-milliseconds',
  cause: 'has a huge timeout',
  on: ['hooks'],
  severity: 'warning',
  summary: 'A timeout looks like milliseconds.',
  why: 'Antigravity counts seconds, so a hook that hangs holds up the agent a thousand times as long as was meant.',
  evidence: 'hooks',
  bad: guardExample('"true"', ', "timeout": «5000»'),
  good: guardExample('"true"', ', "timeout": 5'),
  run(file, report) {
    for (const { node, timeoutSeconds } of commandHandlersIn(file)) {
      const span = field(node, 'timeout')?.span;
      const loads = span && /^\d+$/.test(textIn(file.text, span)) && timeoutSeconds <= MAX_TIMEOUT;
      if (!loads || !looksLikeMilliseconds(timeoutSeconds)) continue;
      const seconds = Math.ceil(timeoutSeconds / 1000);
      report(
        span,
        `Timeouts are in seconds, so ${formatNumber(timeoutSeconds)} lets a hook that hangs hold up the agent for ${count(Math.round(timeoutSeconds / 60), 'minute')}. If you meant milliseconds, write ${seconds}.`,
        [editFix(file, 'unsafe', `Change it to ${count(seconds, 'second')}`, () => replace(span, String(seconds)))],
      );
    }
  },
});

/** Quotes around a word that every shell reads the same without them. */
const NEEDLESS_QUOTES = /(?<=^| )"([\w./:@+-]+)"(?= |$)/g;

const quotesOnWindows = fileCheck({
  id: 'hooks/quotes-on-windows',
  cause: 'breaks on Windows',
  on: ['hooks'],
  severity: 'info',
  summary: 'A command has double quotes, which break on Windows.',
  why: 'Antigravity hands them to cmd as \\", so the command fails there. On Windows this is a warning.',
  evidence: 'hookReplyTests',
  bad: guardExample('"git diff --quiet «\\"»HEAD\\""'),
  good: guardExample('"git diff --quiet HEAD"'),
  run(file, report) {
    const { windows } = file.context;
    for (const handler of commandHandlersIn(file)) {
      const { command, commandNode } = handler;
      // A command in the syntax of sh was never meant for Windows.
      if (!command.includes('"') || (!windows && /[$'`;]|^(?:\S*\/)?(?:ba|z)?sh /.test(command))) continue;
      const plain = command.replace(NEEDLESS_QUOTES, '$1');
      const unquote = () => replace(commandNode.span, JSON.stringify(plain));
      report(
        narrow(file.text, commandNode.span, '\\"'),
        `On Windows, double quotes reach cmd as \\" and break the command, so ${consequenceOfFailure(handler)}. Leave them out, or move the command into a script.`,
        {
          severity: windows ? 'warning' : undefined,
          fixes: [!plain.includes('"') && editFix(file, 'unsafe', 'Remove the quotes', unquote)],
        },
      );
    }
  },
});

export const COMMAND_CHECKS: readonly Check[] = [
  missingScript,
  missingProgram,
  missingImport,
  scriptFromWorkspace,
  scriptCannotStart,
  scriptNotExecutable,
  otherSystem,
  unsetVariable,
  timeoutInMilliseconds,
  quotesOnWindows,
];
