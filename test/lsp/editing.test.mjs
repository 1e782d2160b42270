import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { eventually, languageServer } from '../support/lsp.mjs';
import { guard, HOOKS, json, rule, RULE, skill, SKILL, workflow, WORKFLOW } from '../support/samples.mjs';

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
const BARE_CLIENT = { capabilities: {} };
const applied = (text, edits) => TextDocument.applyEdits(TextDocument.create('', '', 0, text), edits);

/** A server with `name` open. */
async function editing(name, contents, options) {
  const server = await languageServer(contents, options);
  await server.open(name);
  const textDocument = { uri: server.uriOf(name) };
  const ask = (method, more) => server.request(`textDocument/${method}`, { textDocument, ...more });
  return {
    ...server,
    ask,
    at: (method, line, character, more) => ask(method, { position: { line, character }, ...more }),
    actions: (context) => ask('codeAction', { range: WHOLE, context: { diagnostics: [], ...context } }),
    resolve: (action) => server.request('codeAction/resolve', action),
    run: ({ command }) => server.request('workspace/executeCommand', command),
    warnings: () => server.sent('window/showMessage').map(({ message }) => message),
  };
}
const preferred = (actions) => actions.find((action) => action.isPreferred);

describe('completion and hover', () => {
  it('work on unsaved text with a byte order mark, CRLF and emoji', async () => {
    const server = await editing(WORKFLOW, { [WORKFLOW]: `\uFEFF${workflow()}`, [SKILL]: skill() });
    const text = workflow('😀 /tidy, then /t').replaceAll('\n', '\r\n');
    await server.type(WORKFLOW, text);
    const { items } = await server.at('completion', 3, 17);
    expect(applied(text, [items[0].textEdit])).toContain('😀 /tidy, then /tidy\r\n');
    const { contents, range } = await server.at('hover', 3, 5);
    expect(contents.value).toContain('Sorts imports');
    expect([range.start.character, range.end.character]).toEqual([4, 8]);
  });

  it.each([
    [undefined, 'globs: "${1}"'],
    [BARE_CLIENT, 'globs: ""'],
  ])('send snippets only to a client that takes them', async (options, text) => {
    const server = await editing(RULE, { [RULE]: rule('gl') }, options);
    const { items } = await server.at('completion', 1, 2);
    expect(items.find(({ label }) => label === 'globs').textEdit.newText).toBe(text);
  });

  it('leave other files alone', async () => {
    const server = await editing('README.md', { 'README.md': '/tidy', [SKILL]: skill() });
    for (const method of ['completion', 'hover', 'definition', 'prepareRename'])
      expect(await server.at(method, 0, 2)).toBeNull();
    for (const method of ['codeLens', 'documentLink', 'documentSymbol']) expect(await server.ask(method)).toBeNull();
  });
});

describe('navigation', () => {
  const contents = { [WORKFLOW]: workflow('Run /tidy.'), [SKILL]: skill() };

  it('gives links, definitions, references, symbols and the lens', async () => {
    const server = await editing(WORKFLOW, contents);
    const isIn = (name) => expect.toSatisfy((uri) => server.isUriOf(name, uri));
    expect(await server.ask('documentLink')).toMatchObject([{ target: isIn(SKILL) }]);
    expect(await server.at('definition', 3, 6)).toMatchObject([{ uri: isIn(SKILL), range: { start: { line: 1 } } }]);
    expect(await server.at('references', 3, 6, { context: { includeDeclaration: false } })).toMatchObject([
      { uri: isIn(WORKFLOW) },
    ]);
    expect(await server.ask('documentSymbol')).toMatchObject([{ name: 'ship', children: [{ name: 'description' }] }]);
    expect((await server.ask('codeLens')).map(({ command }) => command.title)).toEqual([
      'Active workflow',
      '11 of 12,000 characters',
    ]);
  });

  it('renames in one versioned edit, and says why it refuses', async () => {
    const server = await editing(WORKFLOW, contents);
    expect(await server.at('prepareRename', 3, 6)).toMatchObject({ placeholder: 'tidy' });
    expect((await server.at('rename', 3, 6, { newName: 'sort' })).documentChanges).toMatchObject([
      { textDocument: { version: null }, edits: [{ newText: 'sort' }] },
      { textDocument: { version: 1 }, edits: [{ newText: 'sort' }] },
      {
        kind: 'rename',
        oldUri: expect.stringMatching(/skills\/tidy$/),
        newUri: expect.stringMatching(/skills\/sort$/),
      },
    ]);
    await expect(server.at('rename', 3, 6, { newName: 'ship' })).rejects.toThrow('is named "ship" already');
  });

  it('refuses a rename that the client could only do by half', async () => {
    const server = await editing(WORKFLOW, contents, BARE_CLIENT);
    await expect(server.at('rename', 3, 6, { newName: 'sort' })).rejects.toThrow('cannot create, move or delete');
  });
});

