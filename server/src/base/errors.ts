/** A failure that the user can mend. Hosts show its message and nothing else. */
export class UserError extends Error {}
