// Every file that bears on one workspace folder, in order of precedence.
import { CAPACITY } from '../base/capacity';
import { childPath, firstNameOf, isWithin, nameOf, parentOf, pathsUpFrom, resolvePath } from '../base/paths';
import type { Context } from '../model/context';
import { jsonOf, readJson } from '../model/read-json';
import { SEARCHED_IN_HOME, UNREAD_IN_HOME, UNREAD_IN_WORKSPACE } from '../other-hosts/places';
import { lacks, SINCE } from '../platform/builds';
import { FOLDERS } from '../platform/kinds';
import * as layout from '../platform/layout';
import { ONE_SURFACE_PLACES, SHARED_SKILLS } from '../platform/places';
import { field, stringOf } from '../syntax/node';
import { projectFolders } from './packages';
import { contextFiles, inPlace, inPlugin, inRoot, unreadPlaces } from './roots';
import { type Discovery, fileAt, found, type Found, type Origin, pluginManifestIn, type Search } from './search';
import { knownIn, straysBeside, straysIn } from './strays';

const { TIERS } = layout;

/** What the agent finds when its work starts in `folder`, and what lies in places that only look right. */
export function* discoverFrom(search: Search, folder: string): Discovery {
  const { context } = search;
  yield* ifBroken(search, childPath(context.repository(), layout.PERSONAL_ROOT.file), workspaceOrigin(context, folder));
  const personal = personalRootOf(context);
  if (personal) yield* inRoot(search, { scope: 'personal', root: personal, tier: TIERS.personal });
  for (const level of pathsUpFrom(folder, context.repository())) yield* atLevel(search, level, {});
  if (context.home) yield* inHome(search, context.home);
}

/** That, and what the folder holds for other starting points: packages below it, plugins and collections of skills. */
export function* discover(search: Search): Discovery {
  const { context } = search;
  yield* discoverFrom(search, context.folder);
  yield* below(search);
  yield* fileAt(search, 'agylens', context.settings().path, workspaceOrigin(context, context.folder));
}

export function personalRootOf({ files, repository, user, build }: Context): string | undefined {
  const { key, user: placeholder, ...names } = layout.PERSONAL_ROOT;
  const file = lacks(build(), SINCE.personalRootInGeminiConfig) ? names.olderFile : names.file;
  const document = files.read(childPath(repository(), file));
  const json = document.problem || document.bom ? undefined : jsonOf(document);
  const written = json?.problem ? undefined : stringOf(field(json?.root, key));
  return written ? resolvePath(repository(), written.replaceAll(placeholder, user), layout.DEFAULT_ROOT) : undefined;
}

/** The root that new files of `folder` go to: the project's own spelling, if it has one. */
export function rootOf({ files }: Pick<Context, 'files'>, folder: string): string {
  const name = layout.ROOT_NAMES.find((name) => files.kind(childPath(folder, name)) === 'folder');
  return childPath(folder, name ?? layout.DEFAULT_ROOT);
}

/** A root of its own in some subfolder would load only when work starts there, so the nearest one above is used. */
export function nearestRootOf(context: Pick<Context, 'files' | 'folder' | 'top'>): string {
  const roots = pathsUpFrom(context.folder, context.top()).map((level) => rootOf(context, level));
  return roots.find((root) => context.files.exists(root)) ?? rootOf(context, context.top());
}

const workspaceOrigin = (context: Context, level: string): Origin => ({
  scope: 'workspace',
  root: rootOf(context, level),
  tier: TIERS.workspace,
});

