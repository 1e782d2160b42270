// The programs that hooks and servers need. They are looked for, never run.
import { groupBy } from '../base/memo';
import { isAbsolute } from '../base/paths';
import { count, joinWords, quote, quoteName } from '../base/words';
import type { JsonFile } from '../model/file';
import { commandLineOf, scriptsOf } from '../model/hook-command';
import { handlersIn } from '../model/hooks';
import type { Steps } from '../model/steps';
import { KINDS } from '../platform/kinds';
import type { Project } from '../project/project';
import type { Item } from '../resolve/precedence';
import { serverOf } from '../resolve/servers';
import { field } from '../syntax/node';
import { textOf } from '../syntax/shell';
import type { DoctorRow } from './report';

export type IsOnPath = (program: string) => boolean;

interface Need {
  readonly program: string;
  readonly item: Item;
  /** Nothing in the command could make up for it. */
  readonly isCertain: boolean;
  readonly blocks?: boolean;
}

const SHELL_WORDS = new Set(
  'break case cd command continue do done echo elif else esac eval exec exit export false fi for if printf pwd read rem return set shift source test then trap true type ulimit umask unset until wait while'.split(
    ' ',
  ),
);
const PROGRAM_NAME = /^\w[\w.+-]*$/;

function hookNeeds(file: JsonFile<'hooks'>, item: Item): Need[] {
  return handlersIn(file.root)
    .filter(({ hook }) => hook === item.name)
    .flatMap((handler) => {
      const { commands, complete } = commandLineOf(handler);
      const named = commands.map(({ words }) => textOf(words[0]) ?? '');
      const scripts = scriptsOf(file, handler);
      const interpreters = scripts.flatMap(({ interpreter }) =>
        commands.some(({ words }) => words.some((word) => textOf(word) === interpreter)) ? (interpreter ?? []) : [],
      );
      const isCertain = complete && commands.length === 1 && !handler.command?.includes('PATH=');
      return (
        [...named, ...interpreters]
          .filter((program) => PROGRAM_NAME.test(program) && !SHELL_WORDS.has(program))
          // A script of the hook's own has a finding.
          .filter((program) => !scripts.some(({ written }) => written === program))
          .map((program) => ({ program, item, isCertain, blocks: handler.event === 'PreToolUse' }))
      );
    });
}

function needsOf(project: Project, item: Item): Need[] {
  const file = item.kind === 'hook' ? project.fileAt(item.path) : undefined;
  if (file?.kind === 'hooks') return hookNeeds(file as JsonFile<'hooks'>, item);
  const server = item.kind === 'mcp' ? serverOf(project.context, item) : undefined;
  const program = server?.url ? undefined : server?.command;
  if (!program || !(PROGRAM_NAME.test(program) || isAbsolute(program))) return [];
  return [{ program, item, isCertain: !field(field(server?.node, 'env'), 'PATH') }];
}

function rowFor(program: string, needs: readonly Need[], isOnPath: IsOnPath): DoctorRow {
  const users = joinWords([...new Set(needs.map(({ item }) => `${KINDS[item.kind].one} ${quoteName(item.name)}`))]);
  const path = needs[0]!.item.path;
  if (isOnPath(program)) return { status: 'ok', text: `${quote(program)} is found, for ${users}.`, path };
  const blocks = needs.some((need) => need.blocks)
    ? ' A PreToolUse hook that cannot start blocks every call that it matches.'
    : '';
  return {
    status: needs.some((need) => need.isCertain) ? 'error' : 'warning',
    text: `${quote(program)} is ${isAbsolute(program) ? 'not an executable file' : 'not on PATH'}, for ${users}.${blocks}`,
    next: isAbsolute(program)
      ? 'Write the path that it has now. That of a version manager changes with each update.'
      : 'Install it, or write its full path in the command.',
    path,
  };
}

const OPTIONAL = {
  node: { use: 'The hook templates need it.', next: 'To use them, install Node.js 20 or newer.' },
  agy: { use: 'It is Antigravity’s CLI; the IDE and the app work without it.', next: undefined },
};

/** A program that is found can still fail, which only running it shows. */
function untriedRows(active: readonly Item[], steps: Steps): DoctorRow[] {
  const tries = [
    ['hook', `${steps.runHook} to see whether one blocks a tool call.`],
    ['mcp', `${steps.probe()} to see whether each connects.`],
  ] as const;
  return tries.flatMap(([kind, next]): DoctorRow[] => {
    const amount = active.filter((item) => item.kind === kind).length;
    return amount > 0 ? [{ status: 'info', text: `Not started here: ${count(amount, KINDS[kind].one)}.`, next }] : [];
  });
}

export function programRows(project: Project, isOnPath: IsOnPath): DoctorRow[] {
  const active = project.configuration().items.filter(({ status }) => status === 'active');
  const needs = groupBy(
    active.flatMap((item) => needsOf(project, item)),
    ({ program }) => program,
  );
  const optional = Object.entries(OPTIONAL).filter(([program]) => !needs.has(program));
  return [
    ...[...needs].map(([program, users]) => rowFor(program, users, isOnPath)),
    ...optional.map(([program, { use, next }]): DoctorRow =>
      isOnPath(program)
        ? { status: 'ok', text: `"${program}" is found.` }
        : { status: 'info', text: `"${program}" is not on PATH. ${use}`, next },
    ),
    ...untriedRows(active, project.context.steps),
  ];
}
