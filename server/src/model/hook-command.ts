// The script files that a handler's command plainly runs.
import { memoize } from '../base/memo';
import { isAbsolute, parentOf, resolvePath } from '../base/paths';
import { narrow, type Span } from '../base/span';
import { parseCommandLine, type ShellWord, type SimpleCommand, textOf } from '../syntax/shell';
import { locate } from './context';
import type { JsonFile } from './file';
import type { Handler } from './hooks';

export interface Script {
  /** Where Antigravity looks for it. It may not exist. */
  readonly path: string;
  /** With its variables filled in. */
  readonly written: string;
  /** In `hooks.json`. All of the command where quotes or escapes hide the path. */
  readonly span: Span;
  /** The program that reads it. Without one, the file itself must be executable. */
  readonly interpreter: string | undefined;
  /** Whether it is found from the folder of `hooks.json`, with no absolute path on the way. */
  readonly isRelative: boolean;
  /** A `cd` comes first, so `written` does not start at the folder of `hooks.json`. */
  readonly isAfterCd: boolean;
  /** The command tests for it, has a fallback, or runs something first that may create it. */
  readonly mayBeAbsent: boolean;
  /** Its exit status becomes that of the command. */
  readonly decides: boolean;
  /** Its output is the hook's reply. */
  readonly replies: boolean;
}

interface Interpreter {
  readonly names: RegExp;
  /** Options and subcommands that take no value. Any other ends the search, as it may run something else. */
  readonly flags: RegExp;
  readonly valued?: RegExp;
  /** How to tell a script, where the operand may also name a task or a package. */
  readonly operand?: RegExp;
}

const SHELL = /^(?:ba|da|z|k)?sh$/;
const WITH_EXTENSION = /^[^:]+\.\w+$/;
const INTERPRETERS: readonly Interpreter[] = [
  { names: SHELL, flags: /^(?:-[eluvx]+|--(?:login|norc|noprofile))$/, valued: /^-[eux]*o$/ },
  {
    names: /^(?:node|nodejs|tsx|ts-node)$/,
    flags: /^--(?:no-[\w-]+|experimental-[\w-]*types|enable-source-maps|(?!eval|print|run)[\w-]+=.*)$/,
    valued: /^(?:-r|--require|--import|--loader|--env-file)$/,
  },
  { names: /^(?:python[\d.]*|py)$/, flags: /^-(?:[BEIOsSu]+|3[\d.]*)$/, valued: /^-[XW]$/ },
  { names: /^(?:npx|bunx)$/, flags: /^(?:-y|--yes|--no-install|tsx|ts-node)$/, operand: /^[^:@]+\.[cm]?ts$/ },
  { names: /^go$/, flags: /^run$/, operand: /^[^:@]+\.go$/ },
  { names: /^(?:ruby|perl|php)$/, flags: /^-w$/ },
  {
    names: /^(?:bun|deno|uv|dart)$/,
    flags: /^(?:run|-A|-q|--quiet|--script|--no-project|--allow-.*)$/,
    operand: WITH_EXTENSION,
  },
  {
    names: /^(?:pwsh|powershell)$/,
    flags: /^-(?:NoProfile|NonInteractive|NoLogo|File)$/i,
    valued: /^-ExecutionPolicy$/i,
    operand: WITH_EXTENSION,
  },
];
/** What runs the rest of its words as a command. */
const WRAPPER = /^(?:env|exec|nohup|command|\w+=|timeout [\d.]+[smh]?)(?= |$)/;
const SOURCING = /^(?:source|\.)$/;
const SCRIPT_NAME = /^[\w.-]+\.(?:sh|bash|py|[cm]?js|rb|pl)$/;
/** They create no script and test for none. */
const INERT = new Set(['cd', 'set', 'export', 'echo', 'printf', 'cat', 'true']);

export const isShell = (program: string): boolean => SHELL.test(program);

const programName = (word: string): string => word.replace(/^.*[/\\]|\.exe$/g, '');

function withoutWrappers(words: readonly ShellWord[]): readonly ShellWord[] {
  const names = words.map(([start]) => /^\w+=/.exec(start)?.[0] ?? programName(start).replaceAll(' ', '_'));
  const wrapper = WRAPPER.exec(names.join(' '))?.[0];
  return wrapper ? withoutWrappers(words.slice(wrapper.split(' ').length)) : words;
}

function operandOf({ flags, valued, operand }: Interpreter, words: readonly ShellWord[]): ShellWord | undefined {
  for (let at = 0; at < words.length; at++) {
    const parts = words[at]!;
    if (valued?.test(parts[0])) at++;
    else if (!flags.test(parts[0]))
      return parts[0].startsWith('-') || operand?.test(parts.at(-1)!) === false ? undefined : parts;
  }
  return undefined;
}

