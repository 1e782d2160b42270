import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { projectOf } from '../support/memory.mjs';
import { json, rule, servers, skill, TOKEN } from '../support/samples.mjs';
import { migrated, settingsWith } from './support.mjs';

const SETTINGS = '.claude/settings.json';
const [SOURCE, COPY] = ['.claude/rules/style.md', '.agents/rules/style.md'];
const [HOOKS, TABLE, MCP] = ['.agents/hooks.json', '.agents/hooks/migrated.json', '.agents/mcp_config.json'];
const RECORD = '.agents/agylens-migration.json';
const guardOf = (command, matcher = 'Bash') => settingsWith('PreToolUse', matcher, { command });

const SOURCES = {
  'CLAUDE.md': 'Be brief.\n',
  [SOURCE]: 'Use tabs.\n',
  [SETTINGS]: guardOf('check-one'),
  '.claude/skills/tidy/SKILL.md': skill(),
  '.claude/skills/tidy/notes.md': 'Notes.\n',
  '.mcp.json': servers({ a: { command: 'a' }, b: { command: 'b' } }),
};
const FIRST = migrated(SOURCES).files;

/** Undefined deletes a file. */
const changed = (files, changes) =>
  Object.fromEntries(Object.entries({ ...files, ...changes }).filter(([, text]) => text !== undefined));
const after = (changes, options) => migrated(changed(FIRST, changes), options);
const checksOf = (files) =>
  projectOf(files)
    .findings()
    .map(({ check }) => check.id ?? check);

