export const AGENT_MODELS = ['inherit', 'flash_lite', 'flash', 'pro'] as const;
export type AgentModel = (typeof AGENT_MODELS)[number];

export const BUILT_IN_AGENTS: readonly string[] = ['self', 'research', 'browser'];

/** Keys that list paths: absolute, or from the agent's file or the workspace. */
export const AGENT_PATH_KEYS: readonly string[] = ['skills', 'plugins', 'rules', 'agents', 'hooks'];
