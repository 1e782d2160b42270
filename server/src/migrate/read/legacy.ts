// Files in Antigravity's own formats that lie in older places, or in places that guides name wrongly.
import { childPath, nameOf, parentOf, stemOf } from '../../base/paths';
import { quote } from '../../base/words';
import { hooksIn } from '../../model/hooks';
import { intendedServersIn, serversIn } from '../../model/mcp';
import { UNREAD_IN_WORKSPACE } from '../../other-hosts/places';
import { type FolderKind, FOLDERS } from '../../platform/kinds';
import * as layout from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { OLDER_GLOBAL_PLACES, OLDER_GLOBAL_SETTINGS } from '../../platform/places';
import { type Entry, field, lastEntries, type Node } from '../../syntax/node';
import { asFile, convertItem, convertOrLeave, type ItemName, type Reading, type SourceItem } from '../model';
import { assertOwn, objectAt, pathsIn } from '../source-files';
import { readServers } from './servers';

const SETTINGS = 'settings.json';
const SERVER_FILES = [layout.MCP_FILE, 'mcp.json'];
const KINDS = new Map<string, ItemName['kind']>([
  ...Object.entries(FOLDERS).map(([kind, folder]) => [folder, kind as FolderKind] as const),
  [layout.GLOBAL_WORKFLOWS_FOLDER, 'workflow'],
]);

/** Roots such as `.agent` are still read, so they are copied only if `asked` for by name. */
export function readLegacy(reading: Reading, asked: boolean): SourceItem[] {
  const { context, base, root } = reading;
  const existing = (paths: readonly string[]): string[] => paths.filter((path) => context.files.exists(path));
  const read = (paths: readonly string[]): SourceItem[] => existing(paths).flatMap((path) => readEntry(reading, path));
  if (reading.global)
    return read([
      ...Object.entries(OLDER_GLOBAL_PLACES).flatMap(([folder, names]) =>
        names.map((name) => `${base}/${folder}/${name}`),
      ),
      childPath(base, OLDER_GLOBAL_SETTINGS),
    ]);
  const unread = UNREAD_IN_WORKSPACE.filter(({ reader }) => !reader).map(({ path }) => childPath(base, path));
  // Hooks start their scripts from their own folder, so all of that comes along.
  const beside = existing(unread).flatMap((path) =>
    nameOf(path) === layout.HOOKS_FILE ? pathsIn(reading, parentOf(path)) : [],
  );
  const inRoot = [SETTINGS, 'mcp.json'].map((name) => childPath(root, name));
  const olderRoots = existing(layout.ROOT_NAMES.slice(1).map((name) => childPath(base, name))).filter(
    (folder) => context.files.realPath(folder) !== context.files.realPath(childPath(base, layout.DEFAULT_ROOT)),
  );
  return [
    ...read([...new Set([...unread, ...beside, ...inRoot])]),
    ...olderRoots.flatMap((path) => {
      if (!asked) return convertItem(reading, asFile(path), () => ({ form: 'in-place' }));
      const twice = `Delete ${quote(context.show(path))} once all of it is carried: until then, rules load twice and hooks run twice.`;
      return read(pathsIn(reading, path)).map((sourceItem) =>
        sourceItem.content.form === 'left' ? sourceItem : { ...sourceItem, todo: [...sourceItem.todo, twice] },
      );
    }),
  ];
}

function readEntry(reading: Reading, path: string): SourceItem[] {
  const { root } = reading;
  const name = nameOf(path);
  const to = childPath(root, name);
  const copy = (subject: ItemName, to: string): SourceItem[] =>
    convertItem(reading, subject, () => ({ form: 'copy', to }));
  const jsonEntry = (kind: ItemName['kind'], to: string, { key, node }: Entry): SourceItem[] =>
    convertItem(reading, { kind, name: key, path }, () => ({ form: 'entry', to, keys: [key], value: node.value }));
  const hooks = (node: Node | undefined): SourceItem[] =>
    (node ? hooksIn(node) : []).flatMap(({ entry }) => jsonEntry('hook', childPath(root, layout.HOOKS_FILE), entry));

  return convertOrLeave(reading, asFile(path), () => {
    assertOwn(reading, path);
    if (name === layout.HOOKS_FILE) return hooks(objectAt(reading, path));
    if (SERVER_FILES.includes(name)) return readServers(reading, path, intendedServersIn(objectAt(reading, path)));
    if (name === SETTINGS) {
      const settings = objectAt(reading, path);
      const named = field(settings, 'hooks');
      const holdsEvents = named?.entries.some(({ node }) => node.type === 'array');
      const others = reading.global
        ? []
        : lastEntries(settings).filter(({ key }) => key !== 'hooks' && key !== SERVERS_KEY);
      const config = childPath(reading.context.repository(), layout.PERSONAL_ROOT.file);
      return [
        ...(holdsEvents ? hooks(settings).filter((hook) => hook.name === 'hooks') : hooks(named)),
        ...readServers(reading, path, serversIn(settings)),
        ...others.flatMap((entry) => jsonEntry('setting', config, entry)),
      ];
    }
    const kind = KINDS.get(name);
    if (!kind) return copy(asFile(path), to);
    return pathsIn(reading, path).flatMap((item) =>
      copy({ kind, name: stemOf(item), path: item }, childPath(to, nameOf(item))),
    );
  });
}
