// Where other tools keep their configuration.
import { SKILL_HOSTS } from './skills';

export const MIGRATION_SOURCES = {
  gemini: 'Gemini CLI',
  claude: 'Claude Code',
  cursor: 'Cursor',
  windsurf: 'Windsurf',
  workflows: 'Antigravity workflows',
  legacy: 'older Antigravity locations',
} as const;
export type SourceId = keyof typeof MIGRATION_SOURCES;
export const SOURCE_IDS = Object.keys(MIGRATION_SOURCES) as SourceId[];
export type ToolId = Exclude<SourceId, 'workflows' | 'legacy'>;

export type Holding =
  | 'context'
  | 'rules'
  | 'skills'
  | 'commands'
  | 'agents'
  | 'settings'
  | 'servers'
  | 'hooks'
  | 'extensions'
  | 'installed-plugins'
  | 'guard';

/** What each path holds. A `guard` restricts the agent in a way that has no counterpart among Antigravity's files. */
type Places = Readonly<Record<string, Holding>>;

const under = (folder: string, places: Places): Places =>
  Object.fromEntries(Object.entries(places).map(([path, holds]) => [`${folder}/${path}`, holds]));

const COMMON: Places = { skills: 'skills', commands: 'commands', agents: 'agents' };
const GEMINI = under('.gemini', {
  ...COMMON,
  'settings.json': 'settings',
  extensions: 'extensions',
  policies: 'guard',
});
const CLAUDE = under('.claude', { 'CLAUDE.md': 'context', rules: 'rules', ...COMMON, 'settings.json': 'settings' });
const CURSOR = under('.cursor', { rules: 'rules', ...COMMON, 'mcp.json': 'servers', 'hooks.json': 'hooks' });
const WINDSURF: Places = { rules: 'rules', skills: 'skills', workflows: 'commands', 'hooks.json': 'hooks' };

/** The keys that each tool reads in a rule's frontmatter. */
export const RULE_KEYS_OF: Readonly<Record<ToolId, readonly string[]>> = {
  gemini: [],
  claude: ['paths'],
  cursor: ['alwaysApply', 'globs', 'description'],
  windsurf: ['trigger', 'globs', 'description'],
};

/** From the workspace folder and from the home folder. `folder` is the tool's own in a workspace. */
export const TOOL_PLACES: Record<ToolId, { folder: string; workspace: Places; global: Places }> = {
  gemini: {
    folder: '.gemini',
    workspace: { 'GEMINI.md': 'context', ...GEMINI, '.geminiignore': 'guard' },
    global: { '.gemini/GEMINI.md': 'context', ...GEMINI, '.agents/skills': 'skills' },
  },
  claude: {
    folder: '.claude',
    workspace: {
      'CLAUDE.md': 'context',
      ...CLAUDE,
      'CLAUDE.local.md': 'context',
      '.claude/settings.local.json': 'settings',
      '.mcp.json': 'servers',
    },
    global: { ...CLAUDE, '.claude.json': 'servers', '.claude/plugins/installed_plugins.json': 'installed-plugins' },
  },
  cursor: {
    folder: '.cursor',
    workspace: { '.cursorrules': 'context', ...CURSOR, '.cursorignore': 'guard' },
    global: CURSOR,
  },
  windsurf: {
    folder: '.windsurf',
    // Under its later name, Devin Desktop, it prefers `.devin`.
    workspace: {
      '.windsurfrules': 'context',
      ...under('.devin', WINDSURF),
      ...under('.windsurf', WINDSURF),
      '.codeiumignore': 'guard',
    },
    global: under('.codeium/windsurf', {
      'memories/global_rules.md': 'context',
      skills: 'skills',
      global_workflows: 'commands',
      'mcp_config.json': 'servers',
      'hooks.json': 'hooks',
    }),
  },
};

/** Files that are one person's by their name, whether or not git ignores them. */
export const PERSONAL_FILE = /\.local\.(?:md|json)$/;

/** Settings that keep the agent from doing something, as paths of keys. */
export const RESTRICTING_SETTINGS: readonly (readonly string[])[] = [
  ['permissions', 'deny'],
  ['permissions', 'ask'],
  ['tools', 'exclude'],
  ['tools', 'core'],
  ['excludeTools'],
  ['coreTools'],
];

export const CLAUDE_MARKETPLACE = '.claude-plugin/marketplace.json';
/** The parts of a Claude Code plugin, by the manifest key that can name more places for them. */
export const CLAUDE_PLUGIN_PARTS = {
  skills: { path: 'skills', holds: 'skills' },
  commands: { path: 'commands', holds: 'commands' },
  agents: { path: 'agents', holds: 'agents' },
  hooks: { path: 'hooks/hooks.json', holds: 'hooks' },
  mcpServers: { path: '.mcp.json', holds: 'servers' },
} as const satisfies Record<string, { path: string; holds: Holding }>;
/** Folders that a plugin's hooks and skills use without naming them. */
export const CLAUDE_PLUGIN_SUPPORT: readonly string[] = ['bin', 'hooks', 'scripts'];

/** Frontmatter keys of a skill, command or agent that hold a restriction, so that losing one needs a person. */
export const RESTRICTING_FIELDS: readonly string[] = ['hooks', 'disallowed-tools', 'permissionMode'];
/** Frontmatter keys of a skill or command that only its own tool acts on. */
export const FOREIGN_SKILL_FIELDS: readonly string[] = [
  ...SKILL_HOSTS['claude-code'].keys.filter((key) => !SKILL_HOSTS.antigravity.keys.includes(key)),
  'auto_execution_mode',
];
