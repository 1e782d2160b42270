export const AGENT_MODELS = ['inherit', 'flash_lite', 'flash', 'pro'] as const;
export type AgentModel = (typeof AGENT_MODELS)[number];

/** Of about 900 names that were tried. A project's agent wins over any other built-in one. */
export const RESERVED_AGENT_NAMES: readonly string[] = ['deepagent', 'review-agent'];

/** Keys that list paths: absolute, or from the agent's file or the workspace. */
export const AGENT_PATH_KEYS: readonly string[] = ['skills', 'plugins', 'rules', 'agents', 'hooks'];
