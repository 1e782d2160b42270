import example from '../../templates/new/skill-example.md?raw';
import resource from '../../templates/new/skill-resource.md?raw';
import script from '../../templates/new/skill-script.mjs?raw';
import body from '../../templates/new/skill.md?raw';
import { CODEX_POLICY, MANUAL_ONLY_KEY, SKILL_HOSTS, type SkillHost } from '../other-hosts/skills';
import { SKILL_FILE } from '../platform/layout';
import { descriptionNotes, descriptionOf, descriptionQuestion, nameInWords } from './description';
import { nameQuestion } from './names';
import { listAnswer, type Scaffold, type ScaffoldTarget, textAnswer } from './scaffold';
import { create, createMarkdown, inFolder } from './steps';

const EXTRAS = [
  {
    value: 'scripts',
    description: 'Programs that the agent runs',
    file: 'scripts/run.mjs',
    text: script,
    use: 'Run [the script](scripts/run.mjs) with `node` for the part that must be exact.',
  },
  {
    value: 'examples',
    description: 'Results for the agent to imitate',
    file: 'examples/example.md',
    text: example,
    use: 'Match the form of [the example](examples/example.md).',
  },
  {
    value: 'resources',
    description: 'Reference that the agent reads only when needed',
    file: 'resources/reference.md',
    text: resource,
    use: 'Look up details in [the reference](resources/reference.md).',
  },
];

const folderOf = (target: ScaffoldTarget, name: string): string => inFolder(target, 'skill', name);

function invocationFields(invocation: string, hosts: readonly SkillHost[]): Record<string, boolean> {
  if (invocation === 'manual') return { [MANUAL_ONLY_KEY]: true };
  const switches =
    invocation === 'model' ? [SKILL_HOSTS.antigravity, ...hosts].flatMap((host) => host.modelOnly ?? []) : [];
  return Object.fromEntries(switches.map(({ key, value }) => [key, value]));
}

export const skillScaffold: Scaffold = {
  kind: 'skill',
  title: 'New Skill',
  questions: [
    nameQuestion('skill', 'release-notes', folderOf),
    descriptionQuestion(
      'What it does, and when the agent should use it',
      'Drafts release notes from merged changes. Use before tagging.',
    ),
    {
      key: 'invocation',
      prompt: 'Who starts it',
      byDefault: 'both',
      choices: [
        { value: 'both', description: 'The model when it fits, or you with its slash command' },
        { value: 'manual', description: 'Only you, with its slash command' },
        { value: 'model', description: 'Only the model; it is hidden from the / menu' },
      ],
    },
    {
      key: 'with',
      prompt: 'Folders to add',
      many: true,
      byDefault: [],
      choices: EXTRAS.map(({ value, description }) => ({ value, description })),
    },
  ],
  plan(target, answers) {
    const [name, invocation] = [textAnswer(answers, 'name'), textAnswer(answers, 'invocation')];
    const hosts = target.project.context.settings().hosts.map((host) => SKILL_HOSTS[host]);
    const folder = folderOf(target, name);
    const open = `${folder}/${SKILL_FILE}`;
    const extras = EXTRAS.filter(({ value }) => listAnswer(answers, 'with').includes(value));
    const fields = { name, description: descriptionOf(answers), ...invocationFields(invocation, hosts) };
    const text = body + extras.map(({ use }) => `\n${use}\n`).join('');
    const change = [
      createMarkdown(open, fields, nameInWords(answers), text),
      ...extras.map((extra) => create(`${folder}/${extra.file}`, extra.text)),
    ];
    const notes = descriptionNotes(answers);
    for (const { manualOnly, folders, title } of invocation === 'manual' ? hosts : []) {
      if (manualOnly === 'policy-file') change.push(create(`${folder}/${CODEX_POLICY.file}`, CODEX_POLICY.text));
      if (!manualOnly && folders) notes.push(`${title} has no manual-only skills, so it may start this one by itself.`);
    }
    return { change, open, notes };
  },
};
