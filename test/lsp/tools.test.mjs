import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { CancellationTokenSource } from 'vscode-languageserver/node';
import { eventually, languageServer } from '../support/lsp.mjs';
import { guard as hook, HOOKS, json, MCP, servers, TOKEN, WORKFLOW } from '../support/samples.mjs';

const TESTS = '.agents/hooks.test.yaml';
const TRUSTED = { isTrusted: true };
const WITH_COMMANDS = { capabilities: { experimental: { agylensCommands: true } } };

const GUARDED = {
  [HOOKS]: json({ guard: hook('node guard.mjs') }),
  '.agents/guard.mjs': `import fs from 'node:fs';
fs.writeFileSync('ran', '');
if (fs.readFileSync(0, 'utf8').includes('--force')) console.log('{"decision":"deny","reason":"No force."}');`,
};
const test = (name, command, outcome) =>
  `  - { name: ${name}, tool: run_command, args: { CommandLine: ${command} }, expect: ${outcome} }\n`;
const local = (mode, more) => ({
  command: process.execPath,
  args: [path.resolve('test/mcp/servers/stdio.mjs'), mode],
  ...more,
});
const CLAUDE = {
  'CLAUDE.md': 'Be brief.\n',
  '.claude/settings.json': json({ hooks: hook('node guard.cjs', 'Bash') }),
  'guard.cjs': `const fs = require('fs');
fs.writeFileSync('ran', '');
if (fs.readFileSync(0, 'utf8').includes('--force')) process.exit(2);`,
};
const rows = (server, kind) => server.request('agylens/rows', { kind, onlyProblems: false });

