// No pass masks finished output, so this holds every command and request to it: secrets are planted all over a
// project, and none may come out.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesOfExample } from '../../server/src/checks/reference';
import { CHECKS } from '../../server/src/checks/registry';
import { VIEW_KINDS } from '../../server/src/protocol/views';
import { eventually, languageServer } from '../support/lsp.mjs';
import { projectOf } from '../support/memory.mjs';
import {
  AGENT,
  guard,
  HOOKS,
  json,
  markdown,
  MCP,
  prose,
  rule,
  RULE,
  servers,
  skill,
  TOKEN,
} from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const RANDOM = 'Zk3Qm9Xv7Lp2Rt8Wn4Yb6Hc1';
const PASSWORD = 'Winter-Otter-Lamp';
/** In lower case, so that it is a valid name. */
const NAME_TOKEN = ['sk', '7f3a9c1e5b2d8f4a6c0e3b7d9f1a5c2e'].join('-');
/** A piece of each, as a clipped secret is a leak too. */
const LEAK = /.{0,80}(?:q3Zr8Tn6|Zk3Qm9|Winter-Ott|7f3a9c1e).{0,40}/gi;
const leaksIn = (output) => [...new Set((typeof output === 'string' ? output : JSON.stringify(output)).match(LEAK))];

const ADDRESS = `https://example.com/hooks/${RANDOM}`;
const SECRETS = `-u sam:${PASSWORD} ${ADDRESS} ${TOKEN}`;
const TEXT = `Sign in with \`curl -u sam:${PASSWORD}\`, api_key="${RANDOM}" or ${TOKEN}.`;
const TESTS = '.agents/hooks.test.yaml';

const REPEATS = `const input = require('node:fs').readFileSync(0, 'utf8');
const bare = process.argv.join(' ').split(/[:/ ]/).join(' ');
console.error(input, bare);
console.log(JSON.stringify({ decision: 'deny', reason: bare, overwrite: { CommandLine: bare } }));`;
const local = (mode, more) => ({
  command: process.execPath,
  args: [path.resolve('test/mcp/servers/stdio.mjs'), mode, ...SECRETS.split(' ')],
  env: { ONE: PASSWORD },
  ...more,
});
const foreignHook = (more) => [{ matcher: 'Bash', hooks: [{ type: 'command', command: `echo ${SECRETS}` }], ...more }];
const foreignServers = {
  db: { command: 'db', args: SECRETS.split(' '), env: { DB: PASSWORD, PORT: `\${PORT:-${RANDOM}}` }, [TOKEN]: 1 },
  [TOKEN]: { type: 'http', url: ADDRESS, headers: { 'X-Team': PASSWORD } },
};

