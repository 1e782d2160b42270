/** A failure that the user can fix. Hosts show its message and nothing else. */
export class UserError extends Error {}

/** Undefined if `attempt` throws, for whatever reason. */
export function orNothing<Value>(attempt: () => Value): Value | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
