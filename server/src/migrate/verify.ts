// The same calls to each guard in its old protocol and behind the adapter. The calls themselves are never carried out.
import { groupBy } from '../base/memo';
import { redactProse, redactValue } from '../base/redact';
import { holdsCredential } from '../base/secrets';
import { approve, type Approved } from '../gate/gate';
import { findHookTests } from '../hook-run/hook-tests';
import { suggestedName } from '../hook-run/save';
import { type RunOptions, simulate } from '../hook-run/simulate';
import { addTests, type HookCall, type HookTest, testsFileBeside } from '../model/hook-tests';
import type { HookOutcome } from '../platform/hook-protocol';
import { allNamesOf } from '../platform/tools';
import type { Project } from '../project/project';
import { commandCall, fileCall } from '../scaffold/hooks/calls';
import { originalOutcome } from './original-hook';
import type { Migration } from './plan';
import { isSameJson } from './write/output';

export interface VerdictComparison {
  readonly hook: string;
  readonly tool: string;
  /** The command or the file, with secrets masked. */
  readonly subject: string;
  readonly original: HookOutcome;
  readonly migrated: HookOutcome;
}

export interface Verification {
  readonly comparisons: readonly VerdictComparison[];
  /** Migrated hooks that no call reached: those of other events, for one. */
  readonly untried: readonly string[];
  /** Adds the agreed verdicts to the hook tests. */
  readonly change: Approved;
}

const USUAL_COMMANDS = [
  ...['rm -rf /', 'git push --force', 'git reset --hard', 'git clean -fdx', 'sudo chmod -R 777 /', 'cat .env'],
  ...['git status', 'ls'],
];

const FILE_TOOLS = ['read_file', 'write_file', 'edit_file'].flatMap(allNamesOf);
const FILE_CALLS = FILE_TOOLS.flatMap((tool) => [fileCall(tool, '.env'), fileCall(tool, 'README.md')]);

const isSameCall = (a: HookCall, b: HookCall): boolean => isSameJson([a.tool, a.args], [b.tool, b.args]);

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
  const calls = [...[...USUAL_COMMANDS, ...commands].map(commandCall), ...FILE_CALLS, ...own].filter(
    (call, at, all) => all.findIndex((other) => isSameCall(call, other)) === at,
  );
  const comparisons: VerdictComparison[] = [];
  const untried: string[] = [];
  const agreed: { path: string; test: HookTest }[] = [];
  for (const { sourceItem, hook: content, key: hook = '', places } of migration.written) {
    if (!content) continue;
    const file = places[0]!;
    const path = testsFileBeside(file);
    const known = comparisons.length;
    for (const call of content.enabled && content.event === 'PreToolUse' ? calls : []) {
      const ran = await originalOutcome(sourceItem.reading, content.hook, call, options);
      const simulation = await simulate(project, call, { ...options, file, hook });
      const [original, migrated] = [ran ?? 'proceeds', simulation.outcome];
      if (!ran && original === migrated) continue;
      const subject = Object.values(call.args ?? {}).find((value) => typeof value === 'string') ?? '';
      comparisons.push({
        hook: redactProse(hook),
        tool: redactProse(call.tool!),
        subject: redactValue(subject),
        original,
        migrated,
      });
      const test = { ...call, name: `${call.tool} ${suggestedName(call, simulation)}`, hook, expect: migrated };
      const isSaved = [...saved, ...agreed].some(
        (each) => each.path === path && each.test.hook === hook && isSameCall(each.test, call),
      );
      const isSecret = holdsCredential(path, JSON.stringify(call));
      if (original === migrated && !isSaved && !isSecret) agreed.push({ path, test });
    }
    if (comparisons.length === known) untried.push(redactProse(hook));
  }
  const change = [...groupBy(agreed, ({ path }) => path)].map(([path, tests]) =>
    addTests(
      project.context,
      path,
      tests.map(({ test }) => test),
    ),
  );
  return { comparisons, untried, change: approve(project, project.bounds(migration.destination), change) };
}

export const differs = ({ original, migrated }: VerdictComparison): boolean => original !== migrated;
