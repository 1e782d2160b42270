// A run, kept as a hook test.
import type { Change } from '../base/change';
import { UserError } from '../base/errors';
import { isWithin, relativePath, resolvePath } from '../base/paths';
import { holdsCredential } from '../base/secrets';
import { oneLine, quoteName } from '../base/words';
import type { Context } from '../model/context';
import { addTests, type HookCall, type HookTest, testsFileBeside } from '../model/hook-tests';
import { TOOLS } from '../platform/tools';
import type { Simulation } from './simulate';

/** A path inside the workspace is kept relative, so that the test holds on other machines. */
function portable({ folder }: Context, call: HookCall): HookCall {
  const key = TOOLS.get(call.tool ?? '')?.pathArgument ?? '';
  const written = call.args?.[key];
  const path = typeof written === 'string' ? resolvePath(folder, written) : undefined;
  return path && isWithin(folder, path) ? { ...call, args: { ...call.args, [key]: relativePath(folder, path) } } : call;
}

export function suggestedName({ event, tool, args }: HookCall, { outcome }: Simulation): string {
  const subject = Object.values(args ?? {}).find((value) => typeof value === 'string') ?? tool ?? event;
  return `${oneLine(subject, 60)}: ${outcome}`;
}

/**
 * Adds a test that expects what `simulation` gave, for the hook that decided it. That is a workspace hook where one
 * did. It throws a `UserError` for a run that would make no valid test.
 */
export function saveAsTest(context: Context, call: HookCall, simulation: Simulation, name?: string): Change {
  const { outcome, handlers } = simulation;
  const broken = handlers.find(({ failed }) => failed);
  if (broken)
    throw new UserError(`The hook ${quoteName(broken.hook)} failed, so this run was not saved. Fix the hook first.`);
  const deciding = handlers.filter((run) => run.outcome === outcome);
  const decider = deciding.find(({ path }) => isWithin(context.repository(), path)) ?? deciding[0];
  if (!decider) throw new UserError('No hook ran, so there is nothing to save as a test.');
  const file = testsFileBeside(decider.path);
  if (holdsCredential(file, JSON.stringify([call, name])))
    throw new UserError('This call holds a credential, so it was not saved. Use a made-up value.');
  const kept = portable(context, call);
  const isAlone = deciding.every(({ path, hook }) => path !== decider.path || hook === decider.hook);
  const test: HookTest = {
    ...kept,
    name: name?.trim() || suggestedName(kept, simulation),
    hook: isAlone ? decider.hook : undefined,
    expect: outcome,
  };
  return [addTests(context, file, [test])];
}
