import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resolvePath } from '../../server/src/base/paths';
import { disk } from '../../server/src/node/disk';
import { probeServer } from '../../server/src/node/mcp/probe';
import { serversToProbe } from '../../server/src/probe/launch';
import { projectOn } from '../support/memory.mjs';
import { MCP, servers } from '../support/samples.mjs';
import { COMMAND, sandbox } from '../support/sandbox.mjs';
import { serverCases } from './servers/cases.mjs';
import { listen } from './servers/http.mjs';

const SCRIPT = path.resolve('test/mcp/servers/stdio.mjs');
const local = (mode, more = {}, ...args) => ({ command: process.execPath, args: [SCRIPT, mode, ...args], ...more });
const windows = process.platform === 'win32';

function probeIn(box, options) {
  const project = projectOn(disk, { folder: resolvePath(box.folder), home: resolvePath(box.home) });
  return probeServer(project, serversToProbe(project)[0], options);
}
const boxWith = (server) => sandbox({ [MCP]: servers({ docs: server }) });
const probe = (server, options) => probeIn(boxWith(server), options);

/** A process that has ended stays listed until its parent collects it. */
function isRunning(pid) {
  if (windows) return spawnSync('tasklist', ['/fi', `pid eq ${pid}`], { encoding: 'utf8' }).stdout.includes(pid);
  if (process.platform !== 'linux') return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString());
  return fs.existsSync(`/proc/${pid}`) && !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
}
const WAIT = { timeout: 15_000 };
const started = (box) => vi.waitFor(() => expect(box.read('pids')).toMatch(/^\d+ \d+$/), WAIT);
const allEnded = (box) => vi.waitFor(() => expect(box.read('pids').split(' ').filter(isRunning)).toEqual([]), WAIT);

async function startHttp() {
  const server = await listen();
  onTestFinished(server.stop);
  return server;
}

test.each(serverCases('').map(([title], at) => [title, at]))('judges as Google’s client does: %s', async (_, at) => {
  const [, entry, outcome] = serverCases((await startHttp()).address)[at];
  expect(await probe(entry, { timeoutSeconds: outcome === 'timeout' ? 1 : 20 })).toMatchObject({ outcome });
});

test('shows the line that a server logged to stdout, with its secrets masked', async () => {
  const script = 'console.log("Up with", process.env.ONE); setInterval(() => {}, 1000)';
  const { message, stderr } = await probe({
    command: process.execPath,
    args: ['-e', script],
    env: { ONE: 'opensesame' },
  });
  expect([message, stderr]).toEqual([
    expect.stringContaining('log to stderr'),
    expect.stringMatching(/^On stdout: Up with (?!.*sesame)/),
  ]);
});

