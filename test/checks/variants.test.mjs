// Other spellings of the faults in the checks' own examples, and look-alikes that must stay quiet.
import { describe, expect, test } from 'vitest';
import { fixed, projectOf, statuses, verdicts } from '../support/memory.mjs';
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
  SKILL,
  TOKEN,
  workflow,
  WORKFLOW,
} from '../support/samples.mjs';

const loud = (files) => verdicts(files).filter((verdict) => /^(error|warning)/.test(verdict));
const hooks = (hook) => json({ guard: hook });
const globs = (value) => rule(`trigger: glob\nglobs: ${value}`);
const described = (value) => markdown(`name: tidy\ndescription: ${value}`);

describe('stays quiet on', () => {
  test.each([
    ['blanks after the fences', SKILL, '--- \nname: tidy\ndescription: Sorts.\n---\t\nBody'],
    ['no body and no final newline', SKILL, '---\nname: tidy\ndescription: Sorts.\n---'],
    ['dividers in the body', SKILL, skill('tidy', 'One\n\n---\n\nname: two\n\n---\n')],
    ['a block description with a colon and a hash', SKILL, described('|\n  Steps: sort #1.\n\n  Then trim.')],
    ['a remark after a whole sentence', SKILL, described('Sorts imports. # keep short')],
    ['C# in a description', SKILL, described('Formats C# and F# code.')],
    ['YAML 1.1 booleans', SKILL, described('Sorts.\ndisable-model-invocation: yes')],
    ['keys of other hosts', SKILL, described('Sorts.\nuser-invocable: false\nargument-hint: [x]\nmodel: opus')],
    ['a key named __proto__', SKILL, described('Sorts.\n__proto__: { name: 1 }\nconstructor: x')],
    ['anchors and aliases', SKILL, described('&d Sorts.\nsummary: *d')],
    [
      'links in code, comments and tables',
      SKILL,
      skill(
        'tidy',
        '`[a](a.md)`\n\n    [b](b.md)\n\n- x\n  ```\n  [c](c.md)\n  ```\n\n<!-- [d](d.md) -->\n\n| a |\n|---|\n| `[e](e.md)` |',
      ),
    ],
    [
      'links that are examples',
      SKILL,
      skill('tidy', '[a](url) [b]({{file}}.md) [c](path/to/x.md) [d](#top) [e](mailto:a) [f](/docs/x.md)'),
    ],
    [
      'joiners of emoji, Persian and flags',
      RULE,
      rule(undefined, '👩‍💻 می‌خواهم 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}'),
    ],
    ['the empty keys that the IDE writes', RULE, rule('trigger: always_on\nglob:\ndescription:')],
    ['the alias glob', RULE, rule('trigger: glob\nglob: "*.ts"')],
    ['Cursor keys beside a trigger', RULE, rule('trigger: always_on\nalwaysApply: true')],
    [
      'exactly 12,000 characters with CRLF and emoji',
      RULE,
      rule(undefined, `😀${prose(11_998)}`).replaceAll('\n', '\r\n'),
    ],
    ['an include in code', RULE, rule(undefined, 'Write `@[label](path.md)`.')],
    ['a Turborepo comment', WORKFLOW, workflow('```js\n// turbo.json\n//turbo\n```')],
    ['events in another case', HOOKS, hooks({ pretooluse: guard().PreToolUse, stop: [{ command: 'true' }] })],
    [
      'zero and negative timeouts',
      HOOKS,
      hooks({
        Stop: [
          { command: 'true', timeout: 0 },
          { command: 'true', timeout: -1 },
        ],
      }),
    ],
    [
      'nulls',
      HOOKS,
      hooks({ enabled: null, Stop: null, PreToolUse: [{ matcher: null, hooks: [{ command: 'true', type: null }] }] }),
    ],
    ['a hook named __proto__', HOOKS, '{ "__proto__": { "Stop": [{ "command": "true" }] } }'],
    ...['*', '', '.*', 'browser_.*', '^(run_command|search_web)$', 'Bash|run_command', 'call_mcp_tool|mcp_.*'].map(
      (matcher) => [`the matcher ${matcher}`, HOOKS, hooks(guard('true', matcher))],
    ),
    ['an empty MCP file', MCP, ''],
    ['harmless server keys', MCP, servers({ a: { type: 'stdio', command: 'a', enabled: true, description: 'x' } })],
    ['a variable that a shell expands', MCP, servers({ a: { command: 'sh', args: ['-c', 'a ${HOME}'] } })],
    [
      'placeholders for secrets',
      MCP,
      servers({ a: { command: 'a', env: { API_KEY: 'YOUR_API_KEY_1a2b3c4d5e', TOKEN: `ghp_${'x'.repeat(36)}` } } }),
    ],
    ['a README among the rules', '.agents/rules/notes/README.md', '# Ideas\n'],
    ['an index among the skills', '.agents/skills/index.md', '# Skills\n'],
    ['a skill inside an agent', '.agents/agents/a/skills/x/SKILL.md', skill('x')],
    ['another program’s plugin.json', 'src/plugin.json', '{ "name": 3 }'],
    ['a kit’s own settings.json', '.agents/settings.json', '{ "theme": "dark" }'],
  ])('%s', (_, path, text) => {
    expect(loud({ [path]: text })).toEqual([]);
  });
});

