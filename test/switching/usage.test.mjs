// Transcripts that Google's runtime wrote are read in test/runtime/lean.mjs. These are the odd ones.
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.mjs';
import { guard, HOOKS, json, SKILL, skill, TOKEN } from '../support/samples.mjs';

const TRANSCRIPT = '~/.gemini/antigravity-cli/brain/one/.system_generated/logs/transcript.jsonl';
const step = (fields) =>
  `${JSON.stringify({ source: 'MODEL', type: 'PLANNER_RESPONSE', created_at: '2026-11-22T10:00:00Z', ...fields })}\n`;
const asks = (content) => step({ source: 'USER_EXPLICIT', type: 'USER_INPUT', content });
const calls = (name, args) => step({ tool_calls: [{ name, args }] });
const HELLO = asks(`Hello, ${TOKEN}`);
const ONCE = 'Used 1 time, last on 2026-11-22.';

function useOf(name, transcript) {
  const { json: ask } = sandbox({
    [SKILL]: skill(),
    [HOOKS]: json({ my_guard: guard() }),
    ...(transcript && { [TRANSCRIPT]: transcript }),
  });
  const answer = ask('why', name, '--usage');
  expect(JSON.stringify(answer)).not.toContain(TOKEN);
  return answer.items[0].facts.find(({ topic }) => topic === 'Use').lines[0];
}

test.each([
  ['an explicit call', asks('<SKILL>The user has explicitly invoked the (tidy) skill.</SKILL>'), ONCE],
  ['a read on Windows', HELLO + calls('read_file', { Path: String.raw`C:\r\.agents\skills\tidy\SKILL.md` }), ONCE],
  ['arguments encoded as a whole', calls('a_later_name', JSON.stringify({ Path: `/r/${SKILL}` })), ONCE],
  ['a byte order mark and CRLF', `\uFEFF${asks('/tidy')}`.replace('\n', '\r\n'), ONCE],
  ['a use after a line of megabytes', step({ content: 'é'.repeat(3e6) }) + asks('/tidy'), ONCE],
  ['its script', calls('run_command', { CommandLine: '"node .agents/skills/tidy/a.js | head"' }), ONCE],
  ['a call inside a sentence', asks('Please /tidy this.'), ONCE],
  ['an edit of the skill', HELLO + calls('write_to_file', { TargetFile: `/r/${SKILL}` }), 'Never used.'],
  ['a last line that is being written', `${HELLO}{"source":"MO`, 'Never used.'],
  ['no transcripts', undefined, 'Use unknown.'],
  ['another format', '{"role":"user","text":"Hello"}\n', 'Use unknown.'],
  ['bytes', Buffer.from([8, 1, 255, 10, 0, 3]), 'Use unknown.'],
  ['a damaged line', `${HELLO}{"sour\n${HELLO}`, 'Use unknown.'],
  ['calls under another key', HELLO + step({ actions: [{}] }) + step({ type: 'VIEW_FILE' }), 'Use unknown.'],
  ['calls of another shape', HELLO + step({ tool_calls: [{ name: 'read_file', input: {} }] }), 'Use unknown.'],
])('%s', (_, transcript, expected) => expect(useOf('tidy', transcript)).toContain(expected));

test('a hook that failed', () => {
  const failure = step({ type: 'GENERIC', error: `JSON hook "jsonhook__my_guard_PreToolUse_0_0" failed: ${TOKEN}` });
  expect(useOf('my_guard', HELLO + failure + failure)).toContain('Failed 2 times');
});
