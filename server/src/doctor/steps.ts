/** How to start each of Agylens's commands, as the opening of a sentence. */
export interface NextSteps {
  readonly init: string;
  readonly list: string;
  check(global: boolean): string;
  migrate(global: boolean, source?: string): string;
}

const run = (command: string, global = false): string => `Run "agylens ${command}${global ? ' --global' : ''}"`;

export const TERMINAL_STEPS: NextSteps = {
  init: run('init'),
  list: run('list'),
  check: (global) => run('check', global),
  migrate: (global, source) => run(source ? `migrate --from ${source}` : 'migrate', global),
};

export const EDITOR_STEPS: NextSteps = {
  init: 'Run "Agylens: Set Up Project"',
  list: 'Open the Agylens sidebar',
  check: () => 'Open the Problems panel',
  migrate: (global) => `Run "Agylens: Migrate from Another Tool"${global ? ' and choose Global' : ''}`,
};
