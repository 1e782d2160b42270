// Copies an item between the workspace and the global root.
import type { Finding } from '../../checks/check';
import type { Context } from '../../model/context';
import { isJsonFile } from '../../model/file';
import { handlersIn } from '../../model/hooks';
import { itemPathOf } from '../../model/manifest';
import { isPrivate } from '../../model/privacy';
import { FOLDERS, GLOBAL_WORKFLOWS_FOLDER, HOOKS_FILE, KIND_NAMES, MCP_FILE } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { Project } from '../../project/project';
import type { Item } from '../../resolve/precedence';
import type { Scaffolded, Target } from '../../scaffold/scaffold';
import { mergeJson } from '../../scaffold/steps';
import { RawJson, setValue } from '../../syntax/json-edit';
import { field, lastEntries, type Node } from '../../syntax/node';
import { parseCommandLine, textOf } from '../../syntax/shell';
import type { Change, Step } from '../../text/change';
import { UserError } from '../../text/errors';
import { childPath, isWithin, nameOf, parentOf, relativePath, resolvePath } from '../../text/paths';
import { redactValue } from '../../text/redact';
import { holdsCredential } from '../../text/secrets';
import { textIn } from '../../text/span';
import { quote } from '../../text/words';
import { Draft } from '../../workspace/draft';

type Copy = Scaffolded & { readonly open: string };

const refusal = (item: Item, why: string): UserError => new UserError(`${quote(item.name)} was not copied. ${why}`);

export function planCopy(item: Item, target: Target): Scaffolded {
  const { kind } = item;
  const copy = kind === 'hook' || kind === 'mcp' ? copyEntry(item, target) : copyFiles(item, target, FOLDERS[kind]);
  const faults = newFindings(item, target, copy);
  const error = faults.find(({ severity }) => severity === 'error');
  if (error) throw refusal(item, `The copy would have an error: ${error.message}`);
  const warnings = faults.filter(({ severity }) => severity === 'warning');
  return { ...copy, notes: [...copy.notes, ...warnings.map(({ message }) => `The copy needs a look: ${message}`)] };
}

function copyFiles(item: Item, target: Target, folder: string): Copy {
  const { context } = target.project;
  const from = itemPathOf(item.source);
  const place = item.kind === 'workflow' && target.global ? GLOBAL_WORKFLOWS_FOLDER : folder;
  const to = resolvePath(target.root, item.source.kind === 'context' ? '' : place, nameOf(from));
  if (context.files.kind(to)) throw refusal(item, `${context.show(to)} already exists.`);
  const change = filesIn(context, item, from).map((path) => copyStep(item, target, path, to + path.slice(from.length)));
  return { change, open: to + item.path.slice(from.length), notes: [] };
}

function filesIn(context: Context, item: Item, path: string): string[] {
  const { files, show } = context;
  if (files.kind(path) !== 'folder') return [path];
  return [...files.list(path)].flatMap(([name, type]) => {
    const inner = childPath(path, name);
    if (type === 'link') throw refusal(item, `${show(inner)} is a link, which a copy would break or expose.`);
    return name === '.git' || type === 'other' ? [] : filesIn(context, item, inner);
  });
}

function copyStep(item: Item, { project, global }: Target, path: string, to: string): Step {
  const { context } = project;
  if (path === item.path && isPrivate(context, item.source, path))
    throw refusal(item, `${context.show(path)} leads to a file that is not part of the project.`);
  if (!global && holdsCredential(path, context.files.read(path).text ?? ''))
    throw refusal(item, `${context.show(path)} holds a credential, which git could commit from the workspace.`);
  return { op: 'copy', path, to };
}

function copyEntry(item: Item, target: Target): Copy {
  const { project, root, global } = target;
  const isHook = item.kind === 'hook';
  const listIn = (top: Node | undefined): Node | undefined => (isHook ? top : field(top, SERVERS_KEY));
  const file = project.fileAt(item.path);
  const top = file && isJsonFile(file) ? file.root : undefined;
  const entry = lastEntries(listIn(top)).find(({ key }) => key === item.name);
  if (!file || !entry || isPrivate(project.context, item.source, item.path))
    throw refusal(item, 'Its file has a fault, or is not part of the project.');
  const written = textIn(file.text, entry.node.span);
  if (!global && redactValue(written) !== written)
    throw refusal(item, 'It seems to hold a credential, which git could commit from the workspace.');

  const open = childPath(root, isHook ? HOOKS_FILE : MCP_FILE);
  const value = isHook ? { ...(entry.node.value as object), enabled: false } : entry.node.value;
  const fresh = isHook ? { [item.name]: value } : { [SERVERS_KEY]: { [item.name]: value } };
  const step = mergeJson(target, open, fresh, (text, existing) => {
    if (field(listIn(existing), item.name))
      throw refusal(item, `${project.context.show(open)} has a ${KIND_NAMES[item.kind].one} of that name.`);
    return isHook
      ? setValue(text, existing, [item.name], value)
      : setValue(text, existing, [SERVERS_KEY, item.name], new RawJson(file.text, entry.node.span));
  });
  if (!isHook) return { change: [step], open, notes: [] };
  const notes = ['The copy is switched off, as both hooks would run. Check that its scripts work from there first.'];
  return { change: [step, ...scriptCopies(item, target, top)], open, notes };
}

/** A hook runs in the folder of its file, so the scripts that it names there must go with it. */
function scriptCopies(item: Item, target: Target, top: Node | undefined): Change {
  const { files } = target.project.context;
  const folder = parentOf(item.path);
  const scripts = handlersIn(top)
    .flatMap(({ hook, command = '' }) => (hook === item.name ? parseCommandLine(command).commands : []))
    .flatMap(({ words }) => words.flatMap((word) => textOf(word) ?? []))
    .map((word) => resolvePath(folder, word))
    .filter((path) => files.kind(path) === 'file' && isWithin(files.realPath(folder), files.realPath(path)));
  return [...new Set(scripts)].flatMap((path) => {
    const to = resolvePath(target.root, relativePath(folder, path));
    const isThere = files.exists(to) && files.read(to).text === files.read(path).text;
    return isThere ? [] : copyStep(item, target, path, to);
  });
}

/** What the item reached by a relative path can be missing, or another file, at the new place. */
function newFindings(item: Item, { project, global }: Target, { change, open }: Copy): Finding[] {
  const findingsIn = (judge: Project, path: string) => judge.analysisAt(path)?.findings ?? [];
  const known = new Set([...findingsIn(project, item.path), ...findingsIn(project, open)].map(({ check }) => check));
  const draft = new Draft(project.context.files.system, project.bounds({ global }));
  draft.apply(change);
  return findingsIn(new Project(draft.files, project.options), open).filter(({ check }) => !known.has(check));
}
