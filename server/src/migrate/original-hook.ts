// A hook as its own tool runs it. It shares the tables with the adapter and none of its code, so that it can check it.
import { quote as shellQuote } from 'shell-quote';
import { argumentsOf } from '../hook-run/payload';
import type { ProcessResult } from '../hook-run/runner';
import type { RunOptions } from '../hook-run/simulate';
import type { HookCall, TestFields } from '../model/hook-tests';
import { HOOK_PROTOCOLS } from '../other-hosts/hook-protocols';
import { COMMON_PAYLOAD, type HookOutcome } from '../platform/hook-protocol';
import { MCP_CALL_TOOL } from '../platform/tools';
import { parseJson } from '../syntax/json';
import { field, stringOf } from '../syntax/node';
import type { AdaptedHook, Reading } from './model';

/** The call in the host's words, if the hook is for it. */
function foreignCall(hook: AdaptedHook, folder: string, call: HookCall): TestFields | undefined {
  const protocol = HOOK_PROTOCOLS[hook.host];
  const { tool = '' } = call;
  const args = argumentsOf(folder, call);
  const isMcp = tool === MCP_CALL_TOOL;
  const mcpName = (form: string): string =>
    form.replace(/\{(server|tool)\}/g, (_all, part) => String(part === 'server' ? args.ServerName : args.ToolName));
  const names = isMcp ? protocol.mcpNames.map(mcpName) : (protocol.tools[tool] ?? [tool]);
  const name = names.find((each) => each.search(hook.matcher ?? '') >= 0);
  const renamed = Object.entries(args).map(([key, value]) => [protocol.arguments[key] ?? key, value] as const);
  const input = isMcp ? (args.Arguments as TestFields) : Object.fromEntries(renamed);
  const isWanted = !hook.only || String(input[hook.only.argument]).search(hook.only.pattern) >= 0;
  return name && isWanted ? { tool_name: name, tool_input: input } : undefined;
}

/** Undefined where the hook would not run. */
export async function originalOutcome(
  { context, plugin }: Reading,
  hook: AdaptedHook,
  call: HookCall,
  { runner, signal }: RunOptions,
): Promise<HookOutcome | undefined> {
  const { folder, windows } = context;
  const fields = foreignCall(hook, folder, call);
  if (!fields) return undefined;
  const protocol = HOOK_PROTOCOLS[hook.host];
  const variables: Record<string, string | undefined> = {
    ...Object.fromEntries(protocol.projectVariables.map((name) => [name, folder])),
    CLAUDE_PLUGIN_ROOT: plugin,
  };
  const filled = (word: string): string =>
    word.replace(/\$\{?(\w+)\}?/g, (all, name: string) => variables[name] ?? all);
  const line = hook.args ? shellQuote([hook.command, ...hook.args].map(filled)) : hook.command;
  const shell = hook.args ? 'bash' : (hook.shell ?? protocol.shells[windows ? 'windows' : 'posix'][0]);
  const encoded = Buffer.from(`${filled(line)}; exit $LASTEXITCODE`, 'utf16le').toString('base64');
  const command =
    shell === 'powershell' ? `powershell -NoProfile -EncodedCommand ${encoded}` : `bash -c 'eval "$ORIGINAL_HOOK"'`;
  const input = JSON.stringify({
    session_id: COMMON_PAYLOAD.conversationId,
    cwd: folder,
    hook_event_name: hook.event,
    ...fields,
  });
  const environment = { ...(hook.env as Record<string, string> | undefined), ...variables, ORIGINAL_HOOK: line };
  const result = await runner.run(
    { command, folder, environment, input, timeoutSeconds: hook.milliseconds / 1000 },
    signal,
  );
  return hook.background ? 'proceeds' : outcomeOf(hook, result);
}

function outcomeOf(hook: AdaptedHook, { status, stdout, stderr }: ProcessResult): HookOutcome {
  const { readsErrors } = HOOK_PROTOCOLS[hook.host];
  const text = stdout.trim() || (readsErrors ? stderr.trim() : '');
  const { root, problem } = parseJson(text);
  const reply = problem ? undefined : root;
  const decision = stringOf(
    field(field(reply, 'hookSpecificOutput'), 'permissionDecision') ?? field(reply, 'decision'),
  );
  const failsShut = hook.failsShut ? status !== 0 : readsErrors && (status ?? 0) > 2 && text && !reply;
  if (status === 2 || failsShut || ['deny', 'block'].includes(decision ?? '')) return 'denied';
  if (status !== 0) return 'proceeds';
  if (field(reply, 'continue')?.value === false) return 'denied';
  return decision === 'ask' || decision === 'defer' ? 'asks' : 'proceeds';
}
