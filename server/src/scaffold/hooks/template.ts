import type { HookTest } from '../../model/hook-tests';
import type { HookEvent } from '../../platform/hooks';
import { WRITING_TOOLS } from '../../platform/tools';
import type { Choice, Question, ScaffoldAnswers, ScaffoldTarget } from '../scaffold';

export interface HookPlan {
  readonly script: string;
  /** Each runs the script. */
  readonly handlers: readonly { readonly event: HookEvent; readonly matcher?: string; readonly timeout: number }[];
  readonly tests: readonly HookTest[];
  readonly note?: string;
}

export interface HookTemplate extends Choice {
  /** What must be on PATH besides `node`. */
  readonly needs?: string;
  /** Each has a default. */
  readonly questions: readonly Question[];
  plan(answers: ScaffoldAnswers, target: ScaffoldTarget): HookPlan;
}

/** `script` with other values for the constants at its top. */
export const withConstants = (script: string, values: Readonly<Record<string, unknown>>): string =>
  script.replace(/^const ([A-Z_]+) = .*;$/gm, (line, name: string) =>
    name in values ? `const ${name} = ${JSON.stringify(values[name], null, 2)};` : line,
  );

export const commaSeparated = (text: string): string[] => text.split(',').flatMap((item) => item.trim() || []);

/** Every tool that writes a file, under its older and its current name. */
export const WRITE_MATCHER = WRITING_TOOLS.join('|');
