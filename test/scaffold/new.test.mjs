import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../server/src/base/errors';
import { SCAFFOLDS } from '../../server/src/scaffold/registry';
import { MCP, servers, skill, SKILL, TOKEN, workflow, WORKFLOW } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';
import { scaffold } from './support.mjs';

const LIBRARY = { 'tools/skills/tidy/SKILL.md': skill() };
const SAMPLES = [
  ['skill', {}],
  ['skill', { with: ['scripts', 'examples', 'resources'], invocation: 'model' }],
  ...['always_on', 'manual', 'model_decision'].map((trigger) => ['rule', { trigger }]),
  ['rule', { globs: 'src/*.{ts,js}, *.md' }],
  ['workflow', {}],
  ['hook', {}],
  ['mcp', { command: 'npx -y docs-server' }],
  ['mcp', { url: 'https://example.com/mcp' }],
  ['agent', {}],
  ['plugin', {}],
  ['manifest', { name: 'skills', path: 'tools/skills' }],
  ['sidecar', { command: 'node --version' }],
  ['sidecar', { schedule: '0 9 * * 1-5', prompt: 'Sum up the commits.' }],
];
function scopesOf(kind) {
  const { onlyIn } = SCAFFOLDS.find((each) => each.kind === kind);
  return onlyIn ? [onlyIn] : ['workspace', 'global'];
}

describe('what is scaffolded loads and passes the checks', () => {
  test('for every kind', () => expect(new Set(SAMPLES.map(([kind]) => kind)).size).toBe(SCAFFOLDS.length));

  const inScopes = SAMPLES.flatMap(([kind, answers]) => scopesOf(kind).map((scope) => [kind, scope, answers]));
  test.each(inScopes)('%s, %s, %j', (kind, scope, answers) => {
    const contents = kind === 'manifest' ? LIBRARY : {};
    const { after } = scaffold(contents, kind, { name: 'fresh', ...answers }, { global: scope === 'global' });
    // Only that workflows are deprecated may be said.
    expect(after.findings().filter(({ check }) => !/deprecated/.test(check))).toEqual([]);
    const status = kind === 'sidecar' ? 'disabled' : 'active';
    expect(after.configuration().items[0]).toMatchObject({ scope, status });
  });

  const AWKWARD = [
    '"',
    "'",
    ': ',
    ' #',
    '\n',
    '\r\n---\n',
    '\\',
    '*',
    '- ',
    '{{name}}',
    '$&',
    'null',
    'yes',
    '1e3',
    '👩‍💻',
  ];
  const RISKY = [
    '\u202E',
    '\u200B',
    '\u0085',
    '\0',
    '@[a](gone.md)',
    '[a](gone.md)',
    '/home/ann/x',
    TOKEN,
    'x'.repeat(600),
  ];
  const piece = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(...AWKWARD, ...RISKY),
    fc.string({ unit: 'grapheme' }),
  );
  const description = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(''));

  test.each(['skill', 'rule', 'workflow', 'agent', 'plugin', 'sidecar'])(
    '%s, with any description it takes',
    (kind) => {
      let taken = 0;
      const property = fc.property(description, (text) => {
        const answers = { name: 'fresh', description: text, trigger: 'model_decision', command: 'node --version' };
        let result;
        try {
          result = scaffold({}, kind, answers, { global: kind === 'sidecar' });
        } catch (error) {
          return expect(error).toBeInstanceOf(UserError) && true;
        }
        taken++;
        expect(result.faults).toEqual([]);
        const written = result.after.configuration().items[0].description;
        if (text.trim()) expect(written).toBe(text.replace(/\s+/g, ' ').trim());
      });
      fc.assert(property, { seed: 7, numRuns: 120 });
      expect(taken).toBeGreaterThan(60);
    },
  );
});

test.each(['agent', 'agents', 'gemini', 'readme', 'skill', 'hooks', 'true', 'null', '123', '1e3', 'constructor'])(
  'the name %s is like any other',
  (name) => {
    for (const kind of ['skill', 'rule', 'workflow', 'agent', 'plugin', 'hook', 'mcp']) {
      const { after, faults } = scaffold({}, kind, { name, command: kind === 'mcp' ? 'run' : undefined });
      const item = after.configuration().items.find((item) => item.kind === kind);
      expect([kind, faults, item?.name, item?.status]).toEqual([kind, [], name, 'active']);
    }
  },
);

test('keeps the project’s spelling of the root', () => {
  expect(scaffold({ '_agent/AGENTS.md': 'Be brief.\n' }, 'rule', { name: 'a' }).open).toBe('/repo/_agent/rules/a.md');
});

