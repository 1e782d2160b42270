// Replays the history of a project's agent files: node test/migrate/replay.mjs <git directory>...
// Migrating at each commit must end as migrating once at the last does. Nothing of the project runs.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';

const BIN = path.join(import.meta.dirname, '../../dist/agylens.js');
const AGENT_FILE = /^(?:\.(?:claude|cursor|gemini|windsurf|codex)\/|\.mcp\.json$|\.cursorrules$)|(?:^|\/)CLAUDE\.md$/;
const PLACES = ['.claude', '.cursor', '.gemini', '.windsurf', '.codex', '.mcp.json', '.cursorrules', '*CLAUDE.md'];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'agylens-replay-'));
const env = { PATH: process.env.PATH, HOME: scratch };
const git = (cwd, ...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });
const agylens = (cwd, ...args) => spawnSync('node', [BIN, ...args], { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30 });

/** A project that holds only the agent files of one commit at a time. */
function projectOf(repository) {
  const folder = path.join(fs.mkdtempSync(path.join(scratch, 'try-')), 'project');
  git(scratch, 'init', '-q', folder);
  const index = { ...env, GIT_INDEX_FILE: `${folder}.index`, GIT_DIR: repository, GIT_WORK_TREE: folder };
  const inIndex = (args, input) => execFileSync('git', args, { cwd: folder, env: index, input, encoding: 'utf8' });
  function migrateAt(commit) {
    const entries = git(repository, 'ls-tree', '-rz', commit).split('\0');
    const own = entries.filter((entry) => AGENT_FILE.test(entry.split('\t')[1] ?? ''));
    for (const file of inIndex(['ls-files', '-z']).split('\0').filter(Boolean)) fs.rmSync(path.join(folder, file));
    git(folder, 'clean', '-fdq', '-e', '/.agents', '-e', '/AGENTS.md');
    inIndex(['read-tree', '--empty']);
    inIndex(['update-index', '-z', '--index-info'], own.map((entry) => `${entry}\0`).join(''));
    inIndex(['checkout-index', '-af']);
    const { status, stderr } = agylens(folder, 'migrate', '--write');
    if (status !== 0) console.log(`  ${commit.slice(0, 7)}: ${stderr.trim()}`);
  }
  return { folder, migrateAt };
}

/** The status of each item, and each written file. The order of a JSON file's keys does not count. */
function stateOf(folder) {
  const { items } = JSON.parse(agylens(folder, 'list', '--format', 'json').stdout);
  const files = git(folder, 'ls-files', '-oz', '.agents', 'AGENTS.md').split('\0').filter(Boolean);
  const contentOf = (file) => {
    const text = fs.readFileSync(path.join(folder, file), 'utf8');
    return /(?:hooks|migrated|mcp_config)\.json$/.test(file) ? JSON.parse(text) : text;
  };
  return Object.fromEntries([
    ...items.map(({ kind, name, file, status }) => [`${kind} ${name} in ${file}`, status]),
    ...files.map((file) => [file, contentOf(file)]),
  ]);
}

let failures = 0;
for (const repository of process.argv.slice(2)) {
  const commits = git(repository, 'log', '--first-parent', '--reverse', '--format=%H', '--', ...PLACES).split('\n');
  commits.pop();
  const [often, once] = [projectOf(repository), projectOf(repository)];
  commits.forEach(often.migrateAt);
  once.migrateAt(commits.at(-1));
  const [first, second] = [often, once].map(({ folder }) => stateOf(folder));
  const differing = Object.keys({ ...first, ...second }).filter((key) => !isDeepStrictEqual(first[key], second[key]));
  const compared = Object.keys(second).length;
  console.log(`${repository}: ${commits.length} commits, ${differing.length} of ${compared} items and files differ`);
  for (const key of differing) console.log(`  ${key}`);
  failures += differing.length;
}
fs.rmSync(scratch, { recursive: true });
process.exitCode = failures > 0 ? 1 : 0;