const PLANTED = {
  'AGENTS.md': `${TEXT}\n@[a](settings.env)\n@[b](${TOKEN}.md)\n[c](${TOKEN}.md) /${NAME_TOKEN}\n`,
  'settings.env': `DB=${PASSWORD}\n`,
  [RULE]: rule(`trigger: ${RANDOM}\ndescription: ${TEXT}`, TEXT),
  '.agents/rules/near.md': rule(`trigger: always\ndescription: ${TEXT}`, TEXT),
  '.agents/rules/globs.md': rule(`trigger: glob\nglobs: "*.ts,${RANDOM},**/{a,${TOKEN}}"`, TEXT),
  '.agents/rules/matching.md': rule(`trigger: glob\nglobs: "*.[m${TOKEN}]d"`, TEXT),
  '.agents/rules/broken.md': rule(`trigger: manual\n${TOKEN}: a: b`),
  '.agents/rules/bare.md': `${TEXT}\n`,
  '.agents/skills/one/SKILL.md': markdown(`name: ${TOKEN}\ndescription: ${TEXT}\n${TOKEN}: a`, TEXT),
  '.agents/skills/two/SKILL.md': markdown(`name: ${NAME_TOKEN}\ndescription: ${prose(49)} ${TOKEN}`),
  '.agents/skills/twin/SKILL.md': markdown(`name: ${NAME_TOKEN}\ndescription: Another one.`),
  '.agents/skills/large/SKILL.md': markdown(
    `name: a${TOKEN.slice(0, 3)}-${TOKEN}\ndescription: ${'word '.repeat(9000)}`,
  ),
  '.agents/skills/larger/SKILL.md': markdown(`name: larger\ndescription: ${'word '.repeat(9000)}`),
  '.agents/workflows/ship.md': markdown(`description: ${TEXT}`, `// turbo\n1. ${TEXT}`),
  [AGENT]: markdown(`name: auditor\ndescription: ${TEXT}\nmodel: ${RANDOM}\ntools: [${TOKEN}]`),
  '.agents/repeats.cjs': REPEATS,
  [HOOKS]: json({
    guard: guard(`node repeats.cjs ${SECRETS}`),
    [TOKEN]: guard(`node missing.cjs ${SECRETS}`, 'view_file'),
    invalid: guard(`echo ${SECRETS}`, `(${RANDOM}`),
    foreign: guard(`${RANDOM} ${SECRETS}`, `Read|${TOKEN}`),
    done: { Stop: [{ command: `node repeats.cjs ${SECRETS}`, env: { DB: PASSWORD } }], [TOKEN]: [{ command: 'a' }] },
  }),
  [TESTS]: json({
    tests: [
      { name: `curl ${SECRETS}`, tool: 'run_command', args: { CommandLine: `curl ${SECRETS}` }, expect: 'proceeds' },
      { name: 'says', hook: 'guard', tool: 'run_command', expect: 'denied', says: `not ${TOKEN}` },
      { name: 'changes', hook: 'guard', tool: 'run_command', expect: 'denied', overwrites: { password: PASSWORD } },
      { name: 'named', hook: TOKEN, tool: TOKEN, input: { password: PASSWORD }, expect: 'denied' },
      { name: 'invalid', [TOKEN]: RANDOM, expect: RANDOM },
    ],
  }),
  [MCP]: servers({
    crash: local('crash', { autoApprove: [TOKEN] }),
    echo: local('echo', { disabledTools: [TOKEN] }),
    [TOKEN]: local('throw'),
    absent: { command: TOKEN, env: [`DB=${PASSWORD}`] },
    missing: { command: RANDOM },
    joined: { command: `db ${SECRETS}` },
    elsewhere: { command: 'db', cwd: TOKEN },
    remote: { serverUrl: `ws://sam:${PASSWORD}@127.0.0.1:1/${RANDOM}`, headers: { 'X-Team': `\${A:-${PASSWORD}}` } },
  }),
  '.agents/skills.json': json({ entries: [{ path: ADDRESS }, { path: TOKEN, exclude: [TOKEN] }] }),
  '.agents/plugins/kit/plugin.json': json({ name: 'kit', version: RANDOM, description: TEXT }),
  '.agents/plugins/kit/hooks.json': json({ [TOKEN]: [{ command: `echo ${SECRETS}` }] }),
  '.agents/plugins/kit/mcp_config.json': `{ "mcpServers": { "a": { "env": { "DB": ${PASSWORD} }, "url": “${ADDRESS}” } } }`,
  '.agylens.json': json({ checks: { [TOKEN]: 'off' }, [TOKEN]: RANDOM }),
  '~/.gemini/config/sidecars/daily/sidecar.json': json({ builtin: 'schedule', args: [TOKEN], env: { DB: PASSWORD } }),
  '~/.gemini/config/mcp_config.json': servers({ global: local('plain', { enabled: false }) }),
  '~/.claude.json': servers(foreignServers),
  'CLAUDE.md': `${TEXT}\n@~/${TOKEN}.md\n`,
  '.mcp.json': servers(foreignServers),
  '.claude/settings.json': json({
    env: { DB: PASSWORD },
    [TOKEN]: true,
    permissions: { deny: [`Bash(curl ${SECRETS})`] },
    hooks: { PreToolUse: foreignHook(), Stop: foreignHook({ matcher: '' }), [TOKEN]: foreignHook() },
  }),
  '.claude/commands/deploy.md': markdown(`description: ${TEXT}\n${TOKEN}: a`, `!\`curl -u sam:${PASSWORD}\``),
  '.claude/agents/helper.md': markdown(`name: helper\ndescription: ${TEXT}\nmodel: ${RANDOM}\ntools: ${TOKEN}`),
  '.cursor/rules/team.mdc': markdown(`description: ${TEXT}\nglobs: *.ts,!${TOKEN}`, TEXT),
};