describe('gives one finding that names the cause for', () => {
  test.each([
    ['empty lines above', WORKFLOW, `\n\n${workflow()}`, 'frontmatter/not-first', /Empty lines/],
    ['a banner above', RULE, `${'> note\n'.repeat(12)}\n${rule()}`, 'frontmatter/not-first', /above/],
    ['fields without fences', RULE, 'trigger: manual\n\n# Style\n', 'frontmatter/wrong-fence', /three hyphens/],
    [
      'a block that only a divider closes',
      RULE,
      '---\ntrigger: manual\n\n# Style\nUse tabs.\n\n---\nMore\n',
      'frontmatter/unclosed',
      /never closed/,
    ],
    ['curly quotes around a trigger', RULE, rule('trigger: “always_on”'), 'rule/unknown-trigger', /curly quote/],
    ['curly quotes around globs', RULE, globs('“*.ts”'), 'rule/glob-never-matches', /curly quote/],
    ['a no-break space after a colon', RULE, rule('trigger:\u00A0manual'), 'frontmatter/invalid', /no-break/],
    [
      'the same, above another field',
      RULE,
      rule('trigger:\u00A0manual\ndescription: x'),
      'frontmatter/invalid',
      /no-break/,
    ],
    ['no space after a colon', RULE, rule('trigger:manual'), 'frontmatter/invalid', /space after/],
    ['a tab', SKILL, described('Sorts.\nmetadata:\n\ticon: x'), 'frontmatter/invalid', /tab/],
    ['a repeated line', RULE, rule('trigger: manual\ntrigger: manual'), 'frontmatter/invalid', /twice/],
    ['inner quotes', SKILL, described('"Say "go" now"'), 'frontmatter/invalid', /quote/i],
    [
      'a description that runs on',
      SKILL,
      described('Sorts the\nimports of a file.\nlicense: MIT'),
      'frontmatter/invalid',
      /indent/i,
    ],
    [
      'a misspelt description',
      SKILL,
      markdown('name: tidy\ndescripton: Sorts.'),
      'skill/missing-description',
      /descripton/,
    ],
    ['a misspelt trigger key', RULE, rule('Trigger: manual'), 'rule/missing-trigger', /"Trigger"/],
    ['globs without a trigger', RULE, rule('globs: "*.ts"'), 'rule/missing-trigger', /trigger: glob/],
    ['Copilot’s key', RULE, rule('applyTo: "src/**/*.{ts,tsx}"'), 'rule/foreign-keys', /Copilot/],
    ['Claude Code’s key', RULE, rule('paths:\n  - "*.ts" # code\n  - "*.tsx"'), 'rule/foreign-keys', /Claude/],
    ['a backslash', RULE, globs("'**\\*.ts'"), 'rule/glob-never-matches', /backslash/],
    ['Cursor’s file ending', '.agents/rules/style.mdc', rule(), 'place/wrong-name', /style\.md/],
    ['SKILL.md without a folder', '.agents/skills/SKILL.md', skill(), 'place/loose-file', /skills\/tidy\/SKILL\.md/],
    ['curly quotes in JSON', HOOKS, '{ “a”: {} }', 'hooks/invalid-json', /curly quote/],
    [
      'a Windows path in JSON',
      MCP,
      '{ "mcpServers": { "a": { "command": "x", "args": ["C:\\tools\\my"] } } }',
      'mcp/invalid-json',
      /backslash/,
    ],
    [
      'a comment',
      HOOKS,
      '{\n  // Why\n  "a": { "Stop": [{ "command": "true" }] }\n}\n',
      'hooks/invalid-json',
      /comments/,
    ],
    [
      'a description at the top',
      HOOKS,
      json({ description: 'Mine', a: { Stop: [{ command: 'true' }] } }),
      'hooks/top-level-value',
      /description/,
    ],
    ['an event at the top', HOOKS, json(guard()), 'hooks/top-level-value', /named hook/],
    [
      'a timeout in quotes',
      HOOKS,
      hooks({ Stop: [{ command: 'true', timeout: '5' }] }),
      'hooks/wrong-type',
      /whole number/,
    ],
    [
      'a type in capitals',
      HOOKS,
      hooks({ Stop: [{ type: 'Command', command: 'true' }] }),
      'hooks/wrong-type',
      /"command"/,
    ],
    ['a bare command', HOOKS, hooks({ Stop: ['true'] }), 'hooks/wrong-type', /object/],
    ['an event that is no list', HOOKS, hooks({ Stop: { command: 'true' } }), 'hooks/wrong-type', /list/],
    [
      'an event beside its counterpart',
      HOOKS,
      hooks({ ...guard(), before_tool_call: guard('echo').PreToolUse }),
      'hooks/unknown-event',
      /PreToolUse/,
    ],
    [
      'an event of Cursor',
      HOOKS,
      hooks({ beforeShellExecution: [{ command: 'true' }] }),
      'hooks/unknown-event',
      /Cursor/,
    ],
    [
      'names with commas',
      HOOKS,
      hooks(guard('true', 'run_command, search_web')),
      'hooks/foreign-tool',
      /run_command\|search_web/,
    ],
    ['Claude Code’s file tools', HOOKS, hooks(guard('true', '^(Write|Edit)$')), 'hooks/foreign-tool', /write_to_file/],
    ['servers at the top', MCP, json({ a: { command: 'a' } }), 'mcp/missing-wrapper', /mcpServers/],
    [
      'a timeout in milliseconds',
      MCP,
      servers({ a: { command: 'a', timeout: 30000 } }),
      'mcp/ignored-key',
      /timeoutSeconds/,
    ],
    [
      'a model’s full name',
      AGENT,
      markdown('name: a\ndescription: b\nmodel: gemini-3-flash'),
      'agent/unknown-model',
      /flash/,
    ],
  ])('%s, and mends it', (_, path, text, check, words) => {
    const findings = projectOf({ [path]: text })
      .findings()
      .filter(({ severity }) => severity !== 'hint');
    expect(findings).toMatchObject([{ check, message: expect.stringMatching(words) }]);
    expect(loud(fixed({ [path]: text }))).toEqual([]);
  });
});

