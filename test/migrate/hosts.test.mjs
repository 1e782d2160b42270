// What the hooks of Claude Code, Cursor and Windsurf are given, and how their replies are read.
import { describe, expect, it } from 'vitest';
import { conditionOf } from '../../server/src/migrate/read/matchers';
import { json } from '../support/samples.mjs';
import { migratedHook, READ, says, shell, tool } from './hook-calls.mjs';
import { migrated, settingsWith } from './support.mjs';

const SESSION = '00000000-0000-4000-8000-000000000001';
const KEEP = `${READ} require('node:fs').writeFileSync('seen.json', JSON.stringify({ input, env: process.env }));`;
const MCP = tool('call_mcp_tool', { ServerName: 'db', ToolName: 'drop', Arguments: { a: 1 } });
const onPosix = describe.skipIf(process.platform === 'win32');

const flat = (host, event, handler, more) =>
  migratedHook({ [`.${host}/hooks.json`]: json({ hooks: { [event]: [handler] } }), ...more });

function seenBy(call, payload) {
  call({ conversationId: SESSION, transcriptPath: '/t', artifactDirectoryPath: '/a', modelName: 'm', ...payload });
  return JSON.parse(call.box.read('seen.json'));
}

onPosix('a hook of Claude Code', () => {
  const keeping = (event, more) =>
    migratedHook({
      '.claude/settings.json': settingsWith(event, '', { command: 'node keep.cjs' }, { env: { A: '1', B: '1' } }),
      'keep.cjs': KEEP,
      ...more,
    });

  it('gets each field and variable, and the "env" of both settings', () => {
    const call = keeping('PreToolUse', { '.claude/settings.local.json': json({ env: { B: 'only-mine' } }) });
    const { input, env } = seenBy(call, { ...shell('ls'), stepIdx: 2 });
    expect(input).toEqual({
      session_id: SESSION,
      prompt_id: SESSION,
      transcript_path: '/t',
      scratchpad_dir: '/a',
      cwd: call.box.folder,
      permission_mode: 'default',
      effort: { level: 'medium' },
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'ls', description: '', timeout: 120_000, run_in_background: false },
      tool_use_id: 'call_2',
    });
    expect(env).toMatchObject({ A: '1', B: 'only-mine', CLAUDE_EFFORT: 'medium', CLAUDE_CODE_SESSION_ID: SESSION });
    expect(call.box.read('.agents/hooks/migrated.json')).not.toContain('only-mine');
    expect(seenBy(call, { ...MCP, parentConversationId: 'p', agentName: 'a' }).input).toMatchObject({
      mcp_server: { name: 'db' },
      agent_id: SESSION,
      agent_type: 'a',
    });
  });

  it('gets a file for variables at the start, and an id for each prompt', () => {
    expect(seenBy(keeping('SessionStart'), {})).toMatchObject({
      input: { source: 'startup', model: 'm' },
      env: { CLAUDE_ENV_FILE: '/dev/null' },
    });
    const call = keeping('UserPromptSubmit');
    const ids = ['a', 'b', 'a'].map((lastUserInput) => seenBy(call, { lastUserInput }).input.prompt_id);
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 0]);
  });

  it('obeys a local "disableAllHooks", which stays out of the team’s files', () => {
    const contents = {
      '.claude/settings.json': settingsWith('PreToolUse', 'Bash', { command: 'exit 2' }),
      '.claude/settings.local.json': json({ disableAllHooks: true }),
    };
    expect(migrated(contents).item('pre-tool-use').changes.join()).toContain('disableAllHooks');
    const call = migratedHook(contents);
    expect(call(shell('ls'))).toBeUndefined();
    call.box.write('.claude/settings.local.json', '{');
    expect(call(shell('ls')).decision).toBe('deny');
  });
});

describe('a condition', () => {
  const holds = (rule, line) => new RegExp(conditionOf(rule).only.pattern).test(line);

  it.each([
    'if true; then git push origin; fi',
    'for r in a b; do git push $r; done',
    'while ! git push; do sleep 1; done',
    'case $a in b) git push;; esac',
    '{ git push; }',
    'git  push',
    'git \\\n\tpush',
    'git "push"',
    'A="b c" timeout 5 git push>log',
    'echo "$(git push)"',
    '$GIT push',
  ])('finds the command in %j', (line) => expect(holds('Bash(git push *)', line)).toBe(true));

  it.each(['git pushy', 'echo git push', 'git status\npush', 'ls $HOME'])('passes over %j', (line) =>
    expect(holds('Bash(git push *)', line)).toBe(false),
  );

  it('takes a command without a wildcard whole', () => {
    expect(['npm test 2>&1', 'npm test a'].map((line) => holds('Bash(npm test)', line))).toEqual([true, false]);
  });
});

it('lists a sandbox and a mode as limits, unless they are off', () => {
  const kinds = (settings) =>
    migrated({ '.claude/settings.json': json(settings) }).report.items.map(({ kind, name }) => `${kind} ${name}`);
  expect(kinds({ sandbox: { enabled: true }, permissions: { defaultMode: 'plan' } })).toEqual([
    'limit permissions.defaultMode',
    'limit sandbox',
  ]);
  expect(kinds({ sandbox: { enabled: false } })).toEqual(['setting sandbox']);
});

const KEEPER = [{ command: 'node keep.cjs' }, { 'keep.cjs': KEEP }];
const EDIT = tool('edit_file', { Path: '/a', Target: 'x', Replacement: 'y' });
const EDITED = { file_path: '/a', edits: [{ old_string: 'x', new_string: 'y' }] };

