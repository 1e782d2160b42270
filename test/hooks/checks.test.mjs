import { describe, expect, test } from 'vitest';
import { COMMAND_CHECKS } from '../../server/src/checks/hooks/commands';
import { REPLY_CHECKS } from '../../server/src/checks/hooks/replies';
import { HOOK_TEST_CHECKS } from '../../server/src/checks/hooks/tests';
import { fixed, projectOf, verdicts } from '../support/memory.mjs';
import { guard, HOOKS, json } from '../support/samples.mjs';
import { on } from './support.mjs';

const checks = [...COMMAND_CHECKS, ...REPLY_CHECKS, ...HOOK_TEST_CHECKS];
const withCommand = (command, files, event = 'PreToolUse') => ({
  [HOOKS]: json({ a: on(event, { command }) }),
  ...files,
});
const found = (contents, options) => verdicts(contents, { checks, ...options });
const inScript = (text, name = 'a.js', event, files) => {
  const interpreter = { js: 'node', py: 'python3', sh: 'sh' }[name.slice(-2)];
  return found(withCommand(`${interpreter} ${name}`, { [`.agents/${name}`]: text, ...files }, event));
};

describe('scripts', () => {
  test.each([
    ['sh a.sh', {}, ['error hooks/missing-script']],
    ['python3 a.py || python a.py', {}, ['error hooks/missing-script']],
    ['node ../dist/a.js', { '.gitignore': 'dist/\n' }, ['warning hooks/missing-script']],
    ['sh ~/a.sh', {}, ['warning hooks/missing-script']],
    ['node a', { '.agents/a.js': '' }, []],
    ['test -f a.sh && sh a.sh', {}, []],
    ['sh tools/a.sh', { 'tools/a.sh': '' }, ['warning hooks/script-from-workspace-root']],
    ['./a.py', { '.agents/a.py': '' }, ['error hooks/script-not-executable']],
    ['./a.sh', { '.agents/a.sh': '' }, []],
  ])('%s', (command, files, expected) => expect(found(withCommand(command, files))).toEqual(expected));

  test('Windows has no executable bit', () =>
    expect(found(withCommand('./a.py', { '.agents/a.py': '' }), { windows: true })).toEqual([]));

  test('a hook that is switched off is left alone', () =>
    expect(found({ [HOOKS]: json({ a: { enabled: false, ...guard('sh a.sh') } }) })).toEqual([]));

  test.each([
    ['python3 .agents/a.py || python .agents/a.py', 'python3 a.py || python a.py'],
    ['.agents/a.sh', './a.sh'],
    ['sh ./tools/a.sh --all', 'sh ../tools/a.sh --all'],
  ])('%s is fixed only on request', (before, after) => {
    const files = { '.agents/a.py': '', '.agents/a.sh': '', 'tools/a.sh': '' };
    expect(fixed(withCommand(before, files), { checks })).toEqual(withCommand(after, files));
    expect(fixed(withCommand(before, files), { checks, unsafe: false })).toEqual(withCommand(before, files));
  });
});

describe('constant replies', () => {
  test.each([
    'echo {}',
    "echo '{}'",
    "printf '{}\\n'",
    "cat >> log && printf '%s' '{ }'; exit 0",
    'sh -c \'echo "{}"\'',
    'echo checked',
    'echo \'{"decision":"approve"}\'',
    'echo \'{"hookSpecificOutput":{}}\'',
    'echo {"decision":"allow"}; exit',
  ])('%s blocks', (command) => expect(found(withCommand(command))).toEqual(['error hooks/unusable-reply']));

  test.each([
    'echo \'{"decision":"deny"}\'',
    'echo {} > last.json',
    'echo checked >&2',
    'echo {} | tee',
    'echo',
    'echo $REPLY',
    'grep -q x && exit 0; echo "$X"',
  ])('%s is fine', (command) => expect(found(withCommand(command))).toEqual([]));

  test('other events take {} and lose plain text', () => {
    expect(found(withCommand('echo {}', {}, 'PostToolUse'))).toEqual([]);
    expect(found(withCommand('echo Be brief', {}, 'SessionStart'))).toEqual(['warning hooks/unusable-reply']);
  });

  test.each(['\n', '\r\n'])('a shell script that only logs and prints {}, with %j', (end) =>
    expect(inScript(['#!/bin/sh', "# It's a logger.", 'cat >> log', "echo '{}'", ''].join(end), 'a.sh')).toContain(
      'error hooks/unusable-reply',
    ),
  );

  test.each([
    ['if ok:\n    print(json.dumps({}))', 'a.py'],
    ['if (ok) process.stdout.write("{}\\n");', 'a.js'],
    ['if ok; then echo "{}"; fi', 'a.sh'],
    ['print(json.dumps({"decision": "block"}))', 'a.py'],
  ])('%j may block', (text, name) => expect(inScript(text, name)).toEqual(['warning hooks/misread-reply']));

  test('a format string is no empty reply', () => expect(inScript('print("{}".format(reply))', 'a.py')).toEqual([]));
});

