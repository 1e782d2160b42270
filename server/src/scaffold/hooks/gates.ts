import script from '../../../templates/hooks/gate.mjs?raw';
import { textAnswer } from '../scaffold';
import { projectCommandsOf } from '../project-commands';
import { type HookPlan, type HookTemplate, withConstants } from './template';

// No test runs the command: the tests would then fail with the project, and start themselves if it runs them.
const gate = (COMMAND: string, TASK: string, timeout: number): HookPlan => ({
  script: withConstants(script, { COMMAND, TASK }),
  handlers: [{ event: 'Stop', timeout }],
  tests: [
    { name: 'gives up after three returns', event: 'Stop', input: { executionNum: 3 }, expect: 'stops' },
    { name: 'respects a cancel', event: 'Stop', input: { terminationReason: 'USER_CANCELED' }, expect: 'stops' },
    { name: 'waits while background work runs', event: 'Stop', input: { fullyIdle: false }, expect: 'stops' },
  ],
});

export const qualityGate: HookTemplate = {
  value: 'quality-gate',
  description: 'Runs the tests when the agent is done, and sends it back if they fail',
  questions: [
    {
      key: 'command',
      prompt: 'The command that runs the tests (empty to detect it)',
      example: 'npm test',
      byDefault: '',
    },
  ],
  plan(answers, { project, global }) {
    const command = textAnswer(answers, 'command') || (global ? '' : (projectCommandsOf(project.context).test ?? ''));
    return {
      ...gate(command, 'Fix the cause before you finish. Do not weaken a test to make it pass.', 600),
      note: command ? undefined : 'No test command was found, so it does nothing until you set COMMAND in its script.',
    };
  },
};

export const configGate: HookTemplate = {
  value: 'config-gate',
  description: 'Runs "agylens check" when the agent is done, so that it repairs configuration that it wrote',
  needs: 'agylens',
  questions: [],
  plan: () => gate('agylens check', 'Repair the errors in the agent configuration before you finish.', 60),
};
