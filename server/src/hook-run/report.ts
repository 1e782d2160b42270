// A simulation in words, for the terminal and the editor.
import { orNothing } from '../base/errors';
import { code, fenced, paragraphs, sentence } from '../base/markdown';
import { groupBy } from '../base/memo';
import { redactProse, redactValue } from '../base/redact';
import { Lines } from '../base/span';
import { clip, count, formatNumber, joinWords } from '../base/words';
import type { Context } from '../model/context';
import { OUTCOME_MEANINGS } from '../platform/hook-protocol';
import type { FileSpan } from '../references/reference';
import type { HandlerRun, Simulation } from './simulate';

const SHOWN_CHARACTERS = 20_000;

/** The path and span of `placed` turned into the file and line that users see. */
export function located<Value extends FileSpan>(
  { files, show }: Context,
  { path, span, ...rest }: Value,
): Omit<Value, keyof FileSpan> & { file: string; line: number } {
  return { file: show(path), line: new Lines(files.read(path).text ?? '').positionAt(span.start).line + 1, ...rest };
}

/** A simulation keeps the name as it is written, to find the hook by. */
export const hookNameOf = ({ hook }: { hook: string }): string => redactProse(hook);

/** Each label is as wide as the others, and the later lines of its text are indented to match. */
export function detailsOf(run: HandlerRun, longest = SHOWN_CHARACTERS): [label: string, text: string][] {
  const { command, input, stdout, stderr, status, ending, milliseconds, messages } = run;
  const exit = `${status ?? ending.replace('-', ' ')} after ${formatNumber(milliseconds)} ms`;
  return [
    ...Object.entries({ command, input, stdout, stderr, exit }),
    ...messages.map((text) => ['says', text] as const),
  ]
    .filter(([, text]) => text.trim())
    .map(([label, text]) => [label.padEnd(9), clip(text.trimEnd(), longest).replace(/\r?\n/g, '\n'.padEnd(10))]);
}

export function conclusionOf({ event, tool, outcome, handlers, overwrites }: Simulation): {
  subject: string;
  meaning: string;
  overwrites: string[];
} {
  const failures = handlers.filter(({ failed }) => failed).length;
  const tally = `${count(handlers.length, 'handler')} ran${failures > 0 ? `, and ${failures} failed` : ''}.`;
  return {
    subject: [event, tool].join(' ').trim(),
    meaning: `${OUTCOME_MEANINGS[outcome]} ${tally}`,
    overwrites: overwrites.map((argument) => `The call goes on with ${argument}`),
  };
}

export function fileAndLineOf(context: Context, placed: FileSpan): string {
  const { file, line } = located(context, placed);
  return `${file}:${line}`;
}

/** Masking a secret can take the quotes with it, and then it is no longer JSON. */
const indented = (input: string): string => orNothing(() => JSON.stringify(JSON.parse(input), null, 2)) ?? input;

const table = (run: HandlerRun): string =>
  detailsOf(run)
    .map((row) => row.join(''))
    .join('\n');

/** Plain text. */
export const handlerLog = (context: Context, { handlers, skipped }: Simulation): string =>
  paragraphs(
    ...handlers.map((run) => `${hookNameOf(run)}  ${fileAndLineOf(context, run)}\n${table(run)}\n${run.explanation}`),
    ...skipped.map((each) => `${hookNameOf(each)}  ${fileAndLineOf(context, each)}\nNot run. ${each.why}`),
  );

/** Markdown. `argument` is what the user typed for the call. */
export function hookRunReport(context: Context, simulation: Simulation, argument?: string): string {
  const { subject, meaning, overwrites } = conclusionOf(simulation);
  const heading = (placed: FileSpan & { hook: string }): string =>
    `## ${sentence(`${hookNameOf(placed)} (${fileAndLineOf(context, placed)})`)}`;
  return paragraphs(
    `# ${sentence(subject)}: ${simulation.outcome}`,
    argument && code(redactValue(argument)),
    meaning,
    ...overwrites.map(sentence),
    ...simulation.handlers.flatMap((run) => [
      heading(run),
      sentence(run.explanation),
      fenced(table({ ...run, input: '' })),
    ]),
    ...simulation.skipped.flatMap((each) => [heading(each), `Not run. ${sentence(each.why)}`]),
    // Last and once, as it is long, and only an overwrite makes it differ.
    ...[...groupBy(simulation.handlers, ({ input }) => input)].flatMap(([input, runs]) => [
      `## Input of ${sentence(joinWords([...new Set(runs.map(hookNameOf))]))}`,
      fenced(clip(indented(input), SHOWN_CHARACTERS), 'json'),
    ]),
  );
}
