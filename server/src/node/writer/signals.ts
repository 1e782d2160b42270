import { constants } from 'node:os';
import { once } from '../../base/memo';

/** The signals that ask a process to end. */
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export const exitCodeFor = (name: NodeJS.Signals): number => 128 + constants.signals[name];

function endAsAsked(name: NodeJS.Signals): void {
  // Another listener has processes to end first, and then ends this one.
  if (process.listenerCount(name) > 1) return;
  process.off(name, endAsAsked);
  // Windows has no way to end by a signal.
  if (process.platform !== 'win32') process.kill(process.pid, name);
  process.exit(exitCodeFor(name));
}

/** The listeners stay, as Node drops a signal that it has caught but not yet handed to one. */
const listen = once(() => SIGNALS.forEach((name) => process.on(name, endAsAsked)));

/** Makes a signal wait until the synchronous code that is now running has ended. */
export function postponeSignals(): void {
  listen();
  // A listener keeps no process alive. Two turns of the event loop always have a look for signals between them.
  setImmediate(() => setImmediate(() => {}));
}
