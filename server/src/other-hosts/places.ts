// Places that look right and that Antigravity does not read: those of other tools, and those that guides name.
// Any other misplaced file is recognised by what it is.
import { CLI_SETTINGS_FILE } from '../platform/layout';
import type { KnownPlace } from '../platform/places';

const GEMINI = 'Gemini CLI';

const CLAUDE = 'Claude Code';

const GEMINI_PLACES: readonly KnownPlace[] = [
  { path: '.gemini/settings.json', holds: 'settings', reader: GEMINI },
  { path: '.gemini/commands', holds: 'workflow', reader: GEMINI },
  { path: '.gemini/agents', holds: 'agent', reader: GEMINI },
];

export const UNREAD_IN_WORKSPACE: readonly KnownPlace[] = [
  { path: '.antigravity/skills', holds: 'skill' },
  { path: '.antigravity/rules', holds: 'rule' },
  { path: '.antigravity/workflows', holds: 'workflow' },
  { path: '.antigravity/hooks.json', holds: 'hooks' },
  { path: '.antigravity/mcp.json', holds: 'mcp' },
  { path: '.antigravity/mcp_config.json', holds: 'mcp' },
  { path: '.antigravitycli/mcp_config.json', holds: 'mcp' },
  { path: '.gemini/mcp_config.json', holds: 'mcp' },
  { path: '.gemini/skills', holds: 'skill', reader: GEMINI },
  ...GEMINI_PLACES,
  { path: '.claude/skills', holds: 'skill', reader: CLAUDE },
  { path: '.claude/rules', holds: 'rule', reader: CLAUDE },
  { path: '.claude/settings.json', holds: 'settings', reader: CLAUDE },
  { path: 'CLAUDE.md', holds: 'context', reader: CLAUDE },
  { path: '.mcp.json', holds: 'mcp', reader: CLAUDE },
  { path: '.cursor/rules', holds: 'rule', reader: 'Cursor' },
  { path: '.cursor/mcp.json', holds: 'mcp', reader: 'Cursor' },
  { path: '.cursorrules', holds: 'context', reader: 'Cursor' },
  { path: '.codex/skills', holds: 'skill', reader: 'Codex' },
  { path: '.windsurf/rules', holds: 'rule', reader: 'Windsurf' },
  { path: '.windsurf/workflows', holds: 'workflow', reader: 'Windsurf' },
  { path: '.windsurfrules', holds: 'context', reader: 'Windsurf' },
];

export const UNREAD_IN_ROOT: readonly KnownPlace[] = [
  { path: 'mcp.json', holds: 'mcp' },
  { path: 'hooks/hooks.json', holds: 'hooks' },
  { path: 'settings.json', holds: 'settings' },
];

export const UNREAD_IN_HOME: readonly KnownPlace[] = [
  { path: '.gemini/hooks.json', holds: 'hooks' },
  { path: CLI_SETTINGS_FILE, holds: 'settings' },
  ...GEMINI_PLACES,
  { path: 'GEMINI.md', holds: 'context', reader: GEMINI },
  { path: 'AGENTS.md', holds: 'context', reader: 'another tool' },
  { path: '.agents/skills', holds: 'skill', reader: `Codex or ${GEMINI}` },
  { path: '.agents/AGENTS.md', holds: 'context', reader: 'another tool' },
];

/** The folders of a home folder in which misplaced files are looked for. Many tools share `.agents`. */
export const SEARCHED_IN_HOME: readonly Omit<KnownPlace, 'holds'>[] = [
  { path: '.gemini' },
  { path: '.antigravity' },
  { path: '.agent' },
  { path: '.agents', reader: 'another tool' },
];

/** `reader` applies only where the plugin also has that tool's manifest. */
export const UNREAD_IN_PLUGIN: readonly KnownPlace[] = [
  { path: 'AGENTS.md', holds: 'context' },
  { path: 'GEMINI.md', holds: 'context', reader: GEMINI },
  { path: 'hooks/hooks.json', holds: 'hooks', reader: CLAUDE },
  { path: '.mcp.json', holds: 'mcp', reader: CLAUDE },
  { path: 'mcp.json', holds: 'mcp', reader: 'another tool' },
  { path: 'commands', holds: 'workflow', reader: CLAUDE },
  { path: 'workflows', holds: 'workflow' },
  { path: '.antigravity-plugin/skills', holds: 'skill' },
  { path: '.antigravity-plugin/rules', holds: 'rule' },
  { path: '.antigravity-plugin/agents', holds: 'agent' },
  { path: '.antigravity-plugin/hooks.json', holds: 'hooks' },
  { path: '.antigravity-plugin/mcp_config.json', holds: 'mcp' },
];

/** Any of these beside `plugin.json` shows that the folder serves other tools too. */
export const OTHER_PLUGIN_MARKERS: readonly string[] = [
  '.claude-plugin',
  '.cursor-plugin',
  '.codex-plugin',
  'gemini-extension.json',
];
