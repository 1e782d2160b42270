import { type Build, lacks, mayLack } from './builds';

type Arguments = Readonly<Record<string, unknown>>;

export interface Tool {
  readonly does: string;
  /** The required arguments, with values fit for a trial call. */
  readonly sample: Arguments;
  readonly optional?: readonly string[];
  /** The argument that names the file. */
  readonly pathArgument?: string;
  readonly writes?: boolean;
  /** For an older name: what builds send instead, and from which engine on. */
  readonly renamed?: { readonly to: string; readonly since: string };
}

const FILE = 'README.md';

/** The list is open: Antigravity adds tools without notice. */
export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  Object.entries<Tool>({
    run_command: {
      does: 'Runs a shell command.',
      sample: { CommandLine: 'git status', WaitMsBeforeAsync: 5000 },
      optional: ['Cwd', 'RunPersistent', 'RequestedTerminalID', 'IsDaemon', 'toolSummary'],
    },
    read_file: {
      does: 'Reads a file.',
      sample: { Path: FILE },
      optional: ['StartLine', 'EndLine', 'ByteOffset'],
      pathArgument: 'Path',
    },
    write_file: {
      does: 'Writes a file.',
      sample: { Path: FILE, Content: 'text' },
      optional: ['Overwrite', 'Append'],
      pathArgument: 'Path',
      writes: true,
    },
    edit_file: {
      does: 'Replaces text in a file.',
      sample: { Path: FILE, Target: 'old', Replacement: 'new' },
      pathArgument: 'Path',
      writes: true,
    },
    view_file: {
      does: 'Reads a file.',
      sample: { AbsolutePath: FILE },
      optional: ['StartLine', 'EndLine', 'IsSkillFile'],
      pathArgument: 'AbsolutePath',
      renamed: { to: 'read_file', since: '1.4.3' },
    },
    write_to_file: {
      does: 'Writes a file.',
      sample: { TargetFile: FILE, CodeContent: 'text', Overwrite: true, Description: 'Writes the file.' },
      optional: ['IsArtifact', 'ArtifactMetadata'],
      pathArgument: 'TargetFile',
      writes: true,
      renamed: { to: 'write_file', since: '1.4.3' },
    },
    replace_file_content: {
      does: 'Replaces text in a file.',
      sample: {
        TargetFile: FILE,
        TargetContent: 'old',
        ReplacementContent: 'new',
        StartLine: 1,
        EndLine: 1,
        AllowMultiple: false,
        Instruction: 'Replace it.',
        Description: 'Edits the file.',
      },
      optional: ['TargetLintErrorIds'],
      pathArgument: 'TargetFile',
      writes: true,
      renamed: { to: 'edit_file', since: '1.4.3' },
    },
    multi_replace_file_content: {
      does: 'Replaces several parts of a file.',
      sample: { TargetFile: FILE, ReplacementChunks: [], Instruction: 'Replace them.', Description: 'Edits the file.' },
      optional: ['TargetLintErrorIds', 'ArtifactMetadata'],
      pathArgument: 'TargetFile',
      writes: true,
      renamed: { to: 'edit_file', since: '1.4.3' },
    },
    list_dir: { does: 'Lists a folder.', sample: { DirectoryPath: '.' } },
    find_by_name: {
      does: 'Finds files by name.',
      sample: { SearchDirectory: '.', Pattern: '*.md' },
      optional: ['Type', 'Excludes', 'Extensions', 'FullPath', 'MaxDepth'],
    },
    grep_search: {
      does: 'Searches in files.',
      sample: { SearchPath: '.', Query: 'TODO' },
      optional: ['IsRegex', 'CaseInsensitive', 'Includes', 'MatchPerLine'],
    },
    search_web: { does: 'Searches the web.', sample: { query: 'semantic versioning' }, optional: ['domain'] },
    read_url_content: { does: 'Fetches a page.', sample: { Url: 'https://example.com/' } },
    manage_task: {
      does: 'Lists, ends or feeds a background task.',
      sample: { Action: 'list' },
      optional: ['TaskId', 'Input'],
    },
    schedule: {
      does: 'Schedules a prompt.',
      sample: { Prompt: 'Check the build.' },
      optional: ['DurationSeconds', 'CronExpression', 'MaxIterations'],
    },
    list_permissions: { does: 'Lists the granted permissions.', sample: {} },
    ask_permission: {
      does: 'Asks for a permission.',
      sample: { Action: 'command', Target: 'make test', Reason: 'To run the tests.' },
    },
    invoke_subagent: {
      does: 'Starts subagents.',
      sample: { Subagents: [{ Prompt: 'Review the change.', Role: 'reviewer', TypeName: 'research' }] },
    },
    define_subagent: {
      does: 'Defines a subagent.',
      sample: { name: 'reviewer', description: 'Reviews changes.', system_prompt: 'Review the change.' },
      optional: ['enable_mcp_tools', 'enable_write_tools', 'enable_subagent_tools'],
    },
    send_message: { does: 'Sends a message to another agent.', sample: { Recipient: 'reviewer', Message: 'Done.' } },
    manage_subagents: { does: 'Lists or ends subagents.', sample: { Action: 'list' }, optional: ['ConversationIds'] },
    ask_question: {
      does: 'Asks the user.',
      sample: { questions: [{ question: 'Go on?', options: ['Yes', 'No'], is_multi_select: false }] },
    },
    generate_image: {
      does: 'Makes an image.',
      sample: { Prompt: 'A logo.', ImageName: 'logo' },
      optional: ['ImagePaths'],
    },
    call_mcp_tool: {
      does: 'Calls a tool of an MCP server.',
      sample: { ServerName: 'docs', ToolName: 'search', Arguments: {} },
    },
    list_resources: { does: 'Lists the resources of an MCP server.', sample: {} },
    read_resource: { does: 'Reads a resource of an MCP server.', sample: {} },
    update_steps: { does: 'Updates the plan.', sample: {} },
    run_workflow: { does: 'Runs a dynamic workflow.', sample: {} },
  }),
);

