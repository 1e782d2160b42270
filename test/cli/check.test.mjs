import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOOKS, json, MCP, prose, rule, RULE, servers, skill, SKILL, TOKEN } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const BAD = rule('trigger: always');
const WARNED = rule('trigger: glob\nglobs: "src/**"');
const onUnix = test.skipIf(process.platform === 'win32');

describe('the report', () => {
  test('shows the line, a caret and a summary', () => {
    const { stdout, status } = sandbox({ [RULE]: BAD }).run('check');
    expect(stdout).toBe(
      [
        '.agents/rules/style.md:2:10 error rule/unknown-trigger (--fix)',
        '  "always" is not a trigger, so Antigravity drops this rule. Use always_on.',
        '  2 | trigger: always',
        '    |          ^^^^^^',
        '',
        '1 error in 1 file. --fix resolves 1 finding.\n',
      ].join('\n'),
    );
    expect(status).toBe(1);
  });

  test('folds many findings of one check, unless asked for all', () => {
    const project = sandbox(
      Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`.agents/rules/r${at}.md`, BAD])),
    );
    expect(project.run('check').stdout).toMatch(/and 29 more in .* and 27 more files/);
    expect(project.run('check', '--all').stdout.match(/rule\/unknown-trigger/g)).toHaveLength(30);
  });

  test('counts columns in UTF-16 units, after any byte order mark', () => {
    const { findings } = sandbox({ [HOOKS]: '\uFEFF{ "😀": {}, "v": 1 }' }).json('check');
    expect(findings).toMatchObject([{ file: HOOKS, line: 1, column: 13, endLine: 1, endColumn: 16, fixable: null }]);
  });

  test('escapes GitHub annotations', () => {
    expect(sandbox({ '.agents/rules/a,b%.md': BAD }).run('check', '--format', 'github').stdout).toMatch(
      /^::error file=\.agents\/rules\/a%2Cb%25\.md,line=2,col=10,endColumn=16,title=rule\/unknown-trigger::"always"/,
    );
  });

  test('gives SARIF with a rule for each result', () => {
    const { runs, version } = JSON.parse(
      sandbox({ '.agents/rules/a b.md': BAD }).run('check', '--format', 'sarif').stdout,
    );
    const [result] = runs[0].results;
    expect([version, runs[0].tool.driver.rules[result.ruleIndex].id]).toEqual(['2.1.0', result.ruleId]);
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: '.agents/rules/a%20b.md' },
      region: { startLine: 2, startColumn: 10, endLine: 2, endColumn: 16 },
    });
  });

  test('passes no escape sequence to the terminal', () => {
    expect(sandbox({ [RULE]: 'Text \x1b[2J more\n' }).run('check').stdout).not.toContain('\x1b');
  });

  test.each([
    ['check'],
    ['check', '--diff'],
    ['check', '--format', 'json'],
    ['check', '--format', 'sarif'],
    ['check', '--format', 'github'],
    ['list'],
  ])('%s %s %s shows no secret', (...args) => {
    const { stdout } = sandbox({
      [MCP]: JSON.stringify({
        mcpServers: { a: { command: 'a', enabled: false, env: { A: TOKEN, DB_PASSWORD: 'hunter2' } } },
      }),
    }).run(...args);
    expect(stdout).not.toBe('');
    expect(stdout).not.toMatch(new RegExp(`${TOKEN.slice(4, 12)}|hunter2`));
  });

  onUnix('shows no line of a private file that a rule links to', () => {
    const { stdout } = sandbox({
      '~/diary.md': 'Dear diary\n',
      '.env': 'Dear env\n',
      '.gitignore': '.env',
      [RULE]: '-> ../../../home/diary.md',
      '.agents/rules/b.md': '-> ../../.env',
    }).run('check');
    expect(stdout).toContain('2 errors');
    expect(stdout).not.toContain('Dear');
  });

  onUnix('does not hang on a pipe', () => {
    const project = sandbox({ [SKILL]: skill() });
    execFileSync('mkfifo', [project.pathOf(HOOKS)]);
    expect(project.json('check').findings).toMatchObject([{ check: 'file/unreadable' }]);
  });
});

describe('what is checked', () => {
  const files = {
    [RULE]: BAD,
    [`web/${RULE}`]: BAD,
    'lone/SKILL.md': '---\nname: lone\n',
    'notes/deep/SKILL.md': 'Text.\n',
    '~/.gemini/config/rules/a.md': BAD,
  };
  const errors = (...args) =>
    sandbox(files)
      .json('check', ...args)
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ file }) => file);

  test.each([
    [[], [RULE, 'lone/SKILL.md', `web/${RULE}`]],
    [['web'], [`web/${RULE}`]],
    [
      ['.agents/rules', RULE, 'lone/SKILL.md'],
      [RULE, 'lone/SKILL.md'],
    ],
    [
      ['web', '--global'],
      [`web/${RULE}`, '~/.gemini/config/rules/a.md'],
    ],
    [['../home/.gemini/config'], ['~/.gemini/config/rules/a.md']],
  ])('check %j', (args, wanted) => {
    expect(errors(...args)).toEqual(wanted);
  });
});

