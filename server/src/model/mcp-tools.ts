// The tools of an MCP server: which of them the agent gets, and what they cost.
import { childPath, stemOf } from '../base/paths';
import { byteLength } from '../base/size';
import { tokensIn } from '../platform/limits';
import { LONGEST_TOOL_NAME, TOOL_OVERHEAD_BYTES, toolCacheOf } from '../platform/mcp';
import { EAGER_MCP_PREFIX } from '../platform/tools';
import { field, type Node, stringOf, stringsOf } from '../syntax/node';
import type { Context } from './context';
import { readJson } from './read-json';

export interface ListedTool {
  readonly name: string;
  readonly description?: string;
  /** Its JSON Schema. */
  readonly parameters?: unknown;
}

export type ToolList = 'enabledTools' | 'disabledTools';

export interface ServerTool {
  readonly name: string;
  /** The list that keeps it from the agent. */
  readonly hiddenBy?: ToolList;
  /** What it takes of the budget, unless it is hidden. */
  readonly tokens: number;
}

const isEager = (entry: Node, tool: string): boolean =>
  field(field(field(entry, 'tools'), tool), 'eager')?.value === true;

/** Go writes `<`, `>` and `&` as escapes of six characters. */
const bytesAsJson = (value: unknown): number => byteLength(JSON.stringify(value ?? {}).replace(/[<>&]/g, '\\u0000'));

/** `entry` is the server's object in `mcp_config.json`. */
export function toolsAsConfigured(server: string, entry: Node, listed: readonly ListedTool[]): ServerTool[] {
  const [enabled, disabled] = [stringsOf(field(entry, 'enabledTools')), stringsOf(field(entry, 'disabledTools'))];
  return listed.map(({ name, description = '', parameters }) => {
    const details = isEager(entry, name) ? byteLength(description) + bytesAsJson(parameters) : 0;
    const isNameTooLong = `${EAGER_MCP_PREFIX}${server}_${name}`.length > LONGEST_TOOL_NAME;
    const byOmission = enabled.length > 0 && !enabled.includes(name) ? 'enabledTools' : undefined;
    return {
      name,
      hiddenBy: disabled.includes(name) ? 'disabledTools' : byOmission,
      tokens: isNameTooLong ? 0 : tokensIn(byteLength(name) + details + TOOL_OVERHEAD_BYTES),
    };
  });
}

/** As Antigravity noted them when it last connected. Only an eager tool's file is read. */
export function cachedToolsOf({ files, home, build }: Context, server: string, entry: Node): ListedTool[] {
  if (!home || /[\\/]|^\.*$/.test(server)) return [];
  const folder = `${home}/${toolCacheOf(build().surface)}/${server}`;
  return [...files.list(folder).keys()]
    .filter((file) => file.endsWith('.json'))
    .map((file) => {
      const name = stemOf(file);
      const root = isEager(entry, name) ? readJson(files, childPath(folder, file))?.root : undefined;
      return { name, description: stringOf(field(root, 'description')), parameters: field(root, 'parameters')?.value };
    });
}
