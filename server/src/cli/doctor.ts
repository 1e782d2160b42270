import { diagnose } from '../doctor/examine';
import type { DoctorRow, Health } from '../doctor/report';
import { isOnPath } from '../node/target';
import { openProject, show, type TargetFlags } from './open';
import { colors, EXIT, print, printJson, type StyledText } from './terminal';

export interface DoctorFlags extends TargetFlags {
  readonly format: 'text' | 'json';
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

export function doctor({ format, ...flags }: DoctorFlags): void {
  const sections = diagnose(openProject({ ...flags, global: true }), isOnPath);
  const withFile = ({ path, ...row }: DoctorRow) => ({ ...row, file: path && show(path) });
  if (format === 'json') printJson({ sections: sections.map((each) => ({ ...each, rows: each.rows.map(withFile) })) });
  else for (const { title, rows } of sections) print([[colors.bold, title]], ...rows.flatMap(linesOf));
  const isBroken = sections.some(({ rows }) => rows.some(({ status }) => status === 'error'));
  process.exitCode = isBroken ? EXIT.failed : EXIT.fine;
}
