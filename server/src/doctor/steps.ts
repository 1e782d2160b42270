const run = (command: string, global = false): string => `Run "agylens ${command}${global ? ' --global' : ''}"`;

/** How to start each of Agylens's commands, as the opening of a sentence. */
export const TERMINAL_STEPS = {
  init: run('init'),
  list: run('list'),
  check: (global: boolean): string => run('check', global),
  migrate: (global: boolean, source?: string): string => run(source ? `migrate --from ${source}` : 'migrate', global),
};

export type NextSteps = typeof TERMINAL_STEPS;

export const EDITOR_STEPS: NextSteps = {
  init: 'Run "Agylens: Set Up Project"',
  list: 'Open the Agylens sidebar',
  check: () => 'Open the Problems panel',
  migrate: (global) => `Run "Agylens: Migrate from Another Tool"${global ? ' and choose Global' : ''}`,
};
