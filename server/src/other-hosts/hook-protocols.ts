// How other tools call their hooks.
import type { HookEvent } from '../platform/hooks';
import { allNamesOf, TOOLS } from '../platform/tools';
import { HOOK_INPUTS, type HookInput, type InputForm } from './hook-inputs';
import { type HookHost, SOURCES } from './sources';
import { CLAUDE_MCP_PREFIX, CURSOR_HOOK_TOOLS, FOREIGN_TOOLS } from './tool-names';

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
  toolSummary: 'description',
} as Record<string, string>;

const FOLDER_ARGUMENTS = ['SearchPath', 'SearchDirectory', 'DirectoryPath'];

const foldersAs = (name: string) => Object.fromEntries(FOLDER_ARGUMENTS.map((argument) => [argument, name]));

/** For each Antigravity tool, under its current and older names: what a host calls it, the usual name first. */
function toolNames(host: HookHost, more: Readonly<Record<string, string>> = {}): Record<string, string[]> {
  const names: Record<string, string[]> = {};
  const renamed = [...FOREIGN_TOOLS].filter(([, tool]) => tool.host === SOURCES[host].title);
  for (const [means, name] of [...Object.entries(more), ...renamed.map(([name, { means }]) => [means, name] as const)])
    for (const own of allNamesOf(means)) (names[own] ??= []).push(name);
  return names;
}

/** All that the adapter must know of a host. It is written out as JSON. */
export interface HookProtocol extends HookInput {
  /** Whose way of reading a script's status and output applies. */
  readonly replies: HookHost;
  readonly tools: Readonly<Record<string, readonly string[]>>;
  /** By Antigravity's name. Other arguments keep theirs. */
  readonly arguments: Readonly<Record<string, string>>;
  /** Arguments that mean nothing to the host. */
  readonly unsent: readonly string[];
  /** By the host's name for a tool: arguments that Antigravity may not give. */
  readonly defaults?: Readonly<Record<string, InputForm>>;
  /** Arguments that hold several of what the host sends one at a time. */
  readonly lists: readonly string[];
  readonly mcpNames: readonly string[];
  readonly projectVariables: readonly string[];
  /** The first that is installed runs the command. */
  readonly shells: { readonly posix: readonly string[]; readonly windows: readonly string[] };
  /** Whether plain output is context for the model, and "allow" skips the prompt. */
  readonly printsContext?: boolean;
  readonly grants?: boolean;
  /** Where standard output is empty, standard error is the reply. */
  readonly readsErrors?: boolean;
  /** It writes its variables into the command's text, so that they work in single quotes too. */
  readonly pastesVariables?: boolean;
  /** No hook runs after a call that failed. */
  readonly skipsFailures?: boolean;
}

const SHARED = {
  lists: ['ReplacementChunks', 'Subagents'],
  unsent: ['WaitMsBeforeAsync'],
  shells: { posix: ['bash', 'sh'], windows: ['powershell'] },
};

const CURSOR_CALLS = {
  ...SHARED,
  tools: toolNames('cursor', CURSOR_HOOK_TOOLS),
  arguments: { ...SHARED_ARGUMENTS, ...foldersAs('path'), Cwd: 'working_directory', Prompt: 'prompt' },
  mcpNames: ['MCP:{tool}'],
  skipsFailures: true,
};

