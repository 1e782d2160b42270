// Runs another tool's unchanged hook under Antigravity. Written by `agylens migrate`.
// Usage: node adapter.mjs <Antigravity event> <hook name>. The hooks and each tool's protocol are in migrated.json.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const [event, name] = process.argv.slice(2);
const here = path.dirname(fileURLToPath(import.meta.url));
/** How often a Stop hook may send the agent back. */
const MOST_RETRIES = 8;
const REFUSAL = `The hook ${name} refused it.`;
const VARIABLE = /\$\{(\w+)\}|\$(\w+)/g;

/** For a protocol in migrated.json that does not say. */
const DEFAULT_PROTOCOL = {
  replies: 'claude',
  input: {
    session_id: '$session',
    transcript_path: '$transcript',
    cwd: '$cwd',
    hook_event_name: '$event',
    timestamp: '$time',
    prompt: '$prompt',
    source: '$source',
    stop_hook_active: '$isRetry',
    tool_name: '$tool',
    tool_input: '$input',
  },
  eventInput: { PostToolUse: { tool_response: { error: '$error' } } },
  variables: { GEMINI_SESSION_ID: '$session', CLAUDE_PLUGIN_ROOT: '$plugin', CLAUDE_PLUGIN_DATA: '$pluginData' },
};

function main() {
  const { hooks, protocols } = JSON.parse(fs.readFileSync(path.join(here, 'migrated.json'), 'utf8').trim());
  const hook = hooks[name];
  const protocol = { ...DEFAULT_PROTOCOL, ...protocols[hook.host] };
  const payload = JSON.parse(fs.readFileSync(0, 'utf8'));
  const project = path.resolve(here, hook.project ?? payload.workspacePaths?.[0] ?? payload.cwd);
  const local = hook.localSettings && parseJson(textAt(path.resolve(project, hook.localSettings)).trim());
  if (local?.disableAllHooks === true) return undefined;
  if (hook.script && !fs.existsSync(path.resolve(here, hook.script))) throw new Error(`${hook.script} is missing`);
  const env = { ...hook.env, ...local?.env };
  const job = { hook, protocol, payload, project, env, deadline: Date.now() + hook.milliseconds };

  if (payload.toolCall || event === 'PreToolUse') return onTool(job);
  if (hook.oncePerTurn && payload.invocationNum > 0) return undefined;
  if (event === 'Stop') return onStop(job);
  const isStart = event === 'SessionStart';
  const facts = { prompt: payload.lastUserInput ?? '', ...(isStart && { source: 'startup', envFile: os.devNull }) };
  const { denial, halt, context } = run(job, facts);
  if ((halt || denial) && !isStart)
    return { injectSteps: [{ errorMessage: { userMessage: halt || denial } }], terminationBehavior: 'terminate' };
  if (!context) return undefined;
  return { injectSteps: [isStart ? { systemMessage: { systemMessage: context } } : { ephemeralMessage: context }] };
}

function onStop(job) {
  const { terminationReason, executionNum: retries, lastUserInput: prompt = '' } = job.payload;
  if (['ERROR', 'USER_CANCELED'].includes(terminationReason)) return undefined;
  const { denial, halt } = run(job, { prompt, retries, isRetry: retries > 0 });
  const mayRetry = retries < Math.min(MOST_RETRIES, job.hook.retries ?? MOST_RETRIES);
  return denial && !halt && mayRetry ? { decision: 'continue', reason: String(denial) } : undefined;
}

function onTool(job) {
  const { hook, protocol, payload } = job;
  if (payload.error && protocol.skipsFailures) return undefined;
  const results = [];
  let overwrite;
  for (const { restore, ...call } of callsOf(job)) {
    if (hook.only && !new RegExp(hook.only.pattern).test(call.input[hook.only.argument] ?? '')) {
      results.push({});
      continue;
    }
    const result = run(job, callFacts(call));
    if (event !== 'PreToolUse') continue;
    if (result.halt || result.denial) return { decision: 'deny', reason: result.halt || result.denial };
    const changed = Object.entries(isObject(result.input) ? result.input : {}).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(call.input[key]),
    );
    if (changed.length > 0) overwrite = restore(Object.fromEntries(changed));
    results.push(result);
  }
  // A plain "ask" yields to a saved grant, and a plain "allow" still prompts.
  const asking = results.find(({ asks }) => asks);
  if (asking) return { decision: 'force_ask', reason: asking.reason ? String(asking.reason) : undefined, overwrite };
  if (results.length > 0 && results.every(({ allows }) => allows)) return { decision: 'auto_approve', overwrite };
  return overwrite && { decision: 'allow', overwrite };
}

