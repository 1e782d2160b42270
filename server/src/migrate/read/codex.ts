// Codex keeps its settings and its agents as TOML.
import { serversIn } from '../../model/mcp';
import { SERVERS_KEY } from '../../platform/mcp';
import { formatFrontmatter } from '../../syntax/frontmatter-edit';
import { parseJson } from '../../syntax/json';
import { CannotMigrate, convertItem, notCarried, type Reading, type SourceItem } from '../model';
import { textAt, tomlIn } from '../source-files';
import { toAgent } from './agents';
import { flatName, itemFilesIn, notAnItem } from './folders';
import { Page } from './front';
import { readServers } from './servers';
import { guardAdvice } from './settings';

type Table = Record<string, unknown>;

/** Settings that keep the agent from doing something. */
const RESTRICTING = [
  'sandbox_mode',
  'sandbox_workspace_write',
  'approval_policy',
  'shell_environment_policy',
  'permissions',
];

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});

/** With the keys that name a variable turned into `${NAME}`, as the other tools write it. */
function asJsonServer(server: unknown): Table {
  const { env_vars: passed, bearer_token_env_var: token, env_http_headers: named, ...rest } = tableOf(server);
  const variable = (name: unknown): string => `\${${String(name)}}`;
  const headers = {
    ...tableOf(rest.http_headers),
    ...Object.fromEntries(Object.entries(tableOf(named)).map(([header, name]) => [header, variable(name)])),
    ...(token ? { Authorization: `Bearer ${variable(token)}` } : {}),
  };
  const inherited = (Array.isArray(passed) ? passed : [])
    .filter((name) => typeof name === 'string')
    .map((name) => [name, variable(name)] as const);
  const env = { ...Object.fromEntries(inherited), ...tableOf(rest.env) };
  const unlessEmpty = (table: Table): Table | undefined => (Object.keys(table).length > 0 ? table : undefined);
  return { ...rest, http_headers: unlessEmpty(headers), env: unlessEmpty(env) };
}

export function readCodexConfig(reading: Reading, path: string): SourceItem[] {
  const { mcp_servers: servers, ...settings } = tomlIn(textAt(reading, path));
  const entries = Object.entries(tableOf(servers)).map(([name, server]) => [name, asJsonServer(server)] as const);
  const { root } = parseJson(JSON.stringify({ [SERVERS_KEY]: Object.fromEntries(entries) }));
  return [
    ...readServers(reading, path, serversIn(root)),
    ...Object.keys(settings).map((name) =>
      RESTRICTING.includes(name)
        ? notCarried(reading, { kind: 'limit', name, path }, 'It no longer applies.', guardAdvice(reading))
        : notCarried(
            reading,
            { kind: 'setting', name, path },
            'No file of an Antigravity root holds this setting.',
            'Set it in Antigravity if it has the like.',
          ),
    ),
  ];
}

export const readCodexAgents = (reading: Reading, folder: string): SourceItem[] =>
  itemFilesIn(reading, folder).flatMap((path) => {
    if (!path.endsWith('.toml')) return [notAnItem(reading, path, 'an agent')];
    const name = flatName(folder, path);
    return convertItem(reading, { kind: 'agent', name, path }, (notes) => {
      const { developer_instructions: body, sandbox_mode: sandbox, ...fields } = tomlIn(textAt(reading, path));
      if (typeof body !== 'string') throw new CannotMigrate('It has no "developer_instructions".');
      const front = formatFrontmatter({ ...fields, readonly: sandbox === 'read-only' || undefined });
      return toAgent(reading, new Page(`${front}${body.trim()}\n`, notes), name);
    });
  });
