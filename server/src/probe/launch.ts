// From an entry of mcp_config.json to what Antigravity would start or call.
import { UserError } from '../base/errors';
import { resolvePath } from '../base/paths';
import { redactProse, redactValue } from '../base/redact';
import { joinWords, quoteName } from '../base/words';
import type { Context } from '../model/context';
import type { Server } from '../model/mcp';
import { PLUGIN_EXPANSION } from '../platform/mcp';
import type { Project } from '../project/project';
import type { Item } from '../resolve/precedence';
import { field, lastEntries, stringOf, stringsOf } from '../syntax/node';
import { type Given, percentDecoded } from './mask';
import { ProbeFailure } from './result';

type Values = Readonly<Record<string, string>>;

export interface LocalLaunch {
  readonly command: string;
  readonly args: readonly string[];
  /** On top of the inherited environment. */
  readonly env: Values;
  readonly cwd: string;
}

export interface RemoteLaunch {
  readonly url: URL;
  readonly headers: Values;
  /** Antigravity would sign in first, which a probe does not. */
  readonly signsIn: boolean;
}

export type Launch = (LocalLaunch | RemoteLaunch) & { readonly given: readonly Given[] };

/** Those that load; or the one named, even if it is switched off. Never one that Antigravity does not read. */
export function serversToProbe(project: Project, name?: string): Item[] {
  const servers = project.configuration().items.filter(({ kind }) => kind === 'mcp');
  const active = servers.filter(({ status }) => status === 'active');
  if (name === undefined) return active;
  const named = [...active, ...servers.filter(({ status }) => status === 'disabled'), ...servers].find(
    (item) => item.name === name,
  );
  if (named?.status === 'active' || named?.status === 'disabled') return [named];
  if (named) throw new UserError(`Antigravity does not load ${quoteName(name)}. ${named.reason}`);
  const others = active.length > 0 ? ` These load: ${joinWords(active.map((item) => quoteName(item.name)))}.` : '';
  throw new UserError(`No MCP server is named ${quoteName(name)}.${others}`);
}

/** `${NAME}` is replaced only in a plugin, and there only in some fields. */
function expanderOf({ source }: Item, server: Server, variables: Values, dataFolder: string) {
  const { builtIn, declared } = PLUGIN_EXPANSION;
  const own = source.plugin ? server.variables : [];
  const unset = own.filter((name) => !Object.hasOwn(variables, name));
  if (unset.length > 0)
    throw new ProbeFailure(
      'not-tried',
      `Antigravity asks you for ${joinWords(unset.map(redactProse))}, and Agylens cannot read your answers. Give each to "agylens mcp probe" as --variable NAME=VALUE.`,
    );
  const folders = new Map(source.plugin ? Object.entries({ PLUGIN_ROOT: source.plugin, PLUGIN_DATA: dataFolder }) : []);
  return (key: string, text: string): string =>
    text.replace(/\$\{([^{}]+)\}/g, (literal, name: string) => {
      const folder = builtIn.fields.includes(key) ? folders.get(name) : undefined;
      return folder ?? (declared.fields.includes(key) && own.includes(name) ? variables[name]! : literal);
    });
}

const labelled = (key: string, values: Values): Given[] =>
  Object.entries(values).map(([name, value]) => ({ label: `${key}.${name}`, value, lead: `${name}=` }));

/** `dataFolder` stands in for a plugin's own. It throws a `ProbeFailure` where the entry gives nothing to try. */
export function launchOf(context: Context, item: Item, server: Server, variables: Values, dataFolder: string): Launch {
  const { node } = server;
  const expand = expanderOf(item, server, variables, dataFolder);
  const mapOf = (key: string): Record<string, string> =>
    Object.fromEntries(
      lastEntries(field(node, key)).map((entry) => [entry.key, expand(key, stringOf(entry.node) ?? '')]),
    );
  const [env, headers] = [mapOf('env'), mapOf('headers')];
  const args = stringsOf(field(node, 'args')).map((arg) => expand('args', arg));
  const cwd = resolvePath(item.source.plugin ?? context.folder, expand('cwd', stringOf(field(node, 'cwd')) ?? ''));
  const given = [
    ...labelled('variables', variables),
    ...labelled('env', env).filter(({ label }) => label !== 'env.PATH'),
    ...labelled('headers', headers),
    ...args.map((value, at) => ({
      label: `args[${at}]`,
      value,
      lead: [server.command, ...args.slice(0, at), ''].join(' '),
    })),
    // The name of a file is no secret, and a stack trace is of little use without it.
  ].filter(({ value }) => !context.files.exists(resolvePath(cwd, value)));
  if (server.url) return remoteLaunch(expand('url', server.url), headers, server, given);
  if (!server.command) throw new ProbeFailure('not-tried', 'It has neither "command" nor "serverUrl". Add one.');
  if (context.files.kind(cwd) !== 'folder')
    throw new ProbeFailure(
      'not-tried',
      `Its "cwd", ${redactValue(context.show(cwd))}, is not a folder. Create it or correct the path.`,
    );
  return { command: expand('command', server.command), args, env, cwd, given };
}

function remoteLaunch(address: string, own: Values, { node }: Server, given: readonly Given[]): Launch {
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new ProbeFailure('not-tried', 'Its address is not a URL that starts with https:// or http://. Correct it.');
  const url = new URL(address);
  const login = url.username || url.password ? percentDecoded(`${url.username}:${url.password}`) : undefined;
  const hasAuthorization = Object.keys(own).some((name) => name.toLowerCase() === 'authorization');
  // `fetch` refuses an address with a login in it; other clients send it this way.
  const basic =
    login && !hasAuthorization ? { Authorization: `Basic ${Buffer.from(login).toString('base64')}` } : undefined;
  url.username = url.password = '';
  const values = [address, url.href, ...url.searchParams.values(), ...Object.values(basic ?? {})];
  return {
    url,
    headers: { ...basic, ...own },
    signsIn: !!(field(node, 'oauth') ?? field(node, 'authProviderType')),
    given: [...given, ...values.map((value) => ({ label: 'serverUrl', value }))],
  };
}