describe('over stdio', () => {
  test('lists every page of tools, and flags names that do not exist', async () => {
    const lists = {
      enabledTools: ['search_docs', 'delete_page', 'read_pages'],
      disabledTools: ['delete_page', 'drop'],
    };
    const { outcome, tools, unknownTools } = await probe(local('plain', lists));
    expect(outcome).toBe('connected');
    expect(tools.map(({ name, hiddenBy }) => [name, hiddenBy])).toEqual([
      ['search_docs', undefined],
      ['read_page', 'enabledTools'],
      ['delete_page', 'disabledTools'],
    ]);
    expect(unknownTools).toMatchObject([
      { name: 'read_pages', list: 'enabledTools', message: expect.stringContaining('Use "read_page"') },
      { name: 'drop', list: 'disabledTools' },
    ]);
  });

  test.each([
    [{ command: 'agylens-no-such-program' }, 'command-missing', /"agylens-no-such-program" was not found/],
    [{ command: 'node server.js' }, 'command-missing', /program alone/],
    [local('plain', { cwd: 'gone' }), 'not-tried', /gone, is not a folder/],
    [local('plain', {}, 'a\0b'), 'failed', /cannot be sent/],
  ])('names the cause for %j', async (server, outcome, message) => {
    expect(await probe(server)).toMatchObject({ outcome, message: expect.stringMatching(message) });
  });

  test('gives the status and the stderr of an early exit', async () => {
    const result = await probe(local('crash'));
    expect(result).toMatchObject({ outcome: 'exited', message: expect.stringContaining('status 3') });
    expect(result.stderr).toContain('No database.');
  });

  test.each(['long-error', 'crash-on-stdout', 'crash-with-child'])('keeps the cause of a crash (%s)', async (mode) =>
    expect(await probe(local(mode))).toMatchObject({
      outcome: 'exited',
      stderr: expect.stringContaining('No database.'),
    }),
  );

  test('ends a server that outlives its input, and its children', async () => {
    const box = boxWith(local('stubborn'));
    expect((await probeIn(box)).outcome).toBe('connected');
    await allEnded(box);
  });

  test('times out by the entry’s own limit', async () => {
    const box = boxWith(local('silent', { timeoutSeconds: 3 }));
    expect(await probeIn(box)).toMatchObject({ outcome: 'timeout', message: expect.stringContaining('3 seconds') });
    await allEnded(box);
  });

  test('can be cancelled', async () => {
    const [box, stop] = [boxWith(local('silent')), new AbortController()];
    const result = probeIn(box, { signal: stop.signal });
    await started(box);
    stop.abort();
    expect((await result).outcome).toBe('cancelled');
    await allEnded(box);
  });

  test('inherits the environment, and leaves variables as text outside a plugin', async () => {
    vi.stubEnv('INHERITED', 'yes');
    const box = boxWith(local('record', { env: { ONE: '${INHERITED}' } }, '${PLUGIN_ROOT}'));
    await probeIn(box);
    vi.unstubAllEnvs();
    const given = { args: ['${PLUGIN_ROOT}'], ONE: '${INHERITED}', INHERITED: 'yes', cwd: box.folder };
    expect(JSON.parse(box.read('given.json'))).toEqual(given);
  });

  test('expands a plugin’s variables, and starts in its folder', async () => {
    const server = local('record', { env: { ONE: '${REGION}' }, variables: [{ name: 'REGION' }] }, '${PLUGIN_ROOT}/x');
    const box = sandbox({
      '.agents/plugins/kit/plugin.json': '{}',
      '.agents/plugins/kit/mcp_config.json': servers({ docs: server }),
    });
    expect(box.json('mcp', 'probe', 'kit_docs').servers[0].outcome).toBe('not-tried');
    expect(box.run('mcp', 'probe', 'kit_docs', '--variable', 'REGION=eu=1').status).toBe(0);
    const cwd = box.pathOf('.agents/plugins/kit');
    const given = JSON.parse(box.read('.agents/plugins/kit/given.json'));
    expect(given).toEqual({ args: [`${resolvePath(cwd)}/x`], ONE: 'eu=1', cwd });
  });

  test.each(['crash', 'echo', 'throw'])('shows no value that the server repeats (%s)', async (mode) => {
    const args = ['swordfish', '--db=postgres://app:marmalade@db/x'];
    const shown = JSON.stringify(await probe(local(mode, { env: { ONE: 'tr0ub "4dor&' } }, ...args)));
    expect(shown).toContain('<env.ONE>');
    expect(shown).not.toMatch(/swordfish|marmalade|tr0ub|4dor/);
  });

  test('keeps the words of a description that are also arguments, unless one is a password', async () => {
    const described = async (more, ...args) => (await probe(local('describe', more, ...args))).tools[0];
    const words = ['issues', '--toolsets=commits,search', 'search_docs', '1000', 'GitHub'];
    expect(await described({ env: { ONE: 'pull requests' } }, ...words)).toMatchObject({
      name: 'search_docs',
      description: 'List issues, pull requests and up to 1000 commits on GitHub.',
    });
    expect((await described({ env: { DB_PASSWORD: 'commits' } }, '--password', 'issues')).description).toBe(
      'List <args[3]>, pull requests and up to 1000 <env.DB_PASSWORD> on GitHub.',
    );
  });
});

