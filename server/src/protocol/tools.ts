// Commands that run something from the project, and others that end in a report.
import type { Range } from '../base/span';
import type { Answers } from './wizard';

/** The client's key under `capabilities.experimental`. Only with it do lenses and actions name the client's commands. */
export const HAS_COMMANDS = 'agylensCommands';

export const UNTRUSTED =
  'This workspace is in Restricted Mode. Hooks and MCP servers are programs that the project chooses, so Agylens runs them only once you trust it.';

/** `row` or `file` narrows the choice of hooks; without them, the first question is which. */
export interface HookRunState {
  readonly row?: string;
  readonly file?: { readonly uri: string; readonly hook: string };
  readonly answers: Answers;
}

export interface HookRunReport {
  readonly markdown: string;
  /** Names the run for saving. Absent if it would make no valid test. */
  readonly run?: number;
}

export interface HookTestFile {
  readonly uri: string;
  readonly label: string;
  readonly tests: readonly { readonly id: string; readonly title: string; readonly range: Range }[];
}

export interface HookTestOutcome {
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly message?: string;
  /** Plain text: each handler's run. */
  readonly log: string;
}

export interface ProbeState {
  readonly row?: string;
  readonly answers: Answers;
}

/** Without `workflows` or `call`, the questions ask what to migrate. */
export interface MigrationState {
  /** The paths of workflows to turn into skills. */
  readonly workflows?: readonly string[];
  /** The migration that a finding names. */
  readonly call?: { readonly source: string; readonly global: boolean; readonly folder?: string };
  readonly answers: Answers;
}
