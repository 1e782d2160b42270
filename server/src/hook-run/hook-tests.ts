// Finding and running hook tests.
import { redactProse, redactValue } from '../base/redact';
import type { Span } from '../base/span';
import { quote, quoteName } from '../base/words';
import { hooksFileBeside, type HookTest, testsIn } from '../model/hook-tests';
import type { Scope } from '../platform/layout';
import type { Project } from '../project/project';
import { selectHooks } from './select';
import { describeArguments, type RunOptions, simulateUnmasked, type Simulation, withoutSecrets } from './simulate';

/** Plain data. It has either a `test`, with the user's text as it is, or the `problem` that keeps it from running. */
export interface TestCase {
  /** Of its `hooks.test.yaml`. */
  readonly path: string;
  readonly scope: Scope;
  /** With `path` it identifies the test, for as long as its name stays. */
  readonly id: string;
  /** With its hook's name first, where it names one. */
  readonly title: string;
  readonly span: Span;
  readonly test?: HookTest;
  readonly fault?: string;
}

export interface TestResult {
  /** `skipped`: its hook is switched off on purpose. */
  readonly status: 'passed' | 'failed' | 'skipped';
  /** Why it did not pass. */
  readonly message?: string;
  readonly simulation?: Simulation;
}

/** Runs nothing. A file that cannot be read counts as one test with a problem, so that it cannot pass unseen. */
export function findHookTests(project: Project): TestCase[] {
  return project.files('hook-tests').flatMap((file): TestCase[] => {
    if (file.source.kind !== 'hook-tests') return [];
    const place = { path: file.path, scope: file.source.scope };
    const whole = { ...place, id: '', title: 'the whole file' };
    if (file.kind !== 'hook-tests') return [{ ...whole, span: { start: 0, end: 0 }, fault: 'it cannot be read' }];
    const { entries, fault } = testsIn(file.yaml);
    if (fault) return [{ ...whole, span: fault.span, fault: fault.words }];
    const seen = new Map<string, number>();
    return entries.map(({ name, node, test, faults }) => {
      // A saved run is named after its command.
      const title = [test?.hook && redactProse(test.hook), redactValue(name)].filter(Boolean).join(': ');
      const number = (seen.get(title) ?? 0) + 1;
      seen.set(title, number);
      return { ...place, id: `${title} #${number}`, title, span: node.span, test, fault: faults[0]?.words };
    });
  });
}

/** Why `simulation` is not what `test` expects. A hook that fails passes no test but one that expects `blocked`. */
function shortfallOf(test: HookTest, { outcome, handlers, overwrites }: Simulation): string | undefined {
  const broken = handlers.find(({ failed }) => failed);
  if (broken && test.expect !== 'blocked') return `The hook ${quoteName(broken.hook)} failed. ${broken.explanation}`;
  if (outcome !== test.expect)
    return `Expected "${test.expect}", but got "${outcome}"${handlers.length > 0 ? '' : ', as no handler ran'}.`;
  const { says } = test;
  if (says && !handlers.some(({ messages }) => messages.some((message) => message.includes(says))))
    return `No reason or injected message holds ${quote(says)}.`;
  const missing = describeArguments(test.overwrites ?? {}).find((wanted) => !overwrites.includes(wanted));
  return missing && `No hook overwrote the arguments with ${redactValue(missing)}.`;
}

/** Only the `hooks.json` beside the test takes part, so that the result is the same on every machine. */
export async function runHookTest(
  project: Project,
  { path, test, fault }: TestCase,
  options: RunOptions,
): Promise<TestResult> {
  if (!test) return { status: 'failed', message: `This test cannot run: ${fault}.` };
  const selection = { file: hooksFileBeside(path), hook: test.hook };
  const { items } = selectHooks(project, selection);
  const file = project.context.show(selection.file);
  if (items.length === 0)
    return { status: 'failed', message: `${file} has no hook${test.hook ? ` named ${quoteName(test.hook)}` : 's'}.` };
  const ignored = items.find(({ status }) => status === 'ignored');
  if (ignored) return { status: 'failed', message: `Antigravity does not load ${file}. ${ignored.reason}` };
  if (items.every(({ status }) => status !== 'active')) return { status: 'skipped', message: items[0]!.reason };
  const simulation = await simulateUnmasked(project, test, { ...options, ...selection });
  const message = shortfallOf(test, simulation);
  return { status: message ? 'failed' : 'passed', message, simulation: withoutSecrets(simulation, test) };
}