describe('code actions', () => {
  const SLIP = rule('trigger: alwaysOn');

  it('resolve a quick fix lazily, into a versioned edit', async () => {
    const server = await editing(RULE, { [RULE]: SLIP });
    const action = preferred(await server.actions());
    expect(action.edit).toBeUndefined();
    const [{ textDocument, edits }] = (await server.resolve(action)).edit.documentChanges;
    expect(textDocument.version).toBe(1);
    expect(applied(SLIP, edits)).toBe(rule());
  });

  it('carry their edit for a client that cannot resolve', async () => {
    const server = await editing(RULE, { [RULE]: SLIP }, BARE_CLIENT);
    const { changes } = preferred(await server.actions()).edit;
    expect(applied(SLIP, changes[server.uriOf(RULE)])).toBe(rule());
  });

  it('refuse a fix that was offered for older text', async () => {
    const server = await editing(RULE, { [RULE]: SLIP });
    const action = preferred(await server.actions());
    await server.type(RULE, `${SLIP}More.\n`);
    expect((await server.resolve(action)).edit).toBeUndefined();
    await eventually(() => expect(server.warnings()).toEqual([expect.stringContaining('has changed')]));
  });

  it('offer every choice, prefer none, and keep them out of fix-all', async () => {
    const server = await editing(RULE, { [RULE]: 'Do it.\n' });
    const actions = await server.actions({ only: ['quickfix'] });
    expect(actions.filter(({ title }) => !title.startsWith('Turn off')).length).toBeGreaterThan(1);
    expect(preferred(actions)).toBeUndefined();
    expect(await server.actions({ only: ['source.fixAll'] })).toEqual([]);
  });

  it('fix all in one edit of the unsaved text', async () => {
    const server = await editing(RULE, { [RULE]: rule() });
    const text = rule('trigger: Glob\nglobs: "*.{a,b}"');
    await server.type(RULE, text);
    const [action, ...others] = await server.actions({ only: ['source.fixAll'] });
    expect([action.kind, others]).toEqual(['source.fixAll.agylens', []]);
    const [{ edits }] = (await server.resolve(action)).edit.documentChanges;
    expect(applied(text, edits)).toBe(rule('trigger: glob\nglobs: "*.a,*.b"'));
  });

  it('silence a finding in JSON through a new .agylens.json', async () => {
    const server = await editing(HOOKS, { [HOOKS]: json({ a: guard('true', 'Bash') }) });
    const action = (await server.actions()).find(({ title }) => title.includes('for this file'));
    expect((await server.resolve(action)).edit.documentChanges).toMatchObject([
      { kind: 'create', uri: expect.stringMatching(/\.agylens\.json$/) },
      { edits: [{ newText: expect.stringContaining('"/.agents/hooks.json"') }] },
    ]);
  });

  it('reach a finding that comes from comparing items', async () => {
    const twin = '.agent/skills/tidy/SKILL.md';
    const server = await editing(twin, { [SKILL]: skill(), [twin]: skill() });
    const isClash = ({ relatedInformation }) => relatedInformation.length > 0;
    await eventually(() => expect(server.diagnostics(twin).some(isClash)).toBe(true));
    const diagnostics = server.diagnostics(twin).filter(isClash);
    const action = (await server.actions({ diagnostics })).find(({ title }) => title.includes(diagnostics[0].code));
    expect((await server.resolve(action)).edit.documentChanges).toHaveLength(1);
  });

  it.skipIf(process.platform === 'win32')('make a script executable through a command', async () => {
    const server = await editing(HOOKS, { [HOOKS]: json({ a: guard('./run') }), '.agents/run': '#!/bin/sh\n' });
    await server.run((await server.actions()).find(({ command }) => command));
    expect(fs.statSync(server.pathOf('.agents/run')).mode & 0o100).toBe(0o100);
    await eventually(() => expect(server.diagnostics(HOOKS)).toEqual([]));
  });

  it('drop a byte order mark on disk, but not under unsaved text', async () => {
    const server = await editing(RULE, { [RULE]: `\uFEFF${rule()}` });
    await server.type(RULE, rule(undefined, 'Unsaved.'));
    await server.run(preferred(await server.actions()));
    await eventually(() => expect(server.warnings()).toEqual([expect.stringContaining('unsaved changes')]));
    await server.type(RULE, rule());
    await server.run(preferred(await server.actions()));
    expect(server.read(RULE)).toBe(rule());
  });
});
