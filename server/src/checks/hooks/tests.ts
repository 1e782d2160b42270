// Hook tests that cannot run, or prove nothing.
import { meantAs, quote } from '../../base/words';
import { doubtsAbout } from '../../model/hook-call';
import { hooksFileBeside, testsIn } from '../../model/hook-tests';
import { hooksIn } from '../../model/hooks';
import { readJson } from '../../model/read-json';
import { HOOKS_FILE } from '../../platform/layout';
import { field, keySpanOf, valueSpanOf } from '../../syntax/node';
import { checksWith } from '../constructors';
import { guardExample, HOOKS_EXAMPLE_PATH } from './handlers';

const example = (lines: string): Record<string, string> => ({
  '.agents/hooks.test.yaml': `tests:\n  - name: allows a status\n${lines.replace(/^/gm, '    ')}\n`,
  [HOOKS_EXAMPLE_PATH]: guardExample('"true"'),
});
const VALID = example('hook: guard\ntool: run_command\nargs: { CommandLine: git status }\nexpect: proceeds');

/** Antigravity never reads this file, so nothing in it is an error. */
const testCheck = checksWith({ on: ['hook-tests'], severity: 'warning', evidence: 'agylens' });

const malformed = testCheck({
  id: 'hook-tests/malformed',
  cause: 'has an invalid test',
  summary: 'A hook test is not in the form that Agylens reads.',
  why: 'The test cannot run, and "agylens hooks test" counts it as failed.',
  bad: example('hook: guard\ntool: run_command\nargs: { CommandLine: git status }\nexpect: «allowed»'),
  good: VALID,
  run({ yaml }, report) {
    const { entries, fault } = testsIn(yaml);
    if (fault) report(fault.span, `No test in this file can run: ${fault.words}.`);
    for (const { span, words } of entries.flatMap(({ faults }) => faults))
      report(span, `This test cannot run: ${words}.`);
  },
});

const unknownName = testCheck({
  id: 'hook-tests/unknown-name',
  cause: 'tests an unknown name',
  summary: 'A hook test names a hook, a tool or an argument that does not exist.',
  why: 'A test of a missing hook fails. One with a call that Antigravity never sends can pass and prove nothing.',
  bad: example('hook: guard\ntool: run_command\nargs: { «command»: git status }\nexpect: proceeds'),
  good: VALID,
  run({ yaml, path, context }, report) {
    const json = readJson(context.files, hooksFileBeside(path));
    const hooks = json?.root ? hooksIn(json.root).map(({ name }) => name) : [];
    const reported = new Set<string>();
    for (const { node, test } of testsIn(yaml).entries) {
      if (!test) continue;
      const { hook } = test;
      if (hook !== undefined && !json?.problem && !hooks.includes(hook) && !reported.has(hook)) {
        reported.add(hook);
        const meant = meantAs(hook, hooks);
        report(
          valueSpanOf(node, 'hook'),
          `The ${HOOKS_FILE} in this folder has no hook named ${quote(hook)}, so its tests fail. ${meant ? `Write ${quote(meant)}` : 'Correct the name, or remove them'}.`,
        );
      }
      for (const { argument, words } of doubtsAbout(context, test)) {
        const span = argument === undefined ? valueSpanOf(node, 'tool') : keySpanOf(field(node, 'args'), argument);
        report(span, `${words}. As it is, this test proves nothing.`);
      }
    }
  },
});

export const HOOK_TEST_CHECKS = [malformed, unknownName];