describe('over HTTP', () => {
  test.each([
    ['/mcp', {}, 'connected', /3 tools/],
    ['/private', { headers: { Authorization: 'Bearer opensesame' } }, 'connected', /3 tools/],
    ['/private', {}, 'unauthorised', /401.*"headers"/],
    ['/private', { oauth: { clientId: 'a' } }, 'unauthorised', /signs in first/],
    ['/sse', {}, 'sse-only', /HTTP\+SSE/],
    ['/page', {}, 'failed', /did not answer in MCP/],
    ['/broken', {}, 'failed', /status 500/],
    ['/silent', { timeoutSeconds: 1 }, 'timeout', /1 second/],
  ])('%s with %j', async (route, more, outcome, message) => {
    const { address } = await startHttp();
    const result = await probe({ serverUrl: address + route, ...more });
    expect(result).toMatchObject({ outcome, message: expect.stringMatching(message) });
  });

  test('names a refused connection', async () => {
    const { address, stop } = await startHttp();
    await stop();
    expect((await probe({ serverUrl: `${address}/mcp` })).outcome).toBe('refused');
  });

  test.each([
    ['echo', 'connected'],
    ['garbled', 'failed'],
    ['broken', 'failed'],
  ])('shows nothing of the address or the headers (%s)', async (route, outcome) => {
    const { address } = await startHttp();
    const serverUrl = `${address.replace('//', '//me:marmalade@')}/${route}/k3y-in-path?q=swordfish`;
    const result = await probe({ serverUrl, headers: { 'X-Team': 'hummingbird-of-the-north-42' } });
    expect(result.outcome).toBe(outcome);
    expect(JSON.stringify(result)).not.toMatch(new RegExp(`marmalade|k3y|swordfish|humming|${btoa('me:marmalade')}`));
  });
});

describe('the command', () => {
  test('probes only what Antigravity loads, unless a server is named', () => {
    const box = sandbox({
      [MCP]: servers({ docs: local('plain'), off: local('crash', { disabled: true }) }),
      '.mcp.json': servers({ foreign: local('record') }),
    });
    const { status, stdout } = box.run('mcp', 'probe');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/search_docs +Searches the docs[^]*1 of 1 server/)]);
    expect(box.run('mcp', 'probe', 'off')).toMatchObject({ status: 1, stdout: expect.stringContaining('No database') });
    for (const wrong of [['foreign'], ['nobody'], ['--timeout', 'soon']])
      expect(box.run('mcp', 'probe', ...wrong).status).toBe(2);
    expect(box.has('given.json')).toBe(false);
  });

  test.skipIf(windows)('leaves no process after Ctrl-C', async () => {
    const box = boxWith(local('silent'));
    const command = spawn(process.execPath, [COMMAND, 'mcp', 'probe'], { cwd: box.folder, env: box.env });
    await started(box);
    command.kill('SIGINT');
    expect(await once(command, 'exit')).toEqual([1, null]);
    await allEnded(box);
  });

  test('waits for its deadline though no connection is open', async () => {
    const { folder: cwd, env } = boxWith({ serverUrl: `${(await startHttp()).address}/mute` });
    const command = spawn(process.execPath, [COMMAND, 'mcp', 'probe', '--timeout', '1'], { cwd, env });
    expect((await command.stdout.toArray()).join('')).toContain('timed out');
  });

  test('keeps the SDK out of the main bundle', () => {
    const holdsSdk = (file) => fs.readFileSync(file, 'utf8').includes('notifications/initialized');
    expect([COMMAND, 'dist/lib/mcp-sdk.js'].map(holdsSdk)).toEqual([false, true]);
  });
});
