// Each command's flags and help. Its work loads only when it runs.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SOURCE_IDS } from '../other-hosts/sources';
import { ITEM_KINDS } from '../platform/kinds';
import { SHELL_TOOL } from '../platform/tools';
import type { CheckOptions } from './check/run';
import type { DoctorFlags } from './doctor';
import type { RunFlags } from './hook-run';
import type { TestFlags } from './hook-tests';
import type { ListOptions } from './list/run';
import type { MigrateFlags } from './migrate';
import { surfaceOption, targetOption } from './open';
import type { ProbeFlags } from './probe';
import type { PruneFlags } from './prune';
import type { SwitchFlags } from './switch';
import { formatOption } from './terminal';
import type { ToolsFlags } from './tools';
import type { WhyFlags } from './why';

function wholeNumber(written: string): number {
  if (!/^\d+$/.test(written)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(written);
}

function addCheck(program: Command): void {
  program
    .command('check')
    .description('report what Antigravity drops, cuts or misreads')
    .argument('[paths...]', 'files or folders to report on (default: the working folder)')
    .option('--global', 'also check the configuration in your home folder')
    .option('--fix', 'apply the safe fixes')
    .option('--unsafe', 'with --fix or --diff: also those that move files or start hooks and servers')
    .addOption(
      new Option('--diff', 'show the fixes as a diff, and write nothing').conflicts(['format', 'writeBaseline']),
    )
    .addOption(formatOption('github', 'sarif'))
    .option('--all', 'print every finding in full')
    .option('--max-warnings <count>', 'fail with more warnings than this', wholeNumber)
    .option('--baseline <file>', 'leave out the findings that this file records')
    .addOption(new Option('--write-baseline <file>', 'record today’s findings in this file').conflicts('baseline'))
    .addOption(surfaceOption())
    .addOption(targetOption())
    .action(async (paths: string[], options: CheckOptions) => (await import('./check/run')).check(paths, options));
}

function addList(program: Command): void {
  program
    .command('list')
    .description('show what the agent loads, and why not')
    .argument('[folder]', 'where the agent starts its work', '.')
    .addOption(new Option('--for <file>', 'show the rules for this file').conflicts(['kind', 'status', 'name', 'pack']))
    .addOption(repeatable('--kind <kind>', `only this kind: ${ITEM_KINDS.join(', ')}`))
    .addOption(
      repeatable('--status <status>', 'only active, over-budget, dropped, shadowed, disabled or ignored items'),
    )
    .addOption(repeatable('--name <pattern>', 'only items with such a name'))
    .addOption(repeatable('--pack <pack>', 'only items of this pack'))
    .option('--all', 'print long lists in full')
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (folder: string, options: ListOptions) => (await import('./list/run')).listItems(folder, options));
}

const USAGE = ['--usage', 'read your local transcripts for what was really used'] as const;

function addWhy(program: Command): void {
  program
    .command('why')
    .description('explain one item: whether it loads, what it costs, and what triggers it')
    .argument('<name>', 'its name, or the path of a file')
    .option(...USAGE)
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (name: string, flags: WhyFlags) => (await import('./why')).why(name, flags));
}

function addSwitches(program: Command): void {
  const commands = { disable: 'switch items off, without deleting them', enable: 'switch items back on' };
  for (const [name, description] of Object.entries(commands))
    program
      .command(name)
      .description(description)
      .argument('<kind>', ITEM_KINDS.join(', '))
      .argument('[names...]', "names, or patterns in quotes such as 'azure-*'")
      .addOption(repeatable('--pack <pack>', 'only items of this pack, as "agylens prune" lists them'))
      .addOption(new Option('--scope <scope>', 'only items of this scope').choices(['workspace', 'personal', 'global']))
      .option('--except <names...>', 'leave these as they are')
      .option('--global', 'for all your projects, not only this one')
      .option('--diff', 'show the change, and write nothing')
      .addOption(surfaceOption())
      .addOption(targetOption())
      .action(async (kind: string, names: string[], flags: SwitchFlags) =>
        (await import('./switch')).switchNamed(kind, names, name === 'enable', flags),
      );
}

function addPrune(program: Command): void {
  program
    .command('prune')
    .description('show the cost of each pack, and propose what to switch off; without --write, only print that')
    .option(...USAGE)
    .option('--keep <names...>', 'names or patterns that must stay on')
    .addOption(repeatable('--pack <pack>', 'switch off all of this pack'))
    .addOption(
      new Option('--only <reasons...>', 'propose for these reasons alone').choices(['duplicates', 'unused', 'largest']),
    )
    .option('--global', 'for all your projects, not only this one')
    .option('--all', 'name every item that is proposed')
    .option('--write', 'switch them off')
    .addOption(
      new Option('--undo', 'switch on again all that prune has switched off').conflicts([
        'write',
        'keep',
        'pack',
        'only',
        'format',
      ]),
    )
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (flags: PruneFlags) => (await import('./prune')).pruneToFit(flags));
}