/** Families whose members are not listed. */
export const BROWSER_TOOL_PREFIX = 'browser_';
/** Only eager MCP tools get a name of their own, `mcp_<server>_<tool>`. All others arrive as `call_mcp_tool`. */
export const EAGER_MCP_PREFIX = 'mcp_';

/** What the newest builds call a tool, however often it was renamed. */
export function currentName(name: string): string {
  const { renamed } = TOOLS.get(name) ?? {};
  return renamed ? currentName(renamed.to) : name;
}

/** How often a tool was renamed after it had this name. */
export function renamesSince(name: string): number {
  const { renamed } = TOOLS.get(name) ?? {};
  return renamed ? 1 + renamesSince(renamed.to) : 0;
}

/** The current name of a tool, and then its older ones. A matcher needs them all. */
export function allNamesOf(name: string): string[] {
  const current = currentName(name);
  return [current, ...[...TOOLS.keys()].filter((other) => other !== current && currentName(other) === current)];
}

/** The engine that first sent this name, if the tool had another before. */
export const firstSentBy = (name: string): string | undefined =>
  [...TOOLS.values()].find(({ renamed }) => renamed?.to === name)?.renamed?.since;

/** Whether a build may call a tool by this name. */
export function maySend(build: Build, name: string): boolean {
  const [first, last] = [firstSentBy(name), TOOLS.get(name)?.renamed?.since];
  return (!first || !lacks(build, first)) && (!last || mayLack(build, last));
}

export const SHELL_TOOL = currentName('run_command');
export const MCP_CALL_TOOL = currentName('call_mcp_tool');
export const WRITING_TOOLS: readonly string[] = [...TOOLS].filter(([, { writes }]) => writes).map(([name]) => name);
export const CURRENT_TOOLS: readonly string[] = [...TOOLS.keys()].filter((name) => currentName(name) === name);
export const isMcpTool = (name: string): boolean => name === MCP_CALL_TOOL || name.startsWith(EAGER_MCP_PREFIX);

/** An agent's `tools` take the documented name on every build, and a newer one only on some. */
export const nameForAgents = (name: string): string => allNamesOf(name).find((each) => !firstSentBy(each)) ?? name;

/** What a new agent gets. */
export const READING_TOOLS: readonly string[] = ['view_file', 'list_dir', 'find_by_name', 'grep_search'];
