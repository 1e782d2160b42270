import { describe, expect, test } from 'vitest';
import { fixed, statuses, verdicts } from '../support/memory.mjs';
import { guard, HOOKS, json, MCP } from '../support/samples.mjs';

const loud = (contents, options) => verdicts(contents, options).filter((verdict) => /^(?:error|warning)/.test(verdict));
const only = (verdict) => (verdict ? [verdict] : []);
const running = (command, files) => ({ [HOOKS]: json({ a: guard(command) }), ...files });
const hook = (fields) => ({ [HOOKS]: json({ a: fields }) });
const server = (fields) => ({ [MCP]: json({ mcpServers: { a: fields } }) });
const afterFixes = (name, value) => JSON.parse(fixed({ [name]: json(value) })[name]);
const RUN = { command: 'true' };
const GROUP = { matcher: 'run_command', hooks: [RUN] };
const SCRIPT = { '.agents/g.sh': '#!/bin/sh\n', '.agents/hooks/g.sh': '#!/bin/sh\n' };

describe('replies', () => {
  test.each([
    ['g.sh', 'grep -q "rm -rf" && echo "dangerous"\nexit 0\n'],
    ['g.sh', 'grep -q x && cat >> log && echo "dangerous"\nexit 0\n'],
    ['g.sh', 'WHY=$(cat)\nprintf \'{"decision":"deny","reason":"%s"\' "$WHY"\necho "}"\n'],
    ['g.sh', 'INPUT=$(cat)\necho "$(decide "$INPUT")"\n'],
    ['g.sh', 'grep -q x && exit 0\nexit 2\n'],
    ['g.sh', 'grep -q x || exit 2\n'],
    ['g.sh', 'grep -q x && exit 2\n'],
    ['g.sh', 'INPUT=$(cat)\necho "{}"\n', 'error hooks/unusable-reply'],
    ['g.sh', 'INPUT="$(cat)"\necho "$INPUT" >> log\necho "{}"\nexit 0\n', 'error hooks/unusable-reply'],
    ['g.sh', 'echo No\nexit 2\n', 'error hooks/unusable-reply'],
    ['g.sh', 'echo No >&2\nexit 2\n', 'warning hooks/always-fails'],
    ['g.py', 'print("{}")\n', 'error hooks/unusable-reply'],
    ['g.py', 'import sys, json\r\nsys.stdin.read()\r\nprint(json.dumps({}))\r\n', 'error hooks/unusable-reply'],
    ['g.py', 'import guard\nprint("{}")\n', 'warning hooks/misread-reply'],
    ['g.js', '#!/usr/bin/env node\nconsole.log("{}");\n', 'error hooks/unusable-reply'],
  ])('%s with %j', (name, text, verdict) => {
    const interpreter = { sh: 'sh', py: 'python3', js: 'node' }[name.slice(-2)];
    expect(loud(running(`${interpreter} ${name}`, { [`.agents/${name}`]: text }))).toEqual(only(verdict));
  });
});

describe('commands', () => {
  test.each([
    ['cd .agents && ./g.sh', 'warning hooks/script-from-workspace-root'],
    ['cd .agents; ./g.sh'],
    ['cd hooks && ./g.sh'],
    ['cd .agents && ./gone.sh', 'error hooks/missing-script'],
    ['sh $PWD/g.sh'],
    ['sh $PWD/.agents/g.sh', 'warning hooks/script-from-workspace-root'],
    ['sh $PWD/gone.sh', 'error hooks/missing-script'],
    ['npx -y tsx gone.ts', 'error hooks/missing-script'],
    ['npx owner/repo'],
    ['timeout 5 sh gone.sh', 'error hooks/missing-script'],
    ['go run gone.go', 'error hooks/missing-script'],
    ['go run example.com/guard@v1.2'],
    ['source gone.sh', 'error hooks/missing-script'],
    ['source ./gone.sh; make guard'],
    ['. ./g.sh && sh gone.sh'],
    ['g.sh', 'warning hooks/script-cannot-start'],
    ['installed.sh'],
    ['./hooks', 'error hooks/script-cannot-start'],
    ['node ./hooks'],
    ['sh hooks\\g.sh', 'error hooks/script-cannot-start'],
    ['sh hooks\\gone.sh', 'error hooks/missing-script'],
    ['exit 2', 'warning hooks/always-fails'],
    ['python3 -c \'print("{}")\'', 'error hooks/unusable-reply'],
  ])('%s', (command, verdict) => expect(loud(running(command, SCRIPT))).toEqual(only(verdict)));

  test.each([
    ['sh g.sh'],
    ['sh hooks\\g.sh'],
    ['g.sh', 'warning hooks/other-system'],
    ['node $HOME/guard.mjs', 'warning hooks/other-system'],
    ['powershell -Command exit'],
  ])('%s on Windows', (command, verdict) =>
    expect(loud(running(command, SCRIPT), { windows: true, home: undefined })).toEqual(only(verdict)),
  );

  test('a name gets its "./"', () => expect(fixed(running('g.sh', SCRIPT))).toEqual(running('./g.sh', SCRIPT)));

  test('CRLF stops a "#!" line, and spoils the words of a shell script', () => {
    const files = { '.agents/g.sh': '#!/usr/bin/env bash\r\ncat >> log\r\n' };
    expect(loud(running('bash g.sh', files))).toEqual(['warning hooks/script-cannot-start']);
    expect(loud(running('node g.js', { '.agents/g.js': 'run();\r\n' }))).toEqual([]);
    expect(loud(running('./g.sh', files))).toEqual(['error hooks/script-cannot-start']);
    expect(fixed(running('./g.sh', files))['.agents/g.sh']).toBe('#!/usr/bin/env bash\ncat >> log\n');
  });
});