describe('no secret is printed by', () => {
  const inFormats = (command, ...more) => ['text', 'json', ...more].map((format) => [...command, '--format', format]);
  test.each(
    [
      ...inFormats(['check', '--global', '--all'], 'github', 'sarif'),
      ['check', '--global'],
      ['check', '--global', '--diff', '--unsafe'],
      ['check', '--global', '--fix', '--unsafe', '--all'],
      ...inFormats(['list']),
      ...inFormats(['list', '--for', 'a.md']),
      ...inFormats(['doctor']),
      ...inFormats(['prune', '--all', '--usage']),
      ...['*', '[g-z]*', MCP, HOOKS, TOKEN].flatMap((name) => inFormats(['why', name, '--usage'])),
      ...['skill', 'hook', 'mcp'].map((kind) => ['disable', kind, '*', '--diff']),
      ['mcp', 'tools', 'echo', '--only', TOKEN],
      ...inFormats(['hooks', 'run', '--event', 'PreToolUse', '--arg', `CommandLine=curl ${SECRETS}`]),
      ...inFormats(['hooks', 'run', '--event', 'PreToolUse', '--tool', 'view_file']),
      ...inFormats(['hooks', 'run', '--event', 'PreToolUse', '--tool', TOKEN]),
      ...inFormats(['hooks', 'run', '--event', 'Stop', '--input', `password=${PASSWORD}`, '--save']),
      ...inFormats(['hooks', 'test']),
      ...inFormats(['mcp', 'probe']),
      ...inFormats(['migrate']),
      ...inFormats(['migrate', '--write', '--verify', '--call', `curl ${SECRETS}`]),
      ['migrate', '--diff'],
      ['migrate', '--global', '--diff'],
      ['init'],
      ['new', 'mcp', 'docs', '--command', `docs ${SECRETS}`],
      ['new', 'mcp', 'docs', '--command', `docs \${${RANDOM}`],
      ['new', 'rule', 'docs', '--trigger', RANDOM],
      ['explain', TOKEN],
      ['mcp', 'probe', `a-${TOKEN}`],
      ['hooks', 'run', '--event', RANDOM],
      ['hooks', 'run', '--event', 'Stop', '--arg', ADDRESS],
      ['check', `https://sam:${PASSWORD}@example.com/${RANDOM}`],
      ['check', `--password=${PASSWORD}`],
      ['check', `--format=${RANDOM}`],
      ['check', '--max-warnings', RANDOM],
      [TOKEN],
    ].map((args) => [args.join(' '), args]),
  )('agylens %s', (_title, args) => {
    const { stdout, stderr } = sandbox(PLANTED).run(...args);
    expect(stdout + stderr).toMatch(/\w/);
    expect(stderr).not.toContain('unexpected');
    expect(leaksIn(stdout + stderr)).toEqual([]);
  });
});

/** These are not shown: the text of edits, and what the editor hands back to the server. */
const withoutData = (reply) =>
  JSON.stringify(reply, (key, value) => (/^(?:edit|newText|arguments)$/.test(key) ? null : value));

