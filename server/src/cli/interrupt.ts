import { exitCodeFor, SIGNALS } from '../node/writer/signals';

/** Runs `work` with a signal that Ctrl-C aborts, so that it can end its processes first. Undefined if it was. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  function interrupt(name: NodeJS.Signals): void {
    process.exitCode = exitCodeFor(name);
    controller.abort();
  }
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return undefined;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