describe('the exit status', () => {
  test.each([
    [[], 0],
    [['--max-warnings', '1'], 0],
    [['--max-warnings', '0'], 1],
    [['--max-warnings', 'few'], 2],
    [['--unsafe'], 2],
    [['--format', 'xml'], 2],
    [['--baseline', 'none.json'], 2],
    [['nowhere'], 2],
  ])('of check %j on one warning is %i', (args, wanted) => {
    const { status, stderr } = sandbox({ [RULE]: WARNED }).run('check', ...args);
    expect(status).toBe(wanted);
    expect(stderr).not.toMatch(/unexpected|\n\s+at /);
  });
});

describe('fixing', () => {
  test('--diff writes nothing, and --fix writes that', () => {
    const project = sandbox({ [RULE]: BAD });
    expect(project.run('check', '--diff')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('-trigger: always\n+trigger: always_on\n'),
    });
    expect(project.read(RULE)).toBe(BAD);
    expect(project.run('check', '--fix')).toMatchObject({
      status: 0,
      stdout: 'Applied 1 fix to 1 file.\nNo problems in 1 file.\n',
    });
    expect(project.read(RULE)).toBe(rule());
  });

  test('a file with bytes that are not UTF-8 is left alone, but not one with a real replacement character', () => {
    const latin = Buffer.from(rule('trigger: always', 'café'), 'latin1');
    const project = sandbox({ [RULE]: latin, '.agents/rules/b.md': rule('trigger: always', '\uFFFD') });
    expect(project.run('check', '--fix').stderr).toContain('not valid UTF-8');
    expect([fs.readFileSync(project.pathOf(RULE)), project.read('.agents/rules/b.md')]).toEqual([
      latin,
      rule(undefined, '\uFFFD'),
    ]);
  });

  test('a named file is followed through its move', () => {
    const project = sandbox({ '.agents/rules/style.mdc': rule('alwaysApply: true') });
    project.run('check', '--fix', '--unsafe', '.agents/rules/style.mdc');
    expect(project.read(RULE)).toBe(rule());
  });

  onUnix('a file keeps its mode, and a link stays a link', () => {
    const project = sandbox({ 'docs/style.md': BAD, [RULE]: '-> ../../docs/style.md' });
    fs.chmodSync(project.pathOf('docs/style.md'), 0o600);
    project.run('check', '--fix');
    expect([
      project.read('docs/style.md'),
      fs.statSync(project.pathOf(RULE)).mode & 0o777,
      fs.lstatSync(project.pathOf(RULE)).isSymbolicLink(),
    ]).toEqual([rule(), 0o600, true]);
  });

  onUnix('nothing is written through a link that leaves the project', () => {
    const project = sandbox({ '~/rules/style.md': BAD, '.agents/rules': '-> ../../home/rules' });
    expect(project.json('check', '--fix').findings).toMatchObject([{ check: 'rule/unknown-trigger', fixable: null }]);
    expect(project.read('~/rules/style.md')).toBe(BAD);
  });
});

describe('a baseline', () => {
  test('survives moved lines and a moved limit, and lets new findings through', () => {
    const project = sandbox({
      [RULE]: BAD,
      'AGENTS.md': prose(13_000),
      [MCP]: servers({ a: { command: 'a', enabled: false } }),
    });
    expect(project.run('check', '--write-baseline', 'known.json').status).toBe(0);
    project.write(RULE, rule('description: Moved.\ntrigger: always'));
    project.write('AGENTS.md', `New.\n${prose(13_000)}`);
    expect(project.json('check', '--baseline', 'known.json').findings).toEqual([]);
    project.write(MCP, servers({ a: { command: 'a', enabled: false }, b: { command: 'b', enabled: false } }));
    expect(project.json('check', '--baseline', 'known.json').findings).toHaveLength(1);
  });

  test('of format 1 opens', () => {
    const known = json({
      agylensBaseline: 1,
      findings: [{ check: 'rule/unknown-trigger', file: RULE, line: '9d9a41fe38a3aa15' }],
    });
    expect(sandbox({ [RULE]: BAD, 'known.json': known }).run('check', '--baseline', 'known.json').status).toBe(0);
  });

  test('replaces no other file', () => {
    const project = sandbox({ 'package.json': '{}' });
    expect([project.run('check', '--write-baseline', 'package.json').status, project.read('package.json')]).toEqual([
      2,
      '{}',
    ]);
  });
});

test('explain prints a check’s page, and names a near miss', () => {
  const project = sandbox();
  expect(project.run('explain', 'rule/unknown-trigger').stdout).toMatch(
    /Wrong: [^]*trigger: «always»[^]*measured on Google’s runtime/,
  );
  expect(project.run('explain', 'rule/unknown-triger')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Did you mean rule/unknown-trigger'),
  });
});
