// The steps that take a change back.
import fs from 'node:fs';
import { applyEdits, type Change, pathsWrittenBy, replace, type Step } from '../../base/change';
import { parentOf, pathsUpFrom } from '../../base/paths';
import { spanAt } from '../../base/span';
import { BOM } from '../../workspace/document';
import type { FileSystem } from '../../workspace/file-system';
import type { WriterStep } from './merge-edits';
import { succeeds } from './system';
import { writeSteps } from './write-steps';

export interface Undo {
  readonly steps: readonly WriterStep[];
  /** Those that the change made, the innermost first. */
  readonly folders: readonly string[];
}

export const rewriteStep = (path: string, from: string, to: string): Step => ({
  op: 'edit',
  path,
  before: from,
  edits: [replace(spanAt(0, from.length), to)],
});

function opposite(step: Step, before: FileSystem): WriterStep[] {
  const { path } = step;
  switch (step.op) {
    case 'create':
      return [{ op: 'delete', path, before: step.text }];
    case 'edit':
      return [rewriteStep(path, applyEdits(step.before, step.edits), (step.dropBom ? BOM : '') + step.before)];
    case 'delete': {
      const raw = before.read(path);
      const bom = typeof raw === 'string' && raw.startsWith(BOM) ? BOM : '';
      const isPrivate = ((before.permissionsOf(path)?.mode ?? 0) & 0o077) === 0;
      return [
        { op: 'create', path, text: bom + step.before, executable: before.isExecutable(path), private: isPrivate },
      ];
    }
    case 'move':
      return [{ op: 'move', path: step.to, to: path }];
    case 'copy':
      return [{ op: 'delete-copy', path: step.to, of: path }];
    case 'relink':
      return [{ ...step, was: step.target, target: step.was }];
    case 'make-executable':
      return [{ op: 'make-unexecutable', path }];
    // The file may have come to hold a secret since.
    case 'make-private':
      return [];
  }
}

/** `before` must not have the change yet. */
export function undoOf(steps: Change, before: FileSystem): Undo {
  const above = steps.flatMap(pathsWrittenBy).flatMap((path) => pathsUpFrom(parentOf(path)));
  const folders = [...new Set(above)].filter((folder) => !before.typeOf(folder)).sort((a, b) => b.length - a.length);
  return { steps: steps.toReversed().flatMap((step) => opposite(step, before)), folders };
}

/** All of it or none. It throws a `UserError` if a file has changed since. */
export function writeUndo({ steps, folders }: Undo, show: (path: string) => string): void {
  writeSteps(steps, show);
  // One that holds something by now stays.
  for (const folder of folders) succeeds(() => fs.rmdirSync(folder));
}
