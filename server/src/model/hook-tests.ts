// `hooks.test.yaml`: reading its tests, and adding to them.
import { applyEdits, editStep, insert, remove, type Step, type TextEdit } from '../base/change';
import { UserError } from '../base/errors';
import { memoize } from '../base/memo';
import { childPath, parentOf } from '../base/paths';
import { inLineEndsOf, lineAround, type Span, spanAt, textIn } from '../base/span';
import { matchOf, meantAs, quote, quoteAll } from '../base/words';
import { DEFAULT_TEST_EVENT, hookTest } from '../formats/hook-tests';
import { HOOK_TESTS_FILE } from '../formats/settings';
import { type HookOutcome, OUTCOMES } from '../platform/hook-protocol';
import { EVENTS, type HookEvent } from '../platform/hooks';
import { HOOKS_FILE } from '../platform/layout';
import { keysOf } from '../platform/schemas/schema';
import { entryOf, field, isSet, lastEntries, markOf, type Node, stringOf } from '../syntax/node';
import { type Mismatch, validate } from '../syntax/validate';
import { formatYaml, parseYaml, type Yaml } from '../syntax/yaml';
import type { Context } from './context';

export type TestFields = Readonly<Record<string, unknown>>;

/** An event to simulate. What it leaves out gets an ordinary value. */
export interface HookCall {
  readonly event: HookEvent;
  readonly tool?: string;
  readonly args?: TestFields;
  /** Other fields of the payload. */
  readonly input?: TestFields;
}

export interface HookTest extends HookCall {
  readonly name: string;
  readonly hook?: string;
  readonly expect: HookOutcome;
  readonly says?: string;
  readonly overwrites?: TestFields;
}

export interface TestFault {
  readonly span: Span;
  /** A clause, such as `"expect" must be text, not a list`. */
  readonly words: string;
}

/** An item of the list: a test, or what keeps it from being one. */
export interface TestEntry {
  readonly name: string;
  readonly node: Node;
  readonly test?: HookTest;
  readonly faults: readonly TestFault[];
}

export const testsFileBeside = (hooksFile: string): string => childPath(parentOf(hooksFile), HOOK_TESTS_FILE);
export const hooksFileBeside = (testsFile: string): string => childPath(parentOf(testsFile), HOOKS_FILE);

/** With a `problem` of the whole file, no test runs. */
export const testsIn = memoize(({ root, problem }: Yaml): { entries: TestEntry[]; fault?: TestFault } => {
  if (problem) return { entries: [], fault: { span: problem.span, words: problem.reason } };
  if (!isSet(root)) return { entries: [] };
  const mismatches = validate('hook-tests', root);
  const outer = mismatches.find(({ path }) => path.length < 2);
  if (outer)
    return { entries: [], fault: { span: outer.span, words: `${outer.words}; tests go in a list under "tests"` } };
  const items = field(root, 'tests')?.items ?? [];
  const mismatchesOf = (at: number): Mismatch[] => mismatches.filter(({ path }) => path[1] === String(at));
  return { entries: items.map((node, at) => readEntry(node, at, mismatchesOf(at))) };
});

function readEntry(node: Node, at: number, mismatches: readonly Mismatch[]): TestEntry {
  const name = stringOf(field(node, 'name'))?.trim() || `test ${at + 1}`;
  const meant = ({ fault, path }: Mismatch) => fault === 'unknown-key' && meantAs(path.at(-1)!, keysOf(hookTest));
  const faults = mismatches
    .filter(({ fault, path }) => fault !== 'missing-key' || !mismatches.some((other) => meant(other) === path.at(-1)))
    .map((mismatch) => {
      const key = meant(mismatch);
      return { span: mismatch.span, words: mismatch.words + (key ? `; it may mean ${quote(key)}` : '') };
    });
  if (faults.length > 0) return { name, node, faults };
  const given = lastEntries(node).filter((entry) => entry.node.type !== 'null');
  const fields = Object.fromEntries(given.map((entry) => [entry.key, entry.node.value]));
  const test = { event: DEFAULT_TEST_EVENT, ...fields, name } as HookTest;
  const clash = clashIn(test);
  if (!clash) return { name, node, test, faults };
  const entry = entryOf(node, clash.key);
  return { name, node, faults: [{ span: entry ? markOf(entry) : spanAt(node.span.start), words: clash.words }] };
}

/** What the schema cannot say: which keys and outcomes go with which event. */
function clashIn(test: HookTest): { key: string; words: string } | undefined {
  const { event } = test;
  const outcomes: readonly HookOutcome[] = OUTCOMES[event];
  if (!outcomes.includes(test.expect))
    return { key: 'expect', words: `for ${event}, "expect" must be ${quoteAll(outcomes, 'or')}` };
  if (EVENTS[event].grouped && !test.tool) return { key: 'tool', words: `a ${event} test needs "tool"` };
  const stray = EVENTS[event].grouped ? undefined : (['tool', 'args', 'overwrites'] as const).find((key) => test[key]);
  return stray && { key: stray, words: `${event} has no tool call, so ${quote(stray)} means nothing here` };
}

const HEADER = '# Tests for the hooks.json in this folder. Run them with `agylens hooks test`.\n';

/** In the schema's order, without what goes without saying. */
function asWritten(test: HookTest): TestFields {
  const isSaid = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && JSON.stringify(value) !== '{}' && !(key === 'event' && value === DEFAULT_TEST_EVENT);
  const entries = keysOf(hookTest).map((key): [string, unknown] => [key, test[key as keyof HookTest]]);
  return Object.fromEntries(entries.filter(isSaid));
}

function appendEdits(text: string, root: Node | undefined, tests: readonly TestFields[]): TextEdit[] {
  const list = field(root, 'tests');
  const isFlow = !!list && text[list.span.start] === '[';
  const last = list?.items.at(-1);
  if (isFlow && last) return [insert(last.span.end, tests.map((test) => `, ${JSON.stringify(test)}`).join(''))];
  const indent = last ? matchOf(/^ */, textIn(text, lineAround(text, list!.span.start))) : '  ';
  const items = formatYaml(tests).replace(/^(?=.)/gm, indent);
  const opening = (text && !text.endsWith('\n') ? '\n' : '') + (list ? '' : 'tests:\n');
  return [...(list && !last ? [remove(list.span)] : []), insert(text.length, inLineEndsOf(text, opening + items))];
}

/** Creates the file at `path` or adds to its end. It throws a `UserError` where the file cannot be added to. */
export function addTests({ files, show }: Context, path: string, tests: readonly HookTest[]): Step {
  const written = tests.map(asWritten);
  if (!files.kind(path)) return { op: 'create', path, text: HEADER + formatYaml({ tests: written }) };
  const refusal = (why: string) => new UserError(`No test can be added to ${show(path)}: ${why}. Nothing was changed.`);
  const { text } = files.read(path);
  if (text === undefined) throw refusal('it cannot be read');
  const yaml = parseYaml(text);
  const { entries, fault } = testsIn(yaml);
  if (fault) throw refusal(fault.words);
  const edits = appendEdits(text, yaml.root, written);
  const after = parseYaml(applyEdits(text, edits));
  const wanted = [...entries.map(({ node }) => node.value), ...written];
  if (after.problem || JSON.stringify(field(after.root, 'tests')?.value) !== JSON.stringify(wanted))
    throw refusal('its list of tests does not end the file');
  return editStep({ path, text }, edits);
}