/** The tool call as the hook's own host would have made it: none if its matcher passes over it, or one for each part. */
function callsOf({ hook, protocol, payload, project }) {
  const { name: own, args = {} } = payload.toolCall;
  const isWanted = (tool) => new RegExp(hook.matcher).test(tool);
  const isLazy = own === 'call_mcp_tool';
  // The name of an eager MCP tool does not show where its server's name ends.
  const splits = [...own.matchAll(/(?<=^mcp_.+)_/g)];
  const mcp = isLazy
    ? [[args.ServerName, args.ToolName]]
    : splits.map(({ index }) => [own.slice('mcp_'.length, index), own.slice(index + 1)]);
  if (mcp.length > 0) {
    const named = mcp.flatMap(([server, serverTool]) =>
      protocol.mcpNames.map((form) => {
        const tool = form.replace('{server}', () => server).replace('{tool}', () => serverTool);
        return { tool, server, serverTool };
      }),
    );
    const call = named.find(({ tool }) => isWanted(tool));
    if (!call) return [];
    const given = isLazy ? (args.Arguments ?? {}) : args;
    const input = typeof given === 'string' ? JSON.parse(given) : given;
    return [{ ...call, input, restore: (changes) => (isLazy ? { Arguments: { ...input, ...changes } } : changes) }];
  }
  const tool = (protocol.tools[own] ?? [own]).find(isWanted);
  if (!tool) return [];
  const foreign = (key) => protocol.arguments[key] ?? key;
  const parts = protocol.lists.map((key) => args[key]).find((list) => list?.length > 0);
  return (parts ?? [{}]).map((part) => {
    const sent = Object.entries({ ...args, ...part }).filter(([key]) => !protocol.unsent?.includes(key));
    const renamed = Object.fromEntries(sent.map(([key, value]) => [foreign(key), value]));
    const input = { ...protocol.defaults?.[tool], ...renamed };
    if (input.file_path) input.file_path = path.resolve(payload.cwd ?? project, input.file_path);
    const restore = (changes) => {
      if (parts) throw new Error('the hook rewrote one part of a call that has several');
      const rewritten = Object.keys(args).filter((key) => foreign(key) in changes);
      return Object.fromEntries(rewritten.map((key) => [key, changes[foreign(key)]]));
    };
    return { tool, input, restore };
  });
}

const callFacts = ({ input, ...names }) => ({
  ...names,
  input,
  inputText: JSON.stringify(input),
  command: input.command,
  file: input.file_path,
  fileText: () => textAt(input.file_path),
  edits: [{ old_string: input.old_string ?? '', new_string: input.new_string ?? input.content ?? '' }],
  ...(input.working_directory && { commandFolder: input.working_directory }),
});

/** Antigravity gives a turn no id, so its prompt stands for it. */
function turnOf({ conversationId = '', lastUserInput }) {
  if (!lastUserInput) return conversationId;
  return conversationId.slice(0, -12) + createHash('sha256').update(lastUserInput).digest('hex').slice(0, 12);
}

const commonFacts = ({ hook, payload, project }) => ({
  event: hook.event,
  session: payload.conversationId,
  turn: turnOf(payload),
  callId: payload.toolCall?.id ?? `call_${payload.stepIdx}`,
  transcript: payload.transcriptPath,
  artifacts: payload.artifactDirectoryPath,
  model: payload.modelName,
  agentId: payload.parentConversationId && payload.conversationId,
  agentName: payload.agentName,
  error: payload.error || undefined,
  time: new Date().toISOString(),
  project,
  cwd: payload.cwd ?? project,
  commandFolder: payload.cwd ?? project,
  roots: payload.workspacePaths ?? [project],
  plugin: process.env.PLUGIN_ROOT ?? path.dirname(here),
  pluginData: process.env.PLUGIN_DATA || undefined,
});

