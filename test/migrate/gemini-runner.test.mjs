// The adapter against Gemini CLI's own hook runner, on the same scripts.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { migratedHook, shell, tool } from './hook-calls.mjs';
import { settingsWith } from './support.mjs';

const SEED = 1;
const SESSION = '00000000-0000-4000-8000-000000000001';
const TRANSCRIPT = '/data/transcript.jsonl';
const PLANS = '/data/plans';
const PROMPT = 'Run the tests';
const COMMON = {
  conversationId: SESSION,
  transcriptPath: TRANSCRIPT,
  artifactDirectoryPath: PLANS,
  lastUserInput: PROMPT,
};

/** Keeps what it was given, and replies as the files beside it say. */
const REPLAY = `#!/bin/sh
cat > input.json
{ pwd; echo "$@"; env | grep -E '^(GEMINI_(PROJECT_DIR|CWD|SESSION_ID|PLANS_DIR)|CLAUDE_PROJECT_DIR|OWN)=' | sort; } > given.txt
cat stdout.txt; cat stderr.txt >&2; exit "$(cat status.txt)"
`;

let gemini;
let home;

beforeAll(async () => {
  home = fs.mkdtempSync(path.join(os.tmpdir(), 'agylens-'));
  for (const name of ['HOME', 'USERPROFILE', 'GEMINI_CLI_HOME']) vi.stubEnv(name, home);
  for (const level of ['log', 'debug', 'warn']) vi.spyOn(console, level).mockImplementation(() => {});
  const core = await import('@google/gemini-cli-core');
  gemini = { ...core, ...(await import('@google/gemini-cli-core/dist/src/scheduler/hook-utils.js')) };
}, 120_000);

afterAll(() => fs.rmSync(home, { recursive: true, force: true }));

/** One hook of one project, in Gemini CLI and behind the adapter. */
async function bothOf(event, matcher = '', handler = {}) {
  const settings = settingsWith(event, matcher, { command: '$GEMINI_PROJECT_DIR/replay.sh', ...handler });
  const adapter = migratedHook({ '.gemini/settings.json': settings, 'replay.sh': REPLAY });
  const { box } = adapter;
  const config = {
    getHooks: () => JSON.parse(settings).hooks,
    getProjectHooks: () => undefined,
    getDisabledHooks: () => [],
    getExtensions: () => [],
    isTrustedFolder: () => true,
    getSessionId: () => SESSION,
    getWorkingDir: () => box.folder,
    getHookSystem: () => system,
    getUsageStatisticsEnabled: () => false,
    getTelemetryLogPromptsEnabled: () => false,
    geminiClient: { getChatRecordingService: () => ({ getConversationFilePath: () => TRANSCRIPT }) },
    storage: { getPlansDir: () => PLANS },
    sanitizationConfig: { enableEnvironmentVariableRedaction: false },
  };
  config.config = config;
  const system = new gemini.HookSystem(config);
  await system.initialize();
  const replyWith = ({ stdout = '', stderr = '', status = 0 }) => {
    for (const [name, text] of Object.entries({ stdout, stderr, status })) box.write(`${name}.txt`, String(text));
  };
  replyWith({});
  /** What the script was given, if it ran since the last time. */
  const taken = () => {
    if (!box.has('input.json')) return undefined;
    const { timestamp, ...input } = JSON.parse(box.read('input.json'));
    fs.rmSync(box.pathOf('input.json'));
    return { input, hasTime: Date.parse(timestamp) > 0, given: box.read('given.txt') };
  };
  return { adapter: (payload) => adapter({ ...COMMON, ...payload }), box, config, system, replyWith, taken };
}

const optional = (fields) => fc.record(fields, { requiredKeys: [] });
const oneOf = fc.constantFrom;
const reply = optional({
  decision: oneOf('allow', 'approve', 'deny', 'block', 'ask', 'defer', 'DENY', null),
  reason: oneOf('No.', ''),
  continue: oneOf(true, true, true, false, 'false'),
  stopReason: oneOf('Halt.'),
  systemMessage: oneOf('Sure?'),
  hookSpecificOutput: optional({
    permissionDecision: oneOf('allow', 'deny', 'ask'),
    tool_input: oneOf({ command: 'ls -a' }, 'ls -a', null),
    updatedInput: oneOf({ command: 'ls -l' }),
    additionalContext: oneOf('Hint.', 'Use <b>.', 7),
  }),
}).map((value) => JSON.stringify(value));
const output = fc.oneof(
  { weight: 5, arbitrary: reply },
  { weight: 3, arbitrary: oneOf('', ' \n') },
  { weight: 2, arbitrary: oneOf('No.', '{"decision": "deny"', '[]', 'null', '42', '"No."') },
  reply.map((text) => JSON.stringify(text)),
  reply.map((text) => `A log line.\n${text}`),
);
const runs = fc.record({ stdout: output, stderr: output, status: oneOf(0, 0, 0, 1, 2, 2, 3, 127) });

/** Each side has its own words for a reason that the script did not give. */
const said = (reason) => (/No reason provided|refused it/.test(reason) ? '' : reason);

async function toolVerdict({ config }) {
  const request = [{ build: () => ({}) }, { name: 'run_shell_command' }, { params: { command: 'ls' } }];
  const { error, hookDecision, modifiedArgs } = await gemini.evaluateBeforeToolHook(config, ...request);
  if (error) return ['deny', said(error.message.replace(/^[^:]+: /, ''))];
  return [hookDecision ?? 'pass', modifiedArgs?.command];
}

