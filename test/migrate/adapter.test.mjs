import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { migratedHook, READ, says, shell, tool } from './hook-calls.mjs';
import { settingsWith } from './support.mjs';

const ECHO = says("{ decision: 'block', reason: JSON.stringify([input.tool_name, input.tool_input]) }");

/** Migrates one hook, and gives a function that calls it as Antigravity does. */
function hookOf(host, event, matcher, script, handler = {}) {
  const command = `node $${host.toUpperCase()}_PROJECT_DIR/guard.cjs`;
  return migratedHook({
    [`.${host}/settings.json`]: settingsWith(event, matcher, { command, ...handler }),
    'guard.cjs': `${READ}\n${script}`,
  });
}

const claudeGuard = (script, handler, matcher = 'Bash') => hookOf('claude', 'PreToolUse', matcher, script, handler);
const specific = (fields) => says(JSON.stringify({ hookSpecificOutput: fields }));

describe.skipIf(process.platform === 'win32')('the adapter', () => {
  it.each([
    ["console.error('No.'); process.exit(2)", { decision: 'deny', reason: 'No.' }],
    [specific({ permissionDecision: 'deny', permissionDecisionReason: 'No.' }), { decision: 'deny', reason: 'No.' }],
    [says("{ continue: false, stopReason: 'No.' }"), { decision: 'deny', reason: 'No.' }],
    [specific({ permissionDecision: 'ask' }), { decision: 'force_ask' }],
    [specific({ hookEventName: 'PreToolUse', permissionDecision: 'allow' }), { decision: 'auto_approve' }],
    [specific({ permissionDecision: 'allow' }), undefined],
    [`${specific({ permissionDecision: 'ask' })}; process.exitCode = 1`, { decision: 'force_ask' }],
    [specific({ updatedInput: { command: 'ls -a' } }), { decision: 'allow', overwrite: { CommandLine: 'ls -a' } }],
    [says('{}'), undefined],
    ["console.log('fine')", undefined],
    ["console.error('Oops.'); process.exit(3)", undefined],
  ])('translates the Claude Code reply of %s', (script, wanted) => {
    expect(claudeGuard(script)(shell('ls'))).toEqual(wanted);
  });

  it.each([
    [says("{ decision: 'deny', reason: 'No.' }"), { decision: 'deny', reason: 'No.' }],
    ["console.error('No.'); process.exit(3)", { decision: 'deny', reason: 'No.' }],
    [says("{ decision: 'allow' }"), undefined],
  ])('translates the Gemini CLI reply of %s', (script, wanted) => {
    expect(hookOf('gemini', 'BeforeTool', 'shell', script)(shell('ls'))).toEqual(wanted);
  });

  it('gives older and current tools the host’s names', () => {
    const call = claudeGuard(ECHO, {}, 'Edit|Write');
    const seen = (...args) => JSON.parse(call(tool(...args)).reason);
    const file_path = call.box.pathOf('a');
    expect(seen('write_file', { Path: 'a', Content: 'x' })).toEqual(['Write', { file_path, content: 'x' }]);
    expect(seen('write_to_file', { TargetFile: file_path, CodeContent: 'x' })).toEqual([
      'Write',
      { file_path, content: 'x' },
    ]);
    expect(seen('edit_file', { Path: 'a', Replacement: 'x' })).toEqual([
      'Edit',
      { file_path, new_string: 'x', replace_all: false },
    ]);
    expect(call(tool('read_file', { Path: 'a' }))).toBeUndefined();
  });

  it('shows each part of an edit to the hook', () => {
    const call = claudeGuard("if (input.tool_input.new_string === 'bad') process.exit(2)", {}, 'Edit');
    const ReplacementChunks = [{ ReplacementContent: 'good' }, { ReplacementContent: 'bad' }];
    expect(call(tool('multi_replace_file_content', { TargetFile: 'a', ReplacementChunks })).decision).toBe('deny');
  });

  it('matches MCP tools, lazy and eager', () => {
    const call = claudeGuard(ECHO, {}, 'mcp__my_db__drop');
    const lazy = (ToolName) => tool('call_mcp_tool', { ServerName: 'my_db', ToolName, Arguments: { a: 1 } });
    expect(call(lazy('drop')).reason).toBe('["mcp__my_db__drop",{"a":1}]');
    expect(call(tool('mcp_my_db_drop', { a: 1 })).reason).toBe('["mcp__my_db__drop",{"a":1}]');
    expect(call(lazy('list'))).toBeUndefined();
  });

  it('keeps a condition', () => {
    const call = claudeGuard('process.exit(2)', { if: 'Bash(git push *)' });
    const decisions = ['git push', 'ls && A=1 git push -f', 'git pushy', 'ls'].map(
      (line) => call(shell(line))?.decision,
    );
    expect(decisions).toEqual(['deny', 'deny', undefined, undefined]);
  });

  it('runs a command with arguments without a shell', () => {
    const call = claudeGuard('process.exit(2)', { command: 'node', args: ['${CLAUDE_PROJECT_DIR}/guard.cjs'] });
    expect(call(shell('ls')).reason).toMatch(/refused/);
  });

  it.each(['guard.cjs', '.agents/hooks/migrated.json'])('denies once %s is gone', (name) => {
    const call = claudeGuard('');
    fs.rmSync(call.box.pathOf(name));
    expect(call(shell('ls'))).toEqual({ decision: 'deny', reason: expect.stringContaining('could not run') });
  });

  it('sends the agent back from a Stop, but not for ever', () => {
    const call = hookOf('claude', 'Stop', '', says("{ decision: 'block', reason: `${input.stop_hook_active}` }"));
    expect(call({ executionNum: 0 })).toEqual({ decision: 'continue', reason: 'false' });
    expect(call({ executionNum: 1 })).toEqual({ decision: 'continue', reason: 'true' });
    expect([call({ executionNum: 8 }), call({})]).toEqual([undefined, undefined]);
  });

  it('runs a prompt hook once a turn', () => {
    const call = hookOf(
      'claude',
      'UserPromptSubmit',
      '',
      "if (input.prompt === 'bad') process.exit(2); console.log('Hint.')",
    );
    expect(call({ invocationNum: 0 })).toEqual({ injectSteps: [{ ephemeralMessage: 'Hint.' }] });
    expect(call({ invocationNum: 1 })).toBeUndefined();
    expect(call({ invocationNum: 0, lastUserInput: 'bad' }).terminationBehavior).toBe('terminate');
  });

  it('adds context at the start of a session', () => {
    const call = hookOf('gemini', 'SessionStart', 'startup', specific({ additionalContext: 'Hint.' }));
    expect(call({})).toEqual({ injectSteps: [{ systemMessage: { systemMessage: 'Hint.' } }] });
  });
});
