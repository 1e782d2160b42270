// Where other tools keep their configuration.
import { GLOB_KEYS, type Trigger } from '../platform/rules';
import { SKILL_HOSTS } from './skills';

/** Those whose hooks the adapter can run. Migrated projects store these names. */
export type HookHost = 'gemini' | 'claude' | 'cursor' | 'windsurf';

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
  | 'codex-config'
  | 'codex-agents'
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
const CODEX = under('.codex', {
  skills: 'skills',
  agents: 'codex-agents',
  'config.toml': 'codex-config',
  'hooks.json': 'hooks',
  rules: 'guard',
});
const WINDSURF: Places = { rules: 'rules', skills: 'skills', workflows: 'commands', 'hooks.json': 'hooks' };

export interface MigrationSource {
  readonly title: string;
  /** From the workspace folder and from the home folder. `folder` is the host's own in a workspace. */
  readonly places?: { readonly folder: string; readonly workspace: Places; readonly global: Places };
  /** Whether `@file` in a file of instructions brings that file in. */
  readonly contextHasImports?: boolean;
  /** The file of instructions that it reads in a subfolder, for work on the files there. */
  readonly nestedContext?: string;
  readonly rules: {
    readonly extension: string;
    /** All that it reads in a rule's frontmatter. */
    readonly keys: readonly string[];
    readonly globKeys: readonly string[];
    /** A rule is always on unless it has globs. */
    readonly onlyGlobs?: boolean;
    /** For a rule that says nothing of when it applies, where that is documented. */
    readonly byDefault?: Trigger;
    readonly haveImports?: boolean;
    /** An import's path can also start at the top of the project. */
    readonly importsFromTop?: boolean;
  };
  readonly commands: {
    readonly extension: '.md' | '.toml';
    readonly modelMayRun?: boolean;
    /** What the host replaces in a body: with the user's words, a command's output, a file's text, or a folder. */
    readonly arguments: RegExp;
    readonly shell?: RegExp;
    readonly file?: RegExp;
    readonly skillFolder?: string;
    readonly pluginFolder?: string;
    readonly numbersArguments?: boolean;
  };
  readonly servers?: {
    /** `$NAME` expands as well as `${NAME}`. */
    readonly bareVariables?: boolean;
    readonly urlMayBeSse?: boolean;
    /** The key in its settings that lists the servers that are switched off. */
    readonly offKey?: string;
    /** The key that lists the only ones that are on, and the key that switches on all. */
    readonly onKeys?: { readonly some: string; readonly all: string };
  };
  /** Absent where the adapter cannot run its hooks. */
  readonly hookProtocol?: HookHost;
  readonly hasPlugins?: boolean;
  /** Antigravity reads some of its places too. */
  readonly sharesPlaces?: boolean;
}

const rules: MigrationSource['rules'] = { extension: '.md', keys: [], globKeys: GLOB_KEYS };
const commands: MigrationSource['commands'] = { extension: '.md', arguments: /\$ARGUMENTS\b/g };

const ROWS = {
  gemini: {
    title: 'Gemini CLI',
    places: {
      folder: '.gemini',
      workspace: { 'GEMINI.md': 'context', ...GEMINI, '.geminiignore': 'guard' },
      global: { '.gemini/GEMINI.md': 'context', ...GEMINI, '.agents/skills': 'skills' },
    },
    contextHasImports: true,
    nestedContext: 'GEMINI.md',
    rules,
    commands: {
      extension: '.toml',
      arguments: /\{\{args\}\}/g,
      shell: /!\{((?:[^{}]|\{\{?[^{}]*\}\}?)+)\}/g,
      file: /@\{([^{}\n]+)\}/g,
    },
    servers: { bareVariables: true, urlMayBeSse: true },
    hookProtocol: 'gemini',
    sharesPlaces: true,
  },
  claude: {
    title: 'Claude Code',
    places: {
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
    contextHasImports: true,
    nestedContext: 'CLAUDE.md',
    rules: { ...rules, keys: ['paths'], globKeys: ['paths'], onlyGlobs: true, haveImports: true },
    commands: {
      ...commands,
      modelMayRun: true,
      shell: /(?<=^|\s)!`([^`\n]+)`/gm,
      skillFolder: '${CLAUDE_SKILL_DIR}',
      pluginFolder: '${CLAUDE_PLUGIN_ROOT}',
      numbersArguments: true,
    },
    servers: {
      offKey: 'disabledMcpjsonServers',
      onKeys: { some: 'enabledMcpjsonServers', all: 'enableAllProjectMcpServers' },
    },
    hookProtocol: 'claude',
    hasPlugins: true,
  },
  cursor: {
    title: 'Cursor',
    places: {
      folder: '.cursor',
      workspace: { '.cursorrules': 'context', ...CURSOR, '.cursorignore': 'guard' },
      global: CURSOR,
    },
    rules: {
      ...rules,
      extension: '.mdc',
      keys: ['alwaysApply', 'globs', 'description'],
      byDefault: 'manual',
      haveImports: true,
      importsFromTop: true,
    },
    commands,
    hookProtocol: 'cursor',
  },
  windsurf: {
    title: 'Windsurf',
    places: {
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
    rules: { ...rules, keys: ['trigger', 'globs', 'description'] },
    commands,
    hookProtocol: 'windsurf',
  },
  codex: {
    title: 'Codex',
    places: {
      folder: '.codex',
      workspace: { 'AGENTS.override.md': 'context', ...CODEX },
      global: { '.codex/AGENTS.md': 'context', ...CODEX, '.codex/prompts': 'commands' },
    },
    nestedContext: 'AGENTS.md',
    rules,
    commands: { ...commands, numbersArguments: true },
  },
  workflows: { title: 'Antigravity workflows', rules, commands },
  legacy: { title: 'older Antigravity locations', rules, commands },
} satisfies Record<string, MigrationSource>;

export type SourceId = keyof typeof ROWS;
export const SOURCES: Readonly<Record<SourceId, MigrationSource>> = ROWS;
export const SOURCE_IDS = Object.keys(ROWS) as SourceId[];

export const placesOf = (source: SourceId, scope: 'workspace' | 'global'): [path: string, holds: Holding][] =>
  Object.entries(SOURCES[source].places?.[scope] ?? {});

/** Files that are one person's by their name, whether or not git ignores them. */
export const PERSONAL_FILE = /\.local\.(?:md|json)$/;

/** The keys of a tool's JSON that bear on what is carried over. */
export const CARRIED_SETTINGS: readonly string[] = [
  ...['hooks', 'hooksConfig', 'disableAllHooks', 'env', 'mcpServers', 'servers', 'mcp'],
  ...['disabledMcpjsonServers', 'enabledMcpjsonServers', 'enableAllProjectMcpServers', 'contextFileName', 'context'],
];

/** Settings that keep the agent from doing something, as paths of keys. */
export const RESTRICTING_SETTINGS: readonly (readonly string[])[] = [
  ['permissions', 'deny'],
  ['permissions', 'ask'],
  ['tools', 'exclude'],
  ['tools', 'core'],
  ['excludeTools'],
  ['coreTools'],
  ['permissions', 'defaultMode'],
  ['permissions', 'disableBypassPermissionsMode'],
  ['general', 'defaultApprovalMode'],
  ['sandbox'],
  ['tools', 'sandbox'],
];

/** Those of them whose entries each forbid some calls. */
export const DENYING_SETTINGS: readonly string[] = ['permissions.deny', 'tools.exclude', 'excludeTools'];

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
