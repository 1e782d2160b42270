// What a customization root or a plugin holds.
import { childPath, isWithin, nameOf, resolvePath } from '../base/paths';
import { HOOK_TESTS_FILE } from '../formats/settings';
import { followsAgentPlugins } from '../model/plugin';
import { readJson } from '../model/read-json';
import { OTHER_PLUGIN_MARKERS, UNREAD_IN_PLUGIN, UNREAD_IN_ROOT } from '../other-hosts/places';
import { lacks, SINCE } from '../platform/builds';
import { type FolderKind, FOLDERS, isKindWith, kindsWith, manifestName } from '../platform/kinds';
import * as layout from '../platform/layout';
import { AGENT_PLUGINS } from '../platform/layout';
import type { KnownPlace } from '../platform/places';
import { field, stringsOf } from '../syntax/node';
import { collect, itemAt, notAFolder } from './collect';
import { type Collector, fromManifest } from './manifests';
import {
  type Discovery,
  fileAt,
  found,
  isLocked,
  mainFileIn,
  namesIn,
  type Origin,
  pluginManifestIn,
  type Search,
} from './search';
import { knownIn, straysIn } from './strays';

const ROOT_ENTRIES = [...Object.values(FOLDERS), ...layout.CONTEXT_FILES, layout.HOOKS_FILE, layout.MCP_FILE];

// Rules come first, so that a huge pack of skills cannot push them past the limit on files.
const ROOT_KINDS = [...new Set<FolderKind>(['rule', ...kindsWith('inRoots')])];
const PLUGIN_KINDS = [...new Set<FolderKind>(['rule', ...kindsWith('inPlugins')])];

export function* inRoot(search: Search, origin: Origin): Discovery {
  const { root, scope } = origin;
  if (search.context.files.kind(root) !== 'folder') return yield* notAFolder(search, 'skill', root, origin);
  if (isLocked(search, root, ROOT_ENTRIES)) return yield found('skill', root, origin);
  yield* contextFiles(search, root, origin);
  yield* parts(search, ROOT_KINDS, origin);
  const sidecars = childPath(root, FOLDERS.sidecar);
  if (scope === 'global') {
    yield* collect(search, 'workflow', childPath(root, layout.GLOBAL_WORKFLOWS_FOLDER), origin);
    yield* collect(search, 'sidecar', sidecars, origin);
  } else
    yield* collect(search, 'sidecar', sidecars, { ...origin, misplaced: { cause: 'unread-place', place: sidecars } });
  yield* unreadPlaces(search, root, UNREAD_IN_ROOT, origin);
  const read = [
    ...ROOT_ENTRIES,
    ...kindsWith('folder').map(manifestName),
    ...(scope === 'global' ? [layout.GLOBAL_WORKFLOWS_FOLDER] : []),
  ];
  yield* straysIn(
    { ...search, origin, known: knownIn(root, [...read, ...UNREAD_IN_ROOT.map(({ path }) => path)]) },
    root,
  );
}

export function* contextFiles(search: Search, folder: string, origin: Origin): Discovery {
  for (const name of layout.CONTEXT_FILES) yield* fileAt(search, 'context', childPath(folder, name), origin);
}

export function* inPlace(search: Search, { holds }: KnownPlace, path: string, origin: Origin): Discovery {
  yield* isKindWith('folder', holds) ? collect(search, holds, path, origin) : fileAt(search, holds, path, origin);
}

export function* unreadPlaces(
  search: Search,
  folder: string,
  places: readonly KnownPlace[],
  origin: Origin,
): Discovery {
  for (const place of places) {
    const path = childPath(folder, place.path);
    if (!search.context.files.exists(path)) continue;
    const misplaced = { cause: 'unread-place', place: path, reader: place.reader } as const;
    yield* inPlace(search, place, path, { ...origin, misplaced });
  }
}

function* parts(
  search: Search,
  kinds: readonly FolderKind[],
  origin: Origin,
  serversFile: string = layout.MCP_FILE,
): Discovery {
  const { root } = origin;
  for (const kind of kinds) {
    const collector = collectorOf(search, kind);
    yield* collector.collect(childPath(root, FOLDERS[kind]), origin);
    yield* fromManifest(search, collector, childPath(root, manifestName(kind)), origin);
  }
  yield* fileAt(search, 'hooks', childPath(root, layout.HOOKS_FILE), origin);
  yield* fileAt(search, 'hook-tests', childPath(root, HOOK_TESTS_FILE), origin);
  yield* fileAt(search, 'mcp', childPath(root, serversFile), origin);
}

function collectorOf(search: Search, kind: FolderKind): Collector {
  const { files } = search.context;
  if (kind === 'plugin')
    return {
      kind,
      isItem: (path) => !!pluginManifestIn(search, path),
      itemAt: (path, origin) => inPlugin(search, path, origin),
      *collect(folder, origin) {
        if (isLocked(search, folder)) yield found('plugin', folder, { ...origin, plugin: folder });
        for (const name of namesIn(search, folder))
          if (!name.startsWith('.')) yield* inPlugin(search, childPath(folder, name), origin);
      },
    };
  return {
    kind,
    isItem: (path) => files.kind(path) === 'file' || !!mainFileIn(search, kind, path),
    itemAt: (path, origin) =>
      kind === 'skill' && layout.isSkillFile(nameOf(path))
        ? fileAt(search, kind, path, origin)
        : itemAt(search, kind, path, origin),
    collect: (folder, origin) => collect(search, kind, folder, origin),
  };
}

export function* inPlugin(search: Search, folder: string, outer: Origin): Discovery {
  const { files } = search.context;
  const origin: Origin = { ...outer, root: folder, plugin: folder };
  if (files.kind(folder) === 'dangling' || isLocked(search, folder, layout.PLUGIN_MANIFESTS))
    return yield found('plugin', folder, origin);
  if (files.kind(folder) !== 'folder') return;
  const manifest = pluginManifestIn(search, folder);
  if (!manifest) {
    const misplaced = { cause: 'no-plugin-manifest', place: folder } as const;
    yield* fileAt(search, 'plugin', childPath(folder, layout.CLAUDE_PLUGIN_MANIFEST), { ...origin, misplaced });
    return yield* parts(search, PLUGIN_KINDS, { ...origin, misplaced });
  }
  yield found('plugin', manifest, origin);
  const isOpenFormat = followsAgentPlugins(search.context, readJson(files, manifest)?.root);
  yield* parts(search, PLUGIN_KINDS, origin, isOpenFormat ? AGENT_PLUGINS.serversFile : layout.MCP_FILE);
  if (isOpenFormat) {
    const reason = `With its "$schema", this plugin’s servers come from ${AGENT_PLUGINS.serversFile}.`;
    yield* fileAt(search, 'mcp', childPath(folder, layout.MCP_FILE), {
      ...origin,
      inactive: { status: 'ignored', reason },
    });
  }
  const skills = collectorOf(search, 'skill');
  const extras = stringsOf(field(readJson(files, manifest)?.root, 'skills'));
  for (const extra of lacks(search.context.build(), SINCE.pluginFolderAndSkills) ? [] : extras) {
    const path = resolvePath(folder, extra);
    if (isWithin(folder, path)) yield* skills.isItem(path) ? skills.itemAt(path, origin) : skills.collect(path, origin);
  }
  const servesOthers = OTHER_PLUGIN_MARKERS.some((name) => files.exists(childPath(folder, name)));
  const places = UNREAD_IN_PLUGIN.map((place) => ({
    ...place,
    reader: servesOthers ? (place.reader ?? 'another tool') : undefined,
  }));
  yield* unreadPlaces(search, folder, places, origin);
}
