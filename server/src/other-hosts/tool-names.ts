import { currentName } from '../platform/tools';

export type OtherHost = 'Claude Code' | 'Gemini CLI' | 'Cursor';

const named = (host: OtherHost, names: Record<string, string>) =>
  Object.entries(names).map(([name, means]) => [name, { host, means: currentName(means) }] as const);

/** Other hosts' tool names, each with the current Antigravity name. */
export const FOREIGN_TOOLS: ReadonlyMap<string, { host: OtherHost; means: string }> = new Map([
  ...named('Claude Code', {
    Bash: 'run_command',
    Read: 'read_file',
    Write: 'write_file',
    Edit: 'edit_file',
    MultiEdit: 'edit_file',
    Glob: 'find_by_name',
    Grep: 'grep_search',
    LS: 'list_dir',
    WebSearch: 'search_web',
    WebFetch: 'read_url_content',
    Task: 'invoke_subagent',
    Agent: 'invoke_subagent',
    AskUserQuestion: 'ask_question',
  }),
  ...named('Gemini CLI', {
    run_shell_command: 'run_command',
    replace: 'edit_file',
    glob: 'find_by_name',
    search_file_content: 'grep_search',
    list_directory: 'list_dir',
    google_web_search: 'search_web',
    web_fetch: 'read_url_content',
    ask_user: 'ask_question',
  }),
  ...named('Cursor', { Shell: 'run_command' }),
]);

/** Claude Code names MCP tools `mcp__<server>__<tool>`. */
export const CLAUDE_MCP_PREFIX = 'mcp__';

/** What Cursor's hooks call Antigravity's tools, besides `Shell`. */
export const CURSOR_HOOK_TOOLS: Readonly<Record<string, string>> = {
  read_file: 'Read',
  write_file: 'Write',
  edit_file: 'Write',
  grep_search: 'Grep',
  invoke_subagent: 'Task',
};

/** Gemini CLI's settings may name a tool by its class. */
export const GEMINI_TOOL_CLASSES: Readonly<Record<string, string>> = {
  ShellTool: 'run_shell_command',
  ReadFileTool: 'read_file',
  WriteFileTool: 'write_file',
  EditTool: 'replace',
  WebFetchTool: 'web_fetch',
  WebSearchTool: 'google_web_search',
};
