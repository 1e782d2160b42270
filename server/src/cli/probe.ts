import { UserError } from '../base/errors';
import { clip } from '../base/words';
import { probeServer } from '../node/mcp/probe';
import { serversToProbe } from '../probe/launch';
import { isValid, type ProbeResult, tallyOf } from '../probe/result';
import { untilInterrupted } from './interrupt';
import { openProject, show, type TargetFlags } from './open';
import { colors, EXIT, print, printJson, type StyledText } from './terminal';

export interface ProbeFlags extends TargetFlags {
  readonly timeout?: string;
  readonly variable?: readonly string[];
  readonly format: 'text' | 'json';
}

function optionsOf({ timeout, variable = [] }: ProbeFlags) {
  if (timeout !== undefined && !(Number(timeout) > 0))
    throw new UserError('--timeout takes a number of seconds above 0.');
  if (variable.some((pair) => pair.indexOf('=') < 1)) throw new UserError('--variable takes NAME=VALUE.');
  const variables = Object.fromEntries(variable.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]));
  return { timeoutSeconds: timeout === undefined ? undefined : Number(timeout), variables };
}

function printResult(result: ProbeResult): void {
  const { name, path, message, stderr, tools, unknownTools } = result;
  const width = Math.min(40, Math.max(0, ...tools.map((tool) => tool.name.length)));
  print(
    [isValid(result) ? [colors.green, '✓ '] : [colors.red, '✗ '], [colors.bold, name], [colors.dim, `  ${show(path)}`]],
    `  ${message}`,
    ...(stderr?.split('\n') ?? []).map((line): StyledText[] => [[colors.dim, '  │ '], line]),
    ...tools.map(({ name, description, hiddenBy }): StyledText[] => [
      `    ${name.padEnd(width)}  `,
      hiddenBy ? [colors.yellow, `hidden by ${hiddenBy}`] : [colors.dim, clip(description, 70)],
    ]),
    ...unknownTools.map((tool): StyledText[] => [[colors.yellow, `  ${tool.message}`]]),
    '',
  );
}

export async function probe(name: string | undefined, flags: ProbeFlags): Promise<void> {
  const options = optionsOf(flags);
  const project = openProject({ ...flags, global: true });
  const results: ProbeResult[] = [];
  await untilInterrupted(async (signal) => {
    for (const item of serversToProbe(project, name)) {
      const result = await probeServer(project, item, { ...options, signal });
      if (flags.format === 'text') printResult(result);
      results.push(result);
    }
  });
  if (flags.format === 'json')
    printJson({ servers: results.map(({ path, ...rest }) => ({ ...rest, file: show(path) })) });
  else if (results.length > 0) print(tallyOf(results));
  else print('No MCP server loads here. "agylens list" shows any that are dropped or switched off.');
  process.exitCode = results.every(isValid) ? EXIT.fine : EXIT.failed;
}