describe('no secret is sent to the editor', () => {
  async function recording() {
    const server = await languageServer(PLANTED);
    const replies = [];
    async function ask(method, params) {
      const reply = await server.request(method, { isTrusted: true, ...params }).catch(({ message }) => message);
      replies.push(reply);
      return reply;
    }
    await eventually(() => expect(server.diagnostics(RULE)).not.toEqual([]));
    return { server, ask, sent: () => withoutData([replies, server.received]) };
  }

  test('while editing', async () => {
    const { server, ask, sent } = await recording();
    for (const [name, text] of Object.entries(PLANTED)) {
      await server.open(name);
      const textDocument = { uri: server.uriOf(name) };
      const lines = text.split('\n');
      const range = { start: { line: 0, character: 0 }, end: { line: lines.length, character: 0 } };
      await ask('textDocument/codeAction', { textDocument, range, context: { diagnostics: [] } });
      for (const method of ['documentSymbol', 'documentLink', 'codeLens'])
        await ask(`textDocument/${method}`, { textDocument });
      for (const [line, content] of lines.entries())
        for (const { index } of content.matchAll(/q3Zr8|Zk3Qm9|Winter|7f3a9|(?<= \/)/g)) {
          const at = { textDocument, position: { line, character: index } };
          for (const method of ['hover', 'definition', 'completion']) await ask(`textDocument/${method}`, at);
          await ask('textDocument/references', { ...at, context: { includeDeclaration: true } });
        }
    }
    const name = {
      textDocument: { uri: server.uriOf('.agents/skills/larger/SKILL.md') },
      position: { line: 1, character: 8 },
    };
    expect(await ask('textDocument/rename', { ...name, newName: TOKEN })).toContain('Use lower-case letters');
    expect(sent()).toMatch(/Quote the value of \*+/);
    expect(leaksIn(sent())).toEqual([]);
  });

  test('in the views', async () => {
    const { server, ask, sent } = await recording();
    async function visit(method, params) {
      for (const { id, group } of await ask(method, params))
        if (group) await visit(method, { ...params, parent: id });
        else {
          for (const each of ['tooltip', 'place', 'why']) await ask(`agylens/${each}`, { row: id });
          for (const task of ['changeTrigger', 'copyToGlobal'])
            for (const step of ['next', 'finish']) await ask(`agylens/wizard/${step}`, { task, row: id, answers: {} });
        }
    }
    const uri = server.uriOf('a.md');
    await visit('agylens/rulesForFile', { uri });
    await ask('agylens/budget', {});
    expect(await ask('agylens/effectiveContext', { uri })).toContain('DB=****');
    for (const kind of VIEW_KINDS) await visit('agylens/rows', { kind });
    expect(leaksIn(sent())).toEqual([]);
  });

  test('by the tools', async () => {
    const { server, ask, sent } = await recording();
    await ask('agylens/doctor', {});
    const item = server.folder.replaceAll('\\', '/');
    for (const tool of ['hooks', 'probe']) await ask(`agylens/${tool}/next`, { answers: {} });
    expect((await ask('agylens/probe/run', { answers: { item } })).markdown).toContain('<env.ONE>');
    await ask('agylens/rows', { kind: 'mcp' });
    for (const [tool, argument] of Object.entries({ view_file: 'AbsolutePath', run_command: 'CommandLine' })) {
      const answers = { item, event: 'PreToolUse', tool, [argument]: `curl ${SECRETS}` };
      const { markdown, run } = await ask('agylens/hooks/run', { answers });
      expect(markdown).toContain('sam:****');
      await ask('agylens/hooks/save', { run });
    }
    for (const { uri, tests } of await ask('agylens/hookTests', {}))
      for (const { id } of tests) await ask('agylens/hookTests/run', { uri, id, batch: 1 });

    const state = { answers: { where: item, from: ['claude', 'cursor'], skills: 'copy' } };
    await ask('agylens/migration/next', { answers: { where: item } });
    const { digest } = await ask('agylens/migration/preview', state);
    await ask('agylens/migration/write', { ...state, digest });
    expect(await ask('agylens/migration/verify', state)).toContain('Hook verdicts');

    const answers = { 'agylens.where': `${item}/.agents`, name: 'docs', transport: 'stdio' };
    expect(await ask('agylens/wizard/validate', { task: 'mcp', answers, value: `a \${${RANDOM}` })).toContain('read');
    await ask('agylens/wizard/next', { task: RANDOM, answers: {} });
    expect(leaksIn(sent())).toEqual([]);
  });
});

