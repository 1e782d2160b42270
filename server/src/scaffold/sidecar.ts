import { GLOBAL_SWITCHES_FILE, SIDECAR_FILE } from '../platform/layout';
import { SCHEDULE_BUILTIN } from '../platform/schemas/packaging';
import { parseSchedule } from '../syntax/cron';
import { formatJson } from '../syntax/json-edit';
import { commandObjection, type ProgramCall, splitCommandLine } from './command-line';
import { descriptionOf, descriptionQuestion } from './description';
import { nameQuestion } from './names';
import { type Scaffold, type ScaffoldAnswers, type ScaffoldTarget, textAnswer } from './scaffold';
import { create, inFolder } from './steps';

const folderOf = (target: ScaffoldTarget, name: string): string => inFolder(target, 'sidecar', name);

export const sidecarScaffold: Scaffold = {
  kind: 'sidecar',
  title: 'New Sidecar or Scheduled Task',
  onlyIn: 'global',
  questions: [
    nameQuestion('sidecar', 'morning-summary', folderOf),
    descriptionQuestion('What it does', 'Sums up yesterday’s commits.'),
    {
      key: 'runs',
      prompt: 'What it runs',
      choices: [
        { value: 'process', description: 'A command that keeps running in the background' },
        { value: 'task', description: 'A command on a schedule' },
        { value: 'automation', description: 'A new conversation on a schedule' },
      ],
      byDefault: 'process',
      implied: ({ prompt, schedule }) => (prompt ? 'automation' : schedule && 'task'),
    },
    {
      key: 'schedule',
      prompt: 'When it runs, as five cron fields',
      example: '0 9 * * 1-5',
      when: ({ runs }) => runs !== 'process',
      objection(typed: string, _target: ScaffoldTarget, { runs }: ScaffoldAnswers): string | undefined {
        if (runs === 'process') return 'A process runs all the time, so it takes no schedule.';
        const { problem } = parseSchedule(typed);
        return problem && `This is no schedule: ${problem}.`;
      },
    },
    {
      key: 'command',
      prompt: 'The command, which starts in the sidecar’s folder',
      example: 'node watch.mjs',
      when: ({ runs }) => runs !== 'automation',
      objection: (typed, target, { runs }) =>
        runs === 'automation' ? 'An automation takes a prompt, not a command.' : commandObjection(typed, target),
    },
    {
      key: 'prompt',
      prompt: 'The prompt that starts the conversation',
      example: 'Sum up yesterday’s commits.',
      when: ({ runs }) => runs === 'automation',
      objection: (_typed, _target, { runs }) =>
        runs === 'automation' ? undefined : 'Only an automation takes a prompt.',
    },
  ],
  plan(target, answers) {
    const name = textAnswer(answers, 'name');
    const open = `${folderOf(target, name)}/${SIDECAR_FILE}`;
    const { command, args, env }: ProgramCall = answers.prompt
      ? { command: 'agentapi', args: ['new-conversation', textAnswer(answers, 'prompt')], env: undefined }
      : (splitCommandLine(textAnswer(answers, 'command'), target) as ProgramCall);
    const runs = answers.schedule
      ? { builtin: SCHEDULE_BUILTIN, args: [answers.schedule, command, ...args] }
      : { command, args };
    const description = answers.description ? descriptionOf(answers) : undefined;
    const needs = answers.prompt ? ', with a "projectId" beside "enabled"' : '';
    return {
      change: [create(open, formatJson({ description, ...runs, env }))],
      open,
      notes: [
        `The Antigravity app runs it once ~/${GLOBAL_SWITCHES_FILE} has "sidecars": { "${name}": { "enabled": true } }${needs}.`,
      ],
    };
  },
};
