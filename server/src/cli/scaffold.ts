// `agylens new` and `agylens init`. Their flags are the questions of the scaffolds.
import { type Command, Option } from 'commander';
import { parentOf } from '../base/paths';
import { count } from '../base/words';
import { pluginTargetOf, scaffoldTargetOf } from '../node/target';
import { writeChange } from '../node/write';
import { nearestRootOf } from '../resolve/discover';
import { SCAFFOLDS } from '../scaffold/registry';
import { type ApprovedScaffold, runScaffold } from '../scaffold/run';
import type { Question, ScaffoldAnswers } from '../scaffold/scaffold';
import { PROJECT_SETUP } from '../scaffold/setup';
import { withProjectLocked } from './locked';
import { openProject, show } from './open';
import { printDiff } from './print-diff';
import { colors, print } from './terminal';

function describe({ prompt, choices, byDefault, example }: Question): string {
  const suchAs = example ? `, such as "${example}"` : '';
  const values = choices ? `: ${choices.map(({ value }) => value).join(', ')}` : suchAs;
  return `${prompt.charAt(0).toLowerCase()}${prompt.slice(1)}${values}${byDefault?.length ? ` (default: ${String(byDefault)})` : ''}`;
}

/** Adds a flag for each question, and gives the function that reads the answers back. */
function addFlags(command: Command, questions: readonly Question[]): () => ScaffoldAnswers {
  const options = questions.map((question) => {
    const option = new Option(`--${question.key} <${question.many ? 'list...' : 'value'}>`, describe(question));
    command.addOption(option);
    return { question, option };
  });
  return () =>
    Object.fromEntries(
      options.map(({ question, option }) => {
        const given = command.getOptionValue(option.attributeName()) as ScaffoldAnswers[string];
        const items = (list: readonly string[]) => list.flatMap((item) => item.split(',')).map((item) => item.trim());
        return [question.key, typeof given === 'object' ? items(given).filter(Boolean) : given];
      }),
    );
}

function write({ approved, change, notes }: ApprovedScaffold): void {
  writeChange(approved);
  for (const { op, path } of change) print([[colors.green, op === 'create' ? 'Created ' : 'Updated '], show(path)]);
  print(...notes);
}

export function addKinds(parent: Command): void {
  for (const scaffold of SCAFFOLDS) {
    const name = scaffold.questions.find(({ key }) => key === 'name')!;
    const command = parent
      .command(scaffold.kind)
      .description(scaffold.title)
      .argument('<name>', describe(name))
      .option('--global', 'add it to ~/.gemini/config, for every project')
      .addOption(
        new Option('--workspace', 'in a plugin’s repository: add it to .agents, not to the plugin').conflicts('global'),
      );
    const flags = addFlags(
      command,
      scaffold.questions.filter((question) => question !== name),
    );
    command.action((name: string, { global = false, workspace }: { global?: boolean; workspace?: boolean }) => {
      withProjectLocked({ global }, (here) => {
        const folder = parentOf(nearestRootOf(here.context));
        const inPlugin = global || workspace ? undefined : pluginTargetOf(here, scaffold.kind);
        const target = inPlugin ?? scaffoldTargetOf(here.on(here.context.files, { folder }), global);
        write(runScaffold(scaffold, target, { ...flags(), name }));
      });
    });
  }
}

export function addParts(command: Command): void {
  const flags = addFlags(command, PROJECT_SETUP.questions);
  command.action(({ yes }: { yes?: boolean }) => {
    const setup = runScaffold(PROJECT_SETUP, scaffoldTargetOf(openProject({ global: true }), false), flags());
    const { approved, change, notes } = setup;
    if (change.length === 0) return print(...notes, 'There is nothing to add.');
    if (yes) return write(setup);
    printDiff(approved);
    print('', ...notes, `Nothing was written. Add --yes to write ${count(approved.differences().length, 'file')}.`);
  });
}
