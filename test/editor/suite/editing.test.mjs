import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { until } from '../harness/until.mjs';

const run = vscode.commands.executeCommand;
const rule = (front) => `---\n${front}\n---\nDo it.\n`;

/** New diagnostics cancel a request for actions, and a list takes a moment to open. The first edit ends the tries. */
const runUntilEdited = (document, ...command) =>
  until(async () => {
    await run(...command);
    await setTimeout(700);
    return document.version > 1;
  });

describe('editing', () => {
  // A root that the sample does not use, so that other tests see none of this.
  const pathOf = (name) => path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '_agents', name);

  async function open(name, text) {
    fs.mkdirSync(path.dirname(pathOf(name)), { recursive: true });
    fs.writeFileSync(pathOf(name), text);
    return vscode.window.showTextDocument(vscode.Uri.file(pathOf(name)), { preview: false });
  }
  const diagnosticsOf = ({ uri }) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'agylens');

  before(() => vscode.extensions.getExtension('agylens.agylens').activate());
  afterEach(async () => {
    await vscode.workspace.saveAll();
    await run('workbench.action.closeAllEditors');
    fs.rmSync(pathOf(''), { recursive: true, force: true });
  });

  it('applies a quick fix, which one undo takes back', async () => {
    const text = rule('trigger: alwaysOn');
    const editor = await open('rules/slip.md', text);
    const { document } = editor;
    const { range } = await until(() => diagnosticsOf(document)[0]);
    editor.selection = new vscode.Selection(range.start, range.start);
    await runUntilEdited(document, 'editor.action.codeAction', { kind: 'quickfix', preferred: true, apply: 'first' });
    assert.equal(document.getText(), rule('trigger: always_on'));
    await until(() => diagnosticsOf(document).length === 0);
    await run('undo');
    await until(() => document.getText() === text);
  });

  it('fixes all in one undo step', async () => {
    const text = rule('trigger: Glob\ndescription: Kept.\nglobs: "*.sql, *.js"');
    const { document } = await open('rules/several.md', text);
    await until(() => diagnosticsOf(document)[0]);
    await runUntilEdited(document, 'editor.action.fixAll');
    assert.equal(document.getText(), rule('trigger: glob\ndescription: Kept.\nglobs: "*.sql, *.js"'));
    await run('undo');
    await until(() => document.getText() === text);
  });

  it('completes a hook event in its shape and the file’s indentation', async () => {
    const editor = await open('hooks.json', '{\n  "a": {\n    "PreToolU"\n  }\n}\n');
    const { document } = editor;
    const caret = new vscode.Position(2, 13);
    await until(async () =>
      (await run('vscode.executeCompletionItemProvider', document.uri, caret)).items.some(
        ({ label }) => label === 'PreToolUse',
      ),
    );
    editor.selection = new vscode.Selection(caret, caret);
    await run('editor.action.triggerSuggest');
    await runUntilEdited(document, 'acceptSelectedSuggestion');
    const hooks = { a: { PreToolUse: [{ matcher: '', hooks: [{ command: '' }] }] } };
    assert.equal(document.getText(), `${JSON.stringify(hooks, null, 2)}\n`);
  });

  it('shows on hover the files that a glob matches', async () => {
    const { document } = await open('rules/tables.md', rule('trigger: glob\nglobs: "*.sql"'));
    const hover = await until(
      async () => (await run('vscode.executeHoverProvider', document.uri, new vscode.Position(2, 10)))[0],
    );
    assert.match(hover.contents[0].value, /matches 1 file[^]*migrations\/001-orders\.sql/);
  });

  // This command hands the edit back in another order, so ui/rename.test.mjs is the test that applies it.
  it('renames a skill and its calls', async () => {
    const calls = (name) => `---\ndescription: Tidies.\n---\nRun /${name} on src/tidy.\n`;
    const skill = (name) => `---\nname: ${name}\ndescription: Sorts imports. Use before a commit.\n---\nDo it.\n`;
    const caller = (await open('workflows/clean.md', calls('tidy'))).document;
    const { document } = await open('skills/tidy/SKILL.md', skill('tidy'));
    await until(async () => (await run('vscode.executeDefinitionProvider', caller.uri, new vscode.Position(3, 6)))[0]);
    const lenses = await run('vscode.executeCodeLensProvider', document.uri);
    assert.ok(lenses.some(({ command }) => command.title === 'Active skill'));

    const edit = await run('vscode.executeDocumentRenameProvider', document.uri, new vscode.Position(1, 8), 'sort');
    const edited = edit.entries().map(([uri, [{ range, newText }]]) => [uri.fsPath, range.start.line, newText]);
    assert.deepEqual(edited, [
      [document.uri.fsPath, 1, 'sort'],
      [caller.uri.fsPath, 3, 'sort'],
    ]);
  });
});
