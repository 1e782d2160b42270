// The gate against real git, real modes and real links.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyWorkspaceEdit } from '../support/editor.mjs';
import { eventually, languageServer } from '../support/lsp.mjs';
import { MCP, rule, RULE, servers, skill, SKILL, TOKEN, workflow, WORKFLOW } from '../support/samples.mjs';
import { COMMAND, sandbox } from '../support/sandbox.mjs';
import { git } from './layout.mjs';

const PASSWORD = 'Winter-Otter-Lamp';
const withSecret = (secret = PASSWORD) => servers({ db: { command: 'node', env: { DB_PASSWORD: secret } } });
const modeOf = (box, name) => fs.statSync(box.pathOf(name)).mode & 0o777;
const runIn = (box, folder, ...args) =>
  spawnSync(process.execPath, [COMMAND, ...args], { cwd: box.pathOf(folder), env: box.env, encoding: 'utf8' });

function repository(contents) {
  const box = sandbox(contents);
  git(box, 'init');
  return box;
}

const committedWith = (box, secret) =>
  git(box, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter((name) => name && box.has(name) && box.read(name).includes(secret));

describe.skipIf(process.platform === 'win32')('git', () => {
  test.each([
    ['the user’s own ignore file', { '~/.config/git/ignore': '.mcp.json\n' }],
    ['core.excludesFile', { '~/.gitconfig': '[core]\nexcludesFile = ~/mine\n', '~/mine': '.mcp.json\n' }],
  ])('a migrated server stays out of git where %s hid its source', (_, files) => {
    const box = repository({ '.mcp.json': withSecret(), ...files });
    box.run('migrate', '--write');
    expect(box.read(MCP)).toContain(PASSWORD);
    expect(committedWith(box, PASSWORD)).toEqual([]);
  });

  test.each([
    ['--skip-worktree', (box) => git(box, 'update-index', '--skip-worktree', 'CLAUDE.md')],
    ['--assume-unchanged', (box) => git(box, 'update-index', '--assume-unchanged', 'CLAUDE.md')],
    ['a filter', (box) => box.write('.gitattributes', 'CLAUDE.md filter=crypt\n')],
  ])('text that git holds back by %s stays out of it', (_, holdBack) => {
    const box = repository({ 'CLAUDE.md': 'Be brief.\n' });
    git(box, 'add', '.');
    holdBack(box);
    box.write('CLAUDE.md', `Log in as bob / ${PASSWORD}\n`);
    expect(box.run('migrate', '--write').stdout).toContain('Git ignores');
    expect(committedWith(box, PASSWORD)).toEqual(['CLAUDE.md']);
  });

  test.each([
    ['--url', 'https://bob:Xk29fjQm7Lp2@db.example.org/mcp'],
    ['--url', 'https://mcp.example.org/api/s/Zk3Qm9Xv7Lp2Rt8Wn4Yb6Hc1Ju5/mcp'],
    ['--command', `node db.js --password ${PASSWORD}`],
  ])('new mcp %s %s is refused', (...flags) => {
    const box = repository({});
    expect(box.run('new', 'mcp', 'db', ...flags).stderr).toContain('with a credential in it');
    expect(box.has(MCP)).toBe(false);
  });

  test('a tracked file is not moved to where git ignores it', () => {
    const box = repository({ '.agents/rule/style.md': rule(), '.gitignore': 'rules/\n' });
    git(box, 'add', '.');
    expect(box.run('check', '--fix', '--unsafe').stderr).toContain('and would ignore it');
    expect(box.has(RULE)).toBe(false);
  });

  test('git has the last word where its rules differ from the usual', () => {
    const box = repository({ '.agents/mcp.json': withSecret(), '.gitignore': 'MCP.JSON\n' });
    git(box, 'config', 'core.ignoreCase', 'true');
    expect(box.run('check', '--fix', '--unsafe').stderr).toContain('Git would commit');
    expect(committedWith(box, PASSWORD)).toEqual([]);
  });

  test('a file that is ignored but tracked takes no secret, and its credential is reported', () => {
    const box = repository({
      [MCP]: servers({}),
      '.agents/mcp.json': withSecret(),
      '.mcp.json': withSecret(),
      '.gitignore': '*mcp*.json\n',
    });
    git(box, 'add', '--force', MCP);
    box.run('migrate', '--write');
    box.run('check', '--fix', '--unsafe');
    expect(box.run('new', 'mcp', 'a', '--command', `a --token ${TOKEN}`).status).toBe(2);
    expect(box.read(MCP)).toBe(servers({}));
    box.write(MCP, withSecret(TOKEN));
    expect(box.json('check').findings).toContainEqual(
      expect.objectContaining({ file: MCP, message: expect.stringContaining('git rm --cached') }),
    );
  });

  test('the editor’s credential warning follows the index', async () => {
    const server = await languageServer({ [MCP]: withSecret(TOKEN), '.gitignore': 'mcp_config.json\n' });
    git(server, 'init');
    git(server, 'add', '--force', MCP);
    await server.request('agylens/refresh', {});
    await eventually(() => expect(server.diagnostics(MCP)).toMatchObject([{ code: 'content/credential' }]));
    git(server, 'rm', '--cached', MCP);
    await eventually(() => expect(server.diagnostics(MCP)).toEqual([]));
  });

  test('asking it runs no program of the project', () => {
    const spy = '#!/bin/sh\necho ran >> "$HOME/ran"\n';
    const box = repository({
      '.mcp.json': withSecret(TOKEN),
      '.gitignore': '.mcp.json\n',
      'spy.sh': spy,
      '.gitattributes': '* filter=spy\n',
    });
    git(box, 'add', '.');
    for (const key of ['core.fsmonitor', 'filter.spy.clean', 'core.pager', 'core.sshCommand'])
      git(box, 'config', key, `'${box.pathOf('spy.sh')}'`);
    box.write('node_modules/.bin/git', '-> ../../spy.sh');
    box.env.PATH = `${box.pathOf('node_modules/.bin')}:${box.env.PATH}`;
    box.run('migrate', '--write');
    box.run('check');
    expect([box.has(MCP), box.has('~/ran')]).toEqual([true, false]);
  });
});

describe.skipIf(process.platform === 'win32')('the system', () => {
  test('text from a private file makes its new file private, whether that is new or not', () => {
    const box = sandbox({
      '~/.claude.json': withSecret(),
      '~/.claude/CLAUDE.md': 'Be brief, as in ../notes.\n',
      '~/.gemini/config/mcp_config.json': '',
    });
    fs.chmodSync(box.pathOf('~/.claude.json'), 0o600);
    fs.chmodSync(box.pathOf('~/.claude'), 0o700);
    box.run('migrate', '--global', '--write');
    expect(box.read('~/.gemini/config/mcp_config.json')).toContain(PASSWORD);
    expect(['~/.gemini/config/mcp_config.json', '~/.gemini/AGENTS.md'].map((name) => modeOf(box, name))).toEqual([
      0o600, 0o600,
    ]);
  });

  test('a rule that Claude Code reads through a hard link keeps its key', () => {
    const box = sandbox({ [RULE]: rule('paths: ["*.ts"]'), '.claude/rules/other.md': '' });
    fs.linkSync(box.pathOf(RULE), box.pathOf('.claude/rules/style.md'));
    box.run('check', '--fix');
    expect(box.read('.claude/rules/style.md')).toBe(rule('trigger: glob\nglobs: "*.ts"\npaths: ["*.ts"]'));
  });

  test('a global root that a dotfile manager links is writable, and its repository gets no secret', () => {
    const box = sandbox({
      '~/dotfiles/config/rules/a.md': rule('trigger: always'),
      '~/.gemini/config': '-> ../dotfiles/config',
      '~/.claude.json': withSecret(),
    });
    const dotfiles = {
      ...box,
      folder: box.pathOf('~/dotfiles'),
      has: (name) => box.has(`~/dotfiles/${name}`),
      read: (name) => box.read(`~/dotfiles/${name}`),
    };
    git(dotfiles, 'init');
    box.run('check', '--global', '--fix');
    box.run('migrate', '--global', '--write');
    expect(dotfiles.read('config/rules/a.md')).toBe(rule('trigger: always_on'));
    expect(dotfiles.read('config/mcp_config.json')).toContain(PASSWORD);
    expect(committedWith(dotfiles, PASSWORD)).toEqual([]);
  });

  test('a home folder that is a repository is not the project', () => {
    const broken = rule('trigger: always');
    const box = sandbox({ [`~/${RULE}`]: broken, [`~/code/app/${RULE}`]: broken, '~/code/app/src/a.js': '' });
    git({ ...box, folder: box.home }, 'init');
    runIn(box, '~/code/app/src', 'check', '--fix');
    runIn(box, '~/code/app/src', 'new', 'skill', 'tidy', '--description', 'Sorts imports.');
    expect([box.read(`~/${RULE}`), box.read(`~/code/app/${RULE}`)]).toEqual([broken, rule('trigger: always_on')]);
    expect(box.has(`~/code/app/${SKILL}`)).toBe(true);
  });

  test.each(['.agents', '.agents/rules', '.agents/skills/tidy', '.agents/plugins', '.claude/skills'])(
    '%s does not pass as empty when it cannot be read',
    (folder) => {
      const box = sandbox({
        [RULE]: rule(),
        [SKILL]: skill(),
        '.agents/plugins/kit/plugin.json': '{}',
        '.claude/skills/a/SKILL.md': skill('a'),
      });
      fs.cpSync('dist', box.pathOf('../dist'), { recursive: true });
      spawnSync('chmod', ['-R', 'a+rX', box.pathOf('..')]);
      fs.chmodSync(box.pathOf(folder), 0);
      const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
      const command = folder.startsWith('.claude') ? 'migrate' : 'check';
      const { stdout } = spawnSync(process.execPath, [box.pathOf('../dist/agylens.js'), command], {
        cwd: box.folder,
        env: box.env,
        encoding: 'utf8',
        ...user,
      });
      fs.chmodSync(box.pathOf(folder), 0o755);
      expect(stdout).toContain('This folder cannot be read');
      expect(stdout).toContain(folder);
    },
  );
});

describe.skipIf(process.platform === 'win32')('a move in the editor', () => {
  const [OLD, NEW] = ['.agents/skills/tidy', '.agents/skills/sort'];
  const contents = {
    [SKILL]: skill(),
    [WORKFLOW]: workflow('Read `../skills/tidy/SKILL.md`.'),
    '.claude/skills/tidy': `-> ../../${OLD}`,
  };

  async function moveInExplorer(server, from, to) {
    const [oldUri, newUri] = [server.uriOf(from), server.uriOf(to)];
    const edit = await server.request('workspace/willRenameFiles', { files: [{ oldUri, newUri }] });
    await applyWorkspaceEdit(server, {
      documentChanges: [...(edit?.documentChanges ?? []), { kind: 'rename', oldUri, newUri }],
    });
  }

  test('rename points a link at the new folder, and Undo points it back', async () => {
    const server = await languageServer(contents);
    const at = { textDocument: { uri: server.uriOf(SKILL) }, position: { line: 1, character: 7 } };
    await applyWorkspaceEdit(server, await server.request('textDocument/rename', { ...at, newName: 'sort' }));
    expect(server.read('.claude/skills/tidy/SKILL.md')).toBe(skill('sort'));
    await applyWorkspaceEdit(server, {
      documentChanges: [{ kind: 'rename', oldUri: server.uriOf(NEW), newUri: server.uriOf(OLD) }],
    });
    expect(fs.readlinkSync(server.pathOf('.claude/skills/tidy'))).toBe(`../../${OLD}`);
  });

  test('the Explorer’s moves take paths, links and calls along', async () => {
    const server = await languageServer({ ...contents, 'AGENTS.md': 'Run /ship. @[a](docs/a.md)', 'docs/a.md': '' });
    await moveInExplorer(server, OLD, NEW);
    await moveInExplorer(server, WORKFLOW, '.agents/workflows/release.md');
    await moveInExplorer(server, 'docs', 'manual');
    expect(server.read('.agents/workflows/release.md')).toContain('`../skills/sort/SKILL.md`');
    expect(server.read('AGENTS.md')).toBe('Run /release. @[a](manual/a.md)');
    expect(server.has('.claude/skills/tidy/SKILL.md')).toBe(true);
    expect(server.sent('window/showMessage')).toEqual([]);
  });

  test('one that exposes an ignored file gets a warning, and source code is left to its own tools', async () => {
    const server = await languageServer({
      [SKILL]: skill(),
      [`${OLD}/.env`]: 'A=1',
      '.git/info/exclude': '**/tidy/.env\n',
      'src/a.js': "import './b.js';",
      'src/b.js': '',
    });
    await moveInExplorer(server, 'src/b.js', 'src/c.js');
    await moveInExplorer(server, OLD, NEW);
    expect(server.read('src/a.js')).toBe("import './b.js';");
    expect(server.sent('window/showMessage')).toMatchObject([
      { message: expect.stringContaining(`Git would commit ${NEW}/.env`) },
    ]);
  });
});