describe('a hook run', () => {
  it('asks only what is open, reports each handler, and is saved as a test once', async () => {
    const server = await languageServer({
      ...GUARDED,
      [HOOKS]: json({ guard: hook('node guard.mjs', 'run_command|read_file'), other: { Stop: [{ command: 'exit' }] } }),
    });
    const answers = {};
    const next = () => server.request('agylens/hooks/next', { answers });
    const labels = async () => (await next()).choices.map(({ label }) => label);
    expect(await labels()).toEqual(['All hooks', 'guard', 'other']);
    answers.item = (await next()).choices[1].value;
    expect(await labels()).toEqual(['run_command', 'read_file']);
    answers.tool = 'run_command';
    expect(await next()).toMatchObject({ key: 'CommandLine', value: 'git status' });
    answers.CommandLine = 'git push --force';
    expect([await next(), server.has('.agents/ran')]).toEqual([null, false]);

    const { markdown, run } = await server.request('agylens/hooks/run', { answers, ...TRUSTED });
    expect(markdown).toMatch(/^# PreToolUse run_command: denied[^]*## guard \(\.agents\/hooks\.json:\d+\)/);
    expect(markdown).toMatch(/stdout +\{"decision"[^]*exit +0 after[^]*"CommandLine": "git push --force"/);
    const { uri, range } = await server.request('agylens/hooks/save', { run });
    expect(server.isUriOf(TESTS, uri)).toBe(true);
    expect(server.read(TESTS).split('\n')[range.start.line]).toContain('git push --force: denied');
    await expect(server.request('agylens/hooks/save', { run })).rejects.toThrow('saved already');
  });

  it('uses the saved file, masks secrets, and offers no test for a crash', async () => {
    const server = await languageServer({ [HOOKS]: json({ guard: hook(`echo ${TOKEN} && exit 3`) }) });
    await server.open(HOOKS, json({ guard: hook('exit 0'), fresh: hook('exit 0') }));
    const run = (name) =>
      server.request('agylens/hooks/run', {
        file: { uri: server.uriOf(HOOKS), hook: name },
        answers: { CommandLine: `curl ${TOKEN}` },
        ...TRUSTED,
      });
    const report = await run('guard');
    expect(report.markdown).toMatch(/: blocked[^]*status 3/);
    expect(report.markdown).not.toContain(TOKEN);
    expect(report.run).toBeUndefined();
    await expect(run('fresh')).rejects.toThrow('Save it');
  });

  it.skipIf(process.platform === 'win32')('ends its process when it is cancelled', async () => {
    const server = await languageServer({ [HOOKS]: json({ slow: hook('echo $$ > pid; exec sleep 25') }) });
    const source = new CancellationTokenSource();
    const running = server.request('agylens/hooks/run', { answers: { CommandLine: 'ls' }, ...TRUSTED }, source.token);
    await eventually(() => expect(server.read('.agents/pid')).toMatch(/\d+\n/));
    source.cancel();
    await expect(running).rejects.toMatchObject({ code: -32800 });
    await eventually(() => expect(() => process.kill(Number(server.read('.agents/pid')), 0)).toThrow());
  });
});

it('finds hook tests in unsaved text, and runs the saved ones', async () => {
  const saved = `tests:\n${test('denies', 'git push --force', 'denied')}${test('wrong', 'ls', 'denied')}`;
  const server = await languageServer({ ...GUARDED, [TESTS]: saved });
  await server.open(TESTS, saved + test('fresh', 'ls', 'proceeds'));
  const [{ uri, label, tests }] = await server.request('agylens/hookTests', {});
  expect([label, tests.map(({ range }) => range.start.line)]).toEqual([TESTS, [1, 2, 3]]);
  const run = ({ id }) => server.request('agylens/hookTests/run', { uri, id, batch: 1, ...TRUSTED });
  expect(await Promise.all(tests.map(run))).toMatchObject([
    { status: 'passed', log: expect.stringContaining('No force.') },
    { status: 'failed', message: 'Expected "denied", but got "proceeds".' },
    { status: 'failed', message: expect.stringContaining('Save it') },
  ]);
});

it('lists what a probe found below each server, until its entry changes', async () => {
  const config = (disabledTools) =>
    servers({ docs: local('plain', { disabledTools }), broken: local('crash', { env: { ONE: TOKEN } }) });
  const server = await languageServer({ [MCP]: config(['delete_page', 'read_pages']) });
  const { choices } = await server.request('agylens/probe/next', { answers: {} });
  const report = await server.request('agylens/probe/run', { answers: { item: choices[0].value }, ...TRUSTED });
  expect(report).toMatchObject({ isValid: false, markdown: expect.stringMatching(/1 of 2 servers[^]*No database/) });
  const detailsOf = async (name) => (await rows(server, 'mcp')).find(({ label }) => label === name).details;
  const docs = await detailsOf('docs');
  expect(docs.map(({ label, description }) => `${label}: ${description}`)).toEqual([
    'read_pages: no such tool · disabledTools',
    'search_docs: Searches the docs.',
    'read_page: ',
    'delete_page: hidden by disabledTools',
  ]);
  expect(server.read(MCP).split('\n')[docs[0].click.argument.range.start.line]).toContain('"read_pages"');
  expect((await detailsOf('broken'))[0].label).toContain('exited with status 3');
  expect(JSON.stringify([report, await detailsOf('broken')])).not.toContain(TOKEN);
  await server.open(MCP, config([]));
  await eventually(async () => expect(await detailsOf('docs')).toBeUndefined());
  expect(await detailsOf('broken')).toHaveLength(1);
});

it('gives the doctor’s report with the editor’s trust and commands', async () => {
  const server = await languageServer({ 'CLAUDE.md': 'Be brief.\n' }, WITH_COMMANDS);
  expect(await server.request('agylens/doctor', { isTrusted: false })).toMatch(/Restricted Mode[^]*"Agylens: Migrate/);
  expect(await server.request('agylens/doctor', TRUSTED)).toContain('This editor trusts');
});

describe('a migration', () => {
  async function previewed(contents) {
    const server = await languageServer(contents);
    const { choices } = await server.request('agylens/migration/next', { answers: {} });
    const state = { answers: { where: choices[0].value } };
    const plan = await server.request('agylens/migration/preview', state);
    return {
      server,
      state,
      plan,
      write: () => server.request('agylens/migration/write', { ...state, digest: plan.digest }),
    };
  }

  it('is previewed with secrets masked, then written and verified', async () => {
    const secret = servers({ db: { command: 'db', env: { API_KEY: TOKEN } } });
    const { server, state, plan, write } = await previewed({ ...CLAUDE, '.mcp.json': secret });
    expect(plan.files).toContainEqual({ name: '.agents/rules/claude.md', after: expect.stringContaining('CLAUDE.md') });
    expect(JSON.stringify(plan)).not.toContain(TOKEN);
    const verify = () => server.request('agylens/migration/verify', { ...state, ...TRUSTED });
    await expect(verify()).rejects.toThrow('Migrate again');
    expect(server.has('.agents')).toBe(false);

    expect(await write()).toEqual({ markdown: expect.stringContaining('files written'), hasGuards: true });
    expect([server.read(MCP).includes(TOKEN), server.has('ran')]).toEqual([true, false]);
    expect(await verify()).toMatch(/with 0 differences[^]*--force`: original denied, migrated denied/);
    expect(server.read(TESTS)).toContain('git push --force');
  });

  it.each([
    ['a source changed', 'CLAUDE.md'],
    ['a copy came', 'AGENTS.md', 'Be brief.\n'],
    ['another tool came', '.cursorrules'],
  ])('is refused if %s after the preview', async (_, name, text = 'Be thorough.\n') => {
    const { server, write } = await previewed(CLAUDE);
    server.write(name, text);
    await expect(write()).rejects.toThrow('changed since this preview');
    expect(server.has('.agents')).toBe(false);
  });

  it('turns a workflow into a skill from a code action', async () => {
    const server = await languageServer({ [WORKFLOW]: '---\ndescription: Ships it.\n---\nShip.\n' }, WITH_COMMANDS);
    const at = { line: 3, character: 0 };
    const actions = (triggerKind) =>
      server.request('textDocument/codeAction', {
        textDocument: { uri: server.uriOf(WORKFLOW) },
        range: { start: at, end: at },
        context: { diagnostics: [], only: ['refactor'], triggerKind },
      });
    expect(await actions(2)).toEqual([]);
    const [state] = (await actions(1))[0].command.arguments;
    const { digest } = await server.request('agylens/migration/preview', state);
    await server.request('agylens/migration/write', { ...state, digest });
    expect(server.read('.agents/skills/ship/SKILL.md')).toContain('Ship.');
  });
});

describe('nothing runs', () => {
  const contents = {
    ...GUARDED,
    [TESTS]: `tests:\n${test('a', 'ls', 'proceeds')}`,
    [MCP]: servers({ a: local('record') }),
  };
  const traces = (server) => ['.agents/ran', 'given.json'].filter((name) => server.has(name));

  it.each([{}, { isTrusted: false }, { isTrusted: 'false' }])('with %j', async (trust) => {
    const server = await languageServer(contents);
    const params = { answers: { CommandLine: 'ls', where: 'global' }, uri: server.uriOf(TESTS), id: 'a #1', ...trust };
    for (const method of ['hooks/run', 'hookTests/run', 'probe/run', 'migration/verify'])
      await expect(server.request(`agylens/${method}`, params)).rejects.toThrow('Restricted Mode');
    expect(traces(server)).toEqual([]);
  });

  it('through a standard request, and only the extension gets a lens that runs', async () => {
    const lensesOf = (server) =>
      server.request('textDocument/codeLens', { textDocument: { uri: server.uriOf(HOOKS) } });
    expect((await lensesOf(await languageServer(contents))).map(({ command }) => command.command)).toEqual(['']);
    const server = await languageServer(contents, WITH_COMMANDS);
    const lens = (await lensesOf(server)).at(-1);
    expect(lens.command.command).toBe('agylens.runHookAt');
    await expect(server.request('codeLens/resolve', lens)).rejects.toThrow('Unhandled method');
    await server.request('workspace/executeCommand', lens.command);
    expect([server.capabilities.executeCommandProvider.commands, traces(server)]).toEqual([['agylens.applyFix'], []]);
  });
});
