// A simulation, as the terminal and `--format json` show it.
import { detailsOf, fileAndLineOf, hookNameOf, located } from '../hook-run/report';
import type { Simulation } from '../hook-run/simulate';
import type { Context } from '../model/context';
import type { FileSpan } from '../references/reference';
import { colors, print, type StyledText } from './terminal';

const SHOWN_CHARACTERS = 2000;

export const simulationAsJson = (context: Context, simulation: Simulation): object => ({
  ...simulation,
  handlers: simulation.handlers.map((run) => ({ ...located(context, run), hook: hookNameOf(run) })),
  skipped: simulation.skipped.map((each) => ({ ...located(context, each), hook: hookNameOf(each) })),
});

const heading = (context: Context, placed: FileSpan & { hook: string }, indent: string): StyledText[] => [
  indent,
  [colors.bold, hookNameOf(placed)],
  [colors.dim, `  ${fileAndLineOf(context, placed)}`],
];

export function printHandlers(context: Context, { handlers, skipped }: Simulation, indent = ''): void {
  for (const run of handlers) {
    const rows = detailsOf(run, SHOWN_CHARACTERS).map(([label, text]): StyledText[] => [
      [colors.dim, `${indent}  ${label}`],
      text.replaceAll('\n', `\n${indent}  `),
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
