// Scripts that a command cannot start.
import { remove, replace } from '../../base/change';
import { groupBy } from '../../base/memo';
import { isWithin, parentOf, relativePath } from '../../base/paths';
import { spanAt, textIn } from '../../base/span';
import { quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { isBareName, isShell, type Script, scriptsOf } from '../../model/hook-command';
import { pathFromWorkspace } from '../../model/hook-script';
import { isGitIgnored } from '../../workspace/git-ignore';
import { type Details, editFix, type Fix } from '../check';
import { checksOfEach } from '../constructors';
import { commandHandlersIn, consequenceOfFailure, guardExample, HOOKS_EXAMPLE_PATH } from './handlers';
import { hasDrivePath } from './other-system';

/** It gets each script once for each handler, with every place in the command that names it. */
const scriptCheck = checksOfEach('hooks', (file) =>
  commandHandlersIn(file).flatMap((handler) =>
    [...groupBy(scriptsOf(file, handler), ({ path }) => path).values()]
      .filter((mentions) => !mentions[0].mayBeAbsent)
      .map((mentions) => ({ handler, script: mentions[0], mentions })),
  ),
);

function endingsTriedBy(interpreter: string | undefined): string[] {
  if (!interpreter) return ['.exe', '.cmd', '.bat'];
  return /^(?:node|ts)/.test(interpreter) ? ['.js', '.ts'] : [];
}

/** Node adds an extension to its operand, and so does cmd to a program's name. */
function isFound({ context }: JsonFile<'hooks'>, { path, interpreter }: Script): boolean {
  const endings = endingsTriedBy(interpreter);
  return ['', ...endings].some((ending) => context.files.exists(path + ending));
}

const FOR_WINDOWS = /\.(?:cmd|bat|exe|ps1)$/i;

/** Writes `right` wherever the command names the script, unless quotes or variables hide one of those places. */
const respellingFix = (
  file: JsonFile<'hooks'>,
  mentions: Script[],
  right: string,
  title = `Use ${right}`,
): Fix | false =>
  mentions.every(({ span, written }) => `"${textIn(file.text, span)}"` === JSON.stringify(written)) &&
  editFix(file, 'unsafe', title, () => mentions.map(({ span }) => replace(span, JSON.stringify(right).slice(1, -1))));

const withScript = (command: string, name = 'guard.sh', text = '#!/bin/sh\ncat > /dev/null\n') => ({
  [HOOKS_EXAMPLE_PATH]: guardExample(command),
  [`.agents/hooks/${name}`]: text,
});
const VALID = withScript('"sh hooks/guard.sh"');

export const missingScript = scriptCheck({
  id: 'hooks/missing-script',
  cause: 'runs a missing script',
  severity: 'error',
  summary: 'A hook runs a script that does not exist.',
  why: 'The command fails. On PreToolUse that blocks every tool call that the hook matches.',
  evidence: 'hookReplyTests',
  bad: guardExample('"sh «hooks/guard.sh»"'),
  good: VALID,
  run({ handler, script }, report, file) {
    const { files, repository, show } = file.context;
    if (isFound(file, script) || pathFromWorkspace(file, script)) return;
    // hooks/other-system names the cause.
    if (!file.context.windows && hasDrivePath(handler.command)) return;
    // What git ignores is built or installed, and what lies outside belongs to one machine.
    const isOwn = isWithin(repository(), script.path) && !isGitIgnored(files, repository(), script.path);
    const remedy = script.isRelative
      ? `correct the path, which starts at ${show(parentOf(file.path))}`
      : 'correct the path';
    report(
      script.span,
      `${quote(show(script.path))} does not exist, so ${consequenceOfFailure(handler, script.decides)}. ${isOwn ? 'Create' : 'Build or install'} it, or ${remedy}.`,
      isOwn || file.source.scope === 'global' ? {} : { severity: 'warning' },
    );
  },
});

export const scriptFromWorkspace = scriptCheck({
  id: 'hooks/script-from-workspace-root',
  cause: 'has a wrong script path',
  severity: 'warning',
  summary: "A script's path starts at the workspace root, not at the folder of hooks.json.",
  why: 'Antigravity runs a command in the folder of its hooks.json, and finds no script there. That is documented, and measured on the CLI; one report says that the IDE starts at the workspace root.',
  evidence: 'hooks',
  bad: withScript('"sh «.agents/hooks/guard.sh»"'),
  good: VALID,
  run({ handler, script, mentions }, report, file) {
    const folder = parentOf(file.path);
    const path = pathFromWorkspace(file, script);
    if (!path || isFound(file, script)) return;
    const relative = relativePath(folder, path);
    const right = script.interpreter || relative.includes('/') ? relative : `./${relative}`;
    const written = script.isAfterCd ? relativePath(folder, script.path) : script.written;
    const remedy = script.isAfterCd ? 'Start the path after "cd" at that folder' : `Write ${quote(right)}`;
    const title = `Use ${right}, assuming that hooks run beside hooks.json`;
    report(
      script.span,
      `${quote(written)} exists only from the workspace root, but hooks are documented to run in ${file.context.show(folder)}. There it is not found, so ${consequenceOfFailure(handler, script.decides)}. ${remedy}.`,
      [!script.isAfterCd && respellingFix(file, mentions, right, title)],
    );
  },
});

/** With options after it, some programs take the carriage return for a blank. */
const CRLF_SHEBANG = /^#! ?(?:\S*\/env )?\S+\r\n/;

/** What keeps sh from starting a script that is there. */
function obstacleTo(
  file: JsonFile<'hooks'>,
  mentions: Script[],
): ({ fault: string; remedy: string } & Details) | undefined {
  const { context } = file;
  const script = mentions[0]!;
  const { path, written, interpreter } = script;
  const kind = context.files.kind(path);
  if (context.windows || !kind || FOR_WINDOWS.test(path)) return undefined;
  if (script.isRelative && written.includes('\\'))
    return {
      fault: 'has a backslash, which separates folders only on Windows',
      remedy: 'Write it with "/"',
      // cmd takes "/" in an operand, but not in a program's name.
      fixes: [!!interpreter && respellingFix(file, mentions, written.replaceAll('\\', '/'))],
    };
  const { text = '' } = context.files.read(path);
  const toLf = () => [...text.matchAll(/\r(?=\n)/g)].map(({ index }) => remove(spanAt(index, 1)));
  const withLf = {
    remedy: 'Save it with LF line ends',
    fixes: [editFix({ path, text }, 'unsafe', 'Use LF line ends in the script', toLf)],
  };
  if (interpreter)
    return isShell(interpreter) && /^(?!\s*#).*\r\n/m.test(text)
      ? { ...withLf, fault: 'has CRLF line ends, and the shell takes each CR for part of a word', severity: 'warning' }
      : undefined;
  if (kind === 'folder') return { fault: 'is a folder', remedy: 'Name the script in it' };
  if (isBareName(script))
    return {
      fault: 'is looked for on the PATH, not in the folder where it is',
      remedy: `Write ${quote(`./${written}`)}`,
      severity: 'warning',
      fixes: [respellingFix(file, mentions, `./${written}`)],
    };
  if (!CRLF_SHEBANG.test(text) || !context.files.isExecutable(path)) return undefined;
  return { ...withLf, fault: 'has CRLF line ends, and with the CR its "#!" line names no program' };
}

export const scriptCannotStart = scriptCheck({
  id: 'hooks/script-cannot-start',
  cause: 'cannot start',
  severity: 'error',
  summary:
    'Outside Windows, a command names a folder, a path with backslashes, or a script whose `#!` line ends in CRLF. A script’s name without `./`, and other CRLF line ends in a shell script, are warnings.',
  why: 'The shell cannot start it. On PreToolUse that blocks every tool call that the hook matches.',
  evidence: 'hookReplyTests',
  bad: withScript('"sh «hooks\\\\guard.sh»"'),
  good: VALID,
  run({ handler, script, mentions }, report, file) {
    const obstacle = obstacleTo(file, mentions);
    if (obstacle)
      report(
        script.span,
        `${quote(script.written)} ${obstacle.fault}, so ${consequenceOfFailure(handler, script.decides)}. ${obstacle.remedy}.`,
        obstacle,
      );
  },
});

export const scriptNotExecutable = scriptCheck({
  id: 'hooks/script-not-executable',
  cause: 'is not executable',
  severity: 'error',
  summary: 'A hook runs a script directly, and the script is not executable.',
  why: 'The shell refuses to start it. On PreToolUse that blocks every tool call that the hook matches.',
  evidence: 'hookReplyTests',
  bad: withScript('"«hooks/guard.py»"', 'guard.py', '#!/usr/bin/env python3\n'),
  good: withScript('"python3 hooks/guard.py"', 'guard.py', '#!/usr/bin/env python3\n'),
  run({ handler, script }, report, { context }) {
    const { files, windows, show } = context;
    const { path, interpreter, span, decides } = script;
    const isRunDirectly = !windows && !interpreter && !isBareName(script) && !FOR_WINDOWS.test(path);
    if (!isRunDirectly || files.kind(path) !== 'file' || files.isExecutable(path)) return;
    report(
      span,
      `${quote(show(path))} is not executable, so ${consequenceOfFailure(handler, decides)}. Run "chmod +x" on it, or name its interpreter first.`,
      [{ title: 'Make the script executable', safety: 'unsafe', change: () => [{ op: 'make-executable', path }] }],
    );
  },
});
