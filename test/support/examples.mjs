import { filesOfExample } from '../../server/src/checks/reference';
import { projectOf } from './memory.mjs';

/** The message that a check gives for its wrong example, and its fixes. docs/checks.md holds them, and so pins them. */
export function saidAbout(check) {
  if (!check.bad) return [];
  const findings = projectOf(filesOfExample(check, check.bad)).findings();
  const { message, fixes } = findings.find((finding) => finding.check === check.id);
  return [message, ...fixes.map(({ safety, title }) => `Fix (${safety}): ${title}`)];
}
