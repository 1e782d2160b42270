// The steps that scaffolds are made of.
import type { Step, TextEdit } from '../base/change';
import { UserError } from '../base/errors';
import { capitalize } from '../base/words';
import { editJson } from '../model/edit-json';
import { type FolderKind, FOLDERS } from '../platform/kinds';
import { formatFrontmatter } from '../syntax/frontmatter-edit';
import type { Node } from '../syntax/node';
import type { ScaffoldTarget } from './scaffold';

export const inFolder = ({ root }: Pick<ScaffoldTarget, 'root'>, kind: FolderKind, name: string): string =>
  `${root}/${FOLDERS[kind]}/${name}`;

export const create = (path: string, text: string): Step => ({ op: 'create', path, text });

/** Replaces each `{{key}}`, in one pass, so that a value is never read as a template. */
export const fill = (template: string, values: Readonly<Record<string, string>>): string =>
  template.replace(/\{\{(\w+)\}\}/g, (mark, key: string) => values[key] ?? mark);

export const createMarkdown = (path: string, fields: Record<string, unknown>, title: string, body: string): Step =>
  create(path, `${formatFrontmatter(fields)}\n# ${capitalize(title)}\n\n${body}`);

export const notValid = ({ project }: ScaffoldTarget, path: string): UserError =>
  new UserError(`${project.context.show(path)} is not valid, so nothing was added. Fix what Agylens reports in it.`);

export function mergeJson(
  target: ScaffoldTarget,
  path: string,
  merge: (text: string, root: Node) => TextEdit[] | undefined,
): Step {
  const step = editJson(target.project.context.files, path, merge);
  if (!step) throw notValid(target, path);
  return step;
}