describe("another host's protocol", () => {
  test.each([
    ['const { cwd, tool_input, session_id } = input;', 'a.js'],
    ['command = data.get("tool_input", {})', 'a.py'],
    ["jq -r '.tool_input.command'", 'a.sh'],
    ['console.log(JSON.stringify({ hookSpecificOutput: input.tool_input }))', 'a.js'],
  ])('%s', (text, name) => expect(inScript(text, name)).toEqual(['warning hooks/foreign-protocol']));

  test('one script gives one finding', () => {
    const contents = {
      [HOOKS]: json({ a: guard('node a.js'), b: guard('node a.js b') }),
      '.agents/a.js': 'x.tool_input',
    };
    expect(found(contents)).toEqual(['warning hooks/foreign-protocol']);
  });

  test('a variable of that name is no fault', () =>
    expect(inScript('tool_name = sys.argv[1]\nlog(f"{tool_name}")', 'a.py')).toEqual([]));

  test('is no fault in a comment, beside our own, or behind a module or an adapter', () => {
    expect(inScript('// Once read input.tool_input\n')).toEqual([]);
    expect(inScript('const args = input.toolCall?.args ?? input.tool_input;')).toEqual([]);
    expect(
      inScript('from lib.hosts import read\nread()["tool_input"]', 'a.py', undefined, {
        '.agents/lib/hosts.py': 'toolCall',
      }),
    ).toEqual([]);
    expect(inScript("require('../x/hosts')().tool_input", 'a.js', undefined, { 'x/hosts.js': 'toolCall' })).toEqual([]);
    const files = { '.agents/adapter.js': 'input.toolCall', '.agents/old.js': 'input.tool_input' };
    expect(found(withCommand('node adapter.js node old.js', files))).toEqual([]);
  });
});

describe('variables', () => {
  test.each([
    ['sh $CLAUDE_PROJECT_DIR/a.sh', 1],
    ['node ${PLUGIN_ROOT}/a.js', 1],
    ['prettier --write $CLAUDE_FILE_PATHS', 1],
    ['sh ${CLAUDE_PROJECT_DIR:-..}/a.sh', 0],
    ['PLUGIN_ROOT=/opt; sh $PLUGIN_ROOT/a.sh', 0],
    ['sh $MY_TOOLS/a.sh', 0],
  ])('%s', (command, amount) =>
    expect(found(withCommand(command))).toEqual(Array(amount).fill('warning hooks/unset-variable')),
  );

  test('in a script, only without a fallback', () => {
    expect(inScript('root = os.environ["GEMINI_PROJECT_DIR"]', 'a.py')).toEqual(['warning hooks/unset-variable']);
    expect(inScript('root = os.environ.get("GEMINI_PROJECT_DIR", ".")', 'a.py')).toEqual([]);
    expect(inScript('const root = process.env.CLAUDE_PROJECT_DIR ?? "..";')).toEqual([]);
  });

  test("a plugin gets Antigravity's name for its root", () => {
    const plugin = (variable) => ({
      '.agents/plugins/kit/plugin.json': '{}',
      '.agents/plugins/kit/a.sh': '',
      '.agents/plugins/kit/hooks.json': json({ a: guard(`sh \${${variable}}/a.sh`) }),
    });
    expect(fixed(plugin('CLAUDE_PLUGIN_ROOT'), { checks })).toEqual(plugin('PLUGIN_ROOT'));
  });
});

test.each([
  [600, 0],
  [1800, 0],
  [1000, 1],
  [60000, 1],
])('a timeout of %i gives %i findings', (timeout, amount) =>
  expect(found({ [HOOKS]: json({ a: on('Stop', { command: 'true', timeout }) }) })).toHaveLength(amount),
);

test('double quotes are a warning only on Windows', () => {
  const contents = withCommand('node "a.js"', { '.agents/a.js': '' });
  expect(found(contents)).toEqual(['info hooks/quotes-on-windows']);
  expect(found(contents, { windows: true })).toEqual(['warning hooks/quotes-on-windows']);
});

test.each([
  ['- name: a', /must be an object, not a list/],
  ['tests: [', /No test in this file can run/],
  ['tests:\n- { name: a, tool: run_command, expcet: denied }', /may mean "expect"/],
  ['tests:\n- { name: a, expect: denied }', /needs "tool"/],
  ['tests:\n- { name: a, tool: run_command, expect: }', /"expect" must be/],
  ['tests:\n- { name: a, event: Stop, expect: denied }', /"stops" or "continues"/],
  ['tests:\n- { name: a, event: Stop, tool: x, expect: stops }', /no tool call/],
  ['tests:\n-', /cannot run/],
  ['tests:\n- { name: a, tool: Bash, expect: denied }', /run_command/],
  ['tests:\n- { name: a, hook: gaurd, event: Stop, expect: stops }', /Write "guard"/],
])('the hook tests %j have one fault', (text, words) => {
  const project = projectOf({ [HOOKS]: json({ guard: guard() }), '.agents/hooks.test.yaml': text }, { checks });
  expect(project.findings().map(({ message }) => message)).toEqual([expect.stringMatching(words)]);
});
