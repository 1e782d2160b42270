// One of Antigravity's tool calls in another tool's words.
import { argumentsOf } from '../hook-run/payload';
import type { HookCall, TestFields } from '../model/hook-tests';
import { HOOK_PROTOCOLS } from '../other-hosts/hook-protocols';
import { MCP_CALL_TOOL } from '../platform/tools';
import type { AdaptedHook } from './model';

export type CallFilter = Pick<AdaptedHook, 'host' | 'matcher' | 'only'>;

export interface ForeignCall {
  readonly tool: string;
  readonly input: TestFields;
  readonly server?: string;
  readonly serverTool?: string;
}

/** Undefined if the filter passes over the call. */
export function foreignCall(
  { host, matcher, only }: CallFilter,
  folder: string,
  call: HookCall,
): ForeignCall | undefined {
  const protocol = HOOK_PROTOCOLS[host];
  const { tool: own = '' } = call;
  const args = argumentsOf(folder, call);
  const mcp = own === MCP_CALL_TOOL && { server: String(args.ServerName), serverTool: String(args.ToolName) };
  const names = mcp
    ? protocol.mcpNames.map((form) =>
        form.replace('{server}', () => mcp.server).replace('{tool}', () => mcp.serverTool),
      )
    : (protocol.tools[own] ?? [own]);
  const tool = names.find((each) => each.search(matcher ?? '') >= 0);
  if (!tool) return undefined;
  const renamed = Object.entries(args)
    .filter(([key]) => !protocol.unsent.includes(key))
    .map(([key, value]) => [protocol.arguments[key] ?? key, value] as const);
  const input = mcp ? (args.Arguments as TestFields) : { ...protocol.defaults?.[tool], ...Object.fromEntries(renamed) };
  const isWanted = !only || String(input[only.argument]).search(only.pattern) >= 0;
  return isWanted ? { tool, input, ...mcp } : undefined;
}
