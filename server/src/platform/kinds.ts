// The kinds of item that Antigravity loads. A new kind is a row here, and its checks.
import { AGENT_FILE, GLOBAL_WORKFLOWS_FOLDER, HOOKS_FILE, MCP_FILE, SIDECAR_FILE, SKILL_FILE } from './layout';

export interface Kind {
  readonly one: string;
  readonly title: string;
  readonly syntax: 'markdown' | 'json';
  /** The folder of a root that holds them. A manifest named `<folder>.json` can add to it. */
  readonly folder?: string;
  /** Where new ones go in the global root, if not to `folder`. */
  readonly globalFolder?: string;
  /** An item can be `NAME.md` in the folder. */
  readonly isFile?: true;
  /** An item can be a folder that holds this file. */
  readonly mainFile?: string;
  /** The one file of a root that holds them all, in place of a folder. */
  readonly sharedFile?: string;
  /** Whether Antigravity reads the folder in every root, and in a plugin. */
  readonly inRoots?: true;
  readonly inPlugins?: true;
  /** One whose name starts with a dot loads too. For the other kinds that is not known. */
  readonly loadsHidden?: true;
  /** Its manifest is documented, so Agylens offers to add to it. */
  readonly manifest?: true;
  /** A workspace manifest cannot name one outside the repository. */
  readonly staysInRepository?: true;
  /** Only one item of a name loads, among the kinds with this namespace. The kind that comes first here wins. */
  readonly namespace?: string;
  /** What joins a plugin's name to the item's. Without it the item keeps its own. */
  readonly pluginSeparator?: string;
  /** The `name` in its frontmatter names it, and not its place. */
  readonly namesItself?: true;
  /** The model gets its name and description, which count against a budget. */
  readonly isListed?: true;
  /** The user runs it as `/name`. */
  readonly isCommand?: true;
}

/** In the order in which they are shown. */
const ROWS = {
  skill: {
    one: 'skill',
    title: 'Skills',
    syntax: 'markdown',
    folder: 'skills',
    mainFile: SKILL_FILE,
    inRoots: true,
    inPlugins: true,
    loadsHidden: true,
    manifest: true,
    staysInRepository: true,
    namespace: 'command',
    pluginSeparator: ':',
    namesItself: true,
    isListed: true,
    isCommand: true,
  },
  rule: {
    one: 'rule',
    title: 'Rules',
    syntax: 'markdown',
    folder: 'rules',
    isFile: true,
    inRoots: true,
    inPlugins: true,
    loadsHidden: true,
    manifest: true,
  },
  workflow: {
    one: 'workflow',
    title: 'Workflows',
    syntax: 'markdown',
    folder: 'workflows',
    globalFolder: GLOBAL_WORKFLOWS_FOLDER,
    isFile: true,
    inRoots: true,
    namespace: 'command',
    isListed: true,
    isCommand: true,
  },
  hook: { one: 'hook', title: 'Hooks', syntax: 'json', sharedFile: HOOKS_FILE },
  mcp: {
    one: 'MCP server',
    title: 'MCP Servers',
    syntax: 'json',
    sharedFile: MCP_FILE,
    namespace: 'mcp',
    pluginSeparator: '_',
  },
  agent: {
    one: 'agent',
    title: 'Agents',
    syntax: 'markdown',
    folder: 'agents',
    isFile: true,
    mainFile: AGENT_FILE,
    inRoots: true,
    inPlugins: true,
    manifest: true,
    namespace: 'agent',
    isListed: true,
    namesItself: true,
  },
  plugin: {
    one: 'plugin',
    title: 'Plugins',
    syntax: 'json',
    folder: 'plugins',
    inRoots: true,
    manifest: true,
    staysInRepository: true,
    namespace: 'plugin',
  },
  sidecar: {
    one: 'sidecar',
    title: 'Sidecars',
    syntax: 'json',
    folder: 'sidecars',
    mainFile: SIDECAR_FILE,
    inPlugins: true,
    pluginSeparator: '/',
  },
} as const satisfies Record<string, Kind>;

export type ItemKind = keyof typeof ROWS;
export const KINDS: Readonly<Record<ItemKind, Kind>> = ROWS;
export const ITEM_KINDS = Object.keys(ROWS) as ItemKind[];

/** The kinds whose row matches `Row`. */
export type KindLike<Row> = { [Name in ItemKind]: (typeof ROWS)[Name] extends Row ? Name : never }[ItemKind];
type KindWith<Trait extends keyof Kind> = KindLike<Record<Trait, unknown>>;
export type FolderKind = KindWith<'folder'>;

/** The row of a kind of item. Other kinds of file have none. */
export const rowOf = (kind: string): Kind | undefined => (KINDS as Record<string, Kind>)[kind];

export const isKindWith = <Trait extends keyof Kind>(trait: Trait, kind: string): kind is KindWith<Trait> =>
  rowOf(kind)?.[trait] !== undefined;

export const kindsWith = <Trait extends keyof Kind>(trait: Trait): KindWith<Trait>[] =>
  Object.keys(ROWS).filter((kind) => isKindWith(trait, kind));

export const FOLDERS = Object.fromEntries(kindsWith('folder').map((kind) => [kind, KINDS[kind].folder])) as Record<
  FolderKind,
  string
>;

/** The folder that a new item goes to. */
export const folderFor = (kind: FolderKind, isGlobal: boolean): string =>
  (isGlobal && KINDS[kind].globalFolder) || FOLDERS[kind];

export const manifestName = (kind: FolderKind): string => `${FOLDERS[kind]}.json`;

export function pluginItemName(kind: ItemKind, plugin: string, name: string): string {
  const separator = KINDS[kind].pluginSeparator;
  return separator ? plugin + separator + name : name;
}
