import { APP_DATA, type Surface } from './layout';

export const SERVERS_KEY = 'mcpServers';
export const URL_KEYS: readonly string[] = ['serverUrl', 'url'];
export const UNSUPPORTED_URL_KEY = 'httpUrl';

/** Only in a plugin does `${NAME}` expand, and only in these fields. */
export const PLUGIN_EXPANSION = {
  builtIn: { names: ['PLUGIN_ROOT', 'PLUGIN_DATA'], fields: ['args', 'cwd', 'env'] },
  declared: { fields: ['command', 'args', 'env', ...URL_KEYS, 'headers', 'oauth'] },
};

/** From the home folder. On connecting, Antigravity writes `<server>/<tool>.json` there. */
export const toolCacheOf = (surface: Surface): string => `${APP_DATA[surface === 'cli' ? 'cli' : 'app']}/mcp`;

/** A tool costs its name, and an eager one also its description and parameters, plus this. */
export const TOOL_OVERHEAD_BYTES = 2;
/** Of `mcp_<server>_<tool>`. The model does not get a tool with a longer one. */
export const LONGEST_TOOL_NAME = 64;

export const DEFAULT_CONNECT_SECONDS = 300;

/** Antigravity first tries `server/discover`, and then `initialize` with the first of the older versions. */
export const PROTOCOLS = {
  discovering: '2026-07-28',
  initializing: ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'],
};
