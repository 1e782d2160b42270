import { applyEdits, type Step, type TextEdit } from '../base/change';
import { UserError } from '../base/errors';
import type { Context } from '../model/context';
import { editJson } from '../model/edit-json';
import type { Node } from '../syntax/node';

/** The step that edits a file of switches. One that is left with none is deleted, as switching off may have made it. */
export function editSwitchFile(
  { files, show }: Context,
  path: string,
  edit: (text: string, root: Node) => readonly TextEdit[] | undefined,
): Step {
  const step = editJson(files, path, edit);
  if (!step)
    throw new UserError(
      `${show(path)} is not valid for Antigravity, so it was left alone. Fix what Agylens reports in it first.`,
    );
  if (step.op === 'create' || step.edits.length === 0 || files.linkTarget(path) !== undefined) return step;
  return /^\{\}\s*$/.test(applyEdits(step.before, step.edits)) ? { op: 'delete', path, before: step.before } : step;
}