function* atLevel(search: Search, level: string, more: Partial<Origin>): Discovery {
  const origin = { ...workspaceOrigin(search.context, level), ...more };
  yield* contextFiles(search, level, origin);
  for (const name of layout.ROOT_NAMES) yield* inRoot(search, { ...origin, root: childPath(level, name) });
  // In a package, other tools' files and odd names are more likely its own business.
  yield* unreadPlaces(search, level, origin.package ? NO_TOOL_READS : UNREAD_IN_WORKSPACE, origin);
  if (origin.package) return;
  const names = [
    ...layout.ROOT_NAMES,
    ...layout.CONTEXT_FILES,
    layout.PERSONAL_ROOT.file,
    ...UNREAD_IN_WORKSPACE.map(({ path }) => path),
  ];
  yield* straysBeside({ ...search, origin, known: knownIn(level, names) }, level);
}

/** A settings file is of interest only while it cannot be read. */
function* ifBroken({ context }: Search, path: string, origin: Origin): Discovery {
  const document = context.files.read(path);
  const isBroken = document.problem
    ? context.files.kind(path) === 'file'
    : document.text.trim() && (document.bom || jsonOf(document).problem);
  if (isBroken) yield found('config', path, origin);
}

function* inOneSurfacePlace(
  search: Search,
  home: string,
  place: (typeof ONE_SURFACE_PLACES)[number],
  origin: Origin,
): Discovery {
  const { files, build } = search.context;
  if (place.holds === 'mcp' && files.exists(childPath(home, layout.MIGRATED_MARK)))
    return yield* unreadPlaces(search, home, [place], origin);
  const reason = `Only ${layout.SURFACES[place.surface]} reads ~/${place.path}. All surfaces read ~/${layout.GLOBAL_ROOT}.`;
  const inactive = place.surface === build().surface ? undefined : ({ status: 'ignored', reason } as const);
  const legacy = place.tier === TIERS.legacy;
  yield* inPlace(search, place, childPath(home, place.path), { ...origin, tier: place.tier, legacy, inactive });
}

function* inHome(search: Search, home: string): Discovery {
  const origin: Origin = { scope: 'global', root: childPath(home, layout.GLOBAL_ROOT), tier: TIERS.global };
  for (const name of [layout.GLOBAL_SWITCHES_FILE, layout.CLI_SETTINGS_FILE])
    yield* ifBroken(search, childPath(home, name), origin);
  yield* contextFiles(search, childPath(home, layout.GLOBAL_CONTEXT_FOLDER), origin);
  yield* inRoot(search, origin);
  for (const place of ONE_SURFACE_PLACES) yield* inOneSurfacePlace(search, home, place, origin);
  const build = search.context.build();
  if (build.surface !== 'ide' && !lacks(build, SINCE.homeAgentsSkills))
    yield* inPlace(search, SHARED_SKILLS, childPath(home, SHARED_SKILLS.path), { ...origin, tier: TIERS.shared });
  yield* unreadPlaces(search, home, UNREAD_IN_HOME, origin);
  const known = knownIn(home, [
    layout.GLOBAL_ROOT,
    ...layout.CONTEXT_FILES.map((name) => `${layout.GLOBAL_CONTEXT_FOLDER}/${name}`),
    ...[...ONE_SURFACE_PLACES, ...UNREAD_IN_HOME].map(({ path }) => path),
  ]);
  for (const { path, reader } of SEARCHED_IN_HOME)
    yield* straysIn({ ...search, origin, known, reader }, childPath(home, path));
}

const NO_TOOL_READS = UNREAD_IN_WORKSPACE.filter((place) => !place.reader);
const LEVEL_MARKS = [
  ...layout.ROOT_NAMES,
  ...layout.CONTEXT_FILES,
  ...new Set(NO_TOOL_READS.map(({ path }) => firstNameOf(path))),
];
const PLUGIN_MARKS = layout.PLUGIN_MANIFESTS.map(firstNameOf);

