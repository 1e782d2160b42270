import MarkdownIt from 'markdown-it';
import { expect, it } from 'vitest';
import { textIn } from '../../server/src/base/span';
import { hoverAt } from '../../server/src/editing/hover';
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
  TOKEN,
  workflow,
  WORKFLOW,
} from '../support/samples.mjs';
import { atCaret, CHECK } from './caret.mjs';

const hover = (contents) =>
  atCaret(contents, { checks: [CHECK] }).ask(hoverAt, { now: new Date('2027-01-02T00:00Z') })?.markdown;
const SIDECAR = '~/.gemini/config/sidecars/nightly/sidecar.json';

it.each([
  [RULE, rule('trig‸ger: glob'), /`always_on`: The whole rule[^]*Required/],
  [RULE, rule('trigger: man‸ual'), /only when you @-mention it/],
  [SKILL, markdown('disable-model‸-invocation: true'), /Default: `false`[^]*Honoured by Antigravity and Claude Code\./],
  [SKILL, markdown('argument‸-hint: x'), /Antigravity ignores `argument-hint`[^]*Honoured by Claude Code\./],
  [AGENT, markdown('tools: [view‸_file]'), /current builds send `read_file`[^]*`AbsolutePath`/],
  [HOOKS, '{"a": {"pre‸tooluse": [', /before a tool runs/],
  [HOOKS, json({ a: guard('x‸') }), /runs in `.agents`/],
  [HOOKS, json({ a: guard('x', '.*_fi‸le') }), /selects 5 known tools[^]*`view_file` \(older name of `read_file`\)/],
  [HOOKS, json({ a: guard('x', '‸*') }), /every tool/],
  [HOOKS, json({ a: guard('x', 'mcp_‸.*') }), /no known tool[^]*`call_mcp_tool`/],
  [HOOKS, json({ a: guard('x', '(?!‸a)') }), /not valid RE2/],
  [MCP, '{"mcpServers": {"a": {"server‸Url": ""}}}', /Streamable HTTP/],
  ['.agylens.json', `{"checks": {"‸${CHECK.id}": "off"}}`, /A rule shouts/],
  [RULE, rule(`# agylens-disable ‸${CHECK.id}`), /The model overreacts/],
  ['.agents/hooks.test.yaml', 'tests:\n  - name: a\n    ‸expect: denied\n', /The outcome/],
  [WORKFLOW, workflow('  // tur‸bo-all'), /every command/],
  [SKILL, skill('tidy', '// tur‸bo'), /only in a workflow/],
  [
    SIDECAR,
    '{"builtin": "schedule", "args": ["CRON_TZ=UTC 0 9 ‸* * 1"]}',
    /only on Monday[^]*4 January 2027[^]*11 January[^]*18 January/,
  ],
  [SIDECAR, '{"builtin": "schedule", "args": ["0 ‸9"]}', /2 fields, not 5/],
])('%s: %j', (name, text, words) => expect(hover({ [name]: text })).toMatch(words));

it('says nothing of prose, plain values and unknown keys', () => {
  for (const text of [skill('tidy', 'Do ‸it.'), skill('ti‸dy'), markdown('col‸our: red'), skill('tidy', '/no‸ne')])
    expect(hover({ [SKILL]: text })).toBeUndefined();
});

it('lists the files that the pattern under the pointer matches', () => {
  const files = {
    '.gitignore': 'out/\n*.gen.sql',
    'a.sql': '',
    'db/b.sql': '',
    'c.gen.sql': '',
    'out/d.sql': '',
    '.github/e.sql': '',
  };
  const on = (globs) => atCaret({ ...files, [RULE]: rule(`trigger: glob\nglobs: "${globs}"`) });
  const { ask, file } = on('*.ts,*.s‸ql');
  expect(ask(hoverAt).markdown).toBe(
    '`*.sql` matches 3 files in this project.\n\n- `a.sql`\n- `db/b.sql`\n- `.github/e.sql`',
  );
  expect(textIn(file.text, ask(hoverAt).span)).toBe('*.sql');
  expect(on('*.t‸s,*.sql').ask(hoverAt).markdown).toBe('`*.ts` matches no file in this project.');
  expect(on('**/d‸b/**').ask(hoverAt).markdown).toMatch('` matches 1 file');
  expect(on('d‸b/**').ask(hoverAt).markdown).toMatch('Write `**/db/**`');
});

it('stops walking a huge project, and says so', () => {
  const files = Object.fromEntries(Array.from({ length: 10_100 }, (_, at) => [`data/${at}.csv`, '']));
  const words = hover({ ...files, [RULE]: rule('globs: "*.c‸sv"') });
  expect(words).toMatch(/among the first 9,99\d of this project[^]*and 9,9\d\d more$/);
});

it('shows what a slash name calls, and why it does not load', () => {
  const contents = { 'AGENTS.md': 'Run /ti‸dy.', [SKILL]: skill() };
  expect(hover(contents)).toMatch(/^Skill in `.agents\/skills\/tidy\/SKILL.md`\n\nSorts imports/);
  expect(hover({ ...contents, '.agents/skills.json': json({ exclude: ['tidy'] }) })).toMatch('**Disabled.**');
});

it('keeps a user’s text as text, without secrets', () => {
  const description = `![a](https://a.test/b.png) <b>x</b> www.a.test \`c\` ${TOKEN}`;
  const words = hover({ 'AGENTS.md': '/ti‸dy', [SKILL]: markdown(`description: ${JSON.stringify(description)}`) });
  const render = (text) => new MarkdownIt({ html: true }).render(text);
  expect(render(words)).not.toMatch(/<(img|a|b)\b/);
  expect(words).not.toContain(TOKEN.slice(4));
  expect(render(hover({ 'a` <b>x `.md': '', [RULE]: rule('globs: "a‸*"') }))).toContain(
    '<code>a` &lt;b&gt;x `.md</code>',
  );
});

it('does not show the description of a private file', () => {
  const contents = {
    'AGENTS.md': '/ti‸dy',
    [SKILL]: '-> /home/me/notes.md',
    '~/notes.md': markdown('description: Diary'),
  };
  expect(hover(contents)).toBe('Skill in `.agents/skills/tidy/SKILL.md`');
});
