// A client for the built language server, over standard input and output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { COMMAND, sandbox } from './sandbox.mjs';

const CAPABILITIES = {
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    fileOperations: { willRename: true, didRename: true },
    workspaceEdit: {
      documentChanges: true,
      resourceOperations: ['create', 'rename', 'delete'],
      changeAnnotationSupport: {},
    },
  },
  textDocument: {
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true },
    completion: { completionItem: { snippetSupport: true } },
    hover: { contentFormat: ['markdown'] },
    codeAction: { dataSupport: true, resolveSupport: { properties: ['edit'] } },
  },
  window: { workDoneProgress: true },
};

/** Waits until `assert` no longer throws, and gives its result. */
export const eventually = (assert) => vi.waitFor(assert, { timeout: 20_000, interval: 10 });

/**
 * Starts a server on a `sandbox` of `contents`, and stops it after the test. Files go by the sandbox's names.
 * @param {object} [options] Parameters of `initialize` to replace, and:
 * @param {string[]} [options.folders] The workspace folders.
 * @param {Record<string, Function>} [options.answers] Replies to the server's requests, by method.
 */
export async function languageServer(contents, { folders = ['.'], answers = {}, ...parameters } = {}) {
  const box = sandbox(contents);
  const child = spawn(process.execPath, [COMMAND, 'lsp', '--stdio'], { env: box.env, stdio: ['pipe', 'pipe', 2] });
  const exited = once(child, 'exit');
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  onTestFinished(async () => {
    connection.dispose();
    child.kill();
    await exited;
  });

  /** The server's requests and notifications so far, as `{ method, params }`. */
  const received = [];
  const sent = (method) => received.filter((message) => message.method === method).map(({ params }) => params);
  connection.onUnhandledProgress((params) => received.push({ method: '$/progress', params }));
  connection.onNotification((method, params) => received.push({ method, params }));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return answers[method]?.(params) ?? null;
  });
  connection.listen();

  const uriOf = (name) => pathToFileURL(box.pathOf(name)).href;
  const isUriOf = (name, uri) =>
    decodeURIComponent(uri).toLowerCase() === decodeURIComponent(uriOf(name)).toLowerCase();
  const folderOf = (name) => ({ uri: uriOf(name), name: path.basename(box.pathOf(name)) });
  const request = (method, ...params) => connection.sendRequest(method, ...params);
  const notify = (method, ...params) => connection.sendNotification(method, ...params);
  /** Every list of diagnostics that was published for a file. */
  const published = (name) =>
    sent('textDocument/publishDiagnostics').flatMap(({ uri, diagnostics }) =>
      isUriOf(name, uri) ? [diagnostics] : [],
    );
  let version = 0;

  const { capabilities } = await request('initialize', {
    processId: null,
    rootUri: null,
    capabilities: CAPABILITIES,
    workspaceFolders: folders.map(folderOf),
    ...parameters,
  });
  await notify('initialized', {});
  return {
    ...box,
    capabilities,
    exited,
    received,
    sent,
    uriOf,
    isUriOf,
    folderOf,
    request,
    notify,
    published,
    /** The latest ones. */
    diagnostics: (name) => published(name).at(-1) ?? [],
    open: (name, text = box.read(name).replace(/^\uFEFF/, '')) =>
      notify('textDocument/didOpen', { textDocument: { uri: uriOf(name), languageId: '', version: ++version, text } }),
    /** Replaces the whole text, unsaved. */
    type: (name, text) =>
      notify('textDocument/didChange', {
        textDocument: { uri: uriOf(name), version: ++version },
        contentChanges: [{ text }],
      }),
    close: (name) => notify('textDocument/didClose', { textDocument: { uri: uriOf(name) } }),
  };
}
