// Copies an item between the workspace and the global root.
import type { Change, Step } from '../../base/change';
import { UserError } from '../../base/errors';
import { childPath, isWithin, nameOf, parentOf, relativePath, resolvePath } from '../../base/paths';
import { contains } from '../../base/span';
import { quote } from '../../base/words';
import type { Context } from '../../model/context';
import { isJsonFile } from '../../model/file';
import { itemPathOf } from '../../model/manifest';
import { isPrivate } from '../../model/privacy';
import { importsOf } from '../../model/script-imports';
import { ADAPTER_FILE } from '../../other-hosts/hook-protocols';
import { folderFor, isKindWith, KINDS } from '../../platform/kinds';
import { HOOKS_FILE, MCP_FILE } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { referencesIn } from '../../references/in-file';
import type { Item } from '../../resolve/precedence';
import { RawJson, setValue } from '../../syntax/json-edit';
import { field, lastEntries, type Node } from '../../syntax/node';
import { namesakeOf } from '../names';
import type { Scaffolded, ScaffoldTarget } from '../scaffold';
import { mergeJson } from '../steps';

const refusal = (item: Item, why: string): UserError => new UserError(`${quote(item.name)} was not copied. ${why}`);

export function planCopy(item: Item, target: ScaffoldTarget): Scaffolded {
  const { kind } = item;
  const namesake = isKindWith('folder', kind) && namesakeOf(target, kind, item.name);
  if (namesake) throw refusal(item, `${target.project.context.show(namesake)} has that name already.`);
  const copy = isKindWith('folder', kind)
    ? copyFiles(item, target, folderFor(kind, target.global))
    : copyEntry(item, target);
  return { ...copy, purpose: { shares: true } };
}

function copyFiles(item: Item, target: ScaffoldTarget, folder: string): Scaffolded {
  const { context } = target.project;
  const from = itemPathOf(item.source);
  const to = resolvePath(target.root, item.source.kind === 'context' ? '' : folder, nameOf(from));
  if (isPrivate(context, item.source, item.path))
    throw refusal(item, `${context.show(item.path)} leads to a file that is not part of the project.`);
  if (context.files.kind(to)) throw refusal(item, `${context.show(to)} already exists.`);
  const change = filesIn(context, item, from).map((path): Step => ({
    op: 'copy',
    path,
    to: to + path.slice(from.length),
  }));
  return { change, open: to + item.path.slice(from.length), notes: [] };
}

function filesIn(context: Context, item: Item, path: string): string[] {
  const { files, show } = context;
  if (files.kind(path) !== 'folder') return [path];
  if (files.isLocked(path)) throw refusal(item, `${show(path)} cannot be read.`);
  return [...files.list(path)].flatMap(([name, type]) => {
    const inner = childPath(path, name);
    if (type === 'link') throw refusal(item, `${show(inner)} is a link, which a copy would break or expose.`);
    return name === '.git' || type === 'other' ? [] : filesIn(context, item, inner);
  });
}

function copyEntry(item: Item, target: ScaffoldTarget): Scaffolded {
  const { project, root } = target;
  const isHook = item.kind === 'hook';
  const listIn = (top: Node | undefined): Node | undefined => (isHook ? top : field(top, SERVERS_KEY));
  const file = project.fileAt(item.path);
  const top = file && isJsonFile(file) ? file.root : undefined;
  const entry = lastEntries(listIn(top)).find(({ key }) => key === item.name);
  if (!file || !entry || isPrivate(project.context, item.source, item.path))
    throw refusal(item, 'Its file is not valid, or is not part of the project.');

  const open = childPath(root, isHook ? HOOKS_FILE : MCP_FILE);
  const value = isHook ? { ...(entry.node.value as object), enabled: false } : entry.node.value;
  const merged = mergeJson(target, open, (text, existing) => {
    if (field(listIn(existing), item.name))
      throw refusal(item, `${project.context.show(open)} has a ${KINDS[item.kind].one} of that name.`);
    return isHook
      ? setValue(text, existing, [item.name], value)
      : setValue(text, existing, [SERVERS_KEY, item.name], new RawJson(file.text, entry.node.span));
  });
  const step = { ...merged, from: item.path };
  if (!isHook) return { change: [step], open, notes: [] };
  const notes = ['The copy is switched off, as both hooks would run. Check that its scripts work from there first.'];
  return { change: [step, ...scriptCopies(item, target)], open, notes };
}

/** A hook runs in the folder of its file, so the scripts that it names there must go with it, and all that they import. */
function scriptCopies(item: Item, target: ScaffoldTarget): Change {
  const { files, show, steps } = target.project.context;
  const folder = parentOf(item.path);
  const isBeside = (path: string): boolean => isWithin(files.realPath(folder), files.realPath(path));
  const scripts = referencesIn(target.project, item.path)
    .filter(({ span, base }) => base === folder && item.extent && contains(item.extent, span.start))
    .map(({ target: path }) => path)
    .filter((path) => files.kind(path) === 'file' && isBeside(path));
  if (scripts.includes(childPath(folder, ADAPTER_FILE)))
    throw refusal(item, `It runs a script of another tool from here. To write one of its own, ${steps.newHook}.`);
  const imports = scripts.flatMap((script) => importsOf(files, script)).filter(({ path }) => files.exists(path));
  const outside = imports.find(({ path, isCertain }) => isCertain && !isBeside(path));
  if (outside) throw refusal(item, `Its script needs ${show(outside.path)}, which lies outside ${show(folder)}.`);
  // A script may name the files of its root, such as hooks.json, and need none of them.
  const needed = imports.map(({ path }) => path).filter((path) => isBeside(path) && !target.project.fileAt(path));
  return [...new Set([...scripts, ...needed])].flatMap((path) => {
    const to = resolvePath(target.root, relativePath(folder, path));
    const isThere = files.exists(to) && files.read(to).text === files.read(path).text;
    return isThere ? [] : ({ op: 'copy', path, to } as const);
  });
}
