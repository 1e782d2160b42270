// Tool calls to put to a hook in its tests.
import type { HookCall } from '../../model/hook-tests';
import type { HookEvent } from '../../platform/hooks';
import { SHELL_TOOL, TOOLS } from '../../platform/tools';

export function commandCall(CommandLine: string): HookCall {
  return { event: 'PreToolUse', tool: SHELL_TOOL, args: { CommandLine } };
}

export function fileCall(tool: string, path: string, event: HookEvent = 'PreToolUse'): HookCall {
  return { event, tool, args: { [TOOLS.get(tool)!.pathArgument!]: path } };
}
