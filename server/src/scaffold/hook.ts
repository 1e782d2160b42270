import type { Step } from '../base/change';
import { UserError } from '../base/errors';
import { childPath } from '../base/paths';
import { quote } from '../base/words';
import { addTests, testsFileBeside } from '../model/hook-tests';
import { readJson } from '../model/read-json';
import { EVENTS } from '../platform/hooks';
import { HOOKS_FILE } from '../platform/layout';
import { appendEntries } from '../syntax/json-edit';
import { entryOf } from '../syntax/node';
import { lintOnEdit, sessionContext } from './hooks/aids';
import { configGate, qualityGate } from './hooks/gates';
import { commandGuard, protectFiles } from './hooks/guards';
import { starter } from './hooks/starter';
import type { HookPlan, HookTemplate } from './hooks/template';
import { nameQuestion, occupantOf } from './names';
import { type Scaffold, type ScaffoldAnswers, type Scaffolded, type ScaffoldTarget, textAnswer } from './scaffold';
import { create, mergeJson } from './steps';

const TEMPLATES = [starter, commandGuard, protectFiles, qualityGate, configGate, sessionContext, lintOnEdit];

export interface HookRequest {
  /** Valid by `nameObjection`. */
  readonly name: string;
  /** One of the choices for `--template`. */
  readonly template: string;
  /** What it leaves out gets the template's default. */
  readonly answers?: ScaffoldAnswers;
}

/** From the folder of `hooks.json`. It needs no quotes, which would break on Windows. */
const scriptName = (name: string): string => `hooks/${name}.mjs`;
const scriptPath = ({ root }: ScaffoldTarget, name: string): string => childPath(root, scriptName(name));
const hooksPath = ({ root }: ScaffoldTarget): string => childPath(root, HOOKS_FILE);

const templateNamed = (name: string): HookTemplate => TEMPLATES.find(({ value }) => value === name)!;

function obstacleTo(target: ScaffoldTarget, { name, template }: HookRequest): string | undefined {
  const { files, show } = target.project.context;
  if (entryOf(readJson(files, hooksPath(target))?.root, name)) return `${show(hooksPath(target))} already has it`;
  const occupant = occupantOf(target, scriptPath(target, name));
  if (occupant) return `${show(occupant)} already exists`;
  const missing = ['node', templateNamed(template).needs].find((program) => program && !target.isOnPath(program));
  return missing && `${missing} is not on PATH, so the hook could not start. Install it and try again`;
}

const definitionOf = (name: string, { handlers }: HookPlan): object =>
  Object.fromEntries(
    handlers.map(({ event, matcher, timeout }) => {
      const handler = { command: `node ${scriptName(name)}`, timeout };
      return [event, [EVENTS[event].grouped ? { matcher, hooks: [handler] } : handler]];
    }),
  );

/** A hook that is there already, or could not start, is left out with a note. */
export function planHooks(target: ScaffoldTarget, requests: readonly HookRequest[]): Scaffolded {
  const notes: string[] = [];
  const planned = requests.flatMap((request) => {
    const { name, answers } = request;
    const obstacle = obstacleTo(target, request);
    if (obstacle) {
      notes.push(`The hook ${quote(name)} was not added: ${obstacle}.`);
      return [];
    }
    const template = templateNamed(request.template);
    const complete = template.questions.map(({ key, byDefault }) => [key, answers?.[key] ?? byDefault] as const);
    const plan = template.plan(Object.fromEntries(complete), target);
    if (plan.note) notes.push(`The hook ${quote(name)}: ${plan.note}`);
    return { name, plan };
  });
  if (planned.length === 0) return { change: [], open: undefined, notes };
  const definitions = planned.map(({ name, plan }) => [name, definitionOf(name, plan)] as const);
  const tests = planned.flatMap(({ name, plan }) => plan.tests.map((test) => ({ ...test, hook: name })));
  const change: Step[] = [
    ...planned.map(({ name, plan }) => create(scriptPath(target, name), plan.script)),
    mergeJson(target, hooksPath(target), (text, root) => appendEntries(text, root, definitions)),
    addTests(target.project.context, testsFileBeside(hooksPath(target)), tests),
  ];
  notes.push(`To try the hook tests, ${target.project.context.steps.testHooks(target.global)}.`);
  return { change, open: change[0]!.path, notes };
}

export const hookScaffold: Scaffold = {
  kind: 'hook',
  title: 'New Hook',
  questions: [
    nameQuestion('hook', 'command-guard', scriptPath),
    {
      key: 'template',
      prompt: 'What the hook does',
      choices: TEMPLATES.map(({ value, description }) => ({ value, description })),
      byDefault: starter.value,
    },
    ...TEMPLATES.flatMap(({ value, questions }) =>
      questions.map((question) => ({
        ...question,
        when: (answers: ScaffoldAnswers) => answers.template === value && question.when?.(answers) !== false,
      })),
    ),
  ],
  plan(target, answers) {
    const request = { name: textAnswer(answers, 'name'), template: textAnswer(answers, 'template'), answers };
    for (const { value, questions } of TEMPLATES.filter(({ value }) => value !== request.template)) {
      const stray = questions.find(({ key }) => key in answers);
      if (stray) throw new UserError(`--${stray.key} belongs to the template ${value}, not to ${request.template}.`);
    }
    const scaffolded = planHooks(target, [request]);
    if (scaffolded.change.length === 0) throw new UserError(scaffolded.notes.join(' '));
    return scaffolded;
  },
};
