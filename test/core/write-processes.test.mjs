import { once } from 'node:events';
import fs from 'node:fs';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { claimsFolder } from '../../server/src/node/writer/claims';
import { exclusively } from '../../server/src/node/writer/lock';
import { languageServer } from '../support/lsp.mjs';
import { COMMAND } from '../support/sandbox.mjs';
import { edit, isRoot, isWindows, pictureOf, writable } from './write-support.mjs';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

describe('the lock', () => {
  async function holderOf(project, name) {
    const holder = project.start(
      project.script(`exclusively([${JSON.stringify(project.at(name))}], () => {
        fs.writeSync(1, 'held');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      });`),
    );
    await once(holder.stdout, 'data');
    return holder;
  }
  function hurryTheClock() {
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => (now += 10_000));
  }

  test('lets 22 processes each read and then write one file', async () => {
    const project = writable({ 'a.md': '' });
    const code = project.script(`exclusively([${JSON.stringify(project.at('.'))}], () => {
      const path = ${JSON.stringify(project.at('a.md'))};
      const edits = [{ span: { start: 0, end: 0 }, text: 'x' }];
      writeSteps([{ op: 'edit', path, before: fs.readFileSync(path, 'utf8'), edits }], String);
    });`);
    const exits = await Promise.all(times(22, () => project.start(code).exited));
    expect(exits).toEqual(times(22, () => [0, null]));
    expect([project.names(), project.read('a.md')]).toEqual([['a.md'], 'x'.repeat(22)]);
  });

  test('loses no server that a command reports as added', async () => {
    const project = writable({ '.agents/mcp_config.json': '{ "mcpServers": {} }' });
    const names = times(8, (n) => `s${n}`);
    const exits = await Promise.all(
      names.map((name) => project.start(COMMAND, 'new', 'mcp', name, '--command', 'node').exited),
    );
    const written = Object.keys(JSON.parse(project.read('.agents/mcp_config.json')).mcpServers);
    expect(written.sort()).toEqual(names.filter((_, at) => exits[at][0] === 0));
    expect(written).not.toEqual([]);
  });

  test('bars what is above and below a held folder, and nothing beside it', async () => {
    const project = writable({ 'app/a.md': 'old', 'app2/a.md': 'old' });
    const { pid } = await holderOf(project, 'app');
    hurryTheClock();
    const message = `Another Agylens (process ${pid}) is still writing`;
    expect(() => project.apply(edit('app/a.md', 'old', 'new'))).toThrow(message);
    expect(() => exclusively([project.at('.')], () => {})).toThrow(message);
    project.apply(...times(40, (n) => ({ op: 'create', path: `app2/${n}.md`, text: '' })));
    expect([project.read('app/a.md'), project.names('app2').length]).toEqual(['old', 41]);
  });

  test.skipIf(isWindows)('knows a folder by any link to it, whatever TMPDIR is', async () => {
    const project = writable({ 'app/a.md': 'old', alias: '-> app' });
    project.env.TMPDIR = project.home;
    await holderOf(project, 'alias');
    hurryTheClock();
    expect(() => project.apply(edit('app/a.md', 'old', 'new'))).toThrow('still writing');
  });

  test('passes on from a holder that was killed', async () => {
    const project = writable({ 'a.md': 'old' });
    const holder = await holderOf(project, '.');
    holder.kill('SIGKILL');
    // On Linux that works even before its parent has heard of it.
    if (process.platform !== 'linux') await holder.exited;
    project.apply(edit('a.md', 'old', 'new'));
    expect(project.read('a.md')).toBe('new');
  });

  test('passes on from a holder whose process id seems to live on', async () => {
    const project = writable();
    const { pid } = await holderOf(project, '.');
    const claims = claimsFolder();
    const anHourAgo = new Date(Date.now() - 3_600_000);
    for (const name of fs.readdirSync(claims))
      if (name.split('-')[1] === `${pid}`) fs.utimesSync(`${claims}/${name}`, anHourAgo, anHourAgo);
    project.apply({ op: 'create', path: 'a.md', text: 'new' });
    expect(project.read('a.md')).toBe('new');
  });

  test('is given back when the work throws', () => {
    const project = writable({ 'a.md': 'old' });
    expect(() => exclusively([project.at('.')], () => project.apply(edit('a.md', 'other', '')))).toThrow('changed');
    expect(project.runCode(project.applying(edit('a.md', 'old', 'new'))).status).toBe(0);
  });

  test.runIf(isRoot)('does not use a folder of its name that another user left', () => {
    const project = writable({ 'a.md': 'old' });
    const uid = 100_000 + process.pid;
    const leftover = `/tmp/.agylens-locks-${uid}`;
    fs.mkdirSync(leftover, { mode: 0o700 });
    onTestFinished(() => fs.rmdirSync(leftover));
    project.chmod('..', 0o755);
    for (const name of ['.', 'a.md', '~/']) fs.chownSync(project.at(name), uid, 0);
    project.env.TMPDIR = '/tmp';
    const { stderr } = project.runCode(`process.setuid(${uid}); ${project.applying(edit('a.md', 'old', 'new'))}`);
    expect([stderr, project.read('a.md')]).toEqual(['', 'new']);
  });
});

describe.skipIf(isWindows).each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s', (signal) => {
  const COMMANDS = Object.fromEntries(times(40, (n) => [`.claude/commands/c${n}.md`, `Do job ${n}.\n`]));

  /** What a migration makes of `COMMANDS`. Each process started after this is signalled halfway through one. */
  function signalHalfway() {
    const whole = writable(COMMANDS);
    whole.run('migrate', '--write');
    const preload = whole.script(`
      const { openSync } = fs;
      let created = 0;
      fs.openSync = (path, flags, mode) => {
        if (flags === 'wx' && path.includes('/.agents/') && ++created === 20) process.kill(process.pid, '${signal}');
        return openSync(path, flags, mode);
      };`);
    vi.stubEnv('NODE_OPTIONS', `--require "${preload}"`);
    return whole.picture();
  }

  test('during a migration lets it finish, and then ends the command', () => {
    const whole = signalHalfway();
    const project = writable(COMMANDS);
    expect(project.run('migrate', '--write').signal).toBe(signal);
    expect(project.picture()).toEqual(whole);
  });

  test('does the same to the language server', async () => {
    const whole = signalHalfway();
    const server = await languageServer(COMMANDS);
    const { choices } = await server.request('agylens/migration/next', { answers: {} });
    const state = { answers: { where: choices[0].value } };
    const { digest } = await server.request('agylens/migration/preview', state);
    // The answer may or may not get out.
    server.request('agylens/migration/write', { ...state, digest }).catch(() => {});
    expect(await server.exited).toEqual([null, signal]);
    expect(pictureOf(server.folder)).toEqual(whole);
  });

  test('during a write that fails lets it be undone', () => {
    const project = writable({ 'a.md': 'old' });
    const before = project.picture();
    const result = project.runCode(`
      const { fsyncSync } = fs;
      fs.fsyncSync = (file) => { process.kill(process.pid, '${signal}'); fsyncSync(file); };
      // In the phase of the event loop in which a request arrives.
      fs.stat('.', () => { try { ${project.applying(edit('a.md', 'old', 'new'), edit('none.md', '', 'x'))} } catch {} });`);
    expect([result.signal, project.picture()]).toEqual([signal, before]);
  });
});
