import { createHash } from 'node:crypto';
import { UserError } from '../base/errors';
import { redactFile } from '../base/redact';
import type { Approved } from '../gate/gate';
import type { Preview } from '../protocol/changes';

/** `more` is whatever else the user has seen and agreed to. */
export const digestOf = (change: Approved, more?: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify([change.steps, change.differences(), more]))
    .digest('hex');

export const changedSincePreview = (): UserError =>
  new UserError('Files have changed since this preview, so nothing was written. Preview it again.');

export function previewOf(change: Approved, more?: unknown): Preview {
  const { show, steps } = change;
  const copies = new Set(steps.flatMap((step) => (step.op === 'copy' ? step.to : [])));
  const files = change.differences().map(({ path, from, before, after }) => {
    const name = show(path);
    // As in the terminal, a file that stays the same does not show its text: it may be binary, or private.
    if (from !== undefined && before === after)
      return { name, after: copies.has(path) ? `An exact copy of ${show(from)}.` : `Moved here from ${show(from)}.` };
    return { name, before: before && redactFile(from ?? path, before), after: redactFile(path, after ?? '') };
  });
  const executables = steps.flatMap(({ op, path }) =>
    op === 'make-executable' ? { name: show(path), after: 'Becomes executable.' } : [],
  );
  return { files: [...files, ...executables], digest: digestOf(change, more) };
}
