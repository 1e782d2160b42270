// The SDK's own stdio transport ends only the first process, so "npx" or a shell would leave the server running.
import { once } from 'node:events';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { quote } from '../../base/words';
import type { LocalLaunch } from '../../probe/launch';
import { ProbeFailure } from '../../probe/result';
import { endTree } from '../process-tree';
import { type Connection, within } from './connection';
import { ReadBuffer, serializeMessage, spawn } from './mcp-sdk';

const KEPT_CHARACTERS = 100_000;
/** Time to clean up after its input closes, as a container needs. */
const GRACE_MS = 1000;

function startFailure({ code }: NodeJS.ErrnoException, command: string): ProbeFailure {
  if (code !== 'ENOENT')
    return new ProbeFailure('failed', `Its command cannot be run (${code}). Check that it is an executable file.`);
  const message = /\s/.test(command)
    ? 'Its command was not found. "command" must be the program alone; put the rest in "args".'
    : `The command ${quote(command)} was not found. Install it, or give its full path.`;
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
  const messages = new ReadBuffer();
  const endNow = (): void => endTree(child);
  let log = '';
  let failure: ProbeFailure | undefined;
  let hasNoise = false;

  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(void child.stdin.write(serializeMessage(message))),
    close: () => Promise.resolve(void child.stdin.end()),
  };

  function readMessages(): void {
    for (;;) {
      try {
        const message = messages.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        hasNoise = true;
      }
    }
  }

  process.once('exit', endNow);
  // A write to a program that has left fails; its exit says why.
  child.stdin.on('error', () => undefined);
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(-KEPT_CHARACTERS)));
  child.stdout.on('data', (chunk: Buffer) => {
    try {
      messages.append(chunk);
      readMessages();
    } catch {
      failure ??= new ProbeFailure(
        'failed',
        'It wrote megabytes with no line end, which is not MCP. Check its command.',
      );
      transport.onclose?.();
    }
  });
  child.on('error', (error) => (failure = startFailure(error, command)));
  child.on('close', (status, signal) => {
    const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
    failure ??= new ProbeFailure('exited', `It ${how} before it listed its tools. Run its command by hand to see why.`);
    transport.onclose?.();
  });
  const closed = once(child, 'close').catch(() => undefined);
  const closedOrLate = (signal?: AbortSignal) => within(GRACE_MS, signal, () => closed).catch(() => undefined);

  return {
    transport,
    explain: () => failure,
    log: () => log + (hasNoise ? '\n(It also wrote lines that are not MCP to standard output.)' : ''),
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
