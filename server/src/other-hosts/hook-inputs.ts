// What other tools give a hook. In a form, "$name" stands for a fact of the call; a field without its fact is left out,
// and so is an object without the fact that its "$if" names.
import type { HookHost } from './sources';

export type InputForm = Readonly<Record<string, unknown>>;

export interface HookInput {
  readonly input: InputForm;
  /** Added to `input`, by the host's name for the event, or else by Antigravity's. */
  readonly eventInput: Readonly<Record<string, InputForm>>;
  readonly variables: InputForm;
}

const TOOL_CALL = { tool_name: '$tool', tool_input: '$input' };
const GEMINI_CALL = { ...TOOL_CALL, mcp_context: { $if: 'server', server_name: '$server', tool_name: '$serverTool' } };

// Antigravity tells a hook neither its mode, its effort nor where a server is defined.
const EFFORT = 'medium';
const CLAUDE_TURN = { prompt_id: '$turn', permission_mode: 'default' };
const CLAUDE_WORK = { ...CLAUDE_TURN, effort: { level: EFFORT } };
const CLAUDE_CALL = {
  ...CLAUDE_WORK,
  ...TOOL_CALL,
  tool_use_id: '$callId',
  mcp_server: { $if: 'server', name: '$server', source: 'unknown' },
};

/** The first version of Cursor with hooks. */
const CURSOR_VERSION = '1.7.0';
const CURSOR_CALL = { ...TOOL_CALL, tool_use_id: '$callId', cwd: '$cwd' };
const CURSOR_MCP = { tool_name: '$serverTool', tool_input: '$inputText', mcp_server_name: '$server' };

const EDIT = { file_path: '$file', edits: '$edits' };
const WINDSURF_MCP = { mcp_server_name: '$server', mcp_tool_name: '$serverTool', mcp_tool_arguments: '$input' };
const around = (action: string, tool_info: InputForm, after: InputForm = {}) => ({
  [`pre_${action}`]: { tool_info },
  [`post_${action}`]: { tool_info: { ...tool_info, ...after } },
});

export const HOOK_INPUTS: Record<HookHost, HookInput> = {
  gemini: {
    input: {
      session_id: '$session',
      transcript_path: '$transcript',
      cwd: '$project',
      hook_event_name: '$event',
      timestamp: '$time',
    },
    eventInput: {
      BeforeTool: GEMINI_CALL,
      AfterTool: { ...GEMINI_CALL, tool_response: { llmContent: '', returnDisplay: '', error: '$error' } },
      SessionStart: { source: '$source' },
      BeforeAgent: { prompt: '$prompt' },
      AfterAgent: { prompt: '$prompt', prompt_response: '', stop_hook_active: '$isRetry' },
    },
    variables: { GEMINI_SESSION_ID: '$session', GEMINI_PLANS_DIR: '$artifacts' },
  },
  claude: {
    input: {
      session_id: '$session',
      transcript_path: '$transcript',
      cwd: '$cwd',
      scratchpad_dir: '$artifacts',
      hook_event_name: '$event',
      agent_id: '$agentId',
      agent_type: '$agentName',
    },
    eventInput: {
      PreToolUse: CLAUDE_CALL,
      PostToolUse: { ...CLAUDE_CALL, tool_response: { filePath: '$file' }, duration_ms: 0 },
      SessionStart: { source: '$source', model: '$model' },
      UserPromptSubmit: { ...CLAUDE_TURN, prompt: '$prompt' },
      Stop: {
        ...CLAUDE_WORK,
        stop_hook_active: '$isRetry',
        last_assistant_message: '',
        background_tasks: [],
        session_crons: [],
      },
    },
    variables: {
      CLAUDECODE: '1',
      CLAUDE_CODE_SESSION_ID: '$session',
      CLAUDE_EFFORT: EFFORT,
      CLAUDE_ENV_FILE: '$envFile',
      CLAUDE_PLUGIN_ROOT: '$plugin',
      CLAUDE_PLUGIN_DATA: '$pluginData',
    },
  },
  cursor: {
    input: {
      conversation_id: '$session',
      generation_id: '$turn',
      model: '$model',
      hook_event_name: '$event',
      cursor_version: CURSOR_VERSION,
      workspace_roots: '$roots',
      user_email: null,
      transcript_path: '$transcript',
    },
    eventInput: {
      PreToolUse: { ...CURSOR_CALL, agent_message: '' },
      PostToolUse: { ...CURSOR_CALL, tool_output: '{}', duration: 0 },
      beforeShellExecution: { command: '$command', cwd: '$commandFolder', sandbox: false },
      afterShellExecution: { command: '$command', output: '', duration: 0, sandbox: false },
      beforeMCPExecution: CURSOR_MCP,
      afterMCPExecution: { ...CURSOR_MCP, result_json: '{}', duration: 0 },
      beforeReadFile: { file_path: '$file', content: '$fileText', attachments: [] },
      afterFileEdit: EDIT,
      beforeSubmitPrompt: { prompt: '$prompt', attachments: [] },
      SessionStart: { session_id: '$session', is_background_agent: false, composer_mode: 'agent' },
      Stop: { status: 'completed', loop_count: '$retries' },
    },
    variables: { CURSOR_VERSION, CURSOR_TRANSCRIPT_PATH: '$transcript' },
  },
  windsurf: {
    input: {
      agent_action_name: '$event',
      trajectory_id: '$session',
      execution_id: '$turn',
      timestamp: '$time',
      model_name: '$model',
    },
    eventInput: {
      ...around('read_code', { file_path: '$file' }),
      ...around('write_code', EDIT),
      ...around('run_command', { command_line: '$command', cwd: '$commandFolder' }),
      ...around('mcp_tool_use', WINDSURF_MCP, { mcp_result: '' }),
      pre_user_prompt: { tool_info: { user_prompt: '$prompt' } },
      post_cascade_response: { tool_info: { response: '' } },
    },
    variables: {},
  },
};