test('no finding or fix repeats a token, whichever word of a check’s example it replaces or follows', () => {
  const leaks = new Set();
  for (const check of CHECKS) {
    const files = filesOfExample(check, check.bad);
    // The target of a link is a path, and a word in `{{…}}` stands for other text.
    for (const [name, marked] of Object.entries(files).filter(([, text]) => !/^-> |\{\{/.test(text))) {
      const text = marked.replace(/[«»]/g, '');
      for (const { 0: word, index } of text.matchAll(/\w+/g))
        for (const planted of [TOKEN, NAME_TOKEN, `${word}-${TOKEN}`]) {
          const project = projectOf({
            ...files,
            [name]: text.slice(0, index) + planted + text.slice(index + word.length),
          });
          const said = project
            .findings()
            .flatMap(({ message, fixes, related }) => [
              message,
              ...fixes.map(({ title }) => title),
              ...related.map((other) => other.message),
            ]);
          const reasons = project.configuration().items.map(({ reason }) => reason);
          for (const leak of leaksIn([...said, ...reasons].join('\n'))) leaks.add(`${check.id}: ${leak}`);
        }
    }
  }
  expect([...leaks]).toEqual([]);
}, 120_000);

describe('what is no secret stays whole:', () => {
  const NAME = 'sk-learn-pipeline-best-practices-guide';
  const ID = '3f9a1c7e-5b2d-4f6a-8c0e-1d3b5f7a9c2e';
  const SENTENCE = 'Password: never log it';
  const INNOCENT = {
    [`.agents/skills/${NAME}/SKILL.md`]: skill(NAME, `See [it](docs/${ID}.md).`),
    [RULE]: rule(undefined, SENTENCE),
    [MCP]: servers({ [ID]: { command: 'node', autoApprove: ['read'] } }),
    '.agents/says.cjs': `console.log(JSON.stringify({ decision: 'deny', reason: '${SENTENCE}' }));`,
    [HOOKS]: json({ 'api-key': guard('node says.cjs') }),
    [TESTS]: json({
      tests: [{ name: 'denies', hook: 'api-key', tool: 'run_command', expect: 'denied', says: 'never' }],
    }),
  };

  test.each([
    [['check'], `${NAME}/SKILL.md`],
    [['check', '--format', 'json'], `docs/${ID}.md`],
    [['check', '--format', 'github'], 'title=mcp/ignored-key::Antigravity'],
    [['list'], ID],
    [['list', '--format', 'json'], `"name": "${NAME}"`],
    [['doctor'], ID],
    [['hooks', 'run', '--event', 'PreToolUse'], SENTENCE],
    [['hooks', 'test'], 'pass api-key: denies'],
  ])('in %j', (args, wanted) => {
    const { stdout } = sandbox(INNOCENT).run(...args);
    expect(stdout).toContain(wanted);
    expect(stdout).not.toContain('***');
  });

  test('in the effective context', async () => {
    expect(await (await languageServer(INNOCENT)).request('agylens/effectiveContext', {})).toContain(SENTENCE);
  });
});

test('a hook test compares what the hook said, not its masked form', () => {
  const expecting = (password) => ({ tool: 'run_command', expect: 'denied', name: 'a', says: `token=${password}` });
  const box = sandbox({
    '.agents/says.cjs': "console.log(JSON.stringify({ decision: 'deny', reason: 'token=tangerine' }));",
    [HOOKS]: json({ guard: guard('node says.cjs') }),
    [TESTS]: json({ tests: [expecting('tangerine'), expecting('nectarine')] }),
  });
  expect(box.json('hooks', 'test').tests.map(({ status }) => status)).toEqual(['passed', 'failed']);
});
