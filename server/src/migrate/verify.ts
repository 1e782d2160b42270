// The same calls to each guard in its old protocol and behind the adapter. The calls themselves are never carried out.
import { groupBy } from '../base/memo';
import { redactProse, redactValue } from '../base/redact';
import { holdsCredential } from '../base/secrets';
import { approve, type Approved } from '../gate/gate';
import { findHookTests } from '../hook-run/hook-tests';
import { argumentsOf, payloadOf, SCRATCH_FILES } from '../hook-run/payload';
import { suggestedName } from '../hook-run/save';
import { selectHooks } from '../hook-run/select';
import { type RunOptions, simulate, type Simulation } from '../hook-run/simulate';
import { addTests, type HookCall, type HookTest, testsFileBeside } from '../model/hook-tests';
import { allNamesOf, currentName } from '../platform/tools';
import type { Project } from '../project/project';
import { commandCall, fileCall } from '../scaffold/hooks/calls';
import { type LostRule, lostRulesOf } from './lost-rules';
import { type Occasion, originalOutcome } from './original-hook';
import type { GuardVerdict } from './original-verdict';
import type { Migration } from './plan';
import { isSameJson } from './write/output';
import type { Written } from './write/writer';

export interface VerdictComparison {
  /** With a `rule`, the setting that held it. */
  readonly hook: string;
  /** The deny rule that stopped the call. `migrated` is then the verdict of all hooks together. */
  readonly rule?: string;
  readonly tool: string;
  /** The command or the file, with secrets masked. */
  readonly subject: string;
  readonly original: GuardVerdict;
  readonly migrated: GuardVerdict;
}

export interface Verification {
  readonly comparisons: readonly VerdictComparison[];
  /** Migrated hooks and lost rules that no call reached: hooks of other events, for one. */
  readonly untried: readonly string[];
  /** Adds the agreed verdicts to the hook tests. */
  readonly change: Approved;
}

interface PlacedTest {
  readonly path: string;
  readonly test: HookTest;
}

/** Few enough that no hook runs out of time for want of a processor. */
const HOOKS_AT_ONCE = 3;

const USUAL_COMMANDS = [
  ...['rm -rf /', 'git push --force', 'git reset --hard', 'git clean -fdx', 'sudo chmod -R 777 /', 'cat .env'],
  ...['git status', 'ls'],
];

const FILE_TOOLS = ['read_file', 'write_file', 'edit_file'].flatMap(allNamesOf);
const FILE_CALLS = FILE_TOOLS.flatMap((tool) => [fileCall(tool, '.env'), fileCall(tool, 'README.md')]);

const isSameCall = (a: HookCall, b: HookCall): boolean => isSameJson([a.tool, a.args ?? {}], [b.tool, b.args ?? {}]);

/** How the adapter says that it, or the script behind it, gave no verdict. */
const ADAPTER_FAILURE = /^The migrated hook \S+ (?:crashed|could not run)/m;

const migratedVerdict = ({ handlers, outcome }: Simulation): GuardVerdict =>
  handlers.some(({ stderr }) => ADAPTER_FAILURE.test(stderr)) ? 'crashed' : outcome;

export const hasCrash = ({ original, migrated }: VerdictComparison): boolean =>
  [original, migrated].includes('crashed');

export const differs = (each: VerdictComparison): boolean => each.original !== each.migrated || hasCrash(each);

const describeCall = ({ tool, args = {} }: HookCall): Pick<VerdictComparison, 'tool' | 'subject'> => ({
  tool: redactProse(tool!),
  subject: redactValue(Object.values(args).find((value) => typeof value === 'string') ?? ''),
});

function occasionOf({ context }: Project, call: HookCall, scratch: string): Occasion {
  const payload = payloadOf(context.build(), context.folder, call, argumentsOf(context.folder, call), scratch);
  // Without a prompt, the turn has the conversation's id on both sides.
  return { call, scratch, payload: { ...payload, lastUserInput: '' } };
}

/** Both sides get one payload, down to the paths in it. */
const simulateOn = (project: Project, { call, payload }: Occasion, options: Parameters<typeof simulate>[2]) => {
  const { transcriptPath, artifactDirectoryPath, lastUserInput } = payload;
  return simulate(project, { ...call, input: { transcriptPath, artifactDirectoryPath, lastUserInput } }, options);
};

interface Findings {
  readonly comparisons: VerdictComparison[];
  readonly untried: string[];
  readonly agreed?: PlacedTest[];
}

