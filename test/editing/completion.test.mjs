import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyEdits, replace } from '../../server/src/base/change';
import { completionsAt, isInvitingSpace } from '../../server/src/editing/completion';
import { withoutStops } from '../../server/src/editing/completion/snippet';
import { EVENT_NAMES } from '../../server/src/platform/hooks';
import { TRIGGER_NAMES } from '../../server/src/platform/rules';
import {
  AGENT,
  guard,
  HOOKS,
  json,
  markdown,
  MCP,
  rule,
  RULE,
  skill,
  SKILL,
  workflow,
  WORKFLOW,
} from '../support/samples.mjs';
import { atCaret, CHECK } from './caret.mjs';

const TESTS = '.agents/hooks.test.yaml';
const SIDECAR = '~/.gemini/config/sidecars/nightly/sidecar.json';
const PLUGIN = '.agents/plugins/kit/plugin.json';
const MANIFEST = '.agents/skills.json';
const AROUND = {
  '.agents/hooks/guard.mjs': '',
  '.agents/skills/deploy/SKILL.md': skill('deploy'),
  'docs/style guide.md': '',
  'src/a.ts': '',
  'src/b.ts': '',
};

const start = (name, text) => atCaret({ ...AROUND, [name]: text }, { checks: [CHECK] });
const labels = (name, text) =>
  start(name, text)
    .ask(completionsAt)
    .map(({ label }) => label);

function accept(name, text, label) {
  const { ask, file } = start(name, text);
  const offered = ask(completionsAt);
  expect(offered.map((each) => each.label)).toContain(label);
  const { span, snippet, alsoEdit } = offered.find((each) => each.label === label);
  return applyEdits(file.text, [...(alsoEdit ? [alsoEdit] : []), replace(span, withoutStops(snippet))]);
}

describe('frontmatter', () => {
  it('offers the keys that are absent, required ones first', () => {
    expect(labels(RULE, '---\n‸\ndescription: x\n---\n')).toEqual(['trigger', 'globs', 'glob']);
    expect(labels(SKILL, '---\nname: tidy\nd‸\n---\n')[0]).toBe('description');
    expect(labels(SKILL, '---\nmetadata:\n  ‸\n---\n')).toEqual(['icon', 'logo', 'publisher', 'version']);
  });

  it.each(['---\ntrigger: ‸\n---\n', '---\ntrigger:‸', '---\r\ntrigger: al‸\r\n---\r\n', '\uFEFF---\ntrigger: "‸'])(
    'offers the triggers in %j',
    (text) => expect(labels(RULE, text)).toEqual(TRIGGER_NAMES),
  );

  it.each([
    [RULE, '---\ntri‸\n---\n', 'trigger', '---\ntrigger: \n---\n'],
    [RULE, '---\ntri‸g: glob\n---\n', 'trigger', '---\ntrigger: glob\n---\n'],
    [RULE, '---\ntrigger:‸\n---\n', 'glob', '---\ntrigger: glob\n---\n'],
    [RULE, '---\ntrigger: "gl‸" # why\n---\n', 'glob', '---\ntrigger: glob # why\n---\n'],
    [RULE, '---\ntrigger: glob\ngl‸', 'globs', '---\ntrigger: glob\nglobs: ""'],
    [RULE, '---\nglobs: ‸\n---\n', '*.ts', '---\nglobs: "*.ts"\n---\n'],
    [RULE, '---\nglobs: *.t‸\n---\n', '*.ts', '---\nglobs: "*.ts"\n---\n'],
    [RULE, '---\nglobs: "*.md,‸"\n---\n', '**/src/**', '---\nglobs: "*.md,**/src/**"\n---\n'],
    [RULE, '‸', 'glob rule', '---\ntrigger: glob\nglobs: ""\n---\n'],
    [SKILL, '---‸', 'skill', '---\nname: tidy\ndescription: \n---\n'],
    [SKILL, '---\nname: ‸\n---\n', 'tidy', '---\nname: tidy\n---\n'],
    [
      SKILL,
      '---\ndescription: Use: often\ndis‸\n---\n',
      'disable-slash-command',
      '---\ndescription: Use: often\ndisable-slash-command: true\n---\n',
    ],
    [AGENT, '---\ntools: [read_file, ru‸\n---\n', 'run_command', '---\ntools: [read_file, run_command\n---\n'],
    [
      AGENT,
      '---\ntools:\n  - read_file\n  - ‸\n---\n',
      'edit_file',
      '---\ntools:\n  - read_file\n  - edit_file\n---\n',
    ],
    [AGENT, '---\nskills:\n- ../skills/‸\n---\n', 'deploy/', '---\nskills:\n- ../skills/deploy/\n---\n'],
    [AGENT, '---\ncommandExecutionPolicy: ‸\n---\n', 'off', '---\ncommandExecutionPolicy: "off"\n---\n'],
  ])('%s: %j with %s', (name, text, label, result) => expect(accept(name, text, label)).toBe(result));

  it.each([
    '---\ndescription: Use it ‸\n---\n',
    '---\ndescription: |\n  tri‸\n---\n',
    '---\ndescription: One\n  tri‸\n---\n',
    '---\n# tri‸\n---\n',
    '---\ntrigger: glob # ‸\n---\n',
    '---\nglobs: "*.ts"‸\n---\n',
    '---\ntrigger: glob\n---\ntri‸',
  ])('keeps quiet in %j', (text) => expect(labels(RULE, text)).toEqual([]));

  it('offers no frontmatter in AGENTS.md', () => expect(labels('AGENTS.md', '‸')).toEqual([]));
});