/** The form, with a fact in the place of each "$name". A part is left out without the fact that its "$if" names. */
function filled(form, facts) {
  if (form?.$if) return facts[form.$if] && filled({ ...form, $if: undefined }, facts);
  if (isObject(form)) return Object.fromEntries(Object.entries(form).map(([key, each]) => [key, filled(each, facts)]));
  const value = typeof form === 'string' && form.startsWith('$') ? facts[form.slice(1)] : form;
  return typeof value === 'function' ? value() : value;
}

/** Runs the hook in its own protocol, and says what it decided. */
function run(job, ownFacts) {
  const { hook, protocol, project } = job;
  const facts = { ...commonFacts(job), ...ownFacts };
  const form = { ...protocol.input, ...(protocol.eventInput[hook.event] ?? protocol.eventInput[event]) };
  const variables = {
    ...Object.fromEntries(protocol.projectVariables.map((variable) => [variable, project])),
    ...filled(protocol.variables, facts),
  };
  const { status, stdout, stderr, error } = start(job, variables, JSON.stringify(filled(form, facts)));
  // What a hook printed before its time ran out does not count.
  const timedOut = error?.code === 'ETIMEDOUT';
  const [output, errors] = timedOut ? ['', ''] : [stdout.trim(), stderr.trim()];
  const text = output || (protocol.readsErrors ? errors : '');
  const result = READERS[protocol.replies]({ status: timedOut ? null : status, text, errors }, job);
  if (result.crashed) console.error(`The migrated hook ${name} crashed.`);
  process.stderr.write(stderr);
  if (hook.background) return {};
  return result.crashed && hook.failsShut ? { denial: errors || text || REFUSAL } : result;
}

const isDenial = (decision) => decision === 'deny' || decision === 'block';
const firstOf = (...texts) => String(texts.find(Boolean) ?? REFUSAL);

/** How each tool reads a script's status and output. */
const READERS = {
  claude({ status, text, errors }, { hook, protocol }) {
    const looksLikeReply = text.startsWith('{') && text.endsWith('}');
    const reply = looksLikeReply ? parseJson(text) : undefined;
    const own = reply?.hookSpecificOutput ?? {};
    const decision = own.permissionDecision ?? reply?.decision;
    const reason = own.permissionDecisionReason ?? reply?.reason;
    const halt = reply?.continue === false && firstOf(reply.stopReason);
    if (status === 2 || isDenial(decision) || (protocol.readsErrors && status > 2 && text && !reply))
      return { halt, denial: firstOf(reason, errors, text) };
    if (!reply && (status !== 0 || looksLikeReply)) return { crashed: true };
    // Claude Code discards a reply that does not name its event, so that one grants nothing.
    const approves = own.hookEventName ? decision === 'allow' : reply?.decision === 'approve';
    return {
      crashed: status !== 0 && hook.failsShut,
      halt,
      denial: event === 'Stop' && own.hookEventName === event && own.additionalContext,
      asks: decision === 'ask' || decision === 'defer',
      allows: protocol.grants && approves,
      reason,
      input: own.updatedInput ?? (protocol.readsErrors && own.tool_input),
      context: String((reply ? own.additionalContext : protocol.printsContext && text) || ''),
    };
  },

  // The status counts only beside plain text: with no output, even status 2 lets the call pass.
  gemini({ status, text }) {
    const parsed = parseJson(text);
    const reply = typeof parsed === 'string' ? parseJson(parsed) : parsed;
    if (reply === undefined && text && status > 1) return { denial: text };
    if (!isObject(reply)) return { crashed: status !== 0 };
    const { tool_input: input, additionalContext: context } = reply.hookSpecificOutput ?? {};
    return {
      halt: reply.continue === false && firstOf(reply.stopReason, reply.reason),
      denial: isDenial(reply.decision) && firstOf(reply.reason),
      asks: reply.decision === 'ask',
      reason: reply.systemMessage ?? reply.reason,
      input,
      context: typeof context === 'string' && context.replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    };
  },

  cursor({ status, text, errors }, { hook }) {
    const reply = parseJson(text);
    const reason = reply?.agent_message ?? reply?.user_message;
    if (event === 'Stop') return { denial: status === 0 && reply?.followup_message };
    if (status === 2) return { denial: firstOf(reason, errors) };
    if (status !== 0 || !text) return { crashed: status !== 0 || hook.failsShut };
    if (event !== 'PreToolUse')
      return {
        halt: reply?.continue === false && firstOf(reason),
        context: String(reply?.additional_context ?? ''),
      };
    if (!isObject(reply) || !['allow', 'ask', 'deny', undefined].includes(reply.permission))
      return { crashed: true, denial: `The hook ${name} gave no valid reply.` };
    if (reply.permission === 'deny') return { denial: firstOf(reason) };
    if (hook.event === 'preToolUse') return { input: reply.updated_input };
    return { asks: reply.permission === 'ask', reason: reply.user_message ?? reason };
  },

  windsurf({ status, errors }) {
    if (status !== 2) return { crashed: status !== 0 };
    return { denial: event !== 'Stop' && firstOf(errors) };
  },
};

