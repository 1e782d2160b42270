import { pathAfter, pathsWrittenBy } from '../../base/change';
import { count } from '../../base/words';
import { fixAll } from '../../gate/fix-all';
import { type Approved, Gate } from '../../gate/gate';
import { isPrivate } from '../../model/privacy';
import { writeChange } from '../../node/write';
import { show } from '../open';
import { printDiff } from '../print-diff';
import { printError } from '../terminal';
import { type CheckedPart, findingsOf } from './parts';

function plan(part: CheckedPart, unsafe: boolean): { change: Approved; paths: string[] } {
  const { project, global, covers } = part;
  const gate = new Gate(project, project.bounds({ global }));
  const findings = findingsOf(project, part);
  const { fixed, refused } = fixAll(gate, findings, { unsafe, covers });
  const lines = refused.map(({ finding, reason }) => `Not fixed: ${finding.check} in ${show(finding.path)}. ${reason}`);
  for (const path of new Set(findings.map(({ path }) => path))) {
    const source = project.fileAt(path)?.source;
    if (source && isPrivate(project.context, source, path))
      lines.push(`Not fixed: ${show(path)} leads to a file that is not part of the project.`);
  }
  for (const line of new Set(lines)) printError(line);
  return { change: gate.approve(), paths: fixed.map(({ path }) => path) };
}

/** Returns whether anything would change. */
export function showFixes(parts: readonly CheckedPart[], unsafe: boolean): boolean {
  const changes = parts.map((part) => plan(part, unsafe).change);
  changes.forEach(printDiff);
  return changes.some(({ steps }) => steps.length > 0);
}

/** Returns a sentence about what it did. */
export function applyFixes(parts: readonly CheckedPart[], unsafe: boolean): string {
  let [fixes, files] = [0, 0];
  for (const part of parts) {
    const { change, paths } = plan(part, unsafe);
    fixes += paths.length;
    files += new Set(change.steps.map(({ path }) => pathAfter(change.steps, path))).size;
    writeChange(change);
    part.project.context.files.refresh(change.steps.flatMap(pathsWrittenBy));
  }
  return fixes > 0
    ? `Applied ${count(fixes, 'fix', 'fixes')} to ${count(files, 'file')}.`
    : 'There was nothing to fix.';
}
