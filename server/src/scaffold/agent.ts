import body from '../../templates/new/agent.md?raw';
import { quote } from '../base/words';
import { AGENT_MODELS, RESERVED_AGENT_NAMES } from '../platform/agents';
import { isMcpTool, READING_TOOLS, TOOLS } from '../platform/tools';
import { descriptionNotes, descriptionOf, descriptionQuestion, nameInWords } from './description';
import { nameQuestion } from './names';
import { listAnswer, type Scaffold, type ScaffoldTarget, textAnswer } from './scaffold';
import { createMarkdown, inFolder } from './steps';

const pathOf = (target: ScaffoldTarget, name: string): string => inFolder(target, 'agent', `${name}.md`);
const name = nameQuestion('agent', 'reviewer', pathOf);

export const agentScaffold: Scaffold = {
  kind: 'agent',
  title: 'New Agent',
  questions: [
    {
      ...name,
      objection: (value, target, answers) =>
        RESERVED_AGENT_NAMES.includes(value)
          ? `${quote(value)} is a reserved name, so Antigravity would skip yours. Choose another name.`
          : name.objection?.(value, target, answers),
    },
    descriptionQuestion(
      'What it does, and when to hand work to it',
      'Reviews a change for problems. Use before a commit.',
    ),
    {
      key: 'tools',
      prompt: 'The tools that it may use',
      many: true,
      choices: [...TOOLS]
        .filter(([name]) => !isMcpTool(name))
        .map(([value, { does }]) => ({ value, description: does })),
      byDefault: READING_TOOLS,
    },
    {
      key: 'model',
      prompt: 'The model tier',
      choices: AGENT_MODELS.map((value) => ({ value, description: value === 'inherit' ? 'That of its parent' : '' })),
      byDefault: 'inherit',
    },
  ],
  plan(target, answers) {
    const open = pathOf(target, textAnswer(answers, 'name'));
    const tools = listAnswer(answers, 'tools');
    const fields = { name: answers.name, description: descriptionOf(answers), tools, model: answers.model };
    return {
      change: [createMarkdown(open, fields, nameInWords(answers), body)],
      open,
      notes: descriptionNotes(answers),
    };
  },
};
