import { narrow, spanAt } from '../../base/span';
import { quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { SCHEDULE_BUILTIN } from '../../platform/schemas/packaging';
import { parseSchedule } from '../../syntax/cron';
import { replaceValue } from '../../syntax/json-edit';
import { entryOf, field, isSet, stringNodes, stringOf } from '../../syntax/node';
import { editFix } from '../check';
import { checksWith } from '../constructors';
import { reportJsonSyntax, reportMismatches } from '../json';

const NEVER_RUNS = 'this sidecar cannot run';
const schedule = (cron: string, more = '', prompt = 'Sum up the day'): string =>
  `{ "builtin": "schedule", "args": [${cron}, "agentapi", "new-conversation", "${prompt}"]${more} }\n`;
const VALID = schedule('"0 9 * * 1-5"');

const isSchedule = ({ root }: JsonFile): boolean => field(root, 'builtin')?.value === SCHEDULE_BUILTIN;

const sidecarCheck = checksWith({ on: ['sidecar'], evidence: 'sidecars' });

const invalid = sidecarCheck({
  id: 'sidecar/invalid',
  cause: 'is not valid',
  severity: 'error',
  drops: 'file',
  summary:
    '`sidecar.json` is not valid JSON, has a field of the wrong type, or has not exactly one of `command` and `builtin`.',
  why: 'The sidecar cannot run.',
  bad: '«{» "args": ["watch"] }\n',
  good: '{ "command": "make", "args": ["watch"] }\n',
  run(file, report) {
    const { root } = file;
    if (reportJsonSyntax(file, report, NEVER_RUNS, 'unsafe') || !root) return;
    reportMismatches(file, report, NEVER_RUNS);
    const programs = ['command', 'builtin']
      .flatMap((key) => entryOf(root, key) ?? [])
      .filter(({ node }) => isSet(node));
    if (programs.length !== 1 && root.type === 'object')
      report(
        programs[1]?.keySpan ?? spanAt(root.span.start, 1),
        `A sidecar needs exactly one of "command" and "builtin", so ${NEVER_RUNS}. ${programs[1] ? 'Remove one' : 'Add one'}.`,
      );
  },
});

const badSchedule = sidecarCheck({
  id: 'sidecar/invalid-schedule',
  cause: 'has an invalid schedule',
  severity: 'error',
  summary: 'A schedule’s `args` are not a five-field cron expression and a command.',
  why: 'The task never runs.',
  bad: schedule('«"0 9 * *"»'),
  good: VALID,
  run(file, report) {
    const args = field(file.root, 'args');
    if (!isSchedule(file) || (args && args.type !== 'array')) return;
    const [cron, command] = stringNodes(args);
    const problem = cron && parseSchedule(cron.value as string).problem;
    if (problem)
      report(
        cron.span,
        `This is no schedule, as ${problem}, so the task never runs. Write minute, hour, day, month and weekday, such as "0 9 * * 1-5".`,
      );
    else if (!command)
      report(
        (cron ?? field(file.root, 'builtin')!).span,
        'A schedule needs a cron expression and then a command in "args", so this one runs nothing. Add them.',
      );
  },
});

const restartPolicy = sidecarCheck({
  id: 'sidecar/restart-policy',
  cause: 'has a wrong restart policy',
  severity: 'warning',
  summary: 'A schedule’s `restart_policy` is not `always`.',
  why: 'Once the scheduler ends, nothing starts it again.',
  bad: schedule('"0 9 * * 1-5"', ', "restart_policy": «"never"»'),
  good: schedule('"0 9 * * 1-5"', ', "restart_policy": "always"'),
  run(file, report) {
    const policy = field(file.root, 'restart_policy');
    if (policy && isSchedule(file) && (policy.value === 'never' || policy.value === 'on-failure'))
      report(policy.span, 'With this policy the schedule may stop for good once its process ends. Use "always".', [
        editFix(file, 'unsafe', 'Use "always"', () => replaceValue(file.text, policy, 'always')),
      ]);
  },
});

const undeclaredArgument = sidecarCheck({
  id: 'sidecar/undeclared-argument',
  cause: 'uses an undeclared argument',
  severity: 'warning',
  summary: 'An automation uses `${key}` without declaring it under `arguments`.',
  why: 'The prompt gets the text as written.',
  bad: schedule('"0 9 * * 1-5"', '', 'Sum up «${team}»'),
  good: schedule('"0 9 * * 1-5"', ', "arguments": [{ "key": "team", "string_arg": {} }]', 'Sum up ${team}'),
  run(file, report) {
    const args = stringNodes(field(file.root, 'args'));
    if (!isSchedule(file) || args[1]?.value !== 'agentapi') return;
    const declared = field(file.root, 'arguments')?.items.map((argument) => stringOf(field(argument, 'key'))) ?? [];
    for (const node of args)
      for (const [written, key] of (node.value as string).matchAll(/\$\{(\w+)\}/g))
        if (!declared.includes(key))
          report(
            narrow(file.text, node.span, written),
            `${quote(key!)} is not under "arguments", so it stays as written. Declare it there.`,
          );
  },
});

export const SIDECAR_CHECKS = [invalid, badSchedule, restartPolicy, undeclaredArgument];
