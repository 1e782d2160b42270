import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inSlices } from '../../server/src/lsp/session/slices';
import { pathOf } from '../../server/src/lsp/session/uris';
import { eventually, languageServer } from '../support/lsp.mjs';
import { rule, RULE, skill, SKILL, TOKEN } from '../support/samples.mjs';

const BAD = rule('trigger: sometimes');
const has = (server, name, amount) => eventually(() => expect(server.diagnostics(name)).toHaveLength(amount));
const scanned = (server) => server.request('agylens/rows', { kind: 'rule', onlyProblems: false });

describe('diagnostics', () => {
  it('follow unsaved text, and the disk again after a close', async () => {
    const server = await languageServer({ [RULE]: rule() });
    await server.open(RULE);
    await server.type(RULE, BAD.replaceAll('\n', '\r\n'));
    await has(server, RULE, 1);
    const [{ source, code, range, codeDescription }] = server.diagnostics(RULE);
    expect([source, range.start]).toEqual(['agylens', { line: 1, character: 9 }]);
    expect(codeDescription.href).toMatch(new RegExp(`^file:.*/dist/checks/${code}.md$`));
    await server.close(RULE);
    await has(server, RULE, 0);
  });

  it('keep what only the bytes on disk show', async () => {
    const wide = '.agents/rules/wide.md';
    const server = await languageServer({
      [RULE]: `\uFEFF${rule()}`,
      [wide]: Buffer.from(`\uFEFF${rule()}`, 'utf16le'),
    });
    await server.open(wide, rule());
    await server.open(RULE);
    await server.type(RULE, BAD);
    await has(server, RULE, 2);
    await has(server, wide, 1);
    expect(server.diagnostics(wide)[0].message).toContain('UTF-16');
  });

  it('follow a rename to an odd name, and a delete of a file that is open', async () => {
    const odd = '.agents/rules/é #1 %20 [x].md';
    const server = await languageServer({ [RULE]: BAD });
    await has(server, RULE, 1);
    fs.renameSync(server.pathOf(RULE), server.pathOf(odd));
    await has(server, odd, 1);
    await has(server, RULE, 0);
    await server.open(odd);
    await scanned(server);
    fs.rmSync(server.pathOf('.agents'), { recursive: true });
    await has(server, odd, 0);
    server.write(RULE, BAD);
    await has(server, RULE, 1);
  });

  it.each([
    ['a global root that is yet to come', '~/.gemini/config/rules/a.md'],
    ['a parent folder', '.agents/rules/a.md'],
  ])('follow %s, once for several folders', async (_, name) => {
    const server = await languageServer({ 'a/x': '', 'b/x': '' }, { folders: ['a', 'b'] });
    await scanned(server);
    server.write(name, BAD);
    await has(server, name, 1);
    server.write(name, rule());
    await has(server, name, 0);
    expect(server.published(name)).toHaveLength(2);
  });

  it('follow the target of a link, on disk and in an editor', async () => {
    const target = '../shared/style.md';
    const server = await languageServer({ [target]: rule(), [RULE]: '-> ../../../shared/style.md' });
    await scanned(server);
    server.write(target, BAD);
    await has(server, RULE, 1);
    await server.open(target);
    await has(server, target, 1);
    await has(server, RULE, 0);
  });

  it('follow workspace folders, and cover a lone file', async () => {
    const server = await languageServer({ [RULE]: BAD }, { folders: [] });
    const change = (event) => server.notify('workspace/didChangeWorkspaceFolders', { event });
    await change({ added: [server.folderOf('.')], removed: [] });
    await has(server, RULE, 1);
    await change({ added: [], removed: [server.folderOf('.')] });
    await has(server, RULE, 0);
    await server.open(RULE);
    await has(server, RULE, 1);
  });

  it('name the other file of a clash, and no secret', async () => {
    const twin = '.agent/skills/tidy/SKILL.md';
    const server = await languageServer({ [SKILL]: skill(), [twin]: skill(), [RULE]: rule(`trigger: ${TOKEN}`) });
    await has(server, twin, 1);
    expect(server.isUriOf(SKILL, server.diagnostics(twin)[0].relatedInformation[0].location.uri)).toBe(true);
    expect(JSON.stringify([server.received, await scanned(server)])).not.toContain(TOKEN.slice(0, 12));
  });

  it('take a branch switch of 1,000 files as one change, and send only what differs', async () => {
    const server = await languageServer({ [RULE]: BAD });
    await has(server, RULE, 1);
    const names = Array.from({ length: 1000 }, (_, at) => `.agent/rules/r${at}.md`);
    for (const name of names) server.write(`~/${name}`, name === names[0] ? BAD : rule('trigger: manual'));
    fs.renameSync(server.pathOf('~/.agent'), server.pathOf('.agent'));
    await has(server, names[0], 1);
    expect(server.sent('agylens/changed').map(({ kinds }) => kinds.rule.total)).toEqual([1, 1001]);
    expect(server.sent('textDocument/publishDiagnostics')).toHaveLength(2);
  });
});