/** The real verdict, the adapter's, and those that the generated replies must reach. */
const EVENTS = {
  BeforeTool: {
    count: 200,
    kinds: ['ask', 'deny', 'pass'],
    real: toolVerdict,
    migrated({ adapter }) {
      const { decision, reason, overwrite } = adapter(shell('ls')) ?? {};
      if (decision === 'deny') return [decision, said(reason)];
      return [{ force_ask: 'ask', allow: 'pass' }[decision] ?? decision ?? 'pass', overwrite?.CommandLine];
    },
  },
  BeforeAgent: {
    count: 60,
    kinds: ['end', 'pass'],
    async real({ system }) {
      const result = await system.fireBeforeAgentEvent(PROMPT);
      const ends = result?.shouldStopExecution() || result?.isBlockingDecision();
      return ends ? ['end', said(result.getEffectiveReason())] : ['pass', result?.getAdditionalContext()];
    },
    migrated({ adapter }) {
      const { terminationBehavior, injectSteps: [step] = [] } = adapter({ invocationNum: 0 }) ?? {};
      return terminationBehavior ? ['end', said(step.errorMessage.userMessage)] : ['pass', step?.ephemeralMessage];
    },
  },
  AfterAgent: {
    count: 60,
    kinds: ['continue', 'stop'],
    async real({ system }) {
      const result = await system.fireAfterAgentEvent(PROMPT, '', false);
      const goesOn = !result?.shouldStopExecution() && result?.isBlockingDecision();
      return goesOn ? ['continue', said(result.getEffectiveReason())] : ['stop'];
    },
    migrated({ adapter }) {
      const result = adapter({ executionNum: 0 });
      return result ? [result.decision, said(result.reason)] : ['stop'];
    },
  },
  SessionStart: {
    count: 60,
    kinds: ['Hint.', 'Use &lt;b&gt;.', undefined],
    real: async ({ system }) => [(await system.fireSessionStartEvent('startup'))?.getAdditionalContext()],
    migrated: ({ adapter }) => [adapter({})?.injectSteps[0].systemMessage.systemMessage],
  },
};

describe.skipIf(process.platform === 'win32')('the adapter and Gemini CLI', { timeout: 180_000 }, () => {
  it.each(Object.keys(EVENTS))('give a %s hook the same input, and read its replies alike', async (event) => {
    const { count, kinds, real, migrated } = EVENTS[event];
    const both = await bothOf(event);
    const reached = new Set();
    const differences = [];
    for (const run of fc.sample(runs, { seed: SEED, numRuns: count })) {
      both.replyWith(run);
      const wanted = { verdict: await real(both), ...both.taken() };
      const got = { verdict: migrated(both), ...both.taken() };
      reached.add(wanted.verdict[0]);
      if (!wanted.input || !expect.objectContaining(wanted).asymmetricMatch(got))
        differences.push({ run, wanted, got });
    }
    expect(differences).toEqual([]);
    expect([...reached].sort()).toEqual(kinds);
  });

  it.each(['', '*', ' write_file ', 'write_file|replace', 'shell', '^read', 'mcp_db_.*'])(
    'select the same calls by the matcher %j, and name them alike',
    async (matcher) => {
      const { adapter, system, box, taken } = await bothOf('BeforeTool', matcher);
      const file_path = box.pathOf('a');
      const calls = [
        [tool('run_command', { CommandLine: 'ls', WaitMsBeforeAsync: 1 }), 'run_shell_command', { command: 'ls' }],
        [tool('read_file', { Path: file_path }), 'read_file', { file_path }],
        [tool('write_file', { Path: file_path, Content: 'x' }), 'write_file', { file_path, content: 'x' }],
        [
          tool('edit_file', { Path: file_path, Target: 'x', Replacement: 'y' }),
          'replace',
          { file_path, old_string: 'x', new_string: 'y' },
        ],
        [
          tool('call_mcp_tool', { ServerName: 'db', ToolName: 'drop', Arguments: { a: 1 } }),
          'mcp_db_drop',
          { a: 1 },
          { server_name: 'db', tool_name: 'drop' },
        ],
      ];
      const [wanted, got] = [[], []];
      for (const [payload, ...request] of calls) {
        await system.fireBeforeToolEvent(...request);
        wanted.push(taken());
        adapter(payload);
        got.push(taken());
      }
      expect(got).toEqual(wanted);
      expect(wanted.some(Boolean)).toBe(true);
    },
  );

  it('give an AfterTool hook the same input, for a tool with no output', async () => {
    const { adapter, system, taken } = await bothOf('AfterTool');
    await system.fireAfterToolEvent('run_shell_command', { command: 'ls' }, { llmContent: '', returnDisplay: '' });
    const wanted = taken();
    adapter(shell('ls'));
    expect(taken()).toEqual({ ...wanted, hasTime: true });
  });

  it.each([
    [{ command: `test "$OWN" = 1 && echo No. && exit 2`, env: { OWN: '1' } }, 'deny'],
    [{ command: `test '$GEMINI_PLANS_DIR' = ${PLANS} && echo No. && exit 2` }, 'deny'],
    [{ command: 'no-such-program' }, 'deny'],
    [{ command: 'exit 2' }, 'pass'],
    [{ command: 'echo No.; kill $$' }, 'pass'],
    [{ command: `echo '{"decision":"deny"}'; exec sleep 5`, timeout: 300 }, 'pass'],
  ])('agree on %j', async (handler, kind) => {
    const both = await bothOf('BeforeTool', '', handler);
    const wanted = await toolVerdict(both);
    expect(wanted[0]).toBe(kind);
    expect(EVENTS.BeforeTool.migrated(both)).toEqual(wanted);
  });
});
