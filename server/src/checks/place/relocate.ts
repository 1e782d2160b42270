// Fixes that bring a file to where Antigravity looks.
import type { Change, TextEdit } from '../../base/change';
import { nameOf, parentOf } from '../../base/paths';
import { editJson } from '../../model/edit-json';
import { type ConfigFile, isJsonFile, type JsonFile } from '../../model/file';
import { addToManifest, isInManifest, itemPathOf } from '../../model/manifest';
import { serversIn } from '../../model/mcp';
import { isKindWith, manifestName, rowOf } from '../../platform/kinds';
import { SKILL_FILE, UNREAD_AGENT_FILE } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { rightPlaceOf } from '../../resolve/misplacement';
import { appendEntries, RawJson } from '../../syntax/json-edit';
import { field, type Node } from '../../syntax/node';
import type { Fix } from '../check';

function mergeServers(file: JsonFile, to: string): Change | undefined {
  const own = field(file.root, SERVERS_KEY);
  const servers = serversIn(file.root);
  const holdsMore = file.root?.entries.some(({ key }) => key !== SERVERS_KEY && key !== '$schema');
  if (holdsMore || own?.entries.length !== servers.length) return undefined;
  const addServers = (text: string, root: Node): TextEdit[] | undefined => {
    const holder = field(root, SERVERS_KEY);
    if (!holder) return appendEntries(text, root, [[SERVERS_KEY, new RawJson(file.text, own.span)]]);
    const missing = servers.filter(
      ({ name, node }) => JSON.stringify(field(holder, name)?.value) !== JSON.stringify(node.value),
    );
    if (holder.type !== 'object' || missing.some(({ name }) => field(holder, name))) return undefined;
    const added = missing.map(({ name, node }) => [name, new RawJson(file.text, node.span)] as const);
    return added.length > 0 ? appendEntries(text, holder, added) : [];
  };
  const step = editJson(file.context.files, to, addServers, file.text);
  return (
    step && [
      { ...step, from: file.path },
      { op: 'delete', path: file.path, before: file.text },
    ]
  );
}

export function moveFix(file: ConfigFile): Fix | undefined {
  const { context, source, path } = file;
  const { files, show } = context;
  const isRename = source.misplaced?.cause === 'misnamed';
  const from = isRename ? path : itemPathOf(source);
  const to = rightPlaceOf(context, source);
  const needsRewriting =
    source.kind === 'settings' ||
    nameOf(path) === UNREAD_AGENT_FILE ||
    (source.kind === 'workflow' && to.endsWith(SKILL_FILE));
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
  const isPlainKind = rowOf(kind)?.syntax === 'markdown' && (!source.plugin || isKindWith('inPlugins', kind));
  const isInPlace =
    misplaced?.cause === 'unread-place' && misplaced.place !== itemPathOf(source) && !source.path.endsWith('.toml');
  if (!isInPlace || !isPlainKind || files.kind(misplaced.place) !== 'folder' || files.kind(to)) return undefined;
  const path = misplaced.place;
  return { title: `Move ${show(path)} to ${show(to)}`, safety: 'unsafe', change: () => [{ op: 'move', path, to }] };
}

/** Leaves the item where it is, and has a manifest name it or its folder. */
function manifestFix({ context, source }: ConfigFile, names: 'its folder' | 'it'): Fix | undefined {
  const { kind } = source;
  if (source.misplaced?.cause !== 'nested' || !isKindWith('manifest', kind)) return undefined;
  const place = names === 'it' ? itemPathOf(source) : parentOf(itemPathOf(source));
  const step = isInManifest(context, source, kind, place) ? undefined : addToManifest(context, source, kind, place);
  return step && { title: `Name ${names} in ${manifestName(kind)}`, safety: 'unsafe', change: () => [step] };
}

/** A manifest comes first, as it leaves every path as it is. A misnamed file would not load from one. */
export const relocations = (file: ConfigFile): (Fix | undefined)[] => [
  ...(file.path.endsWith('.md') ? [manifestFix(file, 'its folder'), manifestFix(file, 'it')] : []),
  folderMoveFix(file),
  moveFix(file),
];
