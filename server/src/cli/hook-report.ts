// A simulation, as the terminal and `--format json` show it.
import { clip } from '../base/words';
import { detailsOf, hookNameOf, located, type Placed } from '../hook-run/report';
import type { Simulation } from '../hook-run/simulate';
import type { Context } from '../model/context';
import { colors, print, type StyledText } from './terminal';

const SHOWN_CHARACTERS = 2000;

export const simulationAsJson = (context: Context, simulation: Simulation): object => ({
  ...simulation,
  handlers: simulation.handlers.map((run) => ({ ...located(context, run), hook: hookNameOf(run) })),
  skipped: simulation.skipped.map((each) => ({ ...located(context, each), hook: hookNameOf(each) })),
});

function heading(context: Context, placed: Placed & { hook: string }, indent: string): StyledText[] {
  const { file, line } = located(context, placed);
  return [indent, [colors.bold, hookNameOf(placed)], [colors.dim, `  ${file}:${line}`]];
}

export function printHandlers(context: Context, { handlers, skipped }: Simulation, indent = ''): void {
  for (const run of handlers) {
    const rows = detailsOf(run).map(([label, text]): StyledText[] => [
      [colors.dim, `${indent}  ${label.padEnd(9)}`],
      clip(text.trimEnd(), SHOWN_CHARACTERS).replace(/\r?\n/g, `\n${indent}${' '.repeat(11)}`),
    ]);
    print(
      heading(context, run, indent),
      ...rows,
      [`${indent}  `, [run.failed ? colors.red : String, run.explanation]],
      '',
    );
  }
  for (const each of skipped) print(heading(context, each, indent), `${indent}  Not run. ${each.why}`, '');
}
