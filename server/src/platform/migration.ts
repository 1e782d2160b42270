// Where other tools keep their configuration, and how their hooks are called.
import { SKILL_HOSTS } from './hosts';
import { APP_DATA, CLI_SETTINGS_FILE } from './layout';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS, TOOLS, withOlderNames } from './tools';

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

/** From the home folder: what older builds kept in each folder. */
export const OLDER_GLOBAL_PLACES: Readonly<Record<string, readonly string[]>> = {
  [APP_DATA.app]: ['skills', 'global_workflows', 'mcp_config.json'],
  [APP_DATA.cli]: ['skills', 'rules', 'plugins', 'hooks.json', 'mcp_config.json'],
  '.gemini': ['hooks.json'],
};
export const OLDER_GLOBAL_SETTINGS = CLI_SETTINGS_FILE;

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

export type HookHost = 'gemini' | 'claude';

const SHARED_ARGUMENTS = {
  ...Object.fromEntries(
    [...TOOLS.values()].flatMap((tool) => (tool.pathArgument ? [[tool.pathArgument, 'file_path']] : [])),
  ),
  CommandLine: 'command',
  Content: 'content',
  CodeContent: 'content',
  Target: 'old_string',
  TargetContent: 'old_string',
  Replacement: 'new_string',
  ReplacementContent: 'new_string',
  Pattern: 'pattern',
  Query: 'pattern',
} as Record<string, string>;

const FOLDER_ARGUMENTS = ['SearchPath', 'SearchDirectory', 'DirectoryPath'];
const foldersAs = (name: string) => Object.fromEntries(FOLDER_ARGUMENTS.map((argument) => [argument, name]));

/** For each Antigravity tool, under its current and older names: what a host calls it, the usual name first. */
function toolNames(host: HookHost, sameNames: readonly string[] = []): Record<string, string[]> {
  const names: Record<string, string[]> = {};
  const renamed = [...FOREIGN_TOOLS].filter(([, tool]) => tool.host === MIGRATION_SOURCES[host]);
  for (const [name, { means }] of [...sameNames.map((name) => [name, { means: name }] as const), ...renamed])
    for (const own of withOlderNames(means)) (names[own] ??= []).push(name);
  return names;
}

/** All that the adapter must know of a host. It is written out as JSON. */
export interface HookProtocol {
  readonly tools: Readonly<Record<string, readonly string[]>>;
  /** By Antigravity's name. Other arguments keep theirs. */
  readonly arguments: Readonly<Record<string, string>>;
  /** Arguments that hold several of what the host sends one at a time. */
  readonly lists: readonly string[];
  readonly mcpNames: readonly string[];
  readonly projectVariables: readonly string[];
  /** The first that is installed runs the command. */
  readonly shells: { readonly posix: readonly string[]; readonly windows: readonly string[] };
  /** Whether plain output is context for the model, and "allow" more than no opinion. */
  readonly printsContext: boolean;
  readonly grants: boolean;
  /** Gemini CLI reads a reply from standard error too, and takes any status past 1 with plain text as a denial. */
  readonly readsErrors: boolean;
}

const lists = ['ReplacementChunks', 'Subagents'];

export const HOOK_PROTOCOLS: Record<HookHost, HookProtocol> = {
  gemini: {
    tools: toolNames('gemini', ['read_file', 'write_file', 'grep_search']),
    arguments: { ...SHARED_ARGUMENTS, ...foldersAs('dir_path'), Cwd: 'dir_path', Url: 'prompt' },
    lists,
    mcpNames: ['mcp_{server}_{tool}', 'mcp__{server}__{tool}'],
    projectVariables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
    shells: { posix: ['bash', 'sh'], windows: ['powershell'] },
    printsContext: false,
    grants: false,
    readsErrors: true,
  },
  claude: {
    tools: toolNames('claude'),
    arguments: { ...SHARED_ARGUMENTS, ...foldersAs('path'), Url: 'url', Prompt: 'prompt', TypeName: 'subagent_type' },
    lists,
    mcpNames: [`${CLAUDE_MCP_PREFIX}{server}__{tool}`, `${CLAUDE_MCP_PREFIX}plugin_{server}__{tool}`],
    projectVariables: ['CLAUDE_PROJECT_DIR'],
    shells: { posix: ['bash', 'sh'], windows: ['bash', 'powershell'] },
    printsContext: true,
    grants: true,
    readsErrors: false,
  },
};

/** A hook's `timeout`: the milliseconds in its unit, and its default. */
export const HOOK_TIMEOUTS: Record<HookHost, { unit: number; byDefault: number }> = {
  gemini: { unit: 1, byDefault: 60_000 },
  claude: { unit: 1000, byDefault: 600 },
};

/** Claude Code takes a matcher of these characters as a list of whole names. Any other is an unanchored expression. */
export const CLAUDE_NAME_LIST = /^[\w ,|-]+$/;

/** What a hook of each event can no longer do. */
export const HOOK_LOSSES: Readonly<Record<string, string>> = {
  PostToolUse: 'It gets no tool output, and the model does not see its reply.',
  Stop: 'It does not get the model’s last message.',
  BeforeModel: 'It gets no "llm_request" and cannot change one.',
  AfterModel: 'It gets no "llm_response" and cannot change one.',
};
