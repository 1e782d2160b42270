import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ProbeFailure } from '../../probe/result';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Rejects once `outer` aborts or the time is up, whether or not `work` heeds the signal that it is given. */
export async function within<Value>(
  milliseconds: number,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  outer?.throwIfAborted();
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  // The timer of `AbortSignal.timeout` would let the process end with the probe unanswered.
  const timer = setTimeout(() => stop.abort(new TimeIsUp()), Math.min(milliseconds, LONGEST_TIMER_MS));
  outer?.addEventListener('abort', cancel);
  try {
    return await new Promise((resolve, reject) => {
      stop.signal.addEventListener('abort', () => reject(stop.signal.reason as Error));
      work(stop.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', cancel);
  }
}

export class TimeIsUp extends Error {}

/** One way to reach a server, with what only it can tell about a failure. */
export interface Connection {
  readonly transport: Transport;
  /** The cause behind `error`, if it is one of this transport. */
  explain(error: unknown, signal?: AbortSignal): Promise<ProbeFailure | undefined> | ProbeFailure | undefined;
  /** What the server wrote besides its messages. It may hold secrets. */
  log?(): string;
  /** Once it resolves, nothing of the server is left. */
  end(signal?: AbortSignal): Promise<void>;
}
