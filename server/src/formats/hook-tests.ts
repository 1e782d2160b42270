import { OUTCOME_MEANINGS } from '../platform/hook-protocol';
import { EVENT_NAMES } from '../platform/hooks';
import { choice, list, record, text } from '../platform/schemas/schema';

export const DEFAULT_TEST_EVENT = 'PreToolUse';

export const hookTest = record(
  'One simulated event, and what must come of it.',
  {
    name: text('What the test shows.'),
    hook: text('The one hook to run. Without it, every hook of the hooks.json beside this file runs.'),
    event: choice('The event to simulate.', EVENT_NAMES, { default: DEFAULT_TEST_EVENT }),
    tool: text('For PreToolUse and PostToolUse: the tool that the agent calls. It is never carried out.'),
    args: { type: 'object', description: "The tool's arguments. A relative file path starts at the workspace folder." },
    input: { type: 'object', description: 'Other fields of the payload to set, such as executionNum.' },
    expect: choice('The outcome.', Object.keys(OUTCOME_MEANINGS), {
      enumDescriptions: Object.values(OUTCOME_MEANINGS),
    }),
    says: text('Text that must occur in a reason or an injected message.'),
    overwrites: { type: 'object', description: 'Arguments that the hooks must replace, with their new values.' },
  },
  { required: ['name', 'expect'], additionalProperties: false },
);

export const hookTests = record(
  'Tests for the hooks.json in the same folder. Agylens runs them; Antigravity does not read this file.',
  { tests: list('The tests, run in order.', hookTest) },
  { additionalProperties: false },
);
