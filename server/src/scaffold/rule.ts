import body from '../../templates/new/rule.md?raw';
import { FOLDERS } from '../platform/kinds';
import { TRIGGER_NAMES, TRIGGERS } from '../platform/rules';
import { formatFrontmatter } from '../syntax/frontmatter-edit';
import { validGlobs } from '../syntax/globs';
import { descriptionNotes, descriptionOf, descriptionQuestion, nameInWords } from './description';
import { nameQuestion } from './names';
import { type Scaffold, type ScaffoldAnswers, type ScaffoldTarget, textAnswer } from './scaffold';
import { createMarkdown, inFolder } from './steps';
import { faultIn } from './trial';

const pathOf = (target: ScaffoldTarget, name: string): string => inFolder(target, 'rule', `${name}.md`);

export const ruleScaffold: Scaffold = {
  kind: 'rule',
  title: 'New Rule',
  questions: [
    nameQuestion('rule', 'api-style', pathOf),
    {
      key: 'trigger',
      prompt: 'When the rule is in context',
      choices: TRIGGER_NAMES.map((value) => ({ value, description: TRIGGERS[value].effect })),
      byDefault: 'always_on',
      implied: ({ globs }) => (globs ? 'glob' : undefined),
    },
    {
      key: 'globs',
      prompt: 'The files that bring it in, with commas between the patterns',
      example: '*.sql,**/migrations/**',
      when: ({ trigger }) => trigger === 'glob',
      objection(typed: string, _target: ScaffoldTarget, { trigger }: ScaffoldAnswers): string | undefined {
        if (trigger !== 'glob') return 'Patterns count only with the trigger "glob".';
        const globs = validGlobs([typed]);
        if (!globs) return 'Give at least one pattern, such as *.sql.';
        return faultIn(`${FOLDERS.rule}/new.md`, `${formatFrontmatter({ trigger, globs })}${body}`);
      },
    },
    {
      ...descriptionQuestion('When the model should read it', 'Use when writing or changing SQL queries.'),
      when: ({ trigger }) => trigger === 'model_decision',
    },
  ],
  plan(target, answers) {
    const open = pathOf(target, textAnswer(answers, 'name'));
    const isDescribed = answers.description !== undefined;
    const fields = {
      trigger: answers.trigger,
      globs: answers.globs && validGlobs([textAnswer(answers, 'globs')]),
      description: isDescribed ? descriptionOf(answers) : undefined,
    };
    const notes = isDescribed ? descriptionNotes(answers) : [];
    return { change: [createMarkdown(open, fields, nameInWords(answers), body)], open, notes };
  },
};