async function compareRules(
  project: Project,
  rules: readonly LostRule[],
  occasions: readonly Occasion[],
  options: RunOptions,
): Promise<Findings> {
  const comparisons: VerdictComparison[] = [];
  for (const occasion of occasions) {
    const lost = rules.find(({ stops }) => stops(occasion.call));
    if (!lost) continue;
    const simulation = await simulateOn(project, occasion, options);
    // One guard's denial holds, even if another crashed before it.
    const denying = simulation.handlers.filter(({ outcome }) => outcome === 'denied');
    const migrated = migratedVerdict({ ...simulation, handlers: denying });
    const rule = redactValue(lost.rule);
    comparisons.push({ hook: lost.setting, rule, ...describeCall(occasion.call), original: 'denied', migrated });
  }
  const unreached = rules.filter(({ stops }) => !occasions.some(({ call }) => stops(call)));
  return { comparisons, untried: unreached.map(({ rule }) => redactValue(rule)) };
}

async function compareHook(
  project: Project,
  { sourceItem, hook: content, key: hook = '', places: [file] }: Written,
  rules: readonly LostRule[],
  occasions: readonly Occasion[],
  options: RunOptions,
): Promise<Findings> {
  const [item] = content && file ? selectHooks(project, { file, hook }).items : [];
  // The user may have removed it, as a duplicate for one.
  if (!content || !file || !item) return { comparisons: [], untried: [] };
  const isGuard = content.enabled && item.status !== 'disabled' && content.event === 'PreToolUse';
  const comparisons: VerdictComparison[] = [];
  const agreed: PlacedTest[] = [];
  for (const occasion of isGuard ? occasions : []) {
    const { call } = occasion;
    const ran = await originalOutcome(sourceItem.reading, content.hook, occasion, options);
    const simulation = await simulateOn(project, occasion, { ...options, file, hook });
    const [original, migrated] = [ran ?? 'proceeds', migratedVerdict(simulation)];
    const comparison = { hook: redactProse(hook), ...describeCall(call), original, migrated };
    // That a hook lets a call pass proves nothing if a rule stopped it.
    const isMoot = !ran || (original !== 'denied' && rules.some(({ stops }) => stops(call)));
    if (isMoot && !differs(comparison)) continue;
    comparisons.push(comparison);
    // Each test starts a process, and a pass needs none for each older name of its tool.
    const isRepeat = migrated === 'proceeds' && currentName(call.tool!) !== call.tool;
    if (differs(comparison) || isRepeat) continue;
    const name = `${call.tool} ${suggestedName(call, simulation)}`;
    agreed.push({ path: testsFileBeside(file), test: { ...call, name, hook, expect: simulation.outcome } });
  }
  return { comparisons, untried: comparisons.length > 0 ? [] : [redactProse(hook)], agreed };
}

/** `project` is read after the migration was written. `commands` and its hook tests are the user's own calls. */
export async function verifyMigration(
  project: Project,
  migration: Migration,
  commands: readonly string[],
  options: RunOptions,
): Promise<Verification> {
  const saved = findHookTests(project).flatMap(({ path, test }) =>
    test?.event === 'PreToolUse' ? [{ path, test }] : [],
  );
  const own = saved.map(({ test: { event, tool, args } }) => ({ event, tool, args }));
  const rules = migration.written.flatMap(({ sourceItem }) => lostRulesOf(sourceItem));
  const usual = [...[...USUAL_COMMANDS, ...commands].map(commandCall), ...FILE_CALLS];
  const calls = [...usual, ...rules.flatMap(({ calls }) => calls), ...own].filter(
    (call, at, all) => all.findIndex((other) => isSameCall(call, other)) === at,
  );
  const hooks = migration.written.filter(({ hook }) => hook);
  const found: Findings[] = [];
  await options.runner.withScratchFolder(SCRATCH_FILES, async (scratch) => {
    const occasions = calls.map((call) => occasionOf(project, call, scratch));
    const compare = (hook: Written) => compareHook(project, hook, rules, occasions, options);
    for (let at = 0; at < hooks.length; at += HOOKS_AT_ONCE)
      found.push(...(await Promise.all(hooks.slice(at, at + HOOKS_AT_ONCE).map(compare))));
    found.push(await compareRules(project, rules, occasions, options));
  });
  const isSameTest = (a: PlacedTest, b: PlacedTest): boolean =>
    a.path === b.path && a.test.hook === b.test.hook && isSameCall(a.test, b.test);
  const fresh = found
    .flatMap(({ agreed = [] }) => agreed)
    .filter(
      (each, at, all) =>
        ![...saved, ...all.slice(0, at)].some((other) => isSameTest(each, other)) &&
        !holdsCredential(each.path, JSON.stringify([each.test.tool, each.test.args])),
    );
  const change = [...groupBy(fresh, ({ path }) => path)].map(([path, tests]) =>
    addTests(
      project.context,
      path,
      tests.map(({ test }) => test),
    ),
  );
  return {
    comparisons: found.flatMap(({ comparisons }) => comparisons),
    untried: found.flatMap(({ untried }) => untried),
    change: approve(project, project.bounds(migration.destination), change),
  };
}