function* below(search: Search): Discovery {
  const { context } = search;
  const { files, folder: top, show } = context;
  const collection = childPath(top, FOLDERS.skill);
  const isSkill = (folder: string): boolean => files.list(folder).has(layout.SKILL_FILE);
  // One SKILL.md without frontmatter, among a project's other folders, is more likely a note.
  const isInCollection = (folder: string): boolean =>
    !!files.read(childPath(folder, layout.SKILL_FILE)).text?.startsWith('---') ||
    [...files.list(top).keys()].some((name) => name !== nameOf(folder) && isSkill(childPath(top, name)));
  // What lies inside a root or a skill is their own business: templates, examples, resources.
  const enter = (folder: string): boolean =>
    !layout.ROOT_NAMES.includes(nameOf(folder)) &&
    ([top, collection].includes(parentOf(folder)) || !isSkill(parentOf(folder)));
  let visited = 0;
  for (const folder of projectFolders(search, top, enter)) {
    if (++visited === CAPACITY.folders) yield stop('folders', folder, workspaceOrigin(context, top));
    const listing = files.list(folder);
    const uninstalled = (reason: string): Origin => ({
      ...workspaceOrigin(context, top),
      inactive: { status: 'ignored', reason, onceInstalled: true },
    });
    if (isAntigravityPlugin(search, folder))
      yield* inPlugin(
        search,
        folder,
        uninstalled('It is part of a plugin’s source, and loads once that is installed with "agy plugin install".'),
      );
    if (listing.has(layout.SKILL_FILE)) {
      if (folder === top || isWithin(collection, folder) || (parentOf(folder) === top && isInCollection(folder))) {
        const reason = 'It is part of a collection, and loads once it is copied into a root or named in skills.json.';
        yield found('skill', childPath(folder, layout.SKILL_FILE), uninstalled(reason));
      }
    } else if (folder !== top && LEVEL_MARKS.some((name) => listing.has(name))) {
      const reason = `It loads only when work starts in ${show(folder)} or below it.`;
      yield* atLevel(search, folder, { inactive: { status: 'ignored', reason }, package: folder });
    }
    yield undefined;
  }
}

/** Many kinds of software have a `plugin.json`. */
export function isAntigravityPlugin(search: Search, folder: string): boolean {
  const { files } = search.context;
  const listing = files.list(folder);
  const manifest = PLUGIN_MARKS.some((name) => listing.has(name)) && pluginManifestIn(search, folder);
  if (!manifest) return false;
  const schema = stringOf(field(readJson(files, manifest)?.root, '$schema'));
  if (parentOf(manifest) !== folder || schema)
    return !schema || schema.includes('antigravity') || schema.startsWith(layout.AGENT_PLUGINS.schemas);
  // Skills alone do not tell it from another tool's plugin, of which marketplaces hold hundreds.
  const parts = [
    FOLDERS.rule,
    layout.HOOKS_FILE,
    layout.MCP_FILE,
    ...(folder === search.context.folder ? [FOLDERS.skill] : []),
  ];
  return parts.some((name) => listing.has(name));
}

const RANKS = { ignored: 1, disabled: 2, active: 3 };

/** A file reached in two ways counts once, by the way that does the most for it. */
export function distinct({ files }: Context, finds: Iterable<Found | undefined>): Found[] {
  const rank = ({ source, origin }: Found): number =>
    source.misplaced ? 0 : RANKS[origin.inactive?.status ?? 'active'];
  const best = new Map<string, Found>();
  for (const each of finds) {
    if (!each) continue;
    const { path } = each.source;
    const key = files.kind(path) === 'dangling' ? files.ownPath(path) : files.realPath(path);
    const known = best.get(key);
    if (known && rank(known) >= rank(each)) continue;
    best.delete(key);
    best.set(key, each);
  }
  const all = [...best.values()];
  const first = all[CAPACITY.files];
  return first ? [...all.slice(0, CAPACITY.files), stop('files', first.source.path, first.origin)] : all;
}

const stop = (stoppedAt: 'folders' | 'files', path: string, origin: Origin): Found => ({
  source: { kind: 'agylens', path, scope: origin.scope, root: origin.root, stoppedAt },
  origin,
});