onPosix('a hook of Cursor', () => {
  it.each([
    ['beforeShellExecution', shell('ls'), { command: 'ls', sandbox: false }],
    ['beforeMCPExecution', MCP, { tool_name: 'drop', tool_input: '{"a":1}', mcp_server_name: 'db' }],
    ['beforeReadFile', tool('view_file', { AbsolutePath: 'keep.cjs' }), { content: KEEP }],
    ['afterFileEdit', EDIT, EDITED],
    ['preToolUse', MCP, { tool_name: 'MCP:drop', tool_input: { a: 1 } }],
    ['beforeSubmitPrompt', { lastUserInput: 'Hi' }, { prompt: 'Hi' }],
    ['stop', { executionNum: 1 }, { status: 'completed', loop_count: 1 }],
  ])('gets the input of %s', (event, payload, fields) => {
    const call = flat('cursor', event, ...KEEPER);
    expect(seenBy(call, payload)).toMatchObject({
      input: { conversation_id: SESSION, hook_event_name: event, workspace_roots: [call.box.folder], ...fields },
      env: { CURSOR_PROJECT_DIR: call.box.folder },
    });
  });

  it.each([
    [{ command: `echo '{"permission":"deny"}'` }, 'deny'],
    [{ command: `echo '{"permission":"ask"}'` }, 'force_ask'],
    [{ command: `echo '{"permission":"allow"}'` }, undefined],
    [{ command: 'echo fine' }, 'deny'],
    [{ command: 'exit 2' }, 'deny'],
    [{ command: 'exit 1' }, undefined],
    [{ command: 'exit 1', failClosed: true }, 'deny'],
    [{ command: 'true', failClosed: true }, 'deny'],
    [{ command: 'exit 2', matcher: 'curl|ls' }, 'deny'],
    [{ command: 'exit 2', matcher: 'curl' }, undefined],
  ])('decides by %j', (handler, decision) => {
    expect(flat('cursor', 'beforeShellExecution', handler)(shell('ls'))?.decision).toBe(decision);
  });

  it('rewrites a call, and follows up as often as it may', () => {
    const replying = (event, reply, more) =>
      flat('cursor', event, { command: 'node a.cjs', ...more }, { 'a.cjs': says(json(reply)) });
    const rewrite = replying('preToolUse', { updated_input: { command: 'ls -a' } }, { matcher: 'Shell' });
    expect(rewrite(shell('ls'))).toEqual({ decision: 'allow', overwrite: { CommandLine: 'ls -a' } });
    const stop = replying('stop', { followup_message: 'More.' });
    expect([4, 5].map((executionNum) => stop({ executionNum })?.reason)).toEqual(['More.', undefined]);
  });

  it('runs from ~/.cursor if it is the user’s', () => {
    const hooks = json({ hooks: { beforeShellExecution: [{ command: './no.sh' }] } });
    const call = migratedHook({ '~/.cursor/hooks.json': hooks, '~/.cursor/no.sh': 'exit 2' }, { global: true });
    expect(call({ ...shell('ls'), workspacePaths: [call.box.folder] }).decision).toBe('deny');
  });
});

onPosix('a hook of Windsurf', () => {
  it.each([
    ['pre_run_command', tool('run_command', { CommandLine: 'ls', Cwd: '/a' }), { command_line: 'ls', cwd: '/a' }],
    ['pre_read_code', tool('read_file', { Path: '/a' }), { file_path: '/a' }],
    ['post_write_code', EDIT, EDITED],
    ['pre_mcp_tool_use', MCP, { mcp_server_name: 'db', mcp_tool_name: 'drop', mcp_tool_arguments: { a: 1 } }],
    ['pre_user_prompt', { lastUserInput: 'Hi' }, { user_prompt: 'Hi' }],
  ])('gets the input of %s', (event, payload, tool_info) => {
    const { input } = seenBy(flat('windsurf', event, ...KEEPER), payload);
    expect(input).toMatchObject({ agent_action_name: event, trajectory_id: SESSION, tool_info });
  });

  it('denies by its status alone, from its own folder', () => {
    const write = tool('write_file', { Path: 'a', Content: '' });
    const handler = { command: 'cat why >&2; exit 2', working_directory: 'sub' };
    const call = flat('windsurf', 'pre_write_code', handler, { 'sub/why': 'No.' });
    expect([call(write), call(shell('ls'))]).toEqual([{ decision: 'deny', reason: 'No.' }, undefined]);
    expect(flat('windsurf', 'pre_write_code', { command: `echo '{"decision":"deny"}'` })(write)).toBeUndefined();
  });
});

onPosix('a table with only the first protocols’ fields', () => {
  it.each([
    ['claude', 'PreToolUse', { printsContext: true, grants: true, readsErrors: false }],
    ['gemini', 'BeforeTool', { printsContext: false, grants: false, readsErrors: true }],
  ])('still runs a guard of %s', (host, event, flags) => {
    const command = `if grep -q '"tool_input":{"command":"rm'; then exit 2; fi`;
    const call = migratedHook({ [`.${host}/settings.json`]: settingsWith(event, '', { name: 'a', command }) });
    const names = { tools: {}, arguments: { CommandLine: 'command' }, lists: [], mcpNames: [], projectVariables: [] };
    const protocols = { [host]: { ...names, shells: { posix: ['sh'] }, ...flags } };
    const hooks = { a: { host, event, matcher: '', command, milliseconds: 9000, project: '../..' } };
    call.box.write('.agents/hooks/migrated.json', json({ hooks, protocols }));
    expect(['rm a', 'ls'].map((line) => call(shell(line))?.decision)).toEqual(['deny', undefined]);
  });
});