function start({ hook, protocol, project, env: given, deadline }, variables, input) {
  const fill = (text, form) => text.replace(VARIABLE, (all, a, b) => (variables[a ?? b] ? form(a ?? b) : all));
  // The shell fills in all but what stands in single quotes. A value with special characters is left to it.
  const pasted = (all, key) =>
    protocol.pastesVariables && /^[\w./-]+$/.test(variables[key] ?? '') ? variables[key] : all;
  const inShell = (shell) =>
    shell === 'powershell'
      ? [shell, '-NoProfile', '-Command', `${fill(hook.command, (key) => `\${env:${key}}`)}; exit $LASTEXITCODE`]
      : [shell, '-c', hook.command.replace(/\$(\w+)/g, pasted)];
  const shells = hook.shell ? [hook.shell] : protocol.shells[process.platform === 'win32' ? 'windows' : 'posix'];
  const direct = hook.args && [hook.command, ...hook.args].map((word) => fill(word, (key) => variables[key]));
  const expanded = Object.entries(hook.ownEnv ?? {}).map(([key, value]) => [
    key,
    String(value).replace(VARIABLE, (all, a, b) => process.env[a ?? b] ?? all),
  ]);
  const env = { ...process.env, ...given, ...variables, ...Object.fromEntries(expanded) };
  const cwd = path.resolve(project, (hook.folder ?? '').replace(/^~(?=\/|$)/, os.homedir));
  if (!fs.existsSync(cwd)) throw new Error('its working folder is missing');
  for (const [program, ...args] of direct ? [direct] : shells.map(inShell)) {
    const timeout = Math.max(1, deadline - Date.now());
    const options = { cwd, env, input, timeout, killSignal: 'SIGKILL', maxBuffer: 2 ** 26, encoding: 'utf8' };
    const result = spawnSync(program, args, options);
    // A hook need not read its input, and its own host lets a call pass when it runs out of time.
    if (!result.error || ['EPIPE', 'EOF', 'ETIMEDOUT'].includes(result.error.code)) return result;
    if (result.error.code !== 'ENOENT') throw result.error;
  }
  throw new Error(`${direct?.[0] ?? shells.join(' or ')} was not found`);
}

const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Only of a plain file: a pipe or a device might never end. */
const textAt = (file) => (fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : '');

try {
  const reply = main();
  if (reply) console.log(JSON.stringify(reply));
} catch (error) {
  const reason = `The migrated hook ${name} could not run: ${error.message}`;
  console.error(reason);
  if (event === 'PreToolUse') console.log(JSON.stringify({ decision: 'deny', reason }));
  else process.exitCode = 1;
}
