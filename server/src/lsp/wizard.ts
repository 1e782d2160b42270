// Asks a scaffold's questions one at a time, and writes its change.
import type { Connection } from 'vscode-languageserver';
import { UserError } from '../base/errors';
import { nameOf } from '../base/paths';
import { quote } from '../base/words';
import { pluginTargetOf, scaffoldTargetOf } from '../node/target';
import { ITEM_CHANGES } from '../protocol/views';
import type { Prompt, WizardState } from '../protocol/wizard';
import { SCAFFOLDS } from '../scaffold/registry';
import { itemChange } from '../scaffold/rows/changes';
import { runScaffold } from '../scaffold/run';
import type { Question, Scaffold, ScaffoldAnswers, ScaffoldTarget } from '../scaffold/scaffold';
import { PROJECT_SETUP } from '../scaffold/setup';
import { rowActionsFor } from '../views/row-actions';
import { itemWithId, staleRow } from '../views/snapshot';
import { Changes } from './changes';
import { serve } from './requests';
import type { Session } from './session/session';

/** The key of the question that comes before a scaffold's own. */
const WHERE = 'agylens.where';

interface Task {
  readonly scaffold: Scaffold;
  readonly targets: readonly ScaffoldTarget[];
}

export function serveWizard(connection: Connection, session: Session, changes: Changes): void {
  function begin(state: WizardState): Task & { target?: ScaffoldTarget; answers: ScaffoldAnswers } {
    const task = state.row ? rowTask(session, state.row, state.task) : scaffoldTask(session, state.task);
    const { [WHERE]: where, ...answers } = state.answers;
    const { targets } = task;
    return { ...task, answers, target: targets.length === 1 ? targets[0] : targets.find(({ root }) => root === where) };
  }

  serve(connection, 'agylens/wizard/next', (state) => {
    const { scaffold, targets, target, answers } = begin(state);
    if (!target) return wherePrompt(scaffold, targets);
    const question = nextQuestion(scaffold, answers);
    return question ? promptFor(scaffold, question) : null;
  });

  serve(connection, 'agylens/wizard/validate', ({ value, ...state }) => {
    const { scaffold, target, answers } = begin(state);
    const question = nextQuestion(scaffold, answers);
    if (!target || !question) return null;
    if (!value.trim()) return question.byDefault === undefined ? `${question.prompt}: this needs an answer.` : null;
    return question.objection?.(value.trim(), target, answers) ?? null;
  });

  serve(connection, 'agylens/wizard/finish', (state) => {
    const { scaffold, target, answers } = begin(state);
    if (!target) throw new UserError('The folder that was chosen is no longer open.');
    const { approved, open, notes } = runScaffold(scaffold, target, answers);
    // One file that opens, or one row that changes, says enough.
    const isQuiet = approved.steps.length === 1 && scaffold !== PROJECT_SETUP;
    changes.write(approved, scaffold.title, { notes, isQuiet });
    return { open: open && session.uriOf(open) };
  });
}

function scaffoldTask(session: Session, kind: string): Task {
  const scaffold = kind === 'setup' ? PROJECT_SETUP : SCAFFOLDS.find((each) => each.kind === kind);
  if (!scaffold) throw new UserError(`Agylens cannot create a ${quote(kind)}.`);
  const targets =
    scaffold.onlyIn === 'global'
      ? []
      : session.folders.flatMap((each) => [pluginTargetOf(each, kind) ?? [], scaffoldTargetOf(each, false)].flat());
  if (scaffold.onlyIn !== 'workspace') targets.push(scaffoldTargetOf(session.projects[0]!, true));
  if (targets.length === 0) throw new UserError(`${scaffold.title} needs a folder. Open one first.`);
  return { scaffold, targets };
}

function rowTask(session: Session, row: string, task: string): Task {
  const found = itemWithId(session.projects, row);
  const action = ITEM_CHANGES.find((each) => each === task);
  if (!found || !action || !rowActionsFor(found.item, session.folders.length > 0).includes(action)) throw staleRow();
  const scaffold = itemChange(found.project, found.item, action);
  return { scaffold, targets: [scaffoldTargetOf(found.project, scaffold.onlyIn === 'global')] };
}

const nextQuestion = ({ questions }: Scaffold, answers: ScaffoldAnswers): Question | undefined =>
  questions.find(({ key, when }) => !(key in answers) && when?.(answers) !== false);

function wherePrompt({ title }: Scaffold, targets: readonly ScaffoldTarget[]): Prompt {
  const isPlugin = ({ root, project }: ScaffoldTarget): boolean => root === project.context.folder;
  const hasOneFolder = targets.filter((target) => !target.global && !isPlugin(target)).length === 1;
  const labelOfFolder = (folder: string): string => (hasOneFolder ? 'Workspace' : nameOf(folder));
  const choices = targets.map((target) => {
    const { root, global, project } = target;
    const label = global ? 'Global' : labelOfFolder(project.context.folder);
    const detail = `In ${project.context.show(root)}, for ${global ? 'all your projects' : 'this project'}`;
    const words = isPlugin(target)
      ? { label: 'Plugin', detail: `In ${nameOf(root)}, for those who install it` }
      : { label, detail };
    return { value: root, ...words, isDefault: false };
  });
  return { key: WHERE, title, prompt: 'Where it goes', choices };
}

function promptFor({ title }: Scaffold, { key, prompt, choices, many, example, byDefault }: Question): Prompt {
  const defaults = [byDefault ?? []].flat();
  const optional = byDefault === undefined ? '' : ` (${defaults.join() ? `default: ${defaults.join()}` : 'optional'})`;
  return {
    key,
    title,
    prompt: choices ? prompt : prompt + optional,
    many,
    placeholder: example,
    choices: choices?.map(({ value, description, isOptIn }) => ({
      value,
      label: value,
      detail: description,
      isDefault: defaults.includes(value) && !isOptIn,
    })),
  };
}
