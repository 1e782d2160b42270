/** A failure that the user can fix. Hosts show its message and nothing else. */
export class UserError extends Error {}
