import body from '../../templates/new/workflow.md?raw';
import { GLOBAL_WORKFLOWS_FOLDER } from '../platform/layout';
import { descriptionOf, descriptionQuestion, nameInWords } from './description';
import { nameQuestion } from './names';
import { type Scaffold, type ScaffoldTarget, textAnswer } from './scaffold';
import { createMarkdown, inFolder } from './steps';

const pathOf = (target: ScaffoldTarget, name: string): string =>
  target.global ? `${target.root}/${GLOBAL_WORKFLOWS_FOLDER}/${name}.md` : inFolder(target, 'workflow', `${name}.md`);

export const workflowScaffold: Scaffold = {
  kind: 'workflow',
  title: 'New Workflow',
  questions: [
    nameQuestion('workflow', 'release', pathOf),
    descriptionQuestion('What it does, for the / menu', 'Tags and publishes a release.'),
  ],
  plan(target, answers) {
    const open = pathOf(target, textAnswer(answers, 'name'));
    return {
      change: [createMarkdown(open, { description: descriptionOf(answers) }, nameInWords(answers), body)],
      open,
      notes: ['Workflows still run, but are deprecated. A manual skill gives a slash command too.'],
    };
  },
};
