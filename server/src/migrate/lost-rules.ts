// The deny rules that a migration leaves behind, each with calls that it stopped.
import { resolvePath } from '../base/paths';
import { nodeAt } from '../model/data';
import type { HookCall } from '../model/hook-tests';
import { HOOK_PROTOCOLS, mcpPrefixOf } from '../other-hosts/hook-protocols';
import { DENYING_SETTINGS, type HookHost, SOURCES } from '../other-hosts/sources';
import { GEMINI_TOOL_CLASSES } from '../other-hosts/tool-names';
import { CURRENT_TOOLS, MCP_CALL_TOOL, SHELL_TOOL, TOOLS } from '../platform/tools';
import { commandCall, fileCall } from '../scaffold/hooks/calls';
import { stringsOf } from '../syntax/node';
import { type CallFilter, foreignCall } from './foreign-call';
import { CannotMigrate, type Reading, type SourceItem } from './model';
import { conditionOf, partsOfRule } from './read/matchers';
import { settingsIfAny } from './read/settings';

export interface LostRule {
  /** Such as `permissions.deny`. */
  readonly setting: string;
  readonly rule: string;
  /** None if Antigravity has no such call, or none can be made up. */
  readonly calls: readonly HookCall[];
  readonly stops: (call: HookCall) => boolean;
}

/** What stands for a wildcard. */
const ANY = 'example';

export function lostRulesOf({ kind, name: setting, path, reading }: SourceItem): LostRule[] {
  const host = SOURCES[reading.source].hookProtocol;
  if (kind !== 'limit' || !host || !DENYING_SETTINGS.includes(setting)) return [];
  return stringsOf(nodeAt(settingsIfAny(reading, path), setting.split('.'))).map((rule) => {
    const parts = partsOfRule(rule);
    const tool = GEMINI_TOOL_CLASSES[parts.tool] ?? parts.tool;
    const calls = callsFor(reading, host, tool, parts.pattern);
    const filter = filterOf(host, tool, parts.pattern);
    const stops = (call: HookCall): boolean =>
      calls.some((own) => JSON.stringify([own.tool, own.args]) === JSON.stringify([call.tool, call.args])) ||
      (!!filter && !!foreignCall(filter, reading.context.folder, call));
    return { setting, rule, calls, stops };
  });
}

function filterOf(host: HookHost, tool: string, pattern: string | undefined): CallFilter | undefined {
  const isPrefix = host === 'gemini' && pattern && HOOK_PROTOCOLS[host].tools[SHELL_TOOL]!.includes(tool);
  try {
    return { host, ...conditionOf(pattern ? `${tool}(${pattern}${isPrefix ? ' *' : ''})` : tool) };
  } catch (error) {
    if (error instanceof CannotMigrate) return undefined;
    throw error;
  }
}

function callsFor(reading: Reading, host: HookHost, name: string, pattern: string | undefined): HookCall[] {
  const call = (tool: string, args = {}): HookCall => ({ event: 'PreToolUse', tool, args });
  const prefix = mcpPrefixOf(host);
  if (name.startsWith(prefix)) {
    const separator = prefix.slice('mcp'.length);
    const [ServerName, ...rest] = name.slice(prefix.length).replaceAll('*', ANY).split(separator);
    return [call(MCP_CALL_TOOL, { ServerName, ToolName: rest.join(separator) || ANY })];
  }
  const { tools } = HOOK_PROTOCOLS[host];
  const matcher = filterOf(host, name, undefined)?.matcher;
  const meant = CURRENT_TOOLS.filter((tool) => matcher && tools[tool]?.some((each) => each.search(matcher) >= 0));
  return meant.flatMap((tool) => {
    if (!pattern) return [call(tool)];
    if (tool === SHELL_TOOL) return [commandCall(pattern.replace(/:\*$/, ' *').replaceAll('*', ANY))];
    if (TOOLS.get(tool)!.pathArgument) return [fileCall(tool, pathMatching(reading, pattern))];
    const domain = /^domain:(.+)/.exec(pattern)?.[1];
    return domain ? [call(tool, { Url: `https://${domain.replaceAll('*', ANY)}/` })] : [];
  });
}

/** In a rule, `//` starts an absolute path, and `/` one from the project. */
function pathMatching({ context }: Reading, glob: string): string {
  const path = glob
    .replace(/\{([^,}]*)[^}]*\}|\[(\w)[^\]]*\]/g, '$1$2')
    .replaceAll('**/', '')
    .replace(/\*+/g, ANY)
    .replaceAll('?', 'x')
    .replace(/\/$/, `/${ANY}`);
  return context.home && path.startsWith('~/') ? resolvePath(context.home, path.slice(2)) : path.replace(/^\.?\//, '');
}