function addExplain(program: Command): void {
  program
    .command('explain')
    .description('describe a check, or list them all')
    .argument('[id]', 'such as rule/missing-trigger')
    .action(async (id?: string) => (await import('./explain')).explain(id));
}

function addNew(program: Command): void {
  const command = program.command('new').description('add a skill, rule, hook, MCP server or other item that loads');
  // Its kinds and flags come from the scaffolds, which no other command should have to load.
  program.hook('preSubcommand', async (_program, chosen) => {
    if (chosen === command) (await import('./scaffold')).addKinds(command);
  });
}

function addInit(program: Command): void {
  const command = program
    .command('init')
    .description('set up a working starter in this project; nothing is overwritten')
    .option('-y, --yes', 'write the files, rather than show them');
  program.hook('preSubcommand', async (_program, chosen) => {
    if (chosen === command) (await import('./scaffold')).addParts(command);
  });
}

const repeatable = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);

function addHooks(program: Command): void {
  const hooks = program.command('hooks').description('run your hooks as Antigravity would, without the agent');
  hooks
    .command('run')
    .description('simulate one event; the hooks really run, and the tool call does not')
    .option('--event <event>', 'the event', 'PreToolUse')
    .option('--tool <tool>', `the tool that the agent calls (default for tool events: ${SHELL_TOOL})`)
    .addOption(repeatable('--arg <key=value>', "one of the tool's arguments; can be repeated"))
    .addOption(repeatable('--input <key=value>', 'another field of the payload, such as executionNum=3'))
    .option('--hook <name>', 'run only this hook')
    .option('--save [name]', 'keep the run as a hook test')
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (flags: RunFlags) => (await import('./hook-run')).runHooks(flags));
  hooks
    .command('test')
    .description('run the tests in hooks.test.yaml')
    .argument('[paths...]', 'test files, or folders that hold them')
    .option('--name <text>', 'run only the tests whose name or hook holds this text')
    .option('--global', 'run the tests in the global root too')
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (paths: string[], flags: TestFlags) => (await import('./hook-tests')).testHooks(paths, flags));
}

function addMcp(program: Command): void {
  const mcp = program.command('mcp').description('try out MCP servers, and choose their tools');
  mcp
    .command('tools')
    .description('list the tools that Antigravity has noted for a server, with their cost; it runs nothing')
    .argument('<name>', 'the server')
    .option('--only <tools...>', 'make these its enabledTools')
    .addOption(new Option('--all', 'give the agent all its tools, also those in disabledTools').conflicts('only'))
    .addOption(surfaceOption())
    .addOption(targetOption())
    .action(async (name: string, flags: ToolsFlags) => (await import('./tools')).chooseTools(name, flags));
  mcp
    .command('probe')
    .description('start or call each server that loads here, and list its tools')
    .argument('[name]', 'only this server, even if it is switched off')
    .option('--timeout <seconds>', 'how long to wait for each (default: its timeoutSeconds, or 30)')
    .option('--variable <NAME=VALUE>', 'a value that a plugin asks for', (pair, all: string[] = []) => [...all, pair])
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (name: string | undefined, flags: ProbeFlags) => (await import('./probe')).probe(name, flags));
}

function addMigrate(program: Command): void {
  program
    .command('migrate')
    .description('bring over the configuration of another tool; without --write, only print the plan')
    .addOption(new Option('--from <sources...>', 'what to migrate (default: all that are found)').choices(SOURCE_IDS))
    .option('--global', 'migrate the home folder instead of the workspace')
    .option('--link', 'share skills through skills.json instead of copying them')
    .option('--write', 'write the files; sources stay as they are')
    .addOption(new Option('--check', 'exit with 1 if a copy is missing or out of date').conflicts(['write', 'verify']))
    .addOption(
      new Option('--prefer <side>', 'who wins where both a copy and its source have changed').choices([
        'copy',
        'source',
      ]),
    )
    .option('--diff', 'print the files as a diff instead of the report')
    .option('--verify', 'run each guard in its old protocol and migrated, and compare the verdicts')
    .option('--call <commands...>', 'with --verify: your own shell commands to put to the guards')
    .addOption(formatOption())
    .action(async (flags: MigrateFlags) => (await import('./migrate')).migrate(flags));
}

function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('look over the project and this machine, and name the next step; it runs nothing')
    .addOption(
      new Option(
        '--compare',
        'instead, ask your own agy what it loaded, and list the differences; it may start the project’s servers',
      ).conflicts(['surface', 'target']),
    )
    .option('--names', 'with --compare: show names and paths, which are left out for a bug report')
    .addOption(surfaceOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .action(async (flags: DoctorFlags) => (await import('./doctor')).doctor(flags));
}

export const COMMANDS = [
  addCheck,
  addList,
  addWhy,
  addSwitches,
  addPrune,
  addExplain,
  addNew,
  addInit,
  addHooks,
  addMcp,
  addMigrate,
  addDoctor,
];
