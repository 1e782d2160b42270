import type { AgentModel } from '../platform/agents';

/** The nearest tier for a model that is named in another way; the first match counts. */
export const MODEL_TIERS: readonly (readonly [RegExp, AgentModel])[] = [
  [/lite|haiku/i, 'flash_lite'],
  [/flash|sonnet/i, 'flash'],
  [/pro|opus/i, 'pro'],
];
