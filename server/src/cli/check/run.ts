import { UserError } from '../../base/errors';
import { resolvePath } from '../../base/paths';
import { count } from '../../base/words';
import { show, type TargetFlags, workingFolder } from '../open';
import { EXIT, print, printError } from '../terminal';
import { reportEntriesOf } from './entries';
import { printAsJson, printForGitHub, printSarif } from './formats';
import { partsFor } from './parts';
import { printText } from './text';

export interface CheckOptions extends TargetFlags {
  readonly global?: boolean;
  readonly fix?: boolean;
  readonly unsafe?: boolean;
  readonly diff?: boolean;
  readonly format: 'text' | 'json' | 'github' | 'sarif';
  readonly all?: boolean;
  readonly maxWarnings?: number;
  readonly baseline?: string;
  readonly writeBaseline?: string;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<void> {
  const { fix, diff, unsafe = false, format, maxWarnings = Infinity } = options;
  if (unsafe && !fix && !diff) throw new UserError('--unsafe needs --fix or --diff.');
  const parts = partsFor(paths, options);
  const { project: first } = parts[0]!;
  const { files } = first.context;
  if (diff) {
    process.exitCode = (await import('./fix')).showFixes(parts, unsafe) ? EXIT.failed : EXIT.fine;
    return;
  }
  const remarks = fix ? [(await import('./fix')).applyFixes(parts, unsafe)] : [];
  let entries = reportEntriesOf(parts);
  if (options.writeBaseline) {
    const path = resolvePath(workingFolder, options.writeBaseline);
    (await import('./baseline')).writeBaseline(first, path, entries);
    return print(...remarks, `Recorded ${count(entries.length, 'finding')} in ${show(path)}.`);
  }
  if (options.baseline) {
    const fresh = (await import('./baseline')).withoutBaseline(
      files,
      resolvePath(workingFolder, options.baseline),
      entries,
    );
    remarks.push(`The baseline hides ${count(entries.length - fresh.length, 'finding')}.`);
    entries = fresh;
  }
  const checked = new Set(
    parts.flatMap(({ project, covers }) =>
      project
        .sources()
        .map(({ path }) => path)
        .filter(covers),
    ),
  ).size;
  if (format === 'text') printText(entries, checked, { all: options.all, remarks });
  else ({ json: printAsJson, github: printForGitHub, sarif: printSarif })[format](entries, checked);
  const warnings = entries.filter(({ finding }) => finding.severity === 'warning').length;
  if (warnings > maxWarnings)
    printError(`${count(warnings, 'warning')} is more than --max-warnings ${maxWarnings} allows.`);
  process.exitCode =
    warnings > maxWarnings || entries.some(({ finding }) => finding.severity === 'error') ? EXIT.failed : EXIT.fine;
}
