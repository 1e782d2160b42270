import { AGENT_MODELS, AGENT_PATH_KEYS } from '../agents';
import { KEBAB_CASE, LIMITS } from '../limits';
import { TRIGGER_NAMES, TRIGGERS } from '../rules';
import { choice, flag, keysOf, list, record, text } from './schema';

export const skill = record(
  'The frontmatter of an Antigravity SKILL.md.',
  {
    name: text('The name of the skill and of its slash command. Use the folder’s name, in kebab-case.', {
      pattern: KEBAB_CASE.source,
      maxLength: LIMITS.nameLength,
    }),
    description: text('What the skill does and when to use it. It is all that the model has to choose by.', {
      maxLength: LIMITS.descriptionLength,
    }),
    'disable-model-invocation': flag('If true, the skill runs only when you type its slash command.', false),
    'disable-slash-command': flag('If true, the skill is hidden from the / menu. The model can still use it.', false),
    metadata: record('Further facts about the skill.', {
 icon: text('An emoji that lists show beside the skill.'), logo: text('An image for the skill.'), publisher: text('Who publishes the skill.'), version: text('The version of the skill.') }),
    license: text('The licence of the skill. For information only.'),
    compatibility: text('What the skill needs from its environment. For information only.'),
  },
  { required: ['description'] },
);

export const SKILL_FLAGS = keysOf(skill).filter((key) => skill.properties?.[key]?.type === 'boolean');
/** Antigravity never looks at these, so they may have any type. */
export const UNREAD_SKILL_KEYS: readonly string[] = ['license', 'compatibility'];
/** In `metadata`. Older builds do not look at these either. */
export const ICON_KEYS: readonly string[] = ['icon', 'logo'];

const GLOBS = 'One quoted string of patterns, with commas between them: `"*.sql,**/migrations/**"`.';

export const rule = record(
  'The frontmatter of an Antigravity rule.',
  {
    trigger: choice('When the rule is in context. Without it the rule is dropped.', TRIGGER_NAMES, {
      enumDescriptions: TRIGGER_NAMES.map((trigger) => TRIGGERS[trigger].effect),
    }),
    globs: text(`The files that bring in a \`glob\` rule. ${GLOBS}`),
    glob: text('Another name for `globs`.'),
    description: text('When the rule applies. The model chooses a `model_decision` rule by this alone.'),
  },
  { required: ['trigger'] },
);

export const workflow = record(
  'The frontmatter of an Antigravity workflow.',
  { description: text('What the workflow does. The IDE’s / menu lists only workflows that have one.') },
  { required: ['description'] },
);

export const agent = record(
  'The frontmatter of an Antigravity agent. The body is its system prompt.',
  {
    name: text('The name by which the agent is chosen.'),
    description: text('What the agent does and when to hand work to it.'),
    tools: list('The only tools that the agent may use.'),
    model: choice('The model tier.', AGENT_MODELS, { default: 'inherit' }),
    commandExecutionPolicy: choice('How the agent may run shell commands.', ['sandbox', 'off', 'auto', 'eager'], {
      default: 'sandbox',
    }),
    mainAgent: flag('Whether it can be chosen as the main agent.', true),
    subagent: flag('Whether other agents can start it.', true),
    inheritMcp: flag('Whether it gets the MCP servers of its parent.', true),
    inheritCustomizations: flag('Whether it gets the skills, rules and other customizations of its parent.', true),
    hidden: flag('Whether lists leave it out.', false),
    excludeDefaultComponents: flag('Whether it starts without the default prompt parts and tools.', false),
    ...Object.fromEntries(
      AGENT_PATH_KEYS.map((key) => [
        key,
        { description: `Paths of ${key} for this agent: absolute, or from this file or the workspace.` },
      ]),
    ),
    mcpServers: list('MCP servers for this agent alone.', { type: 'object' }),
  },
  { required: ['name', 'description'] },
);