describe('a fix keeps', () => {
  test('the comments among a list’s items', () => {
    expect(fixed({ [RULE]: globs('# which\n  - "*.ts" # code\n  - "*.md" # docs') })[RULE]).toBe(
      rule('trigger: glob\n# which\n# code\nglobs: "*.ts,*.md" # docs'),
    );
  });

  test('the words of a comment or a description in hooks.json', () => {
    const text = '{\n  "description": "Mine",\n  // Why\n  "a": { "Stop": [{ "command": "true" }] }\n}\n';
    expect(JSON.parse(fixed({ [HOOKS]: text })[HOOKS])).toEqual({
      a: { Stop: [{ _comment: 'Why', command: 'true', description: 'Mine' }] },
    });
  });

  test('a byte order mark in JSON', () => {
    expect(fixed({ [MCP]: `\uFEFF${servers({ a: { command: 'a', enabled: false } })}` })[MCP]).toBe(
      `\uFEFF${servers({ a: { command: 'a', disabled: true } })}`,
    );
  });

  test('both files’ servers, and their comments, in a merge', () => {
    const after = fixed({
      '.agents/mcp.json': '{ "mcpServers": { "b": { /* new */ "command": "b" } } }',
      [MCP]: '{\n  "mcpServers": {\n    "a": { "command": "a" } // old\n  }\n}\n',
    });
    expect(after).toEqual({
      [MCP]:
        '{\n  "mcpServers": {\n    "a": { "command": "a" }, // old\n    "b": { /* new */ "command": "b" }\n  }\n}\n',
    });
  });

  test.each([
    [
      'two different servers of one name apart',
      { '.agents/mcp.json': servers({ a: { command: 'b' } }), [MCP]: servers({ a: { command: 'a' } }) },
    ],
    [
      'a credential out of git',
      { '.agents/mcp.json': servers({ a: { command: 'a', env: { T: TOKEN } } }), '.gitignore': 'mcp.json\n' },
    ],
    ['a file that is not UTF-8 as it is', { [RULE]: rule('trigger: always', 'caf\uFFFD') }],
    [
      'its hands off a file outside the project',
      { [RULE]: '-> /home/me/style.md', '~/style.md': rule('trigger: always') },
    ],
  ])('%s', (_, files) => {
    expect(fixed(files)).toEqual(files);
  });

  test('a nested rule’s includes, by naming its folder in a manifest', () => {
    const files = { '.agents/rules/web/a.md': rule(undefined, '@[b](b.txt)'), '.agents/rules/web/b.txt': 'B' };
    expect(fixed(files)).toEqual({
      ...files,
      '.agents/rules.json': json({ entries: [{ path: '.agents/rules/web' }] }),
    });
    expect(statuses(fixed(files))).toEqual(['rule a active']);
  });

  test('every line of a rule that it splits', () => {
    const body = ['One', 'Two', 'Three']
      .map((title) => `## ${title}\n\`\`\`\n# not a heading\n\`\`\`\n${prose(7000)}`)
      .join('');
    const parts = Object.entries(fixed({ [RULE]: `---\ntrigger: always_on\n---\n${body}` })).sort(
      ([a], [b]) => a.length - b.length || a.localeCompare(b),
    );
    expect(parts).toHaveLength(3);
    expect(parts.map(([, text]) => text.replace('---\ntrigger: always_on\n---\n', '')).join('')).toBe(body);
  });
});

