// How other tools call their hooks.
import type { HookEvent } from '../platform/hooks';
import { allNamesOf, TOOLS } from '../platform/tools';
import { type HookHost, SOURCES } from './sources';
import { CLAUDE_MCP_PREFIX, FOREIGN_TOOLS } from './tool-names';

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
  const renamed = [...FOREIGN_TOOLS].filter(([, tool]) => tool.host === SOURCES[host].title);
  for (const [name, { means }] of [...sameNames.map((name) => [name, { means: name }] as const), ...renamed])
    for (const own of allNamesOf(means)) (names[own] ??= []).push(name);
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

/** The events that a host has under Antigravity's own names. */
export const SAME_EVENTS: Record<HookHost, readonly HookEvent[]> = {
  gemini: ['SessionStart'],
  claude: ['SessionStart', 'PreToolUse', 'PostToolUse', 'Stop'],
};

/** A hook's `timeout`: the milliseconds in its unit, and its default. */
export const HOOK_TIMEOUTS: Record<HookHost, { unit: number; byDefault: number }> = {
  gemini: { unit: 1, byDefault: 60_000 },
  claude: { unit: 1000, byDefault: 600 },
};

/** A host takes a matcher of these characters as a list of whole names. Any other is an unanchored expression. */
export const NAME_LISTS: Record<HookHost, RegExp | undefined> = { gemini: undefined, claude: /^[\w ,|-]+$/ };

/** What a hook of each event can no longer do. */
export const HOOK_LOSSES: Readonly<Record<string, string>> = {
  PostToolUse: 'It gets no tool output, and the model does not see its reply.',
  Stop: 'It does not get the model’s last message.',
  BeforeModel: 'It gets no "llm_request" and cannot change one.',
  AfterModel: 'It gets no "llm_response" and cannot change one.',
};

/** From a root: the script that runs a migrated hook by its own protocol. */
export const ADAPTER_FILE = 'hooks/adapter.mjs';
