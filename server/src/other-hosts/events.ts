// Other tools' hook events, and their counterparts in Antigravity.
import type { HookEvent } from '../platform/hooks';

export interface ForeignEvent {
  readonly host: string;
  /** Absent where Antigravity has no counterpart. */
  readonly means?: HookEvent;
  /** The counterpart fires on every model call; only the one with `invocationNum` 0 starts a turn. */
  readonly oncePerTurn?: boolean;
  /** The tool that the event is limited to. */
  readonly tool?: string;
}

const of = (host: string, events: Record<string, Omit<ForeignEvent, 'host'>>) =>
  Object.entries(events).map(([name, event]) => [name, { host, ...event }] as const);

export const FOREIGN_EVENTS: ReadonlyMap<string, ForeignEvent> = new Map([
  ...of('Claude Code', {
    UserPromptSubmit: { means: 'PreInvocation', oncePerTurn: true },
    SessionEnd: {},
    Notification: {},
    PreCompact: {},
    PostCompact: {},
    SubagentStart: {},
    SubagentStop: {},
    PermissionRequest: {},
    PostToolUseFailure: {},
  }),
  ...of('Gemini CLI', {
    BeforeTool: { means: 'PreToolUse' },
    AfterTool: { means: 'PostToolUse' },
    BeforeAgent: { means: 'PreInvocation', oncePerTurn: true },
    BeforeModel: { means: 'PreInvocation' },
    AfterModel: { means: 'PostInvocation' },
    AfterAgent: { means: 'Stop' },
    PreCompress: {},
    BeforeToolSelection: {},
  }),
  ...of('Cursor', {
    beforeShellExecution: { means: 'PreToolUse', tool: 'run_command' },
    afterShellExecution: { means: 'PostToolUse', tool: 'run_command' },
    beforeMCPExecution: { means: 'PreToolUse', tool: 'call_mcp_tool' },
    afterMCPExecution: { means: 'PostToolUse', tool: 'call_mcp_tool' },
    beforeReadFile: { means: 'PreToolUse', tool: 'read_file' },
    afterFileEdit: { means: 'PostToolUse', tool: 'edit_file' },
    beforeSubmitPrompt: { means: 'PreInvocation', oncePerTurn: true },
  }),
  ...of('Windsurf', {
    pre_read_code: { means: 'PreToolUse', tool: 'read_file' },
    post_read_code: { means: 'PostToolUse', tool: 'read_file' },
    pre_write_code: { means: 'PreToolUse', tool: 'edit_file' },
    post_write_code: { means: 'PostToolUse', tool: 'edit_file' },
    pre_run_command: { means: 'PreToolUse', tool: 'run_command' },
    post_run_command: { means: 'PostToolUse', tool: 'run_command' },
    pre_mcp_tool_use: { means: 'PreToolUse', tool: 'call_mcp_tool' },
    post_mcp_tool_use: { means: 'PostToolUse', tool: 'call_mcp_tool' },
    pre_user_prompt: { means: 'PreInvocation', oncePerTurn: true },
    post_cascade_response: { means: 'Stop' },
  }),
  ...of('some published guides', {
    before_tool_call: { means: 'PreToolUse' },
    after_tool_call: { means: 'PostToolUse' },
    before_model_call: { means: 'PreInvocation' },
    after_model_call: { means: 'PostInvocation' },
    on_loop_stop: { means: 'Stop' },
    on_error: {},
  }),
]);
