import { childPath } from '../../base/paths';
import { kebabCase, quote, quoteAll, quoteName } from '../../base/words';
import type { Server } from '../../model/mcp';
import { HOST_VARIABLE, RENAMED_SERVER_KEYS, UNSUPPORTED_SERVER_KEYS } from '../../other-hosts/mcp';
import { SOURCES } from '../../other-hosts/sources';
import { MCP_FILE, PLUGIN_FILE } from '../../platform/layout';
import { PLUGIN_EXPANSION, SERVERS_KEY, UNSUPPORTED_URL_KEY, URL_KEYS } from '../../platform/mcp';
import { server as SERVER_SCHEMA } from '../../platform/schemas/mcp';
import { keysOf } from '../../platform/schemas/schema';
import { field, lastEntries, stringOf } from '../../syntax/node';
import { CannotMigrate, convertItem, type Notes, type Reading, type SourceItem } from '../model';

type Values = Record<string, unknown>;

import launcher from '../../../templates/migrate/with-variables.cjs?raw';
import { FOLDERS } from '../../platform/kinds';
import { formatJson } from '../../syntax/json-edit';

/** It stands in the entry itself, as the app does not start a server in the project's folder. */
const LAUNCHER = launcher
  .replace(/^\/\/.*/gm, '')
  .replace(/\s+/g, ' ')
  .trim();

const ADDRESS_KEYS = [UNSUPPORTED_URL_KEY, ...URL_KEYS];
const KNOWN_KEYS = keysOf(SERVER_SCHEMA);

/** Who has switched a server off: the settings that all share, or one person's. */
export type ServerSwitch = (name: string) => boolean | 'locally';

export const readServers = (
  reading: Reading,
  path: string,
  servers: readonly Server[],
  isOff: ServerSwitch = () => false,
): SourceItem[] =>
  servers.flatMap((server) => {
    const { name, node } = server;
    const off = field(node, 'enabled')?.value === false || isOff(name);
    const read = (into: Reading): SourceItem[] =>
      convertItem(into, { kind: 'mcp', name, path }, (notes) => {
        const value = convertServer(into, server, notes);
        if (off) {
          value.disabled = true;
          notes.changes.push(
            `It was switched off${off === 'locally' ? ' in your local settings' : ''}, and has "disabled": true.`,
          );
        }
        return {
          form: 'entry',
          to: childPath(into.root, MCP_FILE),
          keys: [SERVERS_KEY, name],
          value,
          isOffLocally: off === 'locally',
        };
      });
    const items = read(reading);
    const content = items[0]?.content;
    const { serverUrl, disabled } = content?.form === 'entry' ? (content.value as Values) : ({} as Values);
    const needsValues = serverUrl && disabled && !off && field(node, 'disabled')?.value !== true;
    return needsValues && !reading.plugin ? inOwnPlugin(reading, name, path, read) : items;
  });

/** No program stands between Antigravity and a remote server, but a plugin can ask its user for values. */
function inOwnPlugin(
  reading: Reading,
  server: string,
  path: string,
  read: (into: Reading) => SourceItem[],
): SourceItem[] {
  const name = `${kebabCase(server) || 'remote'}-server`;
  const root = childPath(childPath(reading.root, FOLDERS.plugin), name);
  const manifest = convertItem(reading, { kind: 'plugin', name, path }, (notes) => {
    notes.changes.push(`It holds ${quoteName(server)}, as only a plugin’s server can have variables.`);
    return {
      form: 'file',
      to: childPath(root, PLUGIN_FILE),
      text: formatJson({ name, description: 'A migrated MCP server.' }),
    };
  });
  return [...manifest, ...read({ ...reading, root, plugin: root })];
}

export const convertServer = (reading: Reading, server: Server, notes: Notes): Values =>
  withoutVariables(reading, converted(reading, server, notes), notes);

