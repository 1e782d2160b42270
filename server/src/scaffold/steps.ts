// The steps that scaffolds are made of.
import { editStep, insert, type Step, type TextEdit } from '../base/change';
import { UserError } from '../base/errors';
import { inLineEndsOf } from '../base/span';
import { capitalize } from '../base/words';
import { readJson } from '../model/read-json';
import { type FolderKind, FOLDERS } from '../platform/layout';
import { formatFrontmatter } from '../syntax/frontmatter-edit';
import { formatJson } from '../syntax/json-edit';
import type { Node } from '../syntax/node';
import type { Target } from './scaffold';

export const inFolder = ({ root }: Pick<Target, 'root'>, kind: FolderKind, name: string): string =>
  `${root}/${FOLDERS[kind]}/${name}`;

export const create = (path: string, text: string): Step => ({ op: 'create', path, text });

/** Replaces each `{{key}}`, in one pass, so that a value is never read as a template. */
export const fill = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{\{(\w+)\}\}/g, (mark, key: string) => values[key] ?? mark);

export const createMarkdown = (path: string, fields: Record<string, unknown>, title: string, body: string): Step =>
  create(path, `${formatFrontmatter(fields)}\n# ${capitalize(title)}\n\n${body}`);

/** Adds to a JSON file with `merge`, or writes `fresh` where there is nothing yet. */
export function mergeJson(
  { project }: Target,
  path: string,
  fresh: object,
  merge: (text: string, root: Node) => TextEdit[] | undefined,
): Step {
  const { files, show } = project.context;
  if (!files.kind(path)) return create(path, formatJson(fresh));
  const { text } = files.read(path);
  if (text?.trim() === '') return editStep({ path, text }, [insert(0, inLineEndsOf(text, formatJson(fresh)))]);
  const json = readJson(files, path);
  const edits = json?.root?.type === 'object' && !json.problem ? merge(text!, json.root) : undefined;
  if (!edits) throw new UserError(`${show(path)} has a fault, so nothing was added. Mend what Agylens reports in it.`);
  return editStep({ path, text: text! }, edits);
}