test('a lookahead is no RE2', () => {
  expect(loud({ [HOOKS]: hooks(guard('true', '(?!view_file).*')) })).toEqual(['error hooks/invalid-matcher']);
});

test('a fault in one server drops that server alone', () => {
  expect(statuses({ [MCP]: servers({ a: { command: 'a', args: [1] }, b: { command: 'b' } }) })).toEqual([
    'mcp a ignored',
    'mcp b active',
  ]);
});

describe('a safe fix writes', () => {
  test.each([
    [
      'at the left margin',
      '  description: Hi\n  globs: # which\n    - "*.ts"',
      'trigger: glob\ndescription: Hi\n# which\nglobs: "*.ts"',
    ],
    [
      'inside braces',
      '{alwaysApply: false, paths: ["*.ts"], applyTo: "a.js"}',
      '{trigger: glob, globs: "*.ts,a.js", }',
    ],
    ['a new key inside braces', '{globs: "*.ts"}', '{trigger: glob, globs: "*.ts"}'],
    ['an unquoted list as patterns', 'trigger: glob\nglobs: [*.ts, *.tsx]', 'trigger: glob\nglobs: "*.ts,*.tsx"'],
    ['unquoted items as patterns', 'trigger: glob\nglobs:\n  - *.ts\n  - *.tsx', 'trigger: glob\nglobs: "*.ts,*.tsx"'],
    ['a comment outside the quotes', 'trigger: glob\nglobs: *.ts # code', 'trigger: glob\nglobs: "*.ts" # code'],
    [
      'two quoted patterns as one string',
      "trigger: glob\nglobs: '*.ts', '*.tsx'",
      'trigger: glob\nglobs: "*.ts,*.tsx"',
    ],
    ['nested braces in full', 'trigger: glob\nglobs: "*.{ts,{js,jsx}}"', 'trigger: glob\nglobs: "*.ts,*.js,*.jsx"'],
    [
      'commas for other separators',
      'trigger: glob\nglobs: "*.ts *.js;/src/"',
      'trigger: glob\nglobs: "*.ts,*.js,**/src/**"',
    ],
    ['commas for lines', 'trigger: glob\nglobs: |\n  *.ts\n  *.js', 'trigger: glob\nglobs: "*.ts,*.js"'],
    [
      'nothing for an escaped bracket',
      "trigger: glob\nglobs: '**/\\[id\\]/*'",
      "trigger: glob\nglobs: '**/\\[id\\]/*'",
    ],
    ['always_on for "yes"', 'alwaysApply: yes', 'trigger: always_on'],
    [
      'every quote of a description',
      'trigger: manual\ndescription: "Foo" and "bar"',
      'trigger: manual\ndescription: "\\"Foo\\" and \\"bar\\""',
    ],
    [
      'a quote that was left open',
      'trigger: manual\ndescription: "Does things',
      'trigger: manual\ndescription: "Does things"',
    ],
    [
      'a description below its key',
      'trigger: manual\ndescription:\n  Does x.\n  Triggers: a',
      'trigger: manual\ndescription:\n  "Does x. Triggers: a"',
    ],
  ])('%s', (_, before, after) => {
    expect(fixed({ [RULE]: rule(before) }, { unsafe: false })[RULE]).toBe(rule(after));
  });

  test.each([
    [
      'before prose that looks like fields',
      'trigger: manual\nNote: never push.\n- Use tabs\n',
      'trigger: manual\n---\nNote: never push.\n- Use tabs\n',
    ],
    [
      'after a comment among the fields',
      'trigger: manual\n# c\ndescription: x\nBody.',
      'trigger: manual\n# c\ndescription: x\n---\nBody.',
    ],
    ['in place of a near miss', 'trigger: manual\n----\nBody.', 'trigger: manual\n---\nBody.'],
  ])('the closing line %s', (_, before, after) => {
    expect(fixed({ [RULE]: `---\n${before}` })[RULE]).toBe(`---\n${after}`);
  });

  test.each([
    [
      'what a manifest leaves out',
      {
        '.agents/rules.json': json({ entries: [{ path: 'docs', include_only: ['a'] }], exclude: ['style'] }),
        'docs/post.md': rule('paths: [/blog]'),
        [RULE]: rule('trigger: always'),
      },
    ],
    [
      'half of a rule that git ignores',
      { [RULE]: rule(undefined, `${prose(11_000)}# More\n${prose(5000)}`), '.gitignore': 'style.md\n' },
    ],
  ])('nothing to %s, nor does an unsafe one', (_, files) => {
    expect(fixed(files)).toEqual(files);
  });
});

