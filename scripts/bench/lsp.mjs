import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { COMMAND, median, megabytes, MEMORY_PROBE, milliseconds, percentile, repeated, timed } from './measure.mjs';

const CAPABILITIES = {
  workspace: {
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] },
  },
  textDocument: { codeAction: { dataSupport: true, resolveSupport: { properties: ['edit'] } } },
};
const uriOf = (file) => pathToFileURL(file).href;

/** A server with one skill open, whose name always has a problem so that each version gets diagnostics. */
function startServer(folder, file, env) {
  const child = spawn(process.execPath, ['--expose-gc', '--require', MEMORY_PROBE, COMMAND, 'lsp', '--stdio'], {
    env,
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
  });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const events = new EventEmitter();
  const uri = uriOf(file);
  const sound = fs.readFileSync(file, 'utf8');
  let version = 0;
  const text = () => sound.replace(/^name:.*/m, `name: Job_${version}`) + '\nThen run /job';
  connection.onRequest(() => null);
  connection.onNotification((method, params) =>
    events.emit(params.uri === uri ? `version ${params.version}` : method, params),
  );
  connection.listen();
  const published = async (send) => {
    const arrived = once(events, `version ${++version}`);
    await send();
    return (await arrived)[0].diagnostics;
  };
  return {
    uri,
    events,
    connection,
    lastLine: text().split('\n').length - 1,
    async open() {
      await connection.sendRequest('initialize', {
        processId: null,
        capabilities: CAPABILITIES,
        workspaceFolders: [{ uri: uriOf(folder), name: 'project' }],
      });
      await connection.sendNotification('initialized', {});
      await published(() =>
        connection.sendNotification('textDocument/didOpen', {
          textDocument: { uri, version, languageId: 'markdown', text: text() },
        }),
      );
    },
    type: () =>
      published(() =>
        connection.sendNotification('textDocument/didChange', {
          textDocument: { uri, version },
          contentChanges: [{ text: text() }],
        }),
      ),
    heap: async () => {
      child.send('heap');
      return (await once(child, 'message'))[0];
    },
    stop: () => {
      connection.dispose();
      child.kill();
      return once(child, 'exit');
    },
  };
}

/** Gaps between keys. The longer ones let the pass over the whole project start, so that keys also arrive during it. */
const GAPS_MS = [30, 60, 30, 205, 30, 215, 60, 240, 30, 60, 30, 205, 30, 215, 60, 1400];

async function whileTyping({ type, connection, uri, lastLine }) {
  const at = (line, character) => ({ textDocument: { uri }, position: { line, character } });
  const requests = {
    'completion of a key': () => ['textDocument/completion', at(1, 2)],
    'completion of a /name': () => ['textDocument/completion', at(lastLine, 13)],
    hover: () => ['textDocument/hover', at(1, 2)],
    'code action': (diagnostics) => [
      'textDocument/codeAction',
      { textDocument: { uri }, range: diagnostics[0].range, context: { diagnostics } },
    ],
    'rules for this file': () => ['agylens/rulesForFile', { uri }],
  };
  const times = {
    'keystroke to diagnostics': [],
    ...Object.fromEntries(Object.keys(requests).map((name) => [name, []])),
  };
  for (let key = 0; key < 160; key++) {
    let diagnostics;
    await sleep(GAPS_MS[key % GAPS_MS.length]);
    times['keystroke to diagnostics'].push(await timed(async () => (diagnostics = await type())));
    // An editor asks for these by itself after each edit, and nobody waits for them.
    for (const method of ['codeLens', 'documentLink'])
      void connection.sendRequest(`textDocument/${method}`, { textDocument: { uri } }).catch(() => {});
    const [name, request] = Object.entries(requests)[key % Object.keys(requests).length];
    times[name].push(await timed(() => connection.sendRequest(...request(diagnostics))));
  }
  return {
    ...Object.fromEntries(
      Object.entries(times).map(([name, values]) => [`${name}, p95`, milliseconds(percentile(values, 0.95))]),
    ),
    'slowest keystroke': milliseconds(Math.max(...times['keystroke to diagnostics'])),
  };
}

async function branchSwitch({ connection, events }, files) {
  let refreshes = 0;
  events.on('agylens/changed', () => refreshes++);
  for (const file of files) fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('\n', '\n# Changed.\n'));
  const took = await timed(async () => {
    const refreshed = once(events, 'agylens/changed');
    for (let at = 0; at < files.length; at += 100)
      await connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: files.slice(at, at + 100).map((file) => ({ uri: uriOf(file), type: 2 })),
      });
    await refreshed;
  });
  await sleep(1000);
  return `${milliseconds(took)}, refreshes: ${refreshes}`;
}

/** Only a project that the benchmark made is written to. */
export async function benchServer(folder, skillFiles, { env, runs, isOurs }) {
  const [first, whole] = [[], []];
  let server;
  for (let run = 0; run < runs; run++) {
    await server?.stop();
    const start = performance.now();
    server = startServer(folder, skillFiles[0], env);
    const scanned = once(server.events, 'agylens/changed');
    await server.open();
    first.push(performance.now() - start);
    await scanned;
    whole.push(performance.now() - start);
  }
  const results = {
    'start to the open file’s diagnostics': milliseconds(median(first)),
    'start to the whole scan': milliseconds(median(whole)),
    ...(await whileTyping(server)),
  };
  await sleep(2500);
  const rows = () => server.connection.sendRequest('agylens/rows', { kind: 'skill', onlyProblems: false });
  results['rows of the Skills view'] = milliseconds(median(await repeated(5, rows)));
  if (isOurs) results['up to 1,000 files change'] = await branchSwitch(server, skillFiles.slice(1, 1001));
  const heapAfter = async (edits) => {
    await repeated(edits, server.type);
    await sleep(2500);
    return megabytes(await server.heap());
  };
  results['heap after 1,000, then 10,000 edits'] = `${await heapAfter(1000)}, ${await heapAfter(9000)}`;
  await server.stop();
  return results;
}

export function skillFilesIn(folder) {
  const skills = path.join(folder, '.agents/skills');
  return fs
    .readdirSync(skills)
    .map((name) => path.join(skills, name, 'SKILL.md'))
    .filter((file) => fs.existsSync(file));
}