it('answers for the surface of the setting', async () => {
  const server = await languageServer(
    { '~/.gemini/skills/tidy/SKILL.md': skill() },
    { initializationOptions: { surface: 'cli' } },
  );
  const skills = () => server.sent('agylens/changed').at(-1).kinds.skill.title;
  await eventually(() => expect(skills()).toBe('Skills: 1 active'));
  await server.notify('workspace/didChangeConfiguration', { settings: { agylens: { surface: 'ide' } } });
  await eventually(() => expect(skills()).toBe('Skills: 0 active'));
});

it('answers for the editor’s own build, until another is picked', async () => {
  const server = await languageServer(
    { [RULE]: rule('trigger: model_decision\ndescription: Use: always') },
    { initializationOptions: { surface: 'ide', target: '', ownBuild: 'ide@2.5.5' } },
  );
  function state() {
    const { kinds, statuses } = server.sent('agylens/changed').at(-1);
    return [statuses[0].target.text, kinds.rule.title];
  }
  await eventually(() => expect(state()).toEqual(['ide@2.5.5', 'Rules: 0 active, 1 dropped']));
  await server.notify('workspace/didChangeConfiguration', { settings: { agylens: { target: 'cli@1.5.18' } } });
  await eventually(() => expect(state()).toEqual(['cli@1.5.18', 'Rules: 1 active']));
  await server.notify('workspace/didChangeConfiguration', { settings: { agylens: { target: '' } } });
  await eventually(() => expect(state()[0]).toBe('ide@2.5.5'));
});

it('masks a secret in an error reply', async () => {
  const server = await languageServer({});
  await expect(server.request('agylens/wizard/next', { task: TOKEN, answers: {} })).rejects.toThrow(/a "\*+"/);
});

describe('the wizard', () => {
  it('validates, writes, and leaves a file with unsaved changes alone', async () => {
    const file = '.agent/mcp_config.json';
    const server = await languageServer({ [file]: '{ "mcpServers": { "a": { "serverUrl": "https://a.test" } } }' });
    const where = await server.request('agylens/wizard/next', { task: 'workflow', answers: {} });
    const state = { task: 'workflow', answers: { [where.key]: where.choices[0].value } };
    expect(await server.request('agylens/wizard/validate', { ...state, value: 'Ship It' })).toContain('"ship-it"');
    const { open } = await server.request('agylens/wizard/finish', {
      ...state,
      answers: { ...state.answers, name: 'ship' },
    });
    expect(server.isUriOf('.agent/workflows/ship.md', open)).toBe(true);

    const [{ id }] = await server.request('agylens/rows', { kind: 'mcp', onlyProblems: false });
    const switchTo = (on) => server.request('agylens/switch/write', { on, row: id, answers: {} });
    await server.open(file);
    await switchTo(false);
    await server.type(file, `${server.read(file)} `);
    await expect(switchTo(true)).rejects.toThrow('unsaved changes');
    expect(server.read(file)).toContain('"disabled": true');
  });
});

it.each([
  ['file:///c%3A/My%20Work/a%23b.md', 'C:/My Work/a#b.md'],
  ['file:///C:/x/', 'C:/x'],
  ['file://server/share/a', '//server/share/a'],
  ['untitled:Untitled-1', undefined],
])('reads the URI %s', (uri, path) => expect(pathOf(uri)).toBe(path));

it('shows progress for long work, which can be cancelled', async () => {
  const calls = [];
  const token = { isCancellationRequested: false };
  const progress = {
    token,
    begin: (...[, , , cancellable]) => calls.push(cancellable),
    report: () => (token.isCancellationRequested = true),
    done: () => calls.push('done'),
  };
  let clock = 0;
  const work = Array.from({ length: 100 }, (_, done) => ({ done, total: 100 }));
  expect(
    await inSlices(
      work,
      async () => progress,
      () => (clock += 100),
    ),
  ).toBe(false);
  expect(calls).toEqual([true, 'done']);
});