describe('JSON', () => {
  it('offers each event in its own shape', () => {
    expect(labels(HOOKS, '{"a": {"Stop": [], "‸')).toEqual([
      'enabled',
      ...EVENT_NAMES.filter((name) => name !== 'Stop'),
    ]);
    expect(JSON.parse(accept(HOOKS, '{"a": {"Pre‸"}}', 'PreToolUse'))).toEqual({ a: guard('', '') });
    expect(JSON.parse(accept(HOOKS, '{"a": {St‸}}', 'Stop'))).toEqual({ a: { Stop: [{ command: '' }] } });
  });

  it.each([
    [HOOKS, '‸', 'PreToolUse hook', { 'my-hook': guard('', '') }],
    [HOOKS, '{"a": {}\n‸\n"b": {}}', 'Stop hook', { a: {}, 'my-hook': { Stop: [{ command: '' }] }, b: {} }],
    [
      HOOKS,
      '{"a": {"Stop": [{"command": "x"}‸]}}',
      '{ command }',
      { a: { Stop: [{ command: 'x' }, { command: '' }] } },
    ],
    [HOOKS, '{"a": {"enab‸": false}}', 'enabled', { a: { enabled: false } }],
    [HOOKS, '{"a": {"Stop": [{"ti‸}]}}', 'timeout', { a: { Stop: [{ timeout: 30 }] } }],
    [
      HOOKS,
      json({ a: guard('x', 'run_command|wr‸') }),
      'write_file',
      { a: guard('x', 'run_command|write_file|write_to_file') },
    ],
    [HOOKS, json({ a: guard('node hooks/‸') }), 'guard.mjs', { a: guard('node hooks/guard.mjs') }],
    [HOOKS, json({ a: guard('ho‸') }), 'hooks/', { a: guard('./hooks/') }],
    [MCP, '‸', 'remote server', { mcpServers: { 'my-server': { serverUrl: '' } } }],
    [MCP, '{"mcpServers": {‸}}', 'local server', { mcpServers: { 'my-server': { command: '', args: [''] } } }],
    [MCP, '{"mcpServers": {"a": {"disabled": ‸}}}', 'true', { mcpServers: { a: { disabled: true } } }],
    [
      MCP,
      '{"mcpServers": {"a": {"tools": {"t": {"background": "‸"}}}}}',
      'always',
      { mcpServers: { a: { tools: { t: { background: 'always' } } } } },
    ],
    [PLUGIN, '{"‸"}', '$schema', { $schema: 'https://antigravity.google/schemas/v1/plugin.json' }],
    [PLUGIN, '{"name": "‸"}', 'kit', { name: 'kit' }],
    [MANIFEST, '{"entries": [{"path": "docs/‸"}]}', 'style guide.md', { entries: [{ path: 'docs/style guide.md' }] }],
    [MANIFEST, '{"exclude": [‸]}', 'deploy', { exclude: ['deploy'] }],
    [SIDECAR, '{"builtin": "schedule", "args": ["‸"]}', '0 * * * *', { builtin: 'schedule', args: ['0 * * * *'] }],
    ['.agylens.json', '{"checks": {"rule/‸"}}', CHECK.id, { checks: { [CHECK.id]: '' } }],
    [
      '.agylens.json',
      '{"overrides": [{}, {"checks": {"x": ‸}}]}',
      'off',
      { overrides: [{}, { checks: { x: 'off' } }] },
    ],
    ['.agylens.json', '{"hosts": ["codex", "‸"]}', 'gemini-cli', { hosts: ['codex', 'gemini-cli'] }],
  ])('%s: %j with %s', (name, text, label, value) => expect(JSON.parse(accept(name, text, label))).toEqual(value));

  it('offers the tools and events that the settings add', () => {
    const settings = { '.agylens.json': json({ tools: ['new_tool'], events: ['NewEvent'] }) };
    const offered = (text) =>
      atCaret({ ...settings, [HOOKS]: text })
        .ask(completionsAt)
        .map(({ label }) => label);
    expect(offered(json({ a: guard('x', '‸') }))).toContain('new_tool');
    expect(offered('{"a": {‸}}')).toContain('NewEvent');
  });

  it.each([
    [MCP, '{ // ‸\n}'],
    [MCP, '{}‸'],
    [HOOKS, '{"a": {"Stop": [{"matcher": "‸"}]}}'],
    [HOOKS, '{"a": {"Stop": [{"command": "x"‸}]}}'],
    ['.mcp.json', '{"mcpServers": {"a": {‸}}}'],
  ])('keeps quiet in %s: %j', (name, text) => expect(labels(name, text)).toEqual([]));
});

