import { type Change, editStep, replace, type TextEdit } from '../base/change';
import { UserError } from '../base/errors';
import { childPath, isWithin, nameOf, parentOf } from '../base/paths';
import { contains, type Span, spanAt, textIn } from '../base/span';
import { quote } from '../base/words';
import { approve, type Approved } from '../gate/gate';
import { unquoted } from '../model/data';
import { type ConfigFile, isMarkdownFile } from '../model/file';
import { itemPathOf } from '../model/manifest';
import { KINDS, pluginItemName } from '../platform/kinds';
import type { Project } from '../project/project';
import { callablesOf, mentionsIn } from '../references/calls';
import type { Item } from '../resolve/precedence';
import { nameObjection } from '../scaffold/names';
import { formatScalar } from '../syntax/yaml';
import { callableIn } from './references';

export interface Renamable {
  readonly item: Item;
  /** Its name without that of its plugin. */
  readonly name: string;
  readonly span: Span;
}

const prefixOf = ({ kind, source }: Item): string =>
  source.plugin ? pluginItemName(kind, nameOf(source.plugin), '') : '';

/** On a `/name`; or anywhere in the frontmatter of a skill or workflow, as a workflow does not hold its name. */
export function renamableAt(project: Project, file: ConfigFile, offset: number): Renamable | undefined {
  if (!isMarkdownFile(file)) return undefined;
  const [mention] = mentionsIn(file, ({ span }) => contains(span, offset) || span.start === offset + 1);
  const called = mention && callablesOf(project).get(mention.name);
  const item = called ?? (offset < Math.max(1, file.front.block.end) ? callableIn(project, file) : undefined);
  if (!item) return undefined;
  const named = called ? mention.span : unquoted(file.text, item.span);
  return { item, name: item.name.slice(prefixOf(item).length), span: contains(named, offset) ? named : spanAt(offset) };
}

/** The name, and the folder or file. The gate adds all that refers to them. It throws a `UserError` for a bad name. */
export function rename(project: Project, item: Item, typed: string): Approved {
  const prefix = prefixOf(item);
  const bare = typed.trim().replace(/^\//, '');
  const name = bare.startsWith(prefix) ? bare.slice(prefix.length) : bare;
  refuseBadName(project, item, name);
  const file = project.fileAt(item.path)!;
  const move = moveOf(project, item, name);
  const change: Change = [
    editStep(file, nameEdits(file, item, name)),
    ...(move ? [{ op: 'move', ...move } as const] : []),
  ];
  // To free a name for the item that it hid is a good reason for a rename.
  const affects = (other: Item): boolean => other.name === item.name;
  return approve(project, project.boundsFor(item.path), change, { isRequested: true, affects });
}

function refuseBadName(project: Project, item: Item, name: string): void {
  const objection = nameObjection(name);
  if (objection) throw new UserError(objection);
  const holder = callablesOf(project).get(prefixOf(item) + name);
  if (holder && holder !== item)
    throw new UserError(
      `The ${KINDS[holder.kind].one} in ${project.context.show(holder.path)} is named ${quote(name)} already.`,
    );
}

/** A skill without a `name` has that of its folder. */
function nameEdits({ text }: ConfigFile, { span }: Item, name: string): TextEdit[] {
  if (span.start === span.end) return [];
  const inner = unquoted(text, span);
  if (inner.start > span.start) return [replace(inner, name)];
  return [replace(spanAt(span.start, textIn(text, span).trimEnd().length), formatScalar(name))];
}

function moveOf({ context }: Project, { kind, source }: Item, name: string): { path: string; to: string } | undefined {
  const path = itemPathOf(source);
  const isFolder = path !== source.path;
  const isOwn = isFolder ? !isWithin(path, context.folder) : kind === 'workflow' || source.misplaced?.cause === 'loose';
  const to = childPath(parentOf(path), isFolder ? name : `${name}.md`);
  return isOwn && to !== path ? { path, to } : undefined;
}