test('merges a server into a file with comments, a BOM and CRLF', () => {
  const before = '\uFEFF{\r\n\t// Ours\r\n\t"mcpServers": {\r\n\t\t"a": { "command": "a" }\r\n\t}\r\n}\r\n';
  const { files } = scaffold({ [MCP]: before }, 'mcp', { name: 'b', url: 'https://example.com/mcp' });
  const added = '},\r\n\t\t"b": {\r\n\t\t\t"serverUrl": "https://example.com/mcp"\r\n\t\t}\r\n';
  expect(files[MCP]).toBe(before.replace('}\r\n', added));
});

test.each([
  [false, 'MODE=a=b run "two words" *.md', { command: 'run', args: ['two words', '*.md'], env: { MODE: 'a=b' } }],
  [true, 'tools\\run.exe --in data\\x', { command: 'tools\\run.exe', args: ['--in', 'data\\x'] }],
])('splits a command into words (Windows: %s)', (windows, command, server) => {
  expect(scaffold({}, 'mcp', { name: 'a', command }, { windows }).files[MCP]).toBe(servers({ a: server }));
});

test('adds to a manifest', () => {
  const contents = { ...LIBRARY, '.agents/skills.json': '{ "exclude": ["old"] }' };
  const { files } = scaffold(contents, 'manifest', { name: 'skills', path: './tools/skills/' });
  expect(JSON.parse(files['.agents/skills.json'])).toEqual({ exclude: ['old'], entries: [{ path: 'tools/skills' }] });
  expect(() => scaffold(files, 'manifest', { name: 'skills', path: 'tools/skills' })).toThrow(/already reads/);
});

test('writes a credential only where git would not commit it', () => {
  const answers = { name: 'a', command: `GITHUB_TOKEN=${TOKEN} run` };
  expect(() => scaffold({}, 'mcp', answers)).toThrow(UserError);
  expect(scaffold({ '.gitignore': 'mcp_config.json' }, 'mcp', answers).files[MCP]).toContain(TOKEN);
});

test.each([
  ['skill', { name: 'My Skill' }, {}, /"my-skill"/],
  ['skill', { name: '../up' }, {}, /lower-case/],
  ['skill', { name: 'a'.repeat(65) }, {}, /64/],
  ['rule', { name: 'nul' }, {}, /Windows/],
  ['agent', { name: 'com1' }, {}, /Windows/],
  ['agent', { name: 'review-agent' }, {}, /reserved/],
  ['skill', { name: 'tidy' }, { '.agents/skills/Tidy/notes.md': 'Mine.' }, /already exists/],
  ['workflow', { name: 'tidy' }, { [SKILL]: skill() }, /already exists/],
  ['skill', { name: 'ship' }, { [WORKFLOW]: workflow() }, /already exists/],
  ['skill', { name: 'a', description: 'word '.repeat(300) }, {}, /1,024/],
  ['rule', { name: 'a', trigger: 'always' }, {}, /always_on/],
  ['rule', { name: 'a', trigger: 'glob' }, {}, /--globs is needed/],
  ['rule', { name: 'a', trigger: 'manual', globs: '*.md' }, {}, /only with/],
  ['mcp', { name: 'a', command: 'run --key $KEY' }, {}, /No shell/],
  ['mcp', { name: 'a', url: 'example.com' }, {}, /https:/],
  ['mcp', { name: 'a', command: 'run' }, { [MCP]: servers({ a: { command: 1 } }) }, /already exists/],
  ['mcp', { name: 'a', command: 'run' }, { [MCP]: '{ "mcpServers": {' }, /is not valid/],
  ['mcp', { name: 'a', command: 'run' }, { [MCP]: '{ "servers": { "b": { "command": "b" } } }' }, /is not valid/],
  ['manifest', { name: 'skills', path: '~/skills' }, { '~/skills/tidy/SKILL.md': skill() }, /outside/],
  ['sidecar', { name: 'a', command: 'run' }, {}, /--global/],
])('refuses %s %j', (kind, answers, contents, message) => {
  expect(() => scaffold(contents, kind, answers)).toThrow(message);
});

test('the command writes once, and globally on request', () => {
  const box = sandbox();
  expect(box.run('new', 'skill', 'tidy', '--with', 'scripts,examples').stdout).toContain(`Created ${SKILL}`);
  expect(box.has('.agents/skills/tidy/examples/example.md')).toBe(true);
  const before = box.read(SKILL);
  expect(box.run('new', 'skill', 'tidy', '--description', 'Other.').status).toBe(2);
  expect(box.read(SKILL)).toBe(before);
  expect(box.run('new', 'rule', 'style', '--global').stdout).toBe('Created ~/.gemini/config/rules/style.md\n');
});
