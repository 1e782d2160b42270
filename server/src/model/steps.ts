// How a message tells its reader to start one of Agylens's commands, in a terminal and in the extension.
import type { SourceId } from '../other-hosts/sources';

export interface MigrationCall {
  readonly source: SourceId;
  readonly global: boolean;
  /** Where to run it, if not in the workspace folder. */
  readonly folder?: string;
  /** The one workflow that it is about. */
  readonly workflow?: string;
  /** It has run before. */
  readonly isUpdate?: boolean;
}

const run = (command: string, global = false): string => `run "agylens ${command}${global ? ' --global' : ''}"`;

/** Each is a clause that can open a sentence. */
export const TERMINAL_STEPS = {
  init: run('init'),
  list: run('list'),
  explain: run('explain'),
  prune: run('prune'),
  readUsage: 'add --usage',
  forAllProjects: 'add --global',
  switchOn: (kind: string, name: string, scope: string, global: boolean): string =>
    run(`enable ${kind} ${/^[\w:.-]+$/.test(name) ? name : 'NAME'} --scope ${scope}`, global),
  fix: (isSafe: boolean, global: boolean): string => run(isSafe ? 'check --fix' : 'check --fix --unsafe', global),
  /** With the home folder, as the doctor has it. */
  check: run('check', true),
  newHook: run('new hook'),
  newServer: run('new mcp'),
  runHook: run('hooks run'),
  testHooks: (global: boolean): string => run('hooks test', global),
  probe: (name?: string): string => run(name ? `mcp probe ${name}` : 'mcp probe'),
  waitLonger: 'set "timeoutSeconds" or pass --timeout',
  migrateIn: (folder: string): string => `${run('migrate')} in ${folder}`,
  migrate: ({ source, global, folder }: MigrationCall, show: (path: string) => string): string =>
    run(`migrate --from ${source}`, global) + (folder ? ` in ${show(folder)}` : ''),
};

export type Steps = typeof TERMINAL_STEPS;

const inPalette = (title: string): string => `run "Agylens: ${title}"`;
const MIGRATE = inPalette('Migrate from Another Tool');
const migrateIn = (folder: string): string => `open ${folder} as a workspace folder and ${MIGRATE}`;

export const EXTENSION_STEPS: Steps = {
  init: inPalette('Set Up Project'),
  list: 'open the Agylens sidebar',
  explain: 'open the Problems panel',
  prune: inPalette('Prune to Fit the Budget'),
  readUsage: inPalette('Read What Was Used'),
  forAllProjects: 'do it again for all projects',
  switchOn: () => 'tick its row in the sidebar',
  fix: () => 'click its cause in the sidebar’s overview',
  check: 'open the Agylens sidebar',
  newHook: inPalette('New Hook'),
  newServer: inPalette('New MCP Server'),
  runHook: inPalette('Run Hook'),
  testHooks: () => 'open the Testing view',
  probe: () => inPalette('Probe MCP Server'),
  waitLonger: 'set "timeoutSeconds"',
  migrateIn,
  migrate: ({ global, folder }, show) =>
    folder ? migrateIn(show(folder)) : MIGRATE + (global ? ' and choose Global' : ''),
};
