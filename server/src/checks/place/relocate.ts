// Fixes that bring a file to where Antigravity looks.
import { type Change, editStep, replace, type TextEdit } from '../../base/change';
import { childPath, nameOf, parentOf, relativePath } from '../../base/paths';
import { spanAt } from '../../base/span';
import { type ConfigFile, isJsonFile, type JsonFile } from '../../model/file';
import { anchorsOf, itemPathOf } from '../../model/manifest';
import { serversIn } from '../../model/mcp';
import { isStrictJson, jsonOf } from '../../model/read-json';
import { manifestName, UNREAD_AGENT_FILE } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { rightPlaceOf } from '../../resolve/misplacement';
import { appendEntries, appendItems, formatJson, RawJson, setValue } from '../../syntax/json-edit';
import { field } from '../../syntax/node';
import { editFix, type Fix } from '../check';

function mergeServers(file: JsonFile, to: string): Change | undefined {
  const target = file.context.files.read(to);
  const servers = serversIn(file.root);
  const carriesAll =
    file.root?.entries.every(({ key }) => key === SERVERS_KEY || key === '$schema') &&
    field(file.root, SERVERS_KEY)?.entries.length === servers.length;
  if (target.problem || !carriesAll) return undefined;
  const { text } = target;
  const merged = (edits: TextEdit[]): Change => [
    { ...editStep({ path: to, text }, edits), from: file.path },
    { op: 'delete', path: file.path, before: file.text },
  ];
  if (!text.trim()) return merged([replace(spanAt(0, text.length), file.text)]);
  const { root, problem } = jsonOf(target);
  if (problem || root?.type !== 'object') return undefined;
  const holder = field(root, SERVERS_KEY);
  if (!holder)
    return merged(
      appendEntries(text, root, [[SERVERS_KEY, new RawJson(file.text, field(file.root, SERVERS_KEY)!.span)]]),
    );
  const clashes = servers.some(
    ({ name, node }) =>
      field(holder, name) && JSON.stringify(field(holder, name)!.value) !== JSON.stringify(node.value),
  );
  if (holder.type !== 'object' || clashes) return undefined;
  const added = servers
    .filter(({ name }) => !field(holder, name))
    .map(({ name, node }) => [name, new RawJson(file.text, node.span)] as const);
  return merged(added.length > 0 ? appendEntries(text, holder, added) : []);
}

function moveFix(file: ConfigFile): Fix | undefined {
  const { context, source, path } = file;
  const { files, show } = context;
  const isRename = source.misplaced?.cause === 'misnamed';
  const from = isRename ? path : itemPathOf(source);
  const to = rightPlaceOf(context, source);
  const needsRewriting =
    source.kind === 'settings' || nameOf(path) === UNREAD_AGENT_FILE || (source.kind === 'workflow' && source.plugin);
  if (needsRewriting || source.kind === 'sidecar') return undefined;
  const isTaken = files.kind(to) !== undefined && from.toLowerCase() !== to.toLowerCase();
  if (!isTaken) {
    const title = isRename ? `Rename it to ${nameOf(to)}` : `Move it to ${show(to)}`;
    return { title, safety: 'unsafe', change: () => [{ op: 'move', path: from, to }] };
  }
  const merged = isJsonFile(file) && file.kind === 'mcp' && mergeServers(file, to);
  return merged ? { title: `Merge it into ${show(to)}`, safety: 'unsafe', change: () => merged } : undefined;
}

/** A folder with nearly the right name moves whole, so that its other files and each mention of it come along. */
function folderMoveFix({ context, source }: ConfigFile): Fix | undefined {
  const { files, show } = context;
  const { misplaced, kind } = source;
  const to = parentOf(rightPlaceOf(context, source));
  const isPlainKind =
    kind === 'skill' || kind === 'rule' || kind === 'agent' || (kind === 'workflow' && !source.plugin);
  if (misplaced?.cause !== 'unread-place' || !isPlainKind || files.kind(misplaced.place) !== 'folder' || files.kind(to))
    return undefined;
  const path = misplaced.place;
  return { title: `Move ${show(path)} to ${show(to)}`, safety: 'unsafe', change: () => [{ op: 'move', path, to }] };
}

/** Leaves the item where it is, and has a manifest name it or its folder. */
function manifestFix({ context, source }: ConfigFile, names: 'its folder' | 'it'): Fix | undefined {
  const { kind, root } = source;
  if (source.misplaced?.cause !== 'nested' || (kind !== 'skill' && kind !== 'rule' && kind !== 'agent'))
    return undefined;
  const path = childPath(root, manifestName(kind));
  const place = names === 'it' ? itemPathOf(source) : parentOf(itemPathOf(source));
  const entry = { path: relativePath(anchorsOf(context, source)[0]!, place) };
  const title = `Name ${names} in ${manifestName(kind)}`;
  const document = context.files.read(path);
  if (document.problem === 'missing')
    return { title, safety: 'unsafe', change: () => [{ op: 'create', path, text: formatJson({ entries: [entry] }) }] };
  const json = document.problem ? undefined : jsonOf(document);
  if (document.problem || json?.root?.type !== 'object' || !isStrictJson(json)) return undefined;
  const { root: manifest } = json;
  const entries = field(manifest, 'entries');
  if (entries?.items.some((item) => field(item, 'path')?.value === entry.path) || (entries && entries.type !== 'array'))
    return undefined;
  const edits = (): TextEdit[] =>
    entries ? appendItems(document.text, entries, [entry]) : setValue(document.text, manifest, ['entries'], [entry]);
  return editFix({ path, text: document.text }, 'unsafe', title, edits);
}

/** A manifest comes first, as it leaves every path as it is. A misnamed file would not load from one. */
export const relocations = (file: ConfigFile): (Fix | undefined)[] => [
  ...(file.path.endsWith('.md') ? [manifestFix(file, 'its folder'), manifestFix(file, 'it')] : []),
  folderMoveFix(file),
  moveFix(file),
];