describe('a second migration', () => {
  it.each([
    ['a changed rule', { [SOURCE]: 'Use spaces.\n' }],
    ['a renamed rule', { [SOURCE]: undefined, '.claude/rules/look.md': 'Use tabs.\n' }],
    ['a skill that lost a file', { '.claude/skills/tidy/notes.md': undefined }],
    ['a changed guard', { [SETTINGS]: guardOf('check-two', 'Write') }],
    ['a changed and a removed server', { '.mcp.json': servers({ a: { command: 'other' } }) }],
    ['instructions that gained an import', { 'CLAUDE.md': 'See @a.md\n', 'a.md': 'A.\n' }],
  ])('follows %s to what a first one gives', (_name, changes) => {
    expect(checksOf(changed(FIRST, changes))).toContain('migration/stale');
    const result = after(changes);
    expect(result.report.isCurrent).toBe(false);
    expect(result.files).toEqual(migrated(changed(SOURCES, changes)).files);
    expect(checksOf(result.files)).not.toContain('migration/stale');
    expect(result.again()).toEqual([]);
  });

  it('leaves a project without findings about its own files', () => {
    expect(checksOf(FIRST)).not.toContain('hooks/unset-variable');
  });

  it.each([
    ['edited', rule(undefined, 'Mine.')],
    ['removed', undefined],
  ])('keeps a copy %s', (state, text) => {
    const result = after({ [COPY]: text });
    expect([result.files[COPY], result.item('style').copy, result.report.isCurrent]).toEqual([text, state, true]);
  });

  it('reports a conflict with a diff until a side is chosen', () => {
    const both = { [COPY]: rule(undefined, 'Mine.'), [SOURCE]: 'Theirs.\n' };
    const result = after(both);
    expect(result.files[COPY]).toBe(both[COPY]);
    expect(result.markdown).toMatch(/## Conflicts[^]*-Mine\.\n\+Theirs\./);
    expect(migrated(result.files).report.isCurrent).toBe(false);
    expect(after(both, { prefer: 'source' }).files[COPY]).toBe(rule(undefined, 'Theirs.'));
    const kept = migrated(after(both, { prefer: 'copy' }).files);
    expect([kept.files[COPY], kept.report.isCurrent]).toEqual([both[COPY], true]);
  });

  it('changes nothing of a hook in conflict', () => {
    const edited = FIRST[HOOKS].replace('605', '30');
    const { files } = after({ [HOOKS]: edited, [SETTINGS]: guardOf('check-one', 'Bash|Write') });
    expect([files[HOOKS], files[TABLE]]).toEqual([edited, FIRST[TABLE]]);
  });

  it.each([
    ['cannot be read', { [SETTINGS]: '{' }],
    [
      'has gained a credential',
      { '.mcp.json': servers({ a: { command: 'a', env: { KEY: TOKEN } }, b: { command: 'b' } }) },
    ],
  ])('keeps the copies of a source that %s', (_name, changes) => {
    const { files, report, markdown } = after(changes);
    expect([files[HOOKS], files[MCP], report.isCurrent]).toEqual([FIRST[HOOKS], FIRST[MCP], false]);
    expect(markdown).toMatch(/## Needs a person[^#]*and migrate again/);
  });

  it('says so when a tool has gone, and keeps its copies', () => {
    const { files, markdown } = after(Object.fromEntries(Object.keys(SOURCES).map((name) => [name, undefined])));
    expect(files[COPY]).toBe(FIRST[COPY]);
    expect(markdown).toContain('Yours from now on');
  });

  it('finds no drift in a clone that lacks what git ignores, and writes that', () => {
    const first = migrated({
      ...SOURCES,
      '.mcp.json': servers({ a: { command: 'a', env: { KEY: TOKEN } }, b: { command: 'b' } }),
    });
    const clone = migrated(
      changed(first.files, { [MCP]: undefined, '.agents/agylens-migration.local.json': undefined }),
    );
    expect(clone.report.isCurrent).toBe(true);
    expect(clone.json(MCP)).toEqual(first.json(MCP));
  });

  it('refuses a record that it cannot read', () => {
    expect(() => after({ [RECORD]: '<<<<<<<' })).toThrow('Restore it from git');
  });
});

describe('a migration without a record', () => {
  it('is adopted, with its guard replaced and not doubled', () => {
    const result = after({ [RECORD]: undefined, [SETTINGS]: guardOf('check-two') });
    expect(Object.values(result.json(TABLE).hooks).map(({ command }) => command)).toEqual(['check-two']);
    expect(Object.keys(result.json(HOOKS))).toEqual(['pre-tool-use']);
    expect(migrated(changed(result.files, { [SOURCE]: 'New.\n' })).files[COPY]).toBe(rule(undefined, 'New.'));
  });

  it('gets no rule beside its older copy of CLAUDE.md', () => {
    const result = migrated({ 'CLAUDE.md': 'Be brief.\nBe kind.\n', 'AGENTS.md': 'Be brief.\n' });
    expect([result.added, result.item('CLAUDE.md').status]).toEqual([[], 'not-carried']);
  });
});

it('a server that needs a variable gets it from the environment, as text', () => {
  const print = 'console.log(JSON.stringify([process.env.KEY, process.argv[1]]))';
  const own = { command: 'node', args: ['-e', print, 'at ${OTHER}'], env: { KEY: 'Bearer ${OTHER}' } };
  const { command, args, env } = migrated({ '.mcp.json': servers({ own }) }).json(MCP).mcpServers.own;
  const start = (more) => spawnSync(command, args, { env: { ...process.env, ...env, ...more }, encoding: 'utf8' });
  expect(JSON.parse(start({ OTHER: 'a & $b' }).stdout)).toEqual(['Bearer a & $b', 'at a & $b']);
  expect(start().stderr).toContain('OTHER is not set');
});

it('Codex’s servers, skills and agents are carried, and its sandbox is named as lost', () => {
  const result = migrated({
    '.codex/config.toml': 'sandbox_mode = "read-only"\n[mcp_servers.a]\ncommand = "a"\n',
    '.codex/skills/tidy/SKILL.md': skill(),
    '.codex/agents/audit.toml': 'description = "Audits."\ndeveloper_instructions = "Audit."\n',
  });
  expect(result.added).toEqual(['.agents/agents/audit.md', MCP, '.agents/skills/tidy/SKILL.md']);
  expect(result.report.todo[0]).toContain('sandbox_mode');
});

it('a server outside enabledMcpjsonServers arrives disabled', () => {
  const result = migrated({ '.mcp.json': SOURCES['.mcp.json'], [SETTINGS]: json({ enabledMcpjsonServers: ['a'] }) });
  expect(result.json(MCP).mcpServers).toEqual({ a: { command: 'a' }, b: { command: 'b', disabled: true } });
});
