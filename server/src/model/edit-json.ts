import { applyEdits, editStep, insert, type Step, type TextEdit } from '../base/change';
import { inLineEndsOf } from '../base/span';
import { type Json, parseJson } from '../syntax/json';
import type { Node } from '../syntax/node';
import { Files } from '../workspace/files';
import { jsonOf } from './read-json';

const EMPTY_OBJECT = '{}\n';

/**
 * The step that edits the object in a JSON file. A file that is missing or empty starts as `blank`.
 * There is none if the file holds anything else, or if `edit` gives no edits for it.
 */
export function editJson(
  files: Files,
  path: string,
  edit: (text: string, root: Node) => readonly TextEdit[] | undefined,
  blank = EMPTY_OBJECT,
): (Step & { op: 'create' | 'edit' }) | undefined {
  const editsOf = (text: string, { root, problem }: Json): readonly TextEdit[] | undefined =>
    root?.type === 'object' && !problem ? edit(text, root) : undefined;
  const document = files.read(path);
  if (document.problem && files.kind(path)) return undefined;
  if (!document.problem && document.text.trim()) {
    const edits = editsOf(document.text, jsonOf(document));
    return edits && editStep({ path, text: document.text }, edits);
  }
  const edits = editsOf(blank, parseJson(blank));
  if (!edits) return undefined;
  const text = applyEdits(blank, edits);
  if (document.problem) return { op: 'create', path, text };
  return editStep({ path, text: document.text }, [insert(0, inLineEndsOf(document.text, text))]);
}
