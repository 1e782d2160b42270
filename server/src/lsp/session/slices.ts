import { setImmediate } from 'node:timers/promises';
import type { WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { formatNumber } from '../../base/words';

/** Short enough that a keystroke that arrives meanwhile is still answered within a frame. */
const SLICE_MS = 4;
const PROGRESS_AFTER_MS = 1000;
const REPORT_EVERY_MS = 200;

export type Work = Iterable<{ done: number; total?: number } | undefined>;

/** Does `work` a little at a time, with progress once it is long. False if the user cancelled it. */
export async function inSlices(
  work: Work,
  createProgress: () => Promise<WorkDoneProgressServerReporter>,
  now = (): number => performance.now(),
): Promise<boolean> {
  let progress: WorkDoneProgressServerReporter | undefined;
  let isOver = false;
  let sliceEnd = now() + SLICE_MS;
  let nextReport = now() + PROGRESS_AFTER_MS;
  // Not awaited: the work must not hang on a client that never answers.
  const begin = async (): Promise<void> => {
    progress = await createProgress();
    progress.begin('Agylens', 0, 'looking for agent configuration', true);
    if (isOver) progress.done();
    nextReport = now();
  };
  try {
    for (const step of work) {
      if (now() < sliceEnd) continue;
      if (now() >= nextReport) {
        nextReport = progress ? now() + REPORT_EVERY_MS : Infinity;
        if (!progress) begin().catch(() => undefined);
        else if (step?.total)
          progress.report(Math.floor((100 * step.done) / step.total), `checking ${formatNumber(step.total)} files`);
      }
      await setImmediate();
      if (progress?.token.isCancellationRequested) return false;
      sliceEnd = now() + SLICE_MS;
    }
    return true;
  } finally {
    isOver = true;
    progress?.done();
  }
}
