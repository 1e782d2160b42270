/** In the order of one turn. A `grouped` event holds `{ matcher, hooks }` groups; the others hold handlers. */
export const EVENTS = {
  SessionStart: { grouped: false, fires: 'on the first prompt of a new conversation' },
  PreInvocation: { grouped: false, fires: 'before each call to the model' },
  PreToolUse: { grouped: true, fires: 'before a tool runs, and can deny it' },
  PostToolUse: { grouped: true, fires: 'after a tool has run' },
  PostInvocation: { grouped: false, fires: 'after each call to the model and its tools' },
  Stop: { grouped: false, fires: 'when the agent is about to stop, and can send it back' },
} as const;
export type HookEvent = keyof typeof EVENTS;
export const EVENT_NAMES = Object.keys(EVENTS) as HookEvent[];

/** Event keys match in any letter case. */
export const eventNamed = (key: string): HookEvent | undefined =>
  EVENT_NAMES.find((event) => event.toLowerCase() === key.toLowerCase());

export const DEFAULT_TIMEOUT_SECONDS = 30;
export const MAX_TIMEOUT = 2 ** 31 - 1;
/** Matchers that select every tool without being regular expressions. */
export const MATCH_ALL: readonly string[] = ['', '*'];

export const HOOK_VARIABLES = {
  always: ['ANTIGRAVITY_CONVERSATION_ID'],
  inPlugins: ['PLUGIN_ROOT', 'PLUGIN_DATA'],
} as const;
