import { describeMigration, type MigrationCall } from '../resolve/misplacement';

const run = (command: string, global = false): string => `Run "agylens ${command}${global ? ' --global' : ''}"`;

/** How to start each of Agylens's commands, as the opening of a sentence. */
export const TERMINAL_STEPS = {
  init: run('init'),
  list: run('list'),
  runHook: run('hooks run'),
  probe: run('mcp probe'),
  check: (global: boolean): string => run('check', global),
  migrate: (migration: MigrationCall): string => `Run ${describeMigration(migration)}`,
};

export type NextSteps = typeof TERMINAL_STEPS;

export const EDITOR_STEPS: NextSteps = {
  init: 'Run "Agylens: Set Up Project"',
  list: 'Open the Agylens sidebar',
  runHook: 'Run "Agylens: Run Hook"',
  probe: 'Run "Agylens: Probe MCP Server"',
  check: () => 'Open the Problems panel',
  migrate: (migration) =>
    migration.folder
      ? TERMINAL_STEPS.migrate(migration)
      : `Run "Agylens: Migrate from Another Tool"${migration.global ? ' and choose Global' : ''}`,
};
