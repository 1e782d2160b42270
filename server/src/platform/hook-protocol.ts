// What a hook is sent, and what it may answer.
import { SINCE } from './builds';
import type { HookEvent } from './hooks';

/** What becomes of the step that an event belongs to, from no effect to the strongest. */
export const OUTCOMES = {
  SessionStart: ['proceeds'],
  PreInvocation: ['proceeds', 'terminates'],
  PreToolUse: ['proceeds', 'asks', 'denied', 'blocked'],
  PostToolUse: ['proceeds'],
  PostInvocation: ['proceeds', 'continues', 'terminates'],
  Stop: ['stops', 'continues'],
} as const satisfies Record<HookEvent, readonly string[]>;
export type HookOutcome = (typeof OUTCOMES)[HookEvent][number];

/** After one of these, no further handler of the event runs. */
export const ENDS_CHAIN: Partial<Record<HookEvent, readonly HookOutcome[]>> = {
  PreToolUse: ['denied', 'blocked'],
  Stop: ['continues'],
};

export const OUTCOME_MEANINGS: Record<HookOutcome, string> = {
  proceeds: 'No hook stands in the way.',
  asks: 'The user is asked first.',
  denied: 'A hook decided against the call.',
  blocked: 'A hook crashed, timed out or gave an unusable reply, so the call does not run.',
  terminates: 'A hook ends the turn.',
  continues: 'A hook sends the agent back to work.',
  stops: 'The agent stops.',
};

type Effects = Readonly<Record<string, { readonly outcome: HookOutcome; readonly does: string }>>;

export const DECISIONS: Effects = {
  allow: { outcome: 'proceeds', does: 'passes the call on to the next hook or the default policy' },
  auto_approve: { outcome: 'proceeds', does: "skips a default prompt; the user's own rules still apply" },
  ask: { outcome: 'asks', does: 'prompts, unless the call is already always allowed' },
  force_ask: { outcome: 'asks', does: 'prompts despite saved grants' },
  deny_unless_prior_grant: { outcome: 'denied', does: 'denies the call, unless it was granted earlier' },
  deny: { outcome: 'denied', does: 'denies the call' },
};

const terminate = { outcome: 'terminates', does: 'ends the turn' } as const;

/** The field of a reply that steers each event, and its values. */
export const STEERING: Partial<Record<HookEvent, { readonly field: string; readonly values: Effects }>> = {
  PreToolUse: { field: 'decision', values: DECISIONS },
  PreInvocation: { field: 'terminationBehavior', values: { terminate } },
  PostInvocation: {
    field: 'terminationBehavior',
    values: { force_continue: { outcome: 'continues', does: 'makes the model answer again' }, terminate },
  },
  Stop: { field: 'decision', values: { continue: { outcome: 'continues', does: 'sends the agent back to work' } } },
};

/** `object` holds anything; a list holds items of its one shape; a record allows only its own fields. */
export type ReplyShape =
  'string' | 'boolean' | 'object' | 'any' | readonly [ReplyShape] | { readonly [field: string]: ReplyShape };

const injectSteps: ReplyShape = [
  {
    systemMessage: { systemMessage: 'string', metadata: 'object' },
    userMessage: 'string',
    ephemeralMessage: 'string',
    errorMessage: { userMessage: 'string' },
  },
];

/** Replies are strict protobuf JSON. `denyReason`, `allowTool` and `overwriteResult` are undocumented, but known to parse. */
export const REPLIES: Record<HookEvent, ReplyShape> = {
  SessionStart: { injectSteps },
  PreInvocation: { injectSteps, terminationBehavior: 'string' },
  PreToolUse: {
    decision: 'string',
    reason: 'string',
    denyReason: 'string',
    allowTool: 'boolean',
    overwrite: 'object',
    permissionOverrides: ['string'],
  },
  PostToolUse: { overwriteResult: 'any' },
  PostInvocation: { injectSteps, terminationBehavior: 'string' },
  Stop: { decision: 'string', reason: 'string' },
};

/** The fields that every payload has, where they do not depend on the project. */
export const COMMON_PAYLOAD = {
  conversationId: '00000000-0000-4000-8000-000000000001',
  modelName: 'gemini-3.8-flash-medium',
  lastUserInput: 'Run the tests',
} as const;

/** The fields that each event adds, besides `toolCall`, with their values early in an ordinary turn. */
export const EVENT_PAYLOADS: Record<HookEvent, Readonly<Record<string, unknown>>> = {
  SessionStart: {},
  PreInvocation: { invocationNum: 0, initialNumSteps: 1 },
  PreToolUse: { stepIdx: 2 },
  PostToolUse: { stepIdx: 2, error: '' },
  PostInvocation: { invocationNum: 0, initialNumSteps: 3 },
  Stop: { executionNum: 0, terminationReason: 'NO_TOOL_CALL', error: '', fullyIdle: true, continuationActive: false },
};

/** The fields that older builds do not send. `id` is that of `toolCall`. */
export const PAYLOAD_SINCE: Partial<Record<string, string>> = {
  lastUserInput: SINCE.lastUserInput,
  hookEventName: SINCE.eventInPayload,
  cwd: SINCE.eventInPayload,
  id: SINCE.eventInPayload,
  continuationActive: SINCE.continuationActive,
};

/** From a conversation's artifact folder. */
export const TRANSCRIPT_FILE = '.system_generated/logs/transcript.jsonl';

/** Fields of other hosts' payloads, with what Antigravity sends in their place. */
export const FOREIGN_PAYLOAD_FIELDS = { tool_input: 'toolCall.args', tool_name: 'toolCall.name' } as const;
export const FOREIGN_REPLY_FIELD = 'hookSpecificOutput';
/** A script that names one of these was written with Antigravity in mind. */
export const OWN_FIELDS: readonly string[] = [
  'toolCall',
  'injectSteps',
  'workspacePaths',
  'invocationNum',
  'executionNum',
];

/** Variables that other hosts set for hooks, or that people expect, by what they stand for. */
export const FOREIGN_VARIABLES = {
  project:
    /^(?:(?:CLAUDE|GEMINI|CURSOR|ANTIGRAVITY|AGY)_(?:PROJECT_(?:DIR|ROOT)|WORKSPACE\w*|CWD)|workspace(?:Folder|Root|Path))$/,
  plugin: /^(?:(?:CLAUDE|CODEX|CURSOR|GEMINI|ANTIGRAVITY|AGY)_PLUGIN_ROOT|extensionPath)$/,
  call: /^(?:CLAUDE_(?:FILE_PATHS?|TOOL_\w+)|TOOL_(?:INPUT\w*|NAME|ARGS)|(?:CLAUDE|GEMINI)_SESSION_ID)$/,
} as const;
