import { memoize, sumOf } from '../base/memo';
import type { Context } from '../model/context';
import type { Cost } from '../model/items';
import { type Server, serversIn } from '../model/mcp';
import { cachedToolsOf, type ServerTool, toolsAsConfigured } from '../model/mcp-tools';
import { readJson } from '../model/read-json';
import type { Json } from '../syntax/json';
import type { Item } from './precedence';

const serversByStart = memoize(
  ({ root }: Json) => new Map(serversIn(root).map((each) => [each.entry.keySpan.start, each])),
);

export function serverOf({ files }: Context, { path, span }: Item): Server | undefined {
  const json = readJson(files, path);
  return json && serversByStart(json).get(span.start);
}

/** From a probe, or else from Antigravity's cache. Empty if neither knows them. */
export function toolsOf(context: Context, item: Item): ServerTool[] {
  const entry = serverOf(context, item)?.node;
  if (!entry) return [];
  const listed = context.probedTools?.(item.path, item.name) ?? cachedToolsOf(context, item.name, entry);
  return toolsAsConfigured(item.name, entry, listed);
}

export function costOfTools(tools: readonly ServerTool[]): Cost {
  const parts = tools.filter(({ hiddenBy }) => !hiddenBy).map(({ tokens }) => tokens);
  return { budget: 'customizations', tokens: sumOf(parts), bytes: 0, parts };
}

/** A server's own file does not say what it costs, so this follows `decide`. */
export function addServerCosts(context: Context, items: readonly Item[]): void {
  for (const item of items) {
    const tools = item.kind === 'mcp' && item.status === 'active' ? toolsOf(context, item) : [];
    if (tools.length > 0) Object.assign(item, { cost: costOfTools(tools) });
  }
}
