// A hook as its own tool runs it. It shares the tables with the adapter and none of its code, so that it can check it.
import { quote as shellQuote } from 'shell-quote';
import { resolvePath } from '../base/paths';
import { environmentOf } from '../hook-run/payload';
import type { RunOptions } from '../hook-run/simulate';
import type { HookCall, TestFields } from '../model/hook-tests';
import type { InputForm } from '../other-hosts/hook-inputs';
import { HOOK_PROTOCOLS } from '../other-hosts/hook-protocols';
import { field } from '../syntax/node';
import { type ForeignCall, foreignCall } from './foreign-call';
import type { AdaptedHook, Reading } from './model';
import { type GuardVerdict, originalVerdict } from './original-verdict';
import { settingsIfAny } from './read/settings';

type Variables = Record<string, string | undefined>;

/** What Antigravity's side is given, from which this side takes the same values. */
export interface Occasion {
  readonly call: HookCall;
  readonly payload: TestFields;
  readonly scratch: string;
}

const VARIABLE = /\$\{(\w+)\}|\$(\w+)/g;

function filled({ $if, ...form }: InputForm, facts: TestFields): TestFields | undefined {
  if (typeof $if === 'string' && !facts[$if]) return undefined;
  const valueOf = (value: unknown): unknown => {
    if (typeof value === 'string') return value.startsWith('$') ? facts[value.slice(1)] : value;
    return value && typeof value === 'object' && !Array.isArray(value) ? filled(value as InputForm, facts) : value;
  };
  return Object.fromEntries(Object.entries(form).map(([key, value]) => [key, valueOf(value)]));
}

function factsOf({ context }: Reading, { payload }: Occasion, call: ForeignCall): TestFields {
  const { folder, files } = context;
  const { input } = call;
  const file = input.file_path;
  return {
    ...call,
    session: payload.conversationId,
    turn: payload.conversationId,
    callId: (payload.toolCall as TestFields).id ?? `call_${String(payload.stepIdx)}`,
    transcript: payload.transcriptPath,
    artifacts: payload.artifactDirectoryPath,
    model: payload.modelName,
    time: new Date().toISOString(),
    project: folder,
    cwd: folder,
    commandFolder: input.working_directory ?? folder,
    roots: [folder],
    inputText: JSON.stringify(input),
    command: input.command,
    file,
    get fileText() {
      return (typeof file === 'string' && files.read(file).text) || '';
    },
    edits: [{ old_string: input.old_string ?? '', new_string: input.new_string ?? input.content ?? '' }],
  };
}

/** The core cannot see the environment, so the shell expands a handler's own variables. */
function exportsOf(ownEnv: unknown): string {
  const expanding = (part: string, at: number): string => {
    const name = /\w+/.exec(part)?.[0];
    return at % 2 === 1 ? `"\${${name}-\\$${name}}"` : `'${part.replaceAll("'", "'\\''")}'`;
  };
  const assignment = ([key, value]: [string, unknown]): string =>
    `export ${shellQuote([key])}=${String(value)
      .split(/(\$\{\w+\}|\$\w+)/)
      .map(expanding)
      .join('')}\n`;
  return Object.entries(ownEnv ?? {})
    .map(assignment)
    .join('');
}

function commandOf(hook: AdaptedHook, variables: Variables, windows: boolean): { command: string; line?: string } {
  const { shells, pastesVariables } = HOOK_PROTOCOLS[hook.host];
  const expanded = (word: string): string =>
    word.replace(VARIABLE, (all, braced?: string, bare?: string) => variables[braced ?? bare!] ?? all);
  if (!hook.args && (hook.shell ?? shells[windows ? 'windows' : 'posix'][0]) === 'powershell') {
    const encoded = Buffer.from(`${expanded(hook.command)}; exit $LASTEXITCODE`, 'utf16le').toString('base64');
    return { command: `powershell -NoProfile -EncodedCommand ${encoded}` };
  }
  const pasted = (all: string): string => (pastesVariables && /^[\w./-]+$/.test(expanded(all)) ? expanded(all) : all);
  const line = hook.args
    ? shellQuote([hook.command, ...hook.args].map(expanded))
    : hook.command.replace(/\$\w+/g, pasted);
  return { command: `bash -c 'eval "$ORIGINAL_HOOK"'`, line: exportsOf(hook.ownEnv) + line };
}

/** Undefined where the hook would not run. */
export async function originalOutcome(
  reading: Reading,
  hook: AdaptedHook,
  occasion: Occasion,
  { runner, signal }: RunOptions,
): Promise<GuardVerdict | undefined> {
  const { folder: project, home, windows } = reading.context;
  const local = hook.localSettings ? settingsIfAny(reading, resolvePath(project, hook.localSettings)) : undefined;
  const call = foreignCall(hook, project, occasion.call);
  if (!call || field(local, 'disableAllHooks')?.value === true) return undefined;
  const protocol = HOOK_PROTOCOLS[hook.host];
  const inherited = environmentOf(occasion.payload, reading.plugin, occasion.scratch);
  const own = { event: hook.event, plugin: reading.plugin ?? reading.root, pluginData: inherited.PLUGIN_DATA };
  const facts = Object.assign(factsOf(reading, occasion, call), own);
  const variables = {
    ...Object.fromEntries(protocol.projectVariables.map((name) => [name, project])),
    ...(filled(protocol.variables, facts) as Variables),
  };
  const form = { ...protocol.input, ...(protocol.eventInput[hook.event] ?? protocol.eventInput[occasion.call.event]) };
  const { command, line } = commandOf(hook, variables, windows);
  const settings = { ...(hook.env as Variables), ...(field(local, 'env')?.value as Variables) };
  const environment = { ...inherited, ...settings, ...variables, ORIGINAL_HOOK: line };
  const folder = resolvePath(
    project,
    (hook.folder ?? '.').replace(/^~(?=\/|$)/, () => home ?? '~'),
  );
  const input = JSON.stringify(filled(form, facts));
  const timeoutSeconds = hook.milliseconds / 1000;
  return originalVerdict(hook, await runner.run({ command, folder, environment, input, timeoutSeconds }, signal));
}