function converted({ source }: Reading, { node, command }: Server, notes: Notes): Values {
  const addressKey = ADDRESS_KEYS.find((key) => stringOf(field(node, key)));
  const address = addressKey && stringOf(field(node, addressKey));
  const transport = stringOf(field(node, 'type'));
  if (!address && !command) throw new CannotMigrate('It has neither a command nor an address.');
  const STREAMABLE = 'Give its Streamable HTTP address as "serverUrl".';
  if (transport === 'sse' || (address && addressKey === 'url' && !transport && /\/sse\/?(\?|$)/.test(address)))
    throw new CannotMigrate('It speaks HTTP with SSE, which Antigravity does not.', STREAMABLE);
  if (SOURCES[source].servers?.urlMayBeSse && addressKey === 'url' && !transport)
    notes.todo.push(`In ${SOURCES[source].title} "url" can mean SSE, which Antigravity does not speak. ${STREAMABLE}`);
  const values: Values = {};
  const lost: string[] = [];
  for (const { key, node: inner } of lastEntries(node)) {
    const own = key === addressKey ? 'serverUrl' : (RENAMED_SERVER_KEYS.get(key) ?? key);
    const advice = UNSUPPORTED_SERVER_KEYS.get(key);
    if (advice && inner.value !== false) notes.todo.push(`${quote(key)} has no counterpart. ${advice}`);
    const isForeignValue = key === 'authProviderType' && inner.value !== 'google_credentials';
    if (KNOWN_KEYS.includes(own) && own !== 'url' && !isForeignValue) {
      values[own] = key === 'timeout' ? Math.ceil(Number(inner.value) / 1000) || 0 : inner.value;
      if (own !== key) notes.changes.push(`${quote(key)} is now ${quote(own)}.`);
    } else if (key !== 'type' && key !== 'enabled') lost.push(key);
  }
  if (lost.length > 0) notes.changes.push(`Left out: ${quoteAll(lost)}.`);
  return values;
}

/** Antigravity expands variables only in a plugin. Elsewhere a server would get `${NAME}` as its secret. */
function withoutVariables({ source, plugin }: Reading, values: Values, notes: Notes): Values {
  const bare = SOURCES[source].servers?.bareVariables ? String.raw`|\$([A-Za-z_]\w*)` : '';
  const variable = new RegExp(String.raw`\$\{(?:env:)?([^{}]+?)(?::-([^{}]*))?\}${bare}`, 'g');
  const [inherited, defaulted, open] = [new Set<string>(), new Set<string>(), new Set<string>()];

  function fill(_all: string, braced?: string, fallback?: string, plain?: string): string {
    const name = braced ?? plain!;
    const builtIn = PLUGIN_EXPANSION.builtIn.names.find((own) => plugin && name === `CLAUDE_${own}`);
    if (!builtIn) (fallback === undefined ? open : defaulted).add(name);
    return fallback ?? (plugin ? `\${${builtIn ?? name}}` : `{{${name}}}`);
  }
  function visit(value: unknown, isEnvironment = false): unknown {
    if (Array.isArray(value)) return value.map((item) => visit(typeof item === 'number' ? String(item) : item));
    if (typeof value === 'string') return value.replace(variable, fill);
    if (isEnvironment && value !== null && typeof value !== 'object') return JSON.stringify(value);
    if (!value || typeof value !== 'object') return value;
    const entries = Object.entries(value).filter(([key, inner]) => {
      const passesOn = isEnvironment && [`\${${key}}`, `\${env:${key}}`, `$${key}`].includes(inner as string);
      return !(passesOn && inherited.add(key));
    });
    return Object.fromEntries(entries.map(([key, inner]) => [key, visit(inner, isEnvironment || key === 'env')]));
  }

  const result = visit(values) as Values;
  if (inherited.size > 0) {
    if (Object.keys(result.env as Values).length === 0) delete result.env;
    notes.todo.push(`Export ${quoteAll([...inherited])} before Antigravity starts; "env" cannot refer to variables.`);
  }
  if (defaulted.size > 0) notes.changes.push(`It always uses the default of ${quoteAll([...defaulted])}.`);
  if (open.size === 0) return result;
  const names = quoteAll([...open]);
  if (
    !plugin &&
    !result.serverUrl &&
    ![...open].some((name) => HOST_VARIABLE.test(name)) &&
    !String(result.cwd).includes('{{')
  ) {
    notes.changes.push('A line of Node starts it, and fills in its variables.');
    notes.todo.push(`Export ${names} before Antigravity starts, and have "node" on the PATH.`);
    return {
      ...result,
      command: 'node',
      args: ['-e', LAUNCHER, '--', result.command, ...((result.args ?? []) as unknown[])],
    };
  }
  if (plugin) notes.todo.push(`The plugin stays off until you give Antigravity a value for ${names}.`);
  else
    notes.todo.push(
      `Antigravity does not expand ${names}, so the server is disabled. Fill in the values, in a file that git ignores, and enable it.`,
    );
  return { ...result, ...(plugin ? { variables: [...open].map((name) => ({ name })) } : { disabled: true }) };
}