export const HOOK_PROTOCOLS: Record<HookHost, HookProtocol> = {
  gemini: {
    ...SHARED,
    ...HOOK_INPUTS.gemini,
    replies: 'gemini',
    tools: toolNames('gemini', { read_file: 'read_file', write_file: 'write_file', grep_search: 'grep_search' }),
    arguments: {
      ...SHARED_ARGUMENTS,
      ...foldersAs('dir_path'),
      Cwd: 'dir_path',
      Url: 'prompt',
      IsDaemon: 'is_background',
    },
    mcpNames: ['mcp_{server}_{tool}', 'mcp__{server}__{tool}'],
    projectVariables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
    readsErrors: true,
    pastesVariables: true,
  },
  claude: {
    ...SHARED,
    ...HOOK_INPUTS.claude,
    replies: 'claude',
    tools: toolNames('claude'),
    arguments: {
      ...SHARED_ARGUMENTS,
      ...foldersAs('path'),
      Url: 'url',
      Prompt: 'prompt',
      TypeName: 'subagent_type',
      Role: 'description',
      IsDaemon: 'run_in_background',
      AllowMultiple: 'replace_all',
      StartLine: 'offset',
    },
    defaults: {
      Bash: { description: '', timeout: 120_000, run_in_background: false },
      Edit: { replace_all: false },
      WebFetch: { prompt: '' },
    },
    mcpNames: [`${CLAUDE_MCP_PREFIX}{server}__{tool}`, `${CLAUDE_MCP_PREFIX}plugin_{server}__{tool}`],
    projectVariables: ['CLAUDE_PROJECT_DIR'],
    shells: { ...SHARED.shells, windows: ['bash', 'powershell'] },
    printsContext: true,
    grants: true,
    skipsFailures: true,
  },
  cursor: {
    ...CURSOR_CALLS,
    ...HOOK_INPUTS.cursor,
    replies: 'cursor',
    projectVariables: ['CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  },
  // Its hooks never see a tool's name, and its events divide the tools as Cursor's do.
  windsurf: { ...CURSOR_CALLS, ...HOOK_INPUTS.windsurf, replies: 'windsurf', projectVariables: [] },
};

/** How the name of each of a host's MCP tools starts. */
export const mcpPrefixOf = (host: HookHost): string => HOOK_PROTOCOLS[host].mcpNames[0]!.split('{')[0]!;

/** One person's settings, which act on the team's hooks too. */
export const LOCAL_SETTINGS: Partial<Record<HookHost, string>> = { claude: '.claude/settings.local.json' };

/** Where a hook of the home folder runs, if not in the project. */
export const GLOBAL_HOOK_FOLDERS: Partial<Record<HookHost, string>> = { cursor: '~/.cursor' };

/** How often a Stop hook sends the agent back, unless its `loop_limit` says otherwise. */
export const USUAL_RETRIES: Partial<Record<HookHost, number>> = { cursor: 5 };

/** The events that a host has under Antigravity's own names. */
export const SAME_EVENTS: Record<HookHost, readonly HookEvent[]> = {
  gemini: ['SessionStart'],
  claude: ['SessionStart', 'PreToolUse', 'PostToolUse', 'Stop'],
  cursor: ['SessionStart', 'PreToolUse', 'PostToolUse', 'Stop'],
  windsurf: [],
};

/** A hook's `timeout`: the milliseconds in its unit, and its default. */
export const HOOK_TIMEOUTS: Record<HookHost, { unit: number; byDefault: number }> = {
  gemini: { unit: 1, byDefault: 60_000 },
  claude: { unit: 1000, byDefault: 600 },
  // These two document no default. A long one cuts no guard short.
  cursor: { unit: 1000, byDefault: 600 },
  windsurf: { unit: 1000, byDefault: 600 },
};

/** A host takes a matcher of these characters as a list of whole names. Any other is an unanchored expression. */
export const NAME_LISTS: Partial<Record<HookHost, RegExp>> = { claude: /^[\w ,|-]+$/ };

/** What a hook of each event can no longer do. */
export const HOOK_LOSSES: Readonly<Record<string, string>> = {
  PostToolUse: 'It gets no tool output, and the model does not see its reply.',
  Stop: 'It does not get the model’s last message.',
  BeforeModel: 'It gets no "llm_request" and cannot change one.',
  AfterModel: 'It gets no "llm_response" and cannot change one.',
};

const ASK_LOSS = 'An "ask" prompts, but lets the call run where Antigravity is set to proceed by itself.';

/** The same, where it depends on the host: by the host's name for the event. */
export const HOST_LOSSES: Record<HookHost, Readonly<Record<string, string>>> = {
  gemini: { BeforeTool: ASK_LOSS },
  claude: {
    PreToolUse: `An "allow" skips the prompt, and Claude Code’s deny rules no longer overrule it. ${ASK_LOSS} Its "permission_mode" is always "default".`,
    SessionStart: 'What it writes to CLAUDE_ENV_FILE is discarded.',
  },
  cursor: {
    beforeShellExecution: ASK_LOSS,
    beforeMCPExecution: `It gets the server’s name, but not its "url" or "command". ${ASK_LOSS}`,
    sessionStart: 'The "env" of its reply is discarded.',
    stop: 'It does not run after an error or an interruption.',
  },
  windsurf: {},
};

/** From a root: the script that runs a migrated hook by its own protocol. */
export const ADAPTER_FILE = 'hooks/adapter.mjs';
