/** What other tools call `mcpServers`. */
export const FOREIGN_SERVERS_KEYS: readonly string[] = ['servers', 'mcp_servers', 'context_servers', 'mcp'];

/** Other tools' keys that have a counterpart under another name. */
export const RENAMED_SERVER_KEYS: ReadonlyMap<string, string> = new Map([
  ['includeTools', 'enabledTools'],
  ['excludeTools', 'disabledTools'],
  ['timeout', 'timeoutSeconds'],
  ['environment', 'env'],
  ['enabled_tools', 'enabledTools'],
  ['disabled_tools', 'disabledTools'],
  ['http_headers', 'headers'],
  ['startup_timeout_sec', 'timeoutSeconds'],
]);

/** The tool itself fills these in, so the environment does not have them. */
export const HOST_VARIABLE = /^(?:workspaceFolder\w*|userHome|pathSeparator|extensionPath|CLAUDE_\w+|.*\W.*)$/;

/** Other tools' keys that grant or load something, with what to do instead. */
export const UNSUPPORTED_SERVER_KEYS: ReadonlyMap<string, string> = new Map([
  ['trust', 'Grant the tools with a permission rule, such as mcp(server/*).'],
  ['alwaysAllow', 'Grant the tools with permission rules, such as mcp(server/tool).'],
  ['autoApprove', 'Grant the tools with permission rules, such as mcp(server/tool).'],
  ['envFile', 'Export the variables before Antigravity starts, or list them under "env".'],
]);
