import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { UserError } from '../base/errors';
import { redactOutput } from '../base/redact';
import { messageOf } from '../base/words';
import { COMMANDS } from './commands';
import { EXIT, printError } from './terminal';

export async function runCommandLine(startServer: () => Promise<void>): Promise<void> {
  const program = new Command('agylens')
    .description('Shows what Google Antigravity really loads from your agent configuration, why not, and the fix.')
    .version(version)
    .configureOutput({
      writeErr: (text) => printError(text.trimEnd()),
      // Its errors repeat what was typed.
      outputError: (text, write) => write(redactOutput(text, [process.argv.slice(2).join(' ')])),
    })
    .exitOverride();
  for (const add of COMMANDS) add(program);
  program
    .command('lsp')
    .description('serve an editor over the Language Server Protocol')
    .option('--stdio', 'speak over standard input and output')
    // Clients add their own, such as --node-ipc and --clientProcessId.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(startServer);
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  try {
    await program.parseAsync();
  } catch (error) {
    const isCommanders = error instanceof CommanderError;
    if (!isCommanders)
      printError(`agylens: ${error instanceof UserError ? '' : 'unexpected failure: '}${messageOf(error)}`);
    process.exitCode = isCommanders && error.exitCode === 0 ? EXIT.fine : EXIT.misuse;
  }
}