describe('hook tests', () => {
  it.each([
    ['‸', 'tests', 'tests:\n  - name: \n    expect: '],
    ['tests:\n  - ‸', 'name', 'tests:\n  - name: '],
    ['tests:\n  - name: a\n    expect: ‸\n', 'denied', 'tests:\n  - name: a\n    expect: denied\n'],
    ['tests:\n  - tool: r‸\n', 'read_file', 'tests:\n  - tool: read_file\n'],
    [
      'tests:\n  - tool: run_command\n    args:\n      ‸\n',
      'CommandLine',
      'tests:\n  - tool: run_command\n    args:\n      CommandLine: \n',
    ],
    ['tests:\n  - tool: read_file\n    args: { P‸ }\n', 'Path', 'tests:\n  - tool: read_file\n    args: { Path:  }\n'],
    ['tests:\n  - hook: ‸\n', 'mine', 'tests:\n  - hook: mine\n'],
  ])('%j with %s', (text, label, result) => {
    const { ask, file } = atCaret({ [HOOKS]: json({ mine: guard() }), [TESTS]: text });
    const { span, snippet } = ask(completionsAt).find((each) => each.label === label);
    expect(applyEdits(file.text, [replace(span, withoutStops(snippet))])).toBe(result);
  });
});

describe('text', () => {
  it.each([
    [WORKFLOW, workflow('Run /de‸ now.'), '/deploy', workflow('Run /deploy now.')],
    [WORKFLOW, workflow('Run `/‸`.'), '/deploy', workflow('Run `/deploy`.')],
    [WORKFLOW, workflow('// t‸'), '// turbo-all', workflow('// turbo-all')],
    [SKILL, markdown('description: After /‸'), '/deploy', markdown('description: After /deploy')],
    ['AGENTS.md', 'See @[style](docs/st‸).', 'style guide.md', 'See @[style](docs/style guide.md).'],
    [RULE, rule('# agylens-disable ru‸'), CHECK.id, rule(`# agylens-disable ${CHECK.id}`)],
    [
      'AGENTS.md',
      '<!-- agylens-disable-next-line a/b, ‸ -->',
      CHECK.id,
      `<!-- agylens-disable-next-line a/b, ${CHECK.id} -->`,
    ],
  ])('%s: %j with %s', (name, text, label, result) => expect(accept(name, text, label)).toBe(result));

  it.each(['and/‸', 'https://‸', '[a](/‸', 'src/*/‸', '</‸'])('offers no command after %s', (text) =>
    expect(labels(WORKFLOW, workflow(text))).toEqual([]),
  );

  it('bounds the list of a large project, and narrows it by what is typed', () => {
    const many = Object.fromEntries(
      Array.from({ length: 150 }, (_, at) => [`.agents/skills/s${at}/SKILL.md`, skill(`s${at}`)]),
    );
    expect(atCaret({ ...many, 'AGENTS.md': 'Run /‸' }).ask(completionsAt)).toHaveLength(100);
    expect(atCaret({ ...many, 'AGENTS.md': 'Run /s149‸' }).ask(completionsAt)).toMatchObject([{ label: '/s149' }]);
  });

  it('lets only some spaces open the list', () => {
    const invites = (text) => isInvitingSpace(text, text.length);
    expect(['trigger: ', '  - ', '# agylens-disable ', '    ', 'node '].map(invites)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ]);
  });
});

it('keeps every offer on the line of the caret, however the file is cut', () => {
  const files = [
    [HOOKS, json({ a: { ...guard('node hooks/guard.mjs'), Stop: [{ command: 'x', timeout: 3 }] } })],
    [
      AGENT,
      markdown('name: "a"\ntools: [read_file, \'x\']\nskills:\n  - ../skills\nmodel: pro', 'Run /deploy @[a](../x).'),
    ],
    [TESTS, 'tests:\n  - name: a\n    tool: run_command\n    args: { CommandLine: "x" }\n'],
  ];
  const cuts = fc.tuple(fc.constantFrom(...files), fc.nat(), fc.nat(30), fc.boolean());
  const holds = ([[name, text], at, gap, crlf]) => {
    const cut = at % text.length;
    const marked = `${text.slice(0, cut)}‸${text.slice(cut + gap)}`;
    const { ask, file, offset } = start(name, crlf ? marked.replaceAll('\n', '\r\n') : marked);
    for (const { span } of ask(completionsAt)) {
      expect(span.start <= offset && offset <= span.end).toBe(true);
      expect(file.text.slice(span.start, span.end)).not.toMatch(/[\r\n]/);
    }
  };
  fc.assert(fc.property(cuts, holds), { seed: 4, numRuns: 600 });
});
