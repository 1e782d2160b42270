// What can be told of a handler's behaviour from its text and that of its scripts.
import { memoize } from '../base/memo';
import { nameOf, parentOf, relativePath, resolvePath } from '../base/paths';
import { type CommandLine, parseCommandLine, type SimpleCommand, textOf } from '../syntax/shell';
import type { Document } from '../workspace/document';
import type { Files } from '../workspace/files';
import type { JsonFile } from './file';
import { isShell, type Script, scriptsOf } from './hook-command';
import type { Handler } from './hooks';

export interface Code {
  /** Absent for the command itself. */
  readonly script?: Script;
  /** With its comments blanked out, so that offsets hold. */
  readonly text: string;
  readonly isShell: boolean;
}

const COMMENT =
  /^[ \t]*(?:(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$(?![^]))|("""|''')[^]*?\1)|(?<=[ \t])(?:\/\/|#) [^'"`\n]{0,300}$/gm;
const IMPORT = /^.{0,200}\b(?:import|require|from|source)\b.{0,200}|^[ \t]*\. .{0,200}/gm;
const MODULE_ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '.py', '/index.js', '/__init__.py'];
const MAX_MODULES = 40;

const withoutComments = memoize(({ text }: Document) => text.replace(COMMENT, (comment) => comment.replace(/./g, ' ')));

/** The command, and each script of it that is there. One written from the workspace root counts: it is meant to run. */
export function codeOf(file: JsonFile<'hooks'>, handler: Handler): Code[] {
  const { files } = file.context;
  const scripts = scriptsOf(file, handler).flatMap((found): Code[] => {
    const script = { ...found, path: pathFromWorkspace(file, found) ?? found.path };
    const document = files.read(script.path);
    if (document.problem) return [];
    const readers = script.interpreter ?? /^#!.*/.exec(document.text)?.[0] ?? '';
    return [{ script, text: withoutComments(document), isShell: readers.split(/[ /]/).some(isShell) }];
  });
  return [{ text: handler.command ?? '', isShell: true }, ...scripts];
}

/** Where a script is that Antigravity does not find, because its path starts at the workspace root. */
export function pathFromWorkspace({ context, source, path }: JsonFile<'hooks'>, script: Script): string | undefined {
  if (!script.isRelative || source.scope === 'global' || context.files.exists(script.path)) return undefined;
  return [parentOf(source.root), context.folder, context.repository()]
    .map((folder) => resolvePath(folder, script.isAfterCd ? relativePath(parentOf(path), script.path) : script.written))
    .find((candidate) => context.files.kind(candidate) === 'file');
}

/** The text of the local modules that `code` seems to load. */
export function modulesOf(files: Files, code: readonly Code[]): string[] {
  const paths = new Set(code.flatMap(({ script }) => script?.path ?? []));
  const own = paths.size;
  for (const path of paths) {
    const lines = paths.size < MAX_MODULES ? (files.read(path).text?.match(IMPORT) ?? []) : [];
    const names = new Set(lines.flatMap((line) => line.match(/[\w./-]+/g) ?? []));
    // As written; after a variable that holds the script's folder; as a dotted Python name.
    for (const name of [...names].flatMap((each) => [
      each,
      nameOf(each),
      each.replace(/\b\./g, '/').replace(/^\.\b/, ''),
    ]))
      for (const ending of name && !name.startsWith('/') ? MODULE_ENDINGS : []) {
        const module = resolvePath(parentOf(path), name + ending);
        if (files.kind(module) === 'file') paths.add(module);
      }
  }
  return [...paths].slice(own).map((path) => files.read(path).text ?? '');
}

/** Statements that neither print nor leave. */
const PREAMBLE =
  /^(?:["']use strict["']|import (?:sys|json|os)(?:, ?(?:sys|json|os))*|(?:\w+ = )?(?:sys\.stdin\.read\(\)|json\.load\(sys\.stdin\))|)$/;
const PRINTS_EMPTY =
  /^(?:print|console\.log|(?:process|sys)\.stdout\.write)\((?:(["'`])\{ ?\}(?:\\n)?\1|(?:JSON\.stringify|json\.dumps)\(\{\}\))\)$/;

/** `{}`, for a program in Python or JavaScript that does nothing but print that. */
function printedByProgram(text: string): string | undefined {
  const statements = text.split(/[;\n]/).map((statement) => statement.trim());
  const [only = '', ...others] = statements.filter((statement) => !PREAMBLE.test(statement));
  return others.length === 0 && PRINTS_EMPTY.test(only) ? '{}' : undefined;
}

/** What `echo` or `printf` sends to the hook's output, where that is the same in every shell. */
function printedBy({ words, redirectsOutput, then }: SimpleCommand): string | undefined {
  const [program, ...args] = words.map((word) => textOf(word));
  if (redirectsOutput || then === '|' || args.includes(undefined)) return undefined;
  if (/^(?:node -e|python[\d.]* -c)$/.test(`${program} ${args[0]}`)) return printedByProgram(args[1] ?? '');
  const isFormatted = program === 'printf' && /^%s(?:\\n)?$/.test(args[0] ?? '');
  const text = args.slice(isFormatted || args[0] === '-n' ? 1 : 0).join(' ');
  const isPlain = (program === 'echo' || program === 'printf') && !/^-|%|\\(?!n$)/.test(text);
  return isPlain ? text.replace(/\\n$/, '') : undefined;
}

const programOf = (command: SimpleCommand | undefined) => textOf(command?.words[0]);

const canLeave = (command: SimpleCommand): boolean =>
  command.words.length > 0 && /^(?:exit|exec|return|source|\.)$/.test(programOf(command) ?? 'exec');

/** Whether the last of `commands` runs whatever the input is. Logging is taken to succeed. */
function alwaysReachesLast(commands: readonly SimpleCommand[]): boolean {
  const chain = commands.slice(commands.slice(0, -1).findLastIndex(({ then }) => then === ';') + 1, -1);
  return chain.every(
    (command) => command.then !== '||' && /^(?:cat|echo|printf|tee|true)$/.test(programOf(command) ?? ''),
  );
}

/** The text that a command line ends its output with whenever it succeeds. */
export function constantOutputOf({ commands, complete }: CommandLine): string | undefined {
  const exit = programOf(commands.at(-1)) === 'exit' ? commands.at(-1) : undefined;
  const body = exit ? commands.slice(0, -1) : commands;
  const [last, before] = [body.at(-1), body.at(-2)];
  const isJoined = body
    .slice(0, -1)
    .some(({ words, redirectsOutput }) => !redirectsOutput && words.some((parts) => parts.join('').includes('{')));
  // `test && echo` fails where it prints nothing, unless an `exit` with a status of its own follows.
  const isOptional = before?.then === '||' || (!!exit?.words[1] && !alwaysReachesLast(body));
  return complete && last && !body.some(canLeave) && !isJoined && !isOptional ? printedBy(last) : undefined;
}

/** The status other than 0 that a command line always ends with. */
export function constantFailureOf({ commands, complete }: CommandLine): string | undefined {
  const last = commands.at(-1);
  const status = programOf(last) === 'exit' ? textOf(last?.words[1]) : undefined;
  const isCertain = complete && alwaysReachesLast(commands) && !commands.slice(0, -1).some(canLeave);
  return isCertain && /^[1-9]\d?$/.test(status ?? '') ? status : undefined;
}

export const commandLineOfScript = ({ text }: Code): CommandLine => parseCommandLine(text.replace(/^\s+$/gm, ''));

export const constantOutputOfScript = (code: Code): string | undefined =>
  code.isShell ? constantOutputOf(commandLineOfScript(code)) : printedByProgram(code.text);
