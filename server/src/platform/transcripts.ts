// Antigravity's record of each conversation: one step a line, as JSON.
import { APP_DATA } from './layout';

/** From the home folder. Each holds a folder for each conversation. */
export const CONVERSATION_FOLDERS: readonly string[] = Object.values(APP_DATA).map((data) => `${data}/brain`);
export const TRANSCRIPT_FILE = '.system_generated/logs/transcript.jsonl';

export const STEPS = {
  user: 'USER_INPUT',
  /** The model's turn, which holds its calls. */
  plan: 'PLANNER_RESPONSE',
  /** The `source` of that, and of the result of each call. */
  model: 'MODEL',
} as const;

/** The first group of each is the name. */
export const INVOKED_SKILL = /explicitly invoked the \(([^()\n]{1,200})\) skill/g;
export const TYPED_COMMAND = /(?<![^\s>])\/([^\s/<]{1,200})(?![^\s<])/g;
export const FAILED_HOOK = /hook "jsonhook__(.{1,200}?)_[A-Za-z]+_\d+_\d+" failed/g;

export const SUBAGENT_CALL = { list: 'Subagents', name: 'TypeName' } as const;
export const SERVER_ARGUMENT = 'ServerName';
