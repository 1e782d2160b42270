import { UserError } from '../base/errors';
import { isWithin } from '../base/paths';
import { count } from '../base/words';
import { HOOK_TESTS_FILE } from '../formats/settings';
import { findHookTests, runHookTest, type TestCase, type TestResult } from '../hook-run/hook-tests';
import { fileAndLineOf, located } from '../hook-run/report';
import type { Context } from '../model/context';
import { hooksFileBeside } from '../model/hook-tests';
import { processRunner } from '../node/process-runner';
import type { Project } from '../project/project';
import { printHandlers, simulationAsJson } from './hook-report';
import { untilInterrupted } from './interrupt';
import { existingPath, openProject, type TargetFlags } from './open';
import { colors, EXIT, print, printJson } from './terminal';

export interface TestFlags extends TargetFlags {
  readonly name?: string;
  readonly global?: boolean;
  readonly format: string;
}

const MARKS = {
  passed: [colors.green, 'pass'],
  failed: [colors.red, 'FAIL'],
  skipped: [colors.yellow, 'skip'],
} as const;

function chosenTests(project: Project, written: readonly string[], { name = '' }: TestFlags): TestCase[] {
  const paths = written.map((each) => existingPath(project.context.files, each));
  const all = findHookTests(project);
  const isNamed = ({ path }: TestCase) => paths.some((each) => isWithin(each, path) || each === hooksFileBeside(path));
  const hasName = ({ title, test }: TestCase) => title.includes(name) || !!test?.name.includes(name);
  const chosen = all.filter((each) => (paths.length === 0 || isNamed(each)) && hasName(each));
  if (chosen.length > 0) return chosen;
  // A mistyped filter or a lost file must not pass in CI.
  throw new UserError(
    all.length > 0
      ? `Of ${count(all.length, 'hook test')}, none fits the given paths and name.`
      : `There are no hook tests. They go in ${HOOK_TESTS_FILE} beside hooks.json; "agylens hooks run --save" writes one.`,
  );
}

function printResult(context: Context, testCase: TestCase, { status, message, simulation }: TestResult): void {
  print([MARKS[status], ` ${testCase.title}`, [colors.dim, `  ${fileAndLineOf(context, testCase)}`]]);
  if (message) print(`     ${message}`, '');
  if (status === 'failed' && simulation) printHandlers(context, simulation, '     ');
}

export async function testHooks(paths: readonly string[], flags: TestFlags): Promise<void> {
  const project = openProject({ ...flags, global: !!flags.global });
  const { context } = project;
  const chosen = chosenTests(project, paths, flags);
  const results = await untilInterrupted(async (signal) => {
    const done: TestResult[] = [];
    for (const testCase of chosen) {
      done.push(await runHookTest(project, testCase, { runner: processRunner, signal }));
      if (flags.format === 'text') printResult(context, testCase, done.at(-1)!);
    }
    return done;
  });
  if (!results) return;
  const tally = (wanted: TestResult['status']): number => results.filter(({ status }) => status === wanted).length;
  const [passed, failed, skipped] = [tally('passed'), tally('failed'), tally('skipped')];
  process.exitCode = failed > 0 ? EXIT.failed : EXIT.fine;
  if (flags.format === 'text')
    return print('', `${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ''}.`);
  const tests = results.map(({ simulation, ...result }, at) => {
    const { path, span, title, test } = chosen[at]!;
    const run = simulation && simulationAsJson(context, simulation);
    return { name: title, ...located(context, { path, span }), ...result, expect: test?.expect, ...run };
  });
  printJson({ passed, failed, skipped, tests });
}
