// Any text, any disk, and input past the limits.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { displayPath, parentOf, resolvePath } from '../../server/src/base/paths';
import { filesOfExample } from '../../server/src/checks/reference';
import { CHECKS } from '../../server/src/checks/registry';
import { Overlay } from '../../server/src/workspace/overlay';
import { contentsOf, fixed, fixesOf, pathOf, projectOf, projectOn, systemOf, verdicts } from '../support/memory.mjs';
import { expandExample, guard, HOOKS, json, markdown, MCP, rule, RULE, skill, SKILL } from '../support/samples.mjs';

const BROKEN = { '.agents/rules/broken.md': rule('trigger: always') };

describe('any text', () => {
  const seeds = CHECKS.flatMap((check) => Object.entries(filesOfExample(check, check.bad)))
    .map(([name, text]) => [name, expandExample(text)])
    .filter(([, text]) => text.length < 2000 && !text.startsWith('-> '));
  const piece = fc.constantFrom(
    ...'"\'{}[]:,#*&!|>-\\\n\t “😀\u00A0',
    '\r\n',
    '---\n',
    '// x\n',
    'null',
    '5.0',
    '@[a](b.md)',
    '"hooks": [], ',
    '__proto__',
    '',
  );
  const mangled = fc
    .tuple(fc.constantFrom(...seeds), fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { maxLength: 4 }))
    .map(([[name, text], cuts]) => [
      name,
      cuts.reduce(
        (now, [at, length, added]) =>
          now.slice(0, at % (now.length + 1)) + added + now.slice((at % (now.length + 1)) + length),
        text,
      ),
    ]);

  test('gives ranges inside the document, and no check fails', () => {
    fc.assert(
      fc.property(mangled, ([name, text]) => {
        for (const { span, check, message, fixes } of projectOf({ [name]: text }).findings()) {
          expect(check, message).not.toBe('agylens/check-failed');
          expect(0 <= span.start && span.start <= span.end && span.end <= text.length).toBe(true);
          for (const fix of fixes) expect(fix.change().length).toBeGreaterThan(0);
        }
      }),
      { seed: 20270102, numRuns: 1000 },
    );
  });

  test('reaches a fixed point under the fixes, and each fix helps', () => {
    fc.assert(
      fc.property(mangled, ([name, text]) => {
        const project = projectOf({ [name]: text });
        const result = fixesOf(project);
        expect(result.fixed.length).toBeLessThan(20);
        const once = contentsOf(result.change.files.system);
        expect(fixed(once)).toEqual(once);
      }),
      { seed: 20270102, numRuns: 1000 },
    );
  });
});

describe('past a limit, one file gets a finding and the rest is checked:', () => {
  const aliases = `a: &a [x]\nb: [${'*a, '.repeat(200)}]`;
  test.each([
    ['size', SKILL, '{{2,000,001 characters}}'],
    ['JSON nesting', HOOKS, '['.repeat(50_000)],
    ['YAML nesting', SKILL, markdown(`a: ${'['.repeat(20_000)}`)],
    ['YAML aliases', SKILL, markdown(aliases)],
    ['frontmatter size', SKILL, markdown(`a: ${'b'.repeat(60_000)}`)],
  ])('%s', (_, path, text) => {
    expect(verdicts({ [path]: text, ...BROKEN }).sort()).toEqual([
      'error rule/unknown-trigger',
      'warning agylens/past-limit',
    ]);
  });

  test('includes that double at each level', () => {
    const tower = Array.from({ length: 40 }, (_, at) => [`t/${at}.md`, `@[a](${at + 1}.md) @[b](${at + 1}.md)\n`]);
    expect(verdicts({ 'AGENTS.md': '@[t](t/0.md)', ...Object.fromEntries(tower), ...BROKEN })).toEqual(
      expect.arrayContaining(['warning rule/nested-include', 'error rule/unknown-trigger']),
    );
  });
});

describe('pathological text ends:', () => {
  const LONG = 400_000;
  const units = [
    '[',
    '](',
    '[a](b.md)',
    '@[a](',
    ' ',
    '\n',
    '`',
    '-',
    'token=',
    'key',
    '\u200B',
    '> ',
    '://a:',
    '\t',
    '"',
    '# a\n',
    '{a,b}',
    '<!-- agylens-disable a ',
  ];
  test.each(units)('a run of %j', (unit) => {
    const run = unit.repeat(LONG / unit.length);
    const short = run.slice(0, 40_000);
    const files = {
      [SKILL]: skill('tidy', run),
      [RULE]: run,
      'AGENTS.md': run,
      '.agents/workflows/a.md': markdown(`description: a${short}b`, run),
      '.agents/rules/globs.md': rule(`trigger: glob\nglobs: ${JSON.stringify(short.slice(0, 20_000))}`),
      [HOOKS]: json({ a: guard(run, run) }),
      [MCP]: json({ mcpServers: { a: { command: run } } }),
    };
    expect(verdicts({ ...files, ...BROKEN })).toContain('error rule/unknown-trigger');
  });
});

