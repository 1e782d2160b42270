import { UserError } from '../base/errors';
import { compareWithAgy, comparisonReport } from '../doctor/compare';
import { diagnose } from '../doctor/examine';
import type { DoctorRow, Health } from '../doctor/report';
import { trustedFoldersOf } from '../doctor/trust';
import { agyIn } from '../node/agy';
import { isOnPath } from '../node/target';
import { untilInterrupted } from './interrupt';
import { openProject, show, type TargetFlags } from './open';
import { colors, EXIT, print, printError, printJson, type StyledText } from './terminal';

export interface DoctorFlags extends TargetFlags {
  readonly format: 'text' | 'json';
  readonly compare?: boolean;
  readonly names?: boolean;
}

const MARKS: Record<Health, StyledText> = {
  ok: [colors.green, '✓'],
  info: [colors.cyan, 'i'],
  warning: [colors.yellow, '!'],
  error: [colors.red, '✗'],
};

const linesOf = ({ status, text, next }: DoctorRow): StyledText[][] => [
  ['  ', MARKS[status], ` ${text}`],
  ...(next ? [[[colors.dim, '    → '], next] satisfies StyledText[]] : []),
];

async function compare({ format, names }: DoctorFlags): Promise<void> {
  const project = openProject({ global: true });
  const { files, folder } = project.context;
  const trusted = trustedFoldersOf(project.context);
  if (trusted.length > 0 && !trusted.includes(files.realPath(folder)))
    throw new UserError(
      'agy does not trust this folder, and may start its servers. If you trust it, start "agy" here and say so. Then compare.',
    );
  const comparison = await untilInterrupted((signal) =>
    compareWithAgy(project, agyIn(project.context, signal), { withNames: names }),
  );
  if (!comparison) return;
  if (format === 'json') printJson(comparison);
  else print(...comparisonReport(comparison).split('\n'));
  if (comparison.differences.length > 0 && !names)
    printError('This names nothing of yours. To see which items they are, add --names.');
  process.exitCode = comparison.differences.length > 0 ? EXIT.failed : EXIT.fine;
}

export async function doctor(flags: DoctorFlags): Promise<void> {
  if (flags.compare) return compare(flags);
  if (flags.names) throw new UserError('--names needs --compare.');
  const { format } = flags;
  const sections = diagnose(openProject({ ...flags, global: true }), isOnPath);
  const withFile = ({ path, ...row }: DoctorRow) => ({ ...row, file: path && show(path) });
  if (format === 'json') printJson({ sections: sections.map((each) => ({ ...each, rows: each.rows.map(withFile) })) });
  else for (const { title, rows } of sections) print([[colors.bold, title]], ...rows.flatMap(linesOf));
  const isBroken = sections.some(({ rows }) => rows.some(({ status }) => status === 'error'));
  process.exitCode = isBroken ? EXIT.failed : EXIT.fine;
}
