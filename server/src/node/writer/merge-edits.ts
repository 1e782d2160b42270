import { applyEdits, type Step } from '../../base/change';
import { isWithin } from '../../base/paths';

/** The net effect of a run of edits on one file. */
export interface MergedEdit {
  readonly op: 'rewrite';
  readonly path: string;
  readonly before: string;
  readonly after: string;
  readonly dropBom?: boolean;
}

/** Only an undo has the last two. */
export type WriterStep =
  | Step
  | { readonly op: 'delete-copy'; readonly path: string; readonly of: string }
  | { readonly op: 'make-unexecutable'; readonly path: string };

export type MergedStep = Exclude<WriterStep, { op: 'edit' }> | MergedEdit;

/** Holds back the edits of each file until another kind of step needs the file, or the change ends. */
export function mergeEdits(steps: readonly WriterStep[]): MergedStep[] {
  const merged: MergedStep[] = [];
  const waiting = new Map<string, MergedEdit>();
  function release(rewrite: MergedEdit): void {
    merged.push(rewrite);
    waiting.delete(rewrite.path);
  }
  for (const step of steps) {
    const { path } = step;
    if (step.op !== 'edit') {
      for (const rewrite of waiting.values()) if (isWithin(path, rewrite.path)) release(rewrite);
      merged.push(step);
      continue;
    }
    const last = waiting.get(path);
    // An edit that was planned on other text must meet the disk, and be refused there.
    if (last && last.after !== step.before) release(last);
    const { before, dropBom } = waiting.get(path) ?? step;
    const after = applyEdits(step.before, step.edits);
    waiting.set(path, { op: 'rewrite', path, before, after, dropBom: dropBom || step.dropBom });
  }
  return [...merged, ...waiting.values()];
}
