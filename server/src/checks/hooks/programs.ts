// What a hook needs besides the script that its command names.
import { narrow } from '../../base/span';
import { quote } from '../../base/words';
import { commandLineOf, scriptsOf } from '../../model/hook-command';
import { importsOf } from '../../model/script-imports';
import { textOf } from '../../syntax/shell';
import { checksOfEach } from '../constructors';
import { commandHandlersIn, consequenceOfFailure, guardExample, HOOKS_EXAMPLE_PATH } from './handlers';

const handlerCheck = checksOfEach('hooks', commandHandlersIn);

const ALWAYS_THERE = /^\/(?:usr\/bin\/env|bin\/(?:ba)?sh)$/;
const SHEBANG = /^#!\s*(\/\S+)/;

export const missingProgram = handlerCheck({
  id: 'hooks/missing-program',
  cause: 'runs a missing program',
  severity: 'warning',
  summary:
    'A command, or the `#!` line of its script, names an interpreter by a path that does not exist. This is looked at only with the home folder.',
  why: 'The command fails. The paths of version managers and of updated programs often go away.',
  evidence: 'hookReplyTests',
  bad: { [HOOKS_EXAMPLE_PATH]: guardExample('"«/opt/node-18/bin/node» guard.mjs"'), '.agents/guard.mjs': '' },
  good: { [HOOKS_EXAMPLE_PATH]: guardExample('"node guard.mjs"'), '.agents/guard.mjs': '' },
  run(handler, report, file) {
    const { files, home, windows } = file.context;
    const [script] = scriptsOf(file, handler);
    const { commands } = commandLineOf(handler);
    if (!home || windows || !script || script.mayBeAbsent) return;
    const program = script.interpreter
      ? textOf(commands[0]?.words[0])
      : SHEBANG.exec(files.read(script.path).text ?? '')?.[1];
    if (program?.startsWith('/') && !ALWAYS_THERE.test(program) && !files.exists(program))
      report(
        narrow(file.text, handler.commandNode.span, program),
        `${quote(program)} does not exist on this machine, so ${consequenceOfFailure(handler, script.decides)}. Name the program without its folder${script.interpreter ? '' : ', after "#!/usr/bin/env"'}.`,
      );
  },
});

const withImport = (more: Record<string, string>) => ({
  [HOOKS_EXAMPLE_PATH]: guardExample('"node «hooks/guard.mjs»"'),
  '.agents/hooks/guard.mjs': "import './lib.mjs';\n",
  ...more,
});

export const missingImport = handlerCheck({
  id: 'hooks/missing-import',
  cause: 'imports a missing file',
  severity: 'warning',
  summary: 'A hook’s script imports a file beside it that does not exist.',
  why: 'The script fails as it starts. On PreToolUse that blocks every tool call that the hook matches.',
  evidence: 'hookReplyTests',
  bad: withImport({}),
  good: withImport({ '.agents/hooks/lib.mjs': '' }),
  run(handler, report, file) {
    const { files, show } = file.context;
    for (const script of scriptsOf(file, handler)) {
      const missing = importsOf(files, script.path).find(({ path, isCertain }) => isCertain && !files.exists(path));
      if (missing && !script.mayBeAbsent)
        report(
          script.span,
          `This script needs ${quote(show(missing.path))}, which does not exist, so ${consequenceOfFailure(handler, script.decides)}. Bring that file along, or build it.`,
        );
    }
  },
});