describe('the parts of a hook', () => {
  const FAULTS = [
    [{ PreToolUse: [{ matcher: 'run_command' }] }, 'warning hooks/group-without-hooks'],
    [{ PreToolUse: [{ matcher: 'run_command', hook: RUN }] }, 'error hooks/group-without-hooks'],
    [{ PreToolUse: [{ matchers: ['run_command'], hooks: [RUN] }] }, 'warning hooks/ignored-key'],
    [{ matcher: 'run_command', PreToolUse: [{ hooks: [RUN] }] }, 'warning hooks/ignored-key'],
    [{ PreToolUse: [{ ...GROUP, enabled: false }] }, 'warning hooks/ignored-key'],
    [{ PreToolUse: [{ ...GROUP, timeout: 5 }] }, 'warning hooks/ignored-key'],
    [{ Stop: [{ ...RUN, timeoutSeconds: 5 }] }, 'warning hooks/ignored-key'],
    [{ Stop: [RUN], stop: [RUN] }, 'warning json/repeated-key'],
    [{ Stop: [RUN], BeforeTool: RUN }, 'error hooks/unknown-event'],
    [{ Stop: [RUN], SessionEnd: ['x'] }, 'error hooks/unknown-event'],
    [{ SessionEnd: ['x'] }, 'error hooks/unknown-event'],
    ...['Bash', 'Bash(git *)', 'Bash(*)', 'Bash.*'].map((name) => [guard('true', name), 'error hooks/foreign-tool']),
  ];
  test.each(FAULTS)('%j', (fields, verdict) => expect(loud(hook(fields))).toEqual([verdict]));

  test.each(FAULTS)('%j is quiet when switched off', (fields) =>
    expect(loud(hook({ enabled: false, ...fields }))).toEqual([]),
  );

  test('a hook that is switched off can still void the file', () =>
    expect(loud(hook({ enabled: false, Stop: [{}] }))).toEqual(['error hooks/handler-fields']));

  test.each([
    { PreToolUse: [{ ...GROUP, enabled: true, description: 'x' }, { _comment: 'x' }] },
    { Stop: [{ ...RUN, timeout: 5, timeoutSec: 5, disabled: false }], SessionEnd: [], tags: ['x'] },
  ])('%j is fine', (fields) => expect(loud(hook(fields))).toEqual([]));

  test.each([
    [{ AfterAgent: [{ matcher: '*', hooks: [RUN], sequential: true }] }, { Stop: [RUN] }],
    [{ Stop: [{ hooks: [RUN, RUN], description: 'Why' }] }, { Stop: [{ ...RUN, description: 'Why' }, RUN] }],
    [{ Stop: [RUN], AfterAgent: [{ hooks: [RUN, RUN] }] }, { Stop: [RUN, RUN, RUN] }],
    [{ Stop: [{ ...RUN, type: 'shell' }] }, { Stop: [{ ...RUN, type: 'command' }] }],
    [{ Stop: [{ command: ['make', 'check'] }] }, { Stop: [{ command: 'make check' }] }],
    [guard('true', 'Bash(git *)'), guard('true', 'run_command')],
  ])('%j is fixed', (before, after) => expect(afterFixes(HOOKS, { a: before })).toEqual({ a: after }));

  test('hooks come out of a wrapper', () => {
    const hooks = { a: guard('true'), b: { Stop: [RUN] } };
    expect(afterFixes(HOOKS, { hooks })).toEqual(hooks);
  });

  test.each([
    { AfterAgent: [{ hooks: [RUN], parallel: true }] },
    { BeforeTool: [{ hooks: [{ ...RUN, timeout: '5s' }] }] },
    { PreToolUse: [{ ...RUN, type: 'http' }] },
    { PreToolUse: [{ handlers: [{ ...RUN, model: 'x' }] }] },
    { inner: { Stop: [{}] } },
  ])('%j has no fix, as it would void the file', (fields) => {
    expect(loud(hook(fields))).toHaveLength(1);
    expect(fixed(hook(fields))).toEqual(hook(fields));
  });
});

