import { UserError } from '../base/errors';
import { parentOf } from '../base/paths';
import { redactOutput, redactProse, redactValue } from '../base/redact';
import type { Span } from '../base/span';
import { quoteName } from '../base/words';
import type { HookCall, TestFields } from '../model/hook-tests';
import { lacks, SINCE } from '../platform/builds';
import { ENDS_CHAIN, type HookOutcome, OUTCOMES } from '../platform/hook-protocol';
import { EVENTS, type HookEvent } from '../platform/hooks';
import { SHELL_TOOL } from '../platform/tools';
import type { Project } from '../project/project';
import { argumentsOf, environmentOf, payloadOf, SCRATCH_FILES } from './payload';
import type { ProcessResult, ProcessRunner } from './runner';
import { selectHandlers, selectHooks, type Selection, type Skipped } from './select';
import { type Verdict, verdictOn } from './verdict';

export interface RunOptions {
  readonly runner: ProcessRunner;
  readonly signal?: AbortSignal;
}

export interface HandlerRun extends ProcessResult, Omit<Verdict, 'overwrite'> {
  readonly hook: string;
  readonly path: string;
  /** Of the handler's object in `path`. */
  readonly span: Span;
  readonly command: string;
  readonly input: string;
}

/** Plain data. What `simulate` gives has every secret masked, but for the hooks' names. */
export interface Simulation {
  readonly event: HookEvent;
  readonly tool?: string;
  readonly outcome: HookOutcome;
  readonly handlers: readonly HandlerRun[];
  readonly skipped: readonly Skipped[];
  /** The arguments that hooks replaced, each as `describeArguments` gives it. */
  readonly overwrites: readonly string[];
}

/** Each as `"key": value`. The key stays beside the value, as it may be all that gives a secret away. */
export const describeArguments = (args: TestFields): string[] =>
  Object.entries(args).map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, sortKeys)}`);

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function requireSense(project: Project, { event, tool, args }: HookCall, selection: Selection): void {
  if (EVENTS[event].grouped && !tool) throw new UserError(`${event} needs a tool, such as ${SHELL_TOOL}.`);
  if (!EVENTS[event].grouped && (tool || Object.keys(args ?? {}).length > 0))
    throw new UserError(`${event} has no tool call, so it takes no tool and no arguments.`);
  if (selection.hook !== undefined && selectHooks(project, selection).items.length === 0)
    throw new UserError(`There is no hook named ${quoteName(selection.hook)}.`);
}

/** A hook can repeat a secret of the call, of its own command, or of an earlier hook's. */
export function withoutSecrets(simulation: Simulation, { args = {}, input = {} }: HookCall): Simulation {
  const { tool, handlers, overwrites } = simulation;
  const given = [JSON.stringify([args, input]), ...overwrites, ...handlers.map(({ command }) => command)];
  const mask = (text: string): string => redactOutput(text, given);
  return {
    ...simulation,
    tool: tool && redactProse(tool),
    handlers: handlers.map((run) => ({
      ...run,
      command: redactValue(run.command),
      messages: run.messages.map(mask),
      input: mask(run.input),
      stdout: mask(run.stdout),
      stderr: mask(run.stderr),
    })),
    overwrites: overwrites.map(mask),
  };
}

/** Runs the handlers that `call` reaches, as Antigravity would. The tool call itself is never carried out. */
export const simulate = async (
  project: Project,
  call: HookCall,
  options: RunOptions & Selection,
): Promise<Simulation> => withoutSecrets(await simulateUnmasked(project, call, options), call);

/** For comparing with what a test expects, never for output. */
export async function simulateUnmasked(
  project: Project,
  call: HookCall,
  options: RunOptions & Selection,
): Promise<Simulation> {
  requireSense(project, call, options);
  const { runner, signal } = options;
  const { event, tool } = call;
  const { folder, selected, skipped } = selectHandlers(project, call, options);
  const build = project.context.build();
  const handlers: HandlerRun[] = [];
  let overwritten: TestFields = {};
  await runner.withScratchFolder(SCRATCH_FILES, async (scratch) => {
    for (const { item, handler } of selected) {
      const ender = handlers.find(({ outcome }) => ENDS_CHAIN[event]?.includes(outcome));
      if (ender) {
        const why = `The hook ${quoteName(ender.hook)} ended the chain before it. Among named hooks Antigravity has no fixed order.`;
        skipped.push({ hook: item.name, path: item.path, span: handler.node.span, why });
        continue;
      }
      const { command, timeoutSeconds } = handler;
      const payload = payloadOf(build, folder, call, { ...argumentsOf(folder, call), ...overwritten }, scratch);
      const input = JSON.stringify(payload);
      const plugin = lacks(build, SINCE.pluginVariables) ? undefined : item.source.plugin;
      const environment = environmentOf(payload, plugin, scratch);
      const result = await runner.run(
        { command, folder: parentOf(item.path), environment, input, timeoutSeconds },
        signal,
      );
      const { overwrite, ...verdict } = verdictOn(build, handler, result);
      overwritten = { ...overwritten, ...overwrite };
      handlers.push({
        hook: item.name,
        path: item.path,
        span: handler.node.span,
        command,
        ...verdict,
        ...result,
        input,
      });
    }
  });
  const outcomes: readonly HookOutcome[] = OUTCOMES[event];
  const outcome = outcomes.findLast((each) => handlers.some((run) => run.outcome === each)) ?? outcomes[0]!;
  return { event, tool, outcome, handlers, skipped, overwrites: describeArguments(overwritten) };
}
