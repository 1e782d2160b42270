// Holds Agylens against Google's runtime, and lists where they differ. docs/contributing.md has the options.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { exampleCases, generatedCases, writtenCases } from './cases.mjs';
import { compare } from './compare.mjs';
import { FILES_READ } from './generator.mjs';
import { compareLean } from './lean.mjs';
import { startRuntime } from './runtime.mjs';
import { compareServers } from './servers.mjs';

/** The build that each SDK stands for is inferred from its date and from the changes that it has. */
const PINNED = [
  { version: '0.1.22', target: 'cli@1.3.0', showsRules: true, readsSkillManifests: true },
  { version: '0.1.13', target: 'ide@2.5.5', showsRules: false, readsSkillManifests: false },
];
const COMMAND = path.resolve('dist/agylens.js');
const DIFFERENCES_SHOWN = 5;

const { values: flags, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    sdk: { type: 'string' },
    target: { type: 'string' },
    seeds: { type: 'string', default: '1-5' },
    only: { type: 'string' },
  },
});

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'agylens-')));
const folder = path.join(scratch, 'project');
const home = path.join(scratch, 'home');

function setUp({ files = {}, copyOf }) {
  for (const each of [folder, home]) fs.rmSync(each, { recursive: true, force: true });
  fs.mkdirSync(home);
  if (copyOf)
    fs.cpSync(copyOf, folder, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (from) => path.basename(from) !== '.git',
    });
  spawnSync('git', ['init', '--quiet', folder]);
  for (const [name, content] of [...FILES_READ.map((name) => [name, 'text\n']), ...Object.entries(files)]) {
    const file = name.startsWith('~/') ? path.join(home, name.slice(2)) : path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (typeof content === 'string' && content.startsWith('-> ')) fs.symlinkSync(content.slice(3), file);
    else fs.writeFileSync(file, content);
  }
}

function runCommand(args, { target }) {
  const withTarget = args[0] === 'check' ? [...args, '--target', target] : args;
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, ...withTarget], {
    cwd: folder,
    env: { ...process.env, HOME: home },
    maxBuffer: Infinity,
  });
  if (status > 1) throw new Error(`agylens ${args.join(' ')} failed: ${stderr}`);
}

const shown = (text) =>
  text === undefined
    ? 'nothing'
    : JSON.stringify(text.length > 300 ? `${text.slice(0, 240)}…${text.slice(-40)}` : text);

function report(title, differences) {
  for (const { what, file, agylens, runtime } of differences.slice(0, DIFFERENCES_SHOWN)) {
    const source = fs.statSync(file, { throwIfNoEntry: false })?.isFile() && fs.readFileSync(file, 'utf8');
    console.log(`${title}: ${what}: ${file.replace(`${folder}/`, '')}`);
    console.log(`  file:    ${shown(source || undefined)}\n  Agylens: ${shown(agylens)}\n  runtime: ${shown(runtime)}`);
  }
  const manifests = differences.length > 0 ? fs.readdirSync(folder, { recursive: true }) : [];
  for (const name of manifests.filter((each) => /(?:^|\/)(?:rules|skills)\.json$/.test(each)))
    console.log(`  ${name}: ${shown(fs.readFileSync(path.join(folder, name), 'utf8'))}`);
}

async function runGroup(runtime, sdk, name, cases) {
  const total = { items: 0, loaded: 0, leftOut: 0, differences: 0 };
  async function compareNow(title, read, loads = 0) {
    const { differences, ...counts } = await compare(runtime, sdk, { folder, home, read });
    if (sdk.showsRules && counts.loaded < loads)
      differences.push({ what: `${counts.loaded} of ${loads} load`, file: folder });
    report(title, differences);
    for (const [key, amount] of Object.entries({ ...counts, differences: differences.length })) total[key] += amount;
  }
  for (const { title, commands = [], loads, reads = FILES_READ, ...contents } of cases) {
    const read = reads.map((name) => path.join(folder, name));
    setUp(contents);
    await compareNow(title, read);
    for (const args of commands) runCommand(args, sdk);
    if (commands.length > 0) await compareNow(`${title}, after ${commands[0][0]}`, read, loads);
  }
  console.log(
    `SDK ${runtime.version} as ${sdk.target}, ${name}: ${total.differences} differences in ${total.items} skills and rules (${total.loaded} load, ${total.leftOut} of them over budget)`,
  );
  return total.differences;
}

const isAsked = (group) => folders.length === 0 && (flags.only ?? group) === group;

function groupsFor(sdk) {
  if (folders.length > 0) return { folders: folders.map((each) => ({ title: path.basename(each), copyOf: each })) };
  const [first, last = first] = flags.seeds.split('-').map(Number);
  const seeds = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const all = { examples: exampleCases(sdk), generated: generatedCases(seeds, sdk), written: writtenCases(sdk) };
  return Object.fromEntries(Object.entries(all).filter(([name]) => isAsked(name)));
}

// An SDK that is not pinned is held to the facts of the newest pinned one, so each difference is a change.
const sdks = flags.sdk
  ? [PINNED.find(({ version }) => version === flags.sdk) ?? { ...PINNED[0], version: flags.sdk }]
  : PINNED;
let differences = 0;
try {
  for (const sdk of sdks.map((each) => ({ ...each, target: flags.target ?? each.target }))) {
    const runtime = startRuntime(sdk.version, scratch);
    try {
      for (const [name, cases] of Object.entries(groupsFor(sdk)))
        differences += await runGroup(runtime, sdk, name, cases);
      if (sdk.showsRules && isAsked('servers'))
        differences += await compareServers(runtime, COMMAND, path.join(scratch, 'servers'));
      if (sdk.showsRules && isAsked('lean'))
        differences += await compareLean(runtime, COMMAND, path.join(scratch, 'lean'));
    } finally {
      runtime.stop();
    }
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
process.exitCode = differences > 0 ? 1 : 0;
