// From the pieces that a merge takes to the steps that write them.
import { type Change, editStep, replace, type Step } from '../../base/change';
import { groupBy } from '../../base/memo';
import { inLineEndsOf, spanAt } from '../../base/span';
import { readJson } from '../../model/read-json';
import type { Files } from '../../workspace/files';
import { withEntries } from './entries';
import { nodeOfPiece, type Piece } from './piece';

export function rewrite(files: Files, path: string, text: string, from?: string): Step[] {
  const before = files.read(path).text;
  if (before === undefined) return [{ op: 'create', path, text, from }];
  const after = inLineEndsOf(before, text);
  return after === before
    ? []
    : [{ ...editStep({ path, text: before }, [replace(spanAt(0, before.length), after)]), from }];
}

/** `plan` is a first migration of the project without its copies. `pieces` are all that it or an earlier one wrote. */
export function stepsOfMerge(
  files: Files,
  plan: { steps: Change; files: Files },
  taken: readonly Piece[],
  pieces: readonly Piece[],
): Step[] {
  const targetOf = (step: Step): string => ('to' in step ? step.to : step.path);
  const planned = groupBy(plan.steps, targetOf);
  const isPiece = new Set(pieces.map(({ path }) => files.realPath(path)));
  const updates = [...groupBy(taken, ({ path }) => path)].flatMap(([path, inFile]): Step[] => {
    const own = planned.get(files.realPath(path)) ?? [];
    const [first] = own;
    // Of several sources, the one that makes the file private counts.
    const telling = own.slice(own.findIndex(({ op }) => op === 'make-private') + 1);
    const from = first?.op === 'copy' ? first.path : telling.flatMap((step) => ('from' in step && step.from) || [])[0];
    const before = files.read(path).text;
    if (inFile[0].keys.length > 0) {
      const root = readJson(plan.files, path)?.root;
      const entries = inFile.map(({ keys }) => ({ keys, value: nodeOfPiece(root, keys)?.value }));
      return rewrite(files, path, withEntries(before?.trim() ? before : '{}\n', entries), from);
    }
    if (before === undefined) return own;
    const after = plan.files.read(path).text;
    return after === undefined ? [{ op: 'delete', path, before }] : rewrite(files, path, after, from);
  });
  // Ignore files and manifests are only ever added to. They come first, so that git never sees what they hide.
  return [...plan.steps.filter((step) => !isPiece.has(targetOf(step))), ...updates];
}