test.each([
  [{ '.agents/rules/web/a.md': 'Use tabs.\n' }, ['error place/too-deep', 'warning rule/missing-trigger']],
  [{ '.agents/rules/web/a.md': 'Use tabs.\n', [RULE]: rule(undefined, '@[a](web/a.md)') }, []],
  [{ '.agents/skills/z/instructions.md': skill('z') }, ['error place/wrong-name']],
  [{ '.agents/rule/a.md': rule(), 'agents.md': 'Text.\n' }, ['warning place/not-read', 'warning place/not-read']],
  [{ '.agents/skills.json': json([{ path: 'team' }]) }, ['error manifest/invalid-json']],
  [{ [SKILL]: described('Sorts\n  and trims. Use when: asked') }, ['warning frontmatter/unquoted-colon']],
  [{ [SKILL]: described('Caf\uFFFD.') }, ['error file/mixed-encoding']],
  [{ [RULE]: rule().replaceAll('\n', '\r') }, ['error frontmatter/wrong-fence']],
  [{ [RULE]: prose(30_000) }, ['error rule/missing-trigger']],
  [{ [RULE]: rule(undefined, '@[a](../a.md)'), '.agents/a.md': prose(15_000) }, ['warning rule/too-long']],
  [{ [WORKFLOW]: markdown('description: Does it.\n\nUse when asked.\nlicense: MIT') }, ['error frontmatter/invalid']],
])('%o gives %j', (files, wanted) => {
  expect(loud(files)).toEqual(wanted);
});
