import { UserError } from '../base/errors';
import { joinWords, meantAs, quote } from '../base/words';
import { approve } from '../gate/gate';
import { conclusionOf } from '../hook-run/report';
import { saveAsTest } from '../hook-run/save';
import { simulate } from '../hook-run/simulate';
import { doubtsAbout, doubtsForBuild } from '../model/hook-call';
import type { HookCall, TestFields } from '../model/hook-tests';
import { processRunner } from '../node/process-runner';
import { writeChange } from '../node/write';
import { FOREIGN_EVENTS } from '../other-hosts/events';
import { COMMON_PAYLOAD, EVENT_PAYLOADS } from '../platform/hook-protocol';
import { EVENT_NAMES, eventNamed, EVENTS } from '../platform/hooks';
import { SHELL_TOOL, TOOLS } from '../platform/tools';
import { parseJson } from '../syntax/json';
import { printHandlers, simulationAsJson } from './hook-report';
import { untilInterrupted } from './interrupt';
import { openProject, show, type TargetFlags } from './open';
import { colors, EXIT, print, printError, printJson } from './terminal';

export interface RunFlags extends TargetFlags {
  readonly event: string;
  readonly tool?: string;
  readonly arg?: string[];
  readonly input?: string[];
  readonly hook?: string;
  readonly save?: string | true;
  readonly format: string;
}

/** A value is JSON where it can be, unless `ordinary` shows that its key holds text. */
function fieldsFrom(flag: string, pairs: readonly string[] = [], ordinary: TestFields = {}): TestFields {
  const entries = pairs.map((pair) => {
    const [, key, text] = /^([^=]+)=([^]*)$/.exec(pair) ?? [];
    if (key === undefined || text === undefined) throw new UserError(`${flag} takes KEY=VALUE, not ${quote(pair)}.`);
    const { root, problem, comments } = parseJson(text);
    return [key, typeof ordinary[key] === 'string' || problem || comments.length > 0 ? text : root?.value] as const;
  });
  return Object.fromEntries(entries);
}

function callFrom(flags: RunFlags): HookCall {
  const event = eventNamed(flags.event);
  if (!event) {
    const meant = FOREIGN_EVENTS.get(flags.event)?.means ?? meantAs(flags.event, EVENT_NAMES);
    throw new UserError(`${quote(flags.event)} is not a hook event. Use ${meant ?? joinWords(EVENT_NAMES, 'or')}.`);
  }
  const tool = flags.tool ?? (EVENTS[event].grouped ? SHELL_TOOL : undefined);
  const args = fieldsFrom('--arg', flags.arg, TOOLS.get(tool ?? '')?.sample);
  return {
    event,
    tool,
    args,
    input: fieldsFrom('--input', flags.input, { ...COMMON_PAYLOAD, ...EVENT_PAYLOADS[event] }),
  };
}

export async function runHooks(flags: RunFlags): Promise<void> {
  const call = callFrom(flags);
  const project = openProject({ ...flags, global: true });
  const { context } = project;
  for (const { words } of [...doubtsAbout(context, call), ...doubtsForBuild(context, call)])
    printError(`Note: ${words}.`);
  const simulation = await untilInterrupted((signal) =>
    simulate(project, call, { runner: processRunner, signal, hook: flags.hook }),
  );
  if (!simulation) return;
  if (flags.format === 'json') printJson(simulationAsJson(context, simulation));
  else {
    printHandlers(context, simulation);
    const { subject, meaning, overwrites } = conclusionOf(simulation);
    print(...overwrites, [`${subject}: `, [colors.bold, simulation.outcome], `. ${meaning}`]);
  }
  process.exitCode = simulation.handlers.some(({ failed }) => failed) ? EXIT.failed : EXIT.fine;
  if (flags.save === undefined) return;
  const change = saveAsTest(context, call, simulation, flags.save === true ? undefined : flags.save);
  writeChange(approve(project, project.bounds({ global: true }), change));
  printError(`Saved as a test in ${show(change[0]!.path)}.`);
}
