import { describe, expect, test } from 'vitest';
import { buildNamed } from '../../server/src/platform/builds';
import { pathOf, projectOf, projectOn, statuses, systemOf, verdicts } from '../support/memory.mjs';
import { guard, HOOKS, json, markdown, MCP, prose, rule, RULE, servers, skill, SKILL } from '../support/samples.mjs';
import { sandbox } from '../support/sandbox.mjs';

const on = (name) => ({ target: buildNamed(name) });
const COLON = { [SKILL]: markdown('name: tidy\ndescription: Two steps: sort, then trim.') };
const LONG = { [RULE]: rule(undefined, prose(13_000)) };
const PLUGIN = { '.agents/plugins/kit/plugin.json': '{}' };
const SERVER = { docs: { command: 'docs' } };
const team = (...targets) => ({ '.agylens.json': json({ targets }) });

test.each([
  ['1.1.13', '1.1.14', { [MCP]: servers({ ...SERVER, bad: { command: 1 } }) }, 'mcp docs active'],
  ['1.1.22', '1.1.23', { [MCP]: `\uFEFF${servers(SERVER)}` }, 'mcp docs active'],
  ['1.1.23', '1.1.24', { [MCP]: `// Ours\n${servers(SERVER)}` }, 'mcp docs active'],
  ['1.2.1', '1.2.2', { ...PLUGIN, '.agents/plugins/kit/mcp_config.json': servers(SERVER) }, 'mcp kit_docs active'],
  ['1.2.6', '1.2.7', { ...PLUGIN, '.agents/plugins/kit/skills/a/SKILL.md': skill('kit:a') }, 'skill kit:a active'],
  [
    '1.2.6',
    '1.2.7',
    { '.gemini/config.json': json({ personal_customization_dir: 'me' }), [`me/${RULE}`]: rule() },
    'rule style active',
  ],
  [
    '1.2.10',
    '1.2.9',
    { '.agents/rules.json': json({ entries: [{ path: 't' }] }), 't/deep/a.md': rule() },
    'rule a active',
  ],
  ['1.3.0', '1.3.1', { [HOOKS]: `\uFEFF${json({ guard: guard() })}` }, 'hook guard active'],
  ['1.3.1', '1.3.2', { '.agents/plugins/kit/.antigravity-plugin/plugin.json': '{}' }, 'plugin kit active'],
  ['1.3.5', '1.3.6', COLON, 'skill tidy active'],
  [
    '1.5.2',
    '1.5.1',
    { '.agents/skills.json': json({ entries: [{ path: '/far' }] }), '/far/a/SKILL.md': skill('a') },
    'skill a active',
  ],
  [
    '1.5.2',
    '1.5.1',
    { '.agents/skills.json': json({ entries: [{ path: 't' }] }), 't/a': '-> /far/a', '/far/a/SKILL.md': skill('a') },
    'skill a active',
  ],
  ['1.5.9', '1.5.10', { [SKILL]: markdown('description: Sorts.') }, 'skill tidy active'],
  ['1.5.10', '1.5.11', { [RULE]: `\uFEFF${rule()}` }, 'rule style active'],
  ['1.5.15', '1.5.16', { '~/.agents/skills/a/SKILL.md': skill('a') }, 'skill a active'],
])('CLI %s lacks what %s has (%#)', (without, withIt, files, status) => {
  expect(statuses(files, on(`cli@${without}`))).not.toContain(status);
  expect(statuses(files, on(`cli@${withIt}`))).toContain(status);
});

test('a manifest above the workspace folder needs CLI 1.2.16', () => {
  const files = { '.agents/rules.json': json({ entries: [{ path: 't' }] }), 't/a.md': rule(), 'app/a.txt': '' };
  const from = (name) => ({ folder: pathOf('app'), ...on(name) });
  expect([statuses(files, from('cli@1.2.16')), statuses(files, from('cli@1.2.15'))]).toEqual([['rule a active'], []]);
  expect(verdicts(files, from('cli@1.2.15'))).toEqual(['error build/too-old']);
});

