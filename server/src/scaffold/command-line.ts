import { parse } from 'shell-quote';
import { messageOf } from '../base/words';
import { isAddress } from '../model/mcp';
import type { ScaffoldTarget } from './scaffold';

export interface ProgramCall {
  readonly command: string;
  readonly args: readonly string[];
  /** From `NAME=value` before the program. */
  readonly env: Readonly<Record<string, string>> | undefined;
}

/** No typed text holds it. */
const ESCAPE = '\uE000';
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** A typed command as the program and arguments that Antigravity starts without a shell; or why it cannot be that. */
export function splitCommandLine(typed: string, { project }: ScaffoldTarget): ProgramCall | string {
  let tokens;
  try {
    // Any other backslash belongs to a path or a pattern.
    const line = project.context.windows
      ? typed
      : typed.replace(/('[^']*')|\\(?=[ "'$])/g, (_, quoted?: string) => quoted ?? ESCAPE);
    tokens = parse(line, (name) => ({ variable: name }), { escape: ESCAPE });
  } catch (error) {
    return `The command cannot be read (${messageOf(error)}).`;
  }
  const words = tokens.flatMap((token) => {
    if (typeof token === 'string') return token;
    return 'pattern' in token ? token.pattern : [];
  });
  if (words.length < tokens.length)
    return 'No shell runs this command, so variables, pipes and the like would stay plain text. Put them in a script.';
  const start = words.findIndex((word) => !ASSIGNMENT.test(word));
  if (!words[start]) return 'Give the program to run.';
  if (isAddress(words[start])) return 'That is an address. Give the program to run, or choose a remote server.';
  const env = words.slice(0, start).map((word) => word.split(/=(.*)/s, 2) as [string, string]);
  return { command: words[start], args: words.slice(start + 1), env: start > 0 ? Object.fromEntries(env) : undefined };
}

export function commandObjection(typed: string, target: ScaffoldTarget): string | undefined {
  const split = splitCommandLine(typed, target);
  return typeof split === 'string' ? split : undefined;
}
