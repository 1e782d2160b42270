export const SERVERS_KEY = 'mcpServers';
export const URL_KEYS: readonly string[] = ['serverUrl', 'url'];
export const UNSUPPORTED_URL_KEY = 'httpUrl';

/** Only in a plugin does `${NAME}` expand, and only in these fields. */
export const PLUGIN_EXPANSION = {
  builtIn: { names: ['PLUGIN_ROOT', 'PLUGIN_DATA'], fields: ['args', 'cwd', 'env'] },
  declared: { fields: ['command', 'args', 'env', ...URL_KEYS, 'headers', 'oauth'] },
};

export const DEFAULT_CONNECT_SECONDS = 300;

/** Antigravity first tries `server/discover`, and then `initialize` with the first of the older versions. */
export const PROTOCOLS = {
  discovering: '2026-07-28',
  initializing: ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'],
};
