// For a topic whose checks have fields, or a loop, in common.
import type { ConfigFile, FileOf } from '../model/file';
import { type Description, fileCheck, type FileCheck, type Report } from './check';

/** Gives a `fileCheck` that has the `shared` fields filled in. */
export function checksWith<const Shared extends Pick<FileCheck, 'on'> & Partial<FileCheck>>(shared: Shared) {
  return (check: Omit<FileCheck<Shared['on'][number]>, keyof Shared>): FileCheck =>
    ({ ...shared, ...check }) as unknown as FileCheck;
}

/** Gives a `fileCheck` that runs once for each part of a file, such as a server or a script. */
export function checksOfEach<Kind extends ConfigFile['kind'], Part>(
  kind: Kind,
  partsOf: (file: FileOf<Kind>) => Part[],
) {
  return (check: Description & { run(part: Part, report: Report, file: FileOf<Kind>): void }): FileCheck =>
    fileCheck({
      ...check,
      on: [kind],
      run(file, report) {
        for (const part of partsOf(file)) check.run(part, report, file);
      },
    });
}
