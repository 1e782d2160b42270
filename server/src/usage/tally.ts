// Counts what transcripts show being used. They hold prompts and secrets, so nothing is kept but names and dates.

import { orNothing } from '../base/errors';
import { isObject } from '../base/objects';
import { EAGER_MCP_PREFIX, WRITING_TOOLS } from '../platform/tools';
import {
  FAILED_HOOK,
  INVOKED_SKILL,
  SERVER_ARGUMENT,
  STEPS,
  SUBAGENT_CALL,
  TYPED_COMMAND,
} from '../platform/transcripts';

export interface Uses {
  readonly times: number;
  /** The day, as in 2026-11-22. */
  readonly last?: string;
}

/** `folder` is that of a skill whose files the model used, `command` a name that the user typed, `tool` an eager one. */
export type Sign = 'folder' | 'command' | 'agent' | 'server' | 'tool' | 'failedHook';

export interface Usage {
  readonly conversations: number;
  /** Those in a form that is not understood, or that could not be read. With any, nothing is known to be unused. */
  readonly unknown: number;
  readonly since?: string;
  readonly signs: Readonly<Record<Sign, ReadonlyMap<string, Uses>>>;
}

const LONGEST_NAME = 255;
/** In a path or a command: the folder of a `SKILL.md`, or one inside `skills`. */
const SKILL_FOLDER = /[\\/]((?<=skills[\\/])[^\\/\n]{1,255}(?=[\\/])|[^\\/\n]{1,255}(?=[\\/]skill\.md))/gi;

type Fields = Readonly<Record<string, unknown>>;

const parsed = (text: string): unknown => orNothing((): unknown => JSON.parse(text));
/** An argument may be encoded twice. */
const decoded = (value: unknown): unknown => (typeof value === 'string' ? (parsed(value) ?? value) : value);

const dayOf = (time: unknown): string | undefined =>
  typeof time === 'string' ? /^\d{4}-\d\d-\d\d/.exec(time)?.[0] : undefined;

export const together = (a: Uses, b: Uses): Uses => ({
  times: a.times + b.times,
  last: (a.last ?? '') > (b.last ?? '') ? a.last : b.last,
});

const namesIn = (text: unknown, pattern: RegExp): string[] =>
  typeof text === 'string' ? [...text.matchAll(pattern)].map(([, name = '']) => name) : [];

/** Any tool but a writing one counts as a read, as the reading tool has been renamed before. */
function signsOfCall(name: string, args: Fields): [Sign, unknown][] {
  if (name.startsWith(EAGER_MCP_PREFIX)) return [['tool', name]];
  if (SERVER_ARGUMENT in args) return [['server', decoded(args[SERVER_ARGUMENT])]];
  const agents = decoded(args[SUBAGENT_CALL.list]);
  if (Array.isArray(agents)) return agents.filter(isObject).map((agent) => ['agent', agent[SUBAGENT_CALL.name]]);
  if (WRITING_TOOLS.includes(name)) return [];
  const folders = Object.values(args).flatMap((value) => namesIn(decoded(value), SKILL_FOLDER));
  return [...new Set(folders)].map((folder) => ['folder', folder]);
}

export class Tally {
  private conversations = 0;
  private unknown = 0;
  private since: string | undefined;
  private readonly signs: Record<Sign, Map<string, Uses>> = {
    folder: new Map(),
    command: new Map(),
    agent: new Map(),
    server: new Map(),
    tool: new Map(),
    failedHook: new Map(),
  };

  usage(): Usage {
    return { conversations: this.conversations, unknown: this.unknown, since: this.since, signs: this.signs };
  }

  /** Takes in one transcript. A line is undefined where it was too long to hold. */
  async add(lines: AsyncIterable<string | undefined>): Promise<void> {
    const seen = { known: false, steps: 0, calls: 0, results: 0, oddLines: 0, endsOddly: false };
    let day: string | undefined;
    try {
      for await (const line of lines) {
        if (line?.trim() === '') continue;
        const step = line && parsed(line.trim());
        seen.endsOddly = !isObject(step) || typeof step.type !== 'string' || typeof step.source !== 'string';
        if (seen.endsOddly || !isObject(step)) {
          seen.oddLines++;
          continue;
        }
        day = dayOf(step.created_at) ?? day;
        seen.steps++;
        seen.calls += this.addStep(step, day);
        // What the model does besides planning is the result of a call.
        if (step.source === STEPS.model && step.type !== STEPS.plan && !step.error) seen.results++;
        if (step.source === STEPS.model || step.type === STEPS.user) seen.known = true;
      }
    } catch {
      seen.oddLines = Infinity;
    }
    if (seen.steps + seen.oddLines === 0) return;
    // The last line may still be being written.
    const isWhole = seen.oddLines <= Number(seen.endsOddly);
    this.conversations++;
    if (!seen.known || !isWhole || (seen.results > 0 && seen.calls === 0)) this.unknown++;
  }

  /** Gives the number of its calls. It throws at calls of another shape. */
  private addStep(step: Fields, day: string | undefined): number {
    if (day && day < (this.since ?? '9')) this.since = day;
    if (step.type === STEPS.user)
      for (const name of new Set([INVOKED_SKILL, TYPED_COMMAND].flatMap((pattern) => namesIn(step.content, pattern))))
        this.note('command', name, day);
    for (const name of namesIn(step.error, FAILED_HOOK)) this.note('failedHook', name, day);
    const calls = (step.tool_calls ?? []) as unknown[];
    for (const call of calls) {
      const args = isObject(call) && decoded(call.args);
      if (!isObject(call) || typeof call.name !== 'string' || (!isObject(args) && Object.keys(call).length > 1))
        throw new TypeError('A call of unknown shape.');
      for (const [sign, name] of signsOfCall(call.name, isObject(args) ? args : {})) this.note(sign, name, day);
    }
    return calls.length;
  }

  private note(sign: Sign, name: unknown, day: string | undefined): void {
    if (typeof name !== 'string' || name.length > LONGEST_NAME) return;
    const known = this.signs[sign].get(name);
    // A piece of a string would keep its whole line in memory.
    this.signs[sign].set(
      known ? name : structuredClone(name),
      together(known ?? { times: 0 }, { times: 1, last: day }),
    );
  }
}
