import decisions from '../../templates/init/decisions.md?raw';
import glossary from '../../templates/init/glossary.md?raw';
import handoff from '../../templates/init/handoff.md?raw';
import instructions from '../../templates/init/instructions.md?raw';
import mcpExample from '../../templates/init/mcp-example.json?raw';
import memory from '../../templates/init/memory.md?raw';
import rule from '../../templates/init/rule.md?raw';
import skill from '../../templates/init/skill.md?raw';
import { editStep, insert, type Step } from '../base/change';
import { UserError } from '../base/errors';
import { childPath, parentOf, relativePath } from '../base/paths';
import { inLineEndsOf } from '../base/span';
import { capitalize, joinWords } from '../base/words';
import { approve } from '../gate/gate';
import { isTracked } from '../model/committed';
import { CONTEXT_FILES, MCP_FILE, SKILL_FILE } from '../platform/layout';
import { GIT_IGNORE_FILE, isGitIgnored } from '../workspace/git-ignore';
import { planHooks } from './hook';
import { namesakeOf, occupantOf } from './names';
import { projectCommandsOf, TASKS } from './project-commands';
import { type Choice, listAnswer, type Scaffold, type Scaffolded, type ScaffoldTarget } from './scaffold';
import { create, fill, inFolder } from './steps';

/** A file to write, unless `taken` names what stands in its place. */
interface Starter {
  readonly path: string;
  readonly text: string;
  readonly taken: string | undefined;
}

interface Part extends Choice {
  readonly files?: (target: ScaffoldTarget) => Starter[];
  /** It is the hook template of the same name. */
  readonly isHook?: boolean;
  /** A file that git must not commit. */
  readonly ignored?: (target: ScaffoldTarget) => string;
}

const atTop = ({ root }: ScaffoldTarget, name: string): string => childPath(parentOf(root), name);

const starter = (target: ScaffoldTarget, path: string, text: string): Starter => ({
  path,
  text,
  taken: occupantOf(target, path),
});

function starterSkill(target: ScaffoldTarget, name: string, text: string): Starter {
  const folder = inFolder(target, 'skill', name);
  return {
    path: childPath(folder, SKILL_FILE),
    text,
    taken: namesakeOf(target, 'skill', name) ?? occupantOf(target, folder),
  };
}

function instructionsFor({ project }: ScaffoldTarget): string {
  const known = projectCommandsOf(project.context);
  const lines = TASKS.flatMap((task) => (known[task] ? `- ${capitalize(task)}: \`${known[task]}\`\n` : []));
  return fill(instructions, { commands: lines.length > 0 ? `\n## Commands\n\n${lines.join('')}` : '' });
}

const PARTS: readonly Part[] = [
  {
    value: 'instructions',
    description: 'AGENTS.md with the project’s build and test commands',
    files: (target) => [starter(target, atTop(target, CONTEXT_FILES[0]!), instructionsFor(target))],
  },
  {
    value: 'rule',
    description: 'A rule on tests, which the model reads when it fits',
    files: (target) => [starter(target, inFolder(target, 'rule', 'tests.md'), rule)],
  },
  {
    value: 'skill',
    description: 'A skill that reviews uncommitted changes',
    files: (target) => [starterSkill(target, 'review-changes', skill)],
  },
  { value: 'command-guard', description: 'A hook that denies destructive commands, with its tests', isHook: true },
  { value: 'quality-gate', description: 'A hook that sends the agent back while the tests fail', isHook: true },
  {
    value: 'mcp',
    description: 'mcp_config.example.json, with the real file ignored by git',
    files: (target) => [starter(target, childPath(target.root, 'mcp_config.example.json'), mcpExample)],
    ignored: ({ root }) => childPath(root, MCP_FILE),
  },
  {
    value: 'memory',
    isOptIn: true,
    description: 'A glossary, decision records, a hand-off skill and a rule that ties them together',
    files: (target) => [
      starter(target, atTop(target, 'CONTEXT.md'), glossary),
      starter(target, atTop(target, 'docs/adr/README.md'), decisions),
      starterSkill(target, 'handoff', handoff),
      starter(target, inFolder(target, 'rule', 'project-memory.md'), memory),
    ],
    ignored: (target) => atTop(target, '.scratch/handoff.md'),
  },
];

/** A `hooks.json` that cannot take them is no reason to leave out the other parts. */
function addHooks(target: ScaffoldTarget, parts: readonly Part[]): Scaffolded {
  try {
    const hooks = planHooks(
      target,
      parts.flatMap(({ value, isHook }) => (isHook ? { name: value, template: value } : [])),
    );
    approve(target.project, target.project.bounds(target), hooks.change);
    return hooks;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { change: [], open: undefined, notes: [`No hook was added. ${error.message}`] };
  }
}

function ignoreInGit(target: ScaffoldTarget, paths: readonly string[]): { change: Step[]; notes: string[] } {
  const { files, repository, show } = target.project.context;
  const path = atTop(target, GIT_IGNORE_FILE);
  const missing = paths.filter((each) => !isGitIgnored(files, repository(), each));
  const notes = paths
    .filter((each) => isTracked(target.project.context, each))
    .map((each) => `Git tracks ${show(each)}, and goes on doing so until you run "git rm --cached" on it.`);
  if (missing.length === 0) return { change: [], notes };
  const lines = missing.map((each) => `${relativePath(parentOf(path), each)}\n`).join('');
  if (!files.kind(path)) return { change: [create(path, lines)], notes };
  const document = files.read(path);
  if (document.problem || files.isLossy(path))
    return { change: [], notes: [`${show(path)} cannot be read as UTF-8. Add ${joinWords(missing.map(show))} to it.`] };
  const { text } = document;
  const addition = inLineEndsOf(text, (/(^|\n)$/.test(text) ? '' : '\n') + lines);
  return { change: [editStep({ path, text }, [insert(text.length, addition)])], notes };
}

export const PROJECT_SETUP: Scaffold = {
  kind: 'project',
  title: 'Set Up Project',
  onlyIn: 'workspace',
  questions: [
    {
      key: 'parts',
      prompt: 'The parts to add',
      many: true,
      choices: PARTS.map(({ value, description, isOptIn }) => ({ value, description, isOptIn })),
      byDefault: PARTS.map(({ value }) => value),
    },
  ],
  plan(target, answers) {
    const parts = PARTS.filter(({ value }) => listAnswer(answers, 'parts').includes(value));
    const starters = parts.flatMap((part) => part.files?.(target) ?? []);
    const created = starters.filter(({ taken }) => !taken).map(({ path, text }) => create(path, text));
    const kept = starters.flatMap(({ taken }) => (taken ? target.project.context.show(taken) : []));
    const ignoring = ignoreInGit(
      target,
      parts.flatMap((part) => part.ignored?.(target) ?? []),
    );
    const hooks = addHooks(target, parts);
    return {
      change: [...created, ...hooks.change, ...ignoring.change],
      open: created[0]?.path ?? hooks.open,
      notes: [
        ...(kept.length > 0 ? [`Already there, and left alone: ${joinWords(kept)}.`] : []),
        ...hooks.notes,
        ...ignoring.notes,
      ],
    };
  },
};
