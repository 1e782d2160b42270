import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { UserError } from '../text/errors';
import { redactOutput } from '../text/redact';
import { messageOf } from '../text/words';
import { addCheck } from './commands/check';
import { addDoctor } from './commands/doctor';
import { addExplain } from './commands/explain';
import { addHooks } from './commands/hooks';
import { addInit } from './commands/init';
import { addList } from './commands/list';
import { addMcp } from './commands/mcp';
import { addMigrate } from './commands/migrate';
import { addNew } from './commands/new';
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
  for (const add of [addCheck, addList, addExplain, addNew, addInit, addHooks, addMcp, addMigrate, addDoctor])
    add(program);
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
