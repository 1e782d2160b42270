// The plain part of a shell command line. Reading stops at the first thing that would take a shell to follow.
import { parse } from 'shell-quote';
import { CAPACITY } from '../base/capacity';
import { orNothing } from '../base/errors';
import type { NonEmpty } from '../base/memo';

/** A word without its quotes, in parts. Text and variable names alternate, starting and ending with text. */
export type ShellWord = Readonly<NonEmpty<string>>;

export interface SimpleCommand {
  /** The names that leading `NAME=value` words set. */
  readonly assigns: readonly string[];
  readonly words: readonly ShellWord[];
  readonly redirectsOutput: boolean;
  /** The operator that follows it: `;` also stands for a line end and for the end of the text. */
  readonly then: ';' | '&&' | '||' | '|' | '&';
}

export interface CommandLine {
  readonly commands: readonly SimpleCommand[];
  /** Whether `commands` is all of it. */
  readonly complete: boolean;
}

const MARK = '\0';
const KEYWORDS = new Set('if for while until case select function { ! [[ eval trap alias'.split(' '));
/** A `$(...)` with nothing nested. Its output is as unknown as a variable. */
const SUBSTITUTION = /\$\((?:[^()'"`\\#\n]|'[^'()\n]*'|"[^"`()\\\n]*")*\)/g;
const TOKEN =
  /'[^']*'|"(?:\\[^]|[^"\\])*"|\\\r?\n|\\[^]|(?<![^\s;&|])#.*|\$\{[^{}'"]*\}|\$[({']|<<|(?<!\S)\d>[>&]?|&>>?|[\n`'"()#]/g;

/** `source` up to what cannot be followed, in the dialect that shell-quote reads rightly. */
function plainPart(source: string): { text: string; complete: boolean } {
  let complete = true;
  let text = '';
  let done = 0;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    text += source.slice(done, index);
    done = index + token.length;
    complete = token.startsWith('"')
      ? token.length > 1 && !/`|\$\(|\$\{[^}]*(?:\{|$)/.test(token)
      : !/^(?:\$[({']|<<|[`'()])$/.test(token);
    if (!complete) return { text, complete };
    text += respell(token);
  }
  return { text: text + source.slice(done), complete };
}

function respell(token: string): string {
  if (token === '\n') return ' ; ';
  if (token === '#') return '\\#';
  if (token.startsWith('#') || /^\\\r?\n/.test(token)) return ' ';
  // A backslash before a name is a Windows path, not an escape.
  if (/^\\[\w.]/.test(token)) return `\\${token}`;
  if (/^\$\{.*\s/.test(token)) return '${?}';
  // Where other streams go matters as little as where input comes from.
  if (!/^[\d&]>/.test(token)) return token;
  return /^[1&]/.test(token) ? ' > ' : ' < ';
}

const UNREAD: CommandLine = { commands: [], complete: false };

export function parseCommandLine(source: string): CommandLine {
  if (source.length > CAPACITY.patternCharacters || source.includes(MARK)) return UNREAD;
  const { text, complete } = plainPart(source.replace(SUBSTITUTION, () => '${?}'));
  // It throws at a "${" that is not closed.
  const tokens = orNothing(() => parse(text, (name) => MARK + name + MARK));
  if (!tokens) return UNREAD;
  const commands: SimpleCommand[] = [];
  let current = { assigns: [] as string[], words: [] as ShellWord[], redirectsOutput: false };
  let isTarget = false;
  for (const token of complete ? [...tokens, { op: ';' as const }] : tokens) {
    if (typeof token === 'string' || 'pattern' in token) {
      // What a glob matches is as unknown as a variable.
      const word = typeof token === 'string' ? token : `${MARK}*${MARK}`;
      const isFirst = current.words.length === 0;
      const assigned = isFirst && /^(\w+)=/.exec(word)?.[1];
      if (isTarget) isTarget = false;
      else if (isFirst && KEYWORDS.has(word)) return { commands, complete: false };
      else if (assigned) current.assigns.push(assigned);
      else {
        const [start = '', ...rest] = word.replace(/%(\w+)%/g, `${MARK}$1${MARK}`).split(MARK);
        current.words.push([start, ...rest]);
      }
    } else if ('op' in token && /^[<>]/.test(token.op)) {
      isTarget = true;
      current.redirectsOutput ||= token.op.startsWith('>');
    } else if ('op' in token && /^(?:;|&&?|\|\|?)$/.test(token.op)) {
      if (current.words.length + current.assigns.length > 0)
        commands.push({ ...current, then: token.op as SimpleCommand['then'] });
      current = { assigns: [], words: [], redirectsOutput: false };
    } else return { commands, complete: false };
  }
  return { commands, complete };
}

/** The text of a word, if every variable in it is one of `values`. */
export function textOf(
  word: ShellWord | undefined,
  values: ReadonlyMap<string, string> = new Map(),
): string | undefined {
  const parts = word?.map((part, at) => (at % 2 ? values.get(part) : part));
  return parts?.includes(undefined) ? undefined : parts?.join('');
}
