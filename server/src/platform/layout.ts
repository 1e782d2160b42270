export const SURFACES = { ide: 'the IDE', app: 'the app', cli: 'the CLI' } as const;
export type Surface = keyof typeof SURFACES;

/** From the home folder. */
export const APP_DATA = {
  ide: '.gemini/antigravity-ide',
  app: '.gemini/antigravity',
  cli: '.gemini/antigravity-cli',
} as const satisfies Record<Surface, string>;

export type Scope = 'workspace' | 'personal' | 'global';

export const DEFAULT_ROOT = '.agents';
/** All four are read and merged. Their order of precedence is assumed. */
export const ROOT_NAMES: readonly string[] = [DEFAULT_ROOT, '.agent', '_agents', '_agent'];
export const CONTEXT_FILES: readonly string[] = ['AGENTS.md', 'GEMINI.md'];

/** From the home folder. */
export const GLOBAL_CONTEXT_FOLDER = '.gemini';
export const GLOBAL_ROOT = '.gemini/config';
export const GLOBAL_SWITCHES_FILE = `${GLOBAL_ROOT}/config.json`;
export const CLI_SETTINGS_FILE = `${APP_DATA.cli}/settings.json`;
export const TRUST_KEY = 'trustedWorkspaces';
/** Once it exists, the older `mcp_config.json` is no longer read. */
export const MIGRATED_MARK = `${GLOBAL_ROOT}/.migrated`;
export const GLOBAL_WORKFLOWS_FOLDER = 'global_workflows';

/** From the repository root. */
export const PERSONAL_ROOT = {
  file: '.gemini/config.json',
  olderFile: `${DEFAULT_ROOT}/settings.json`,
  key: 'personal_customization_dir',
  user: '{user}',
} as const;

export const SKILL_FILE = 'SKILL.md';
/** Antigravity takes its name in any letter case, but not its extension. */
export const isSkillFile = (name: string): boolean =>
  name.endsWith('.md') && name.toLowerCase() === SKILL_FILE.toLowerCase();
export const AGENT_FILE = 'agent.md';
export const UNREAD_AGENT_FILE = 'agent.json';
export const HOOKS_FILE = 'hooks.json';
export const MCP_FILE = 'mcp_config.json';
export const SIDECAR_FILE = 'sidecar.json';
export const PLUGIN_FILE = 'plugin.json';
/** From a plugin's folder; the first that exists counts. Older builds do not know the first. */
export const PLUGIN_MANIFESTS: readonly string[] = [
  `.antigravity-plugin/${PLUGIN_FILE}`,
  PLUGIN_FILE,
  `.gemini-plugin/${PLUGIN_FILE}`,
];
/** The open Agent Plugins format, which a manifest chooses by its `$schema`. */
export const AGENT_PLUGINS = {
  schemas: 'https://agent-plugins.org/schemas/',
  version: '1.0.0',
  serversFile: 'mcp.json',
} as const;
export const CLAUDE_PLUGIN_MANIFEST = `.claude-plugin/${PLUGIN_FILE}`;

export const SIDECAR_SURFACE: Surface = 'app';

/** In order. Of two items with one name, the lower tier wins. */
export const TIERS = { cliOnly: 0, personal: 1, workspace: 2, global: 3, legacy: 3.5, shared: 3.6 } as const;