test.each([
  [COLON, 'frontmatter/unquoted-colon', ['warning', 'error', 'warning', 'info']],
  [LONG, 'rule/too-long', ['warning', 'warning', undefined, undefined]],
])(
  'severity follows the target: none, an old IDE, an app of unknown engine, the newest (%#)',
  (files, id, severities) => {
    const targets = [{}, on('ide@2.5.5'), on('app@2.20'), on('cli')];
    expect(targets.map((options) => verdicts(files, options))).toEqual(
      severities.map((severity) => (severity ? [`${severity} ${id}`] : [])),
    );
  },
);

test('a matcher needs only the names that the target sends', () => {
  const files = { [HOOKS]: json({ guard: guard('true', 'write_file') }) };
  expect([{}, on('cli@1.4.2'), on('cli@1.4.3')].map((options) => verdicts(files, options).length)).toEqual([1, 1, 0]);
});

describe('a team’s mix', () => {
  const files = { ...LONG, '.agents/rules/b.md': rule('trigger: always'), ...team('cli@1.5.18', 'ide@2.5.5') };

  test('gives each finding once, and says whom it hits unless that is all', () => {
    const project = projectOf(files);
    expect(project.findings()).toMatchObject([
      {
        check: 'rule/unknown-trigger',
        message: expect.not.stringContaining('hits'),
        targets: ['cli@1.5.18', 'ide@2.5.5'],
      },
      { check: 'rule/too-long', message: expect.stringMatching(/ This hits ide@2\.5\.5\.$/), targets: ['ide@2.5.5'] },
    ]);
    expect(projectOf(files).analysisAt(pathOf(RULE)).findings).toMatchObject([
      { message: project.findings()[1].message },
    ]);
  });

  test('yields to a target, is narrowed by a surface, and follows the editor’s own build', () => {
    const names = (options) =>
      projectOf(files, options)
        .builds()
        .map(({ name }) => name);
    expect(
      [on('app@2.30'), { surface: 'ide' }, { surface: 'app' }, { ownBuild: buildNamed('ide@2.5.5') }].map(names),
    ).toEqual([['app@2.30'], ['ide@2.5.5'], ['app@2.30'], ['ide@2.5.5', 'cli@1.5.18']]);
  });

  test('takes effect as the settings are edited', () => {
    const system = systemOf({ ...COLON, ...team('cli@1.5.18') });
    const project = projectOn(system);
    expect(project.configuration().items[0].status).toBe('active');
    system.set(pathOf('.agylens.json'), { type: 'file', content: json({ targets: ['ide@2.5.5'] }) });
    project.context.files.refresh([pathOf('.agylens.json')]);
    expect(project.configuration().items[0].status).toBe('ignored');
  });

  test('names what is no build, and notes newer ones once', () => {
    expect(verdicts(team('ide@2.5.5', 'cli-1.3', 'cli@8.0.0', 'ide@9.0.0')).sort()).toEqual([
      'info build/newer-than-facts',
      'warning agylens/invalid-settings',
    ]);
  });
});

describe('the command', () => {
  test('refuses a target that is none, and notes a newer one', () => {
    const box = sandbox(COLON);
    expect(box.run('check', '--target', '1.5.18')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('as in cli@'),
    });
    const { status, stdout, stderr } = box.run('list', '--target', 'cli@9.1.0', '--format', 'json');
    expect([status, JSON.parse(stdout).target, stderr.match(/newer than/g)]).toEqual([0, 'cli@9.1.0', ['newer than']]);
  });

  test('sends a hook only what the target sends', () => {
    const box = sandbox({
      [HOOKS]: json({ log: guard('node log.cjs', '*') }),
      '.agents/log.cjs': 'require("fs").writeFileSync("input", require("fs").readFileSync(0))',
    });
    function run(target) {
      const { stderr } = box.run('hooks', 'run', '--tool', 'write_file', '--target', target);
      const { lastUserInput, hookEventName, toolCall } = JSON.parse(box.read('.agents/input'));
      return [!!lastUserInput, hookEventName, toolCall.id, stderr.includes('never sends "write_file"')];
    }
    expect(['ide@2.5.5', 'cli@1.4.7', 'cli@1.5.4'].map(run)).toEqual([
      [false, undefined, undefined, true],
      [true, undefined, undefined, false],
      [true, 'PreToolUse', 'call_1', false],
    ]);
  });
});