/** The word that names a script, and the program that reads it. */
function scriptWordOf([first, ...rest]: readonly ShellWord[]): { word?: ShellWord; interpreter?: string } {
  const name = programName(first?.at(-1) ?? '');
  const known = INTERPRETERS.find(({ names }) => names.test(name));
  if (known) return { word: operandOf(known, rest), interpreter: name };
  const isSourced = SOURCING.test(textOf(first) ?? '');
  const word = isSourced ? rest[0] : first;
  const isPath = word?.some((part) => /[/\\]/.test(part)) || SCRIPT_NAME.test(textOf(word) ?? '');
  return { word: isPath ? word : undefined, interpreter: isSourced ? 'sh' : undefined };
}

/** The shell looks for such a name on the PATH. */
export const isBareName = ({ written, interpreter }: Pick<Script, 'written' | 'interpreter'>): boolean =>
  !interpreter && !/[/\\]/.test(written);

/** The simple commands of a handler, seen through a lone `sh -c '...'`. */
export const commandLineOf = memoize((handler: Handler) => {
  const line = parseCommandLine(handler.isPrompt ? '' : (handler.command ?? ''));
  const [only, ...others] = line.commands;
  const [shell = '', flag = '', inner, ...more] = only?.words.map((word) => textOf(word)) ?? [];
  const isLone = line.complete && others.length + more.length === 0 && !only?.redirectsOutput;
  return isLone && inner && isShell(programName(shell)) && /^-[elu]*c$/.test(flag) ? parseCommandLine(inner) : line;
});

const isRelative = (path: string): boolean => !isAbsolute(path) && !path.startsWith('~');

function variablesOf({ source, context }: JsonFile<'hooks'>): Map<string, string> {
  const known = Object.entries({ PLUGIN_ROOT: source.plugin, HOME: context.home, USERPROFILE: context.home, PWD: '.' });
  return new Map(known.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

function assignedBy({ assigns, words }: SimpleCommand): string[] {
  const exported = textOf(words[0]) === 'export' ? words.map(([start]) => start.split('=')[0]!) : [];
  return [...assigns, ...exported];
}

/** In the order in which they run. Antigravity starts a command in the folder of its `hooks.json`. */
export function scriptsOf(file: JsonFile<'hooks'>, handler: Handler): Script[] {
  const { commands, complete } = commandLineOf(handler);
  const { files } = file.context;
  const variables = variablesOf(file);
  const start = parentOf(file.path);
  const scripts: Script[] = [];
  let folder: string | undefined = start;
  let isFromStart = true;
  let outlivesCd = false;
  // What runs inside `$(...)` is not among the commands.
  let isPrepared = /="?\$\(/.test(handler.command ?? '');
  let searched = 0;
  for (const [at, command] of commands.entries()) {
    for (const name of assignedBy(command)) variables.delete(name);
    const words = withoutWrappers(command.words);
    const program = textOf(words[0]) ?? '';
    if (/^(?:cd|pushd|popd)$/.test(program)) {
      const target: string | undefined = program === 'cd' ? textOf(words[1], variables) : undefined;
      folder = target && !/^-|^~$/.test(target) ? locate(file.context, folder, target) : undefined;
      if (!target || !folder) break;
      isFromStart &&= isRelative(target);
      outlivesCd = command.then === ';' && !files.exists(folder);
    }
    const isSourced = SOURCING.test(program);
    const { word, interpreter } = scriptWordOf(words);
    const written = textOf(word, variables);
    const path = written && !/^~\w|[{}]/.test(written) && locate(file.context, folder, written);
    if (word && written && path && (!isBareName({ written, interpreter }) || files.kind(path) === 'file')) {
      const whole = handler.commandNode!.span;
      const span = narrow(file.text, whole, JSON.stringify(word.at(-1)).slice(1, -1), searched);
      if (span !== whole) searched = span.end - whole.start;
      const rest = commands.slice(at);
      const decides = complete && rest.slice(0, -1).every(({ then }) => then === '&&') && rest.at(-1)!.then === ';';
      // A shell goes on after a `source` that fails, and stays where it is after such a `cd`.
      const isSpared = (isSourced && !decides) || (outlivesCd && files.exists(resolvePath(start, written)));
      scripts.push({
        path,
        written,
        span,
        interpreter,
        isRelative: isFromStart && isRelative(written),
        isAfterCd: folder !== start,
        mayBeAbsent: isPrepared || isSpared || commands.some(({ then }) => then === '||'),
        decides,
        replies: !command.redirectsOutput && command.then !== '|',
      });
    } else isPrepared ||= words.length > 0 && !INERT.has(program) && command.then !== '|';
    // It may change the folder and any variable.
    if (isSourced) break;
  }
  // `python3 x.py || python x.py` has a fallback for the interpreter, and none for the script.
  const isOneScript =
    complete && scripts.length === commands.length && new Set(scripts.map(({ path }) => path)).size === 1;
  return isOneScript
    ? scripts.map((script) => ({ ...script, mayBeAbsent: false, decides: scripts.at(-1)!.decides }))
    : scripts;
}
