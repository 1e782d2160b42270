// The SDK's own stdio transport ends only the first process, so "npx" or a shell would leave the server running.
import { once } from 'node:events';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { createScanner } from 'jsonc-parser';
import { orNothing } from '../../base/errors';
import { isAbsolute } from '../../base/paths';
import { quote } from '../../base/words';
import type { LocalLaunch } from '../../probe/launch';
import { ProbeFailure } from '../../probe/result';
import { endTree } from '../process-tree';
import { type Connection, within } from './connection';
import { spawn } from './mcp-sdk';

const KEPT_CHARACTERS = 100_000;
const LONGEST_MESSAGE = 10_000_000;
/** Time to clean up after its input closes, as a container needs. */
const GRACE_MS = 1000;

const STRAY_OUTPUT =
  'It wrote something that is not an MCP message to stdout. Other clients pass over that, but Antigravity gives up on the server. Have it log to stderr.';

/** Where the object at the start of `text` ends, once all of it is there. Google's client needs no line ends. */
function endOfObject(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text[scanner.getTokenOffset()];
    if (first === '{') depth++;
    if (first === '}' && --depth === 0) return scanner.getPosition();
  }
  return undefined;
}

function startFailure({ code }: NodeJS.ErrnoException, command: string): ProbeFailure {
  if (code !== 'ENOENT')
    return new ProbeFailure('failed', `Its command cannot be run (${code}). Check that it is an executable file.`);
  const remedy = isAbsolute(command) ? 'Write the path that it has now.' : 'Install it, or give its full path.';
  const message = /\s/.test(command)
    ? 'Its command was not found. "command" must be the program alone; put the rest in "args".'
    : `The command ${quote(command)} was not found. ${remedy}`;
  return new ProbeFailure('command-missing', message, true);
}

export function stdioConnection({ command, args, env, cwd }: LocalLaunch): Connection {
  const child = spawn(command, args, {
    cwd,
    // The editor sets this for its own helpers.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...env },
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const endNow = (): void => endTree(child);
  let log = '';
  let failure: ProbeFailure | undefined;
  let unread = '';

  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(void child.stdin.write(`${JSON.stringify(message)}\n`)),
    close: () => Promise.resolve(void child.stdin.end()),
  };

  function note(text: string): void {
    log = (log + text).slice(-KEPT_CHARACTERS);
  }

  function stopAtStrayOutput(): void {
    failure ??= new ProbeFailure('stray-output', STRAY_OUTPUT);
    note(`\nOn stdout: ${unread}`);
    child.stdout.removeAllListeners('data').on('data', note);
    // A program that is crashing has more to say.
    void closedOrLate().then(() => transport.onclose?.());
  }

  function readMessages(): void {
    while ((unread = unread.replace(/^[ \t\r\n]+/, ''))) {
      const end = unread.startsWith('{') ? endOfObject(unread) : 0;
      if (end === undefined && unread.length < LONGEST_MESSAGE) return;
      const message = orNothing(() => JSON.parse(unread.slice(0, end ?? 0)) as JSONRPCMessage & { id?: unknown });
      if (message?.jsonrpc !== '2.0' || message.id === null) return stopAtStrayOutput();
      unread = unread.slice(end);
      transport.onmessage?.(message);
    }
  }

  process.once('exit', endNow);
  // A write to a program that has left fails; its exit says why.
  child.stdin.on('error', () => undefined);
  child.stderr.setEncoding('utf8').on('data', note);
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    unread += text;
    readMessages();
  });
  child.on('error', (error) => {
    failure = startFailure(error, command);
    child.once('close', () => transport.onclose?.());
  });
  // Not `close`, which waits for any child of the server that holds its output open.
  child.on('exit', (status, signal) => {
    const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
    const exited = new ProbeFailure(
      'exited',
      `It ${how} before it listed its tools. Run its command by hand to see why.`,
    );
    void closedOrLate().then(() => {
      // The last words of a crash on stdout are not what is wrong.
      failure = status === 0 ? (failure ?? exited) : exited;
      transport.onclose?.();
    });
  });
  const closed = once(child, 'close').catch(() => undefined);
  const closedOrLate = (signal?: AbortSignal) => within(GRACE_MS, signal, () => closed).catch(() => undefined);

  return {
    transport,
    explain: () => failure,
    log: () => log,
    async end(signal) {
      child.stdin.end();
      await closedOrLate(signal);
      endNow();
      await closedOrLate();
      process.off('exit', endNow);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      transport.onclose?.();
    },
  };
}