describe('faults', () => {
  test('a check that throws is reported, and the others run', () => {
    const throwing = { id: 'test/throws', severity: 'error', on: ['rule'], run: () => JSON.parse('{') };
    expect(verdicts(BROKEN, { checks: [throwing, ...CHECKS] })).toEqual([
      'warning agylens/check-failed',
      'error rule/unknown-trigger',
    ]);
  });

  test('a file that vanishes gives nothing, and one that is barred gives an error', () => {
    const file = (problem) => ({ type: 'file', content: { problem } });
    expect(verdicts({ [RULE]: file('missing'), [SKILL]: file('denied') })).toEqual(['error file/unreadable']);
  });

  test('a link to a private file shows none of its text', () => {
    const findings = projectOf({
      [HOOKS]: '-> /home/me/.aws/keys.json',
      '~/.aws/keys.json': '{ "hunter2": 1 }',
    }).findings();
    expect(findings).toMatchObject([
      { check: 'hooks/top-level-value', message: expect.not.stringContaining('hunter2'), fixes: [] },
    ]);
  });
});

describe('Windows', () => {
  test('paths have one form', () => {
    expect(resolvePath('c:\\Work\\App', '..\\Lib\\')).toBe('C:/Work/Lib');
    expect(resolvePath('\\\\host\\share\\app', '../lib')).toBe('//host/share/lib');
    expect(['C:/a', 'C:/', '/a', '/', '//host/share/a', '//host/share'].map(parentOf)).toEqual([
      'C:/',
      'C:/',
      '/',
      '/',
      '//host/share',
      '//host/share',
    ]);
    const place = { folder: 'C:/Users/me/app', home: 'C:/Users/me' };
    expect(
      ['C:/Users/me/app/a.md', 'C:/Users/me/.gemini/a.md', 'D:/b.md'].map((path) => displayPath(path, place)),
    ).toEqual(['a.md', '~/.gemini/a.md', 'D:/b.md']);
  });

  test('a project on a drive reads its includes, written with backslashes, and its home folder', () => {
    const system = new Overlay();
    const files = {
      'C:/app/AGENTS.md': '@[a](docs\\a.md)',
      'C:/app/docs/a.md': 'abcd',
      'D:/me/.gemini/GEMINI.md': 'abcd',
    };
    for (const [path, content] of Object.entries(files)) system.set(path, { type: 'file', content });
    const project = projectOn(system, { folder: 'C:/app', home: 'D:/me', windows: true });
    expect([project.findings(), project.configuration().budgets[0].used]).toEqual([[], 4]);
  });
});

describe('on a disk that ignores case', () => {
  function ignoringCase(system) {
    const stored = (path) =>
      path === '/'
        ? ''
        : `${stored(parentOf(path))}/${[...(system.list(stored(parentOf(path)) || '/')?.keys() ?? [])].find((name) => path.toLowerCase().endsWith(`/${name.toLowerCase()}`)) ?? '?'}`;
    return new Proxy(system, { get: (target, name) => (path) => target[name](stored(path) || '/') });
  }

  test('skill.md loads, with a note whose fix renames it', () => {
    const project = projectOn(ignoringCase(systemOf({ '.agents/skills/tidy/skill.md': skill() })));
    expect(project.findings()).toMatchObject([{ check: 'skill/file-name-case', severity: 'info' }]);
    expect(project.configuration().items).toMatchObject([{ name: 'tidy', status: 'active' }]);
    expect(fixesOf(project).change.steps).toMatchObject([{ op: 'move', to: pathOf(SKILL) }]);
  });

  test('a link in another case holds, until its file goes', () => {
    const system = systemOf({ [SKILL]: skill('tidy', '[g](Guide.md)'), '.agents/skills/tidy/guide.md': '' });
    const project = projectOn(ignoringCase(system));
    expect(project.findings()).toEqual([]);
    system.set(pathOf('.agents/skills/tidy/guide.md'), null);
    project.context.files.refresh([pathOf('.agents/skills/tidy/guide.md')]);
    expect(project.findings()).toMatchObject([{ check: 'link/missing-file' }]);
  });
});

test('names with spaces, accents, #, % and brackets are names like any other', () => {
  const name = 'né #1 100% [a]';
  const files = {
    [`.agents/rules/${name}.md`]: rule(undefined, `@[a](../${name}.txt) [b](<../é b.md>) [c](../%C3%A9%20b.md#top)`),
    [`.agents/${name}.txt`]: 'A',
    '.agents/é b.md': '',
  };
  expect(verdicts(files)).toEqual([]);
});

test('what a manifest or a link reaches outside the project is checked, and not quoted', () => {
  const project = projectOf({
    '.agents/rules.json': json({ entries: [{ path: '/home/me/notes' }] }),
    '~/notes/diary.md': rule('trigger: hunter2'),
    [SKILL]: '-> /home/me/other.md',
    '~/other.md': skill('hunter2'),
  });
  const said = [
    ...project.findings().map(({ message }) => message),
    ...project.configuration().items.flatMap(({ name, reason }) => [name, reason]),
  ];
  expect(project.findings()).toHaveLength(2);
  expect(said.join()).not.toContain('hunter2');
});