describe('servers', () => {
  const FAULTS = [
    [{ command: 'npx -y foo' }, 'warning mcp/arguments-in-command'],
    [{ command: 'x', enabled: 'false' }, 'error mcp/enabled-false'],
    [{ command: 'x', args: ['--token=$GITHUB_TOKEN'] }, 'warning mcp/literal-variable'],
    [{ command: '$HOME/x' }, 'warning mcp/literal-variable'],
    [{ command: 'node', args: ['%USERPROFILE%\\x'] }, 'warning mcp/literal-variable'],
    [{ serverUrl: 'localhost:3000/mcp' }, 'error mcp/not-http'],
    [{ serverUrl: '${ADDRESS}' }, 'warning mcp/literal-variable'],
    [{ command: 'C:\tools\node\bin.exe' }, 'error mcp/escape-in-path'],
    [{ command: 'x', args: [1] }, 'error mcp/field-type'],
    [{ httpUrl: 'https://example.com' }, 'error mcp/no-transport'],
    [{ serverURL: 'https://example.com' }, 'warning mcp/ignored-key'],
    [{ command: 'x', Disabled: true }, 'warning mcp/ignored-key'],
  ];
  test.each(FAULTS)('%j', (fields, verdict) => expect(loud(server(fields))).toEqual([verdict]));

  test.each(FAULTS)('%j is quiet when switched off', (fields) =>
    expect(loud(server({ ...fields, disabled: true }))).toEqual([]),
  );

  test.each([
    { command: 'C:\\Program Files\\tools - new\\node.exe' },
    { command: '/opt/My Tools/server' },
    { command: 'cmd', args: ['/c', '%USERPROFILE%\\x.cmd'] },
    { command: 'docker', args: ['run', 'x', 'sh', '-c', '$HOME/x'] },
    { command: 'node', args: ['-e', 'a();\nb();', 'US$AB', '%E2%80%99'] },
  ])('%j is fine', (fields) => expect(loud(server(fields), { home: undefined })).toEqual([]));

  test.each([
    [{ command: '/opt/gone/server' }, 'warning mcp/missing-path'],
    [{ command: 'node', args: ['/opt/gone/a.js'] }, 'warning mcp/missing-path'],
    [{ command: 'x', cwd: '/opt/gone' }, 'warning mcp/missing-path'],
    [{ command: '~/bin/server' }, 'warning mcp/missing-path'],
    [{ command: '/opt/here/server' }],
    [{ command: 'docker', args: ['run', 'x', '/app/a.js'] }],
    [{ command: 'x', args: ['--out', '/opt/gone/log.txt'] }],
  ])('the paths of %j are looked for', (fields, verdict) =>
    expect(loud({ ...server(fields), '/opt/here/server': '' })).toEqual(only(verdict)),
  );

  test('a server that is text is ignored, and a remark is no server', () => {
    const contents = { [MCP]: json({ mcpServers: { _comment: 'Ours', j: 'npx foo', k: { command: 'x' } } }) };
    expect(loud(contents)).toEqual(['error mcp/field-type']);
    expect(statuses(contents)).toEqual(['mcp j ignored', 'mcp k active']);
  });

  const a = { command: 'x' };
  test.each([
    [{ mcp: { servers: { a } } }, { mcpServers: { a } }],
    [{ mcp: { inputs: [], servers: { a } } }, { mcp: { inputs: [] }, mcpServers: { a } }],
    [{ mcp: a }, { mcpServers: { mcp: a } }],
    [{ a: { httpUrl: 'https://example.com' } }, { mcpServers: { a: { serverUrl: 'https://example.com' } } }],
    [{ name: 'a', ...a }, { mcpServers: { a: { name: 'a', ...a } } }],
    [{ b: a, mcpServers: { a }, c: a }, { mcpServers: { a, b: a, c: a } }],
    [{ mcpServers: { a: { ...a, timeout: '30000' } } }, { mcpServers: { a: { ...a, timeoutSeconds: 30 } } }],
    [{ mcpServers: { a: { ...a, excludeTools: 'drop' } } }, { mcpServers: { a: { ...a, disabledTools: ['drop'] } } }],
    [{ mcpServers: { a: { ...a, Disabled: true } } }, { mcpServers: { a: { ...a, disabled: true } } }],
  ])('%j is fixed', (before, after) => expect(afterFixes(MCP, before)).toEqual(after));

  test.each([{ timeout: '30s' }, { excludeTools: 'drop, wipe' }])(
    '%j has no fix, as it would drop the server',
    (fields) => {
      expect(loud(server({ ...a, ...fields }))).toEqual(['warning mcp/ignored-key']);
      expect(fixed(server({ ...a, ...fields }))).toEqual(server({ ...a, ...fields }));
    },
  );
});
