import { squash } from '../base/words';
import { FOREIGN_SERVERS_KEYS } from '../other-hosts/mcp';
import { SERVERS_KEY, UNSUPPORTED_URL_KEY, URL_KEYS } from '../platform/mcp';
import { isRemark } from '../syntax/json-edit';
import { type Entry, entryOf, field, lastEntries, type Node, stringOf } from '../syntax/node';

export const isAddress = (text: string): boolean => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);

export interface Server {
  readonly name: string;
  readonly entry: Entry;
  readonly node: Node;
  /** It wins over `command`. */
  readonly url: string | undefined;
  readonly command: string | undefined;
  readonly disabled: boolean;
  /** The names of the values that a plugin asks its user for. */
  readonly variables: readonly string[];
}

export function readServer(entry: Entry): Server {
  const { key: name, node } = entry;
  return {
    name,
    entry,
    node,
    url: URL_KEYS.map((key) => stringOf(field(node, key))).find(Boolean),
    command: stringOf(field(node, 'command')) || undefined,
    disabled: field(node, 'disabled')?.value === true,
    variables: field(node, 'variables')?.items.flatMap((variable) => stringOf(field(variable, 'name')) ?? []) ?? [],
  };
}

/** The servers under `mcpServers`. */
export const serversIn = (root: Node | undefined): Server[] =>
  lastEntries(field(root, SERVERS_KEY))
    .filter(({ key, node }) => node.type === 'object' || !isRemark(key))
    .map(readServer);

/** Those that are switched on: a problem in the others does no harm. */
export const enabledServersIn = (root: Node | undefined): Server[] =>
  serversIn(root).filter(({ node, disabled }) => node.type === 'object' && !disabled);

/** The key that holds the servers under another tool's name or a typo, where `mcpServers` is absent. */
export const foreignWrapperIn = (root: Node | undefined): Entry | undefined =>
  entryOf(root, SERVERS_KEY)
    ? undefined
    : lastEntries(root).find(
        ({ key, node }) =>
          node.type === 'object' &&
          !transportOf(node) &&
          (FOREIGN_SERVERS_KEYS.includes(key) || squash(SERVERS_KEY).startsWith(squash(key).padEnd(9))),
      );

/** The entry that says how to reach a server, if `node` is one. */
export const transportOf = (node: Node | undefined): Entry | undefined =>
  lastEntries(node).find(
    ({ key, node: value }) => ['command', ...URL_KEYS, UNSUPPORTED_URL_KEY].includes(key) && stringOf(value),
  );

/** The servers of VS Code's settings stand one level further down, in `{ "mcp": { "servers": ... } }`. */
export const innerWrapperIn = ({ node }: Entry): Entry | undefined =>
  lastEntries(node).find(
    ({ key, node: inner }) => [SERVERS_KEY, 'servers'].includes(key) && inner.type === 'object' && !transportOf(inner),
  );

/** The servers that stand at the top of the file, where Antigravity does not look. */
export const looseServersIn = (root: Node | undefined): Server[] =>
  lastEntries(root)
    .filter(({ key, node }) => key !== SERVERS_KEY && transportOf(node))
    .map(readServer);

/** The servers that the author meant, also where Antigravity does not find them. */
export function intendedServersIn(root: Node | undefined): Server[] {
  if (entryOf(root, SERVERS_KEY)) return serversIn(root);
  const wrapper = foreignWrapperIn(root);
  return wrapper ? lastEntries((innerWrapperIn(wrapper) ?? wrapper).node).map(readServer) : looseServersIn(root);
}
