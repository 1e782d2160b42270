// Google's agent runtime, from its SDK on PyPI, and what it puts before the model.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';

const CACHE = path.resolve(process.env.AGYLENS_CACHE ?? '.cache');

/** The Python of an environment that holds this version of the SDK, or with `latest` the newest. */
function install(version) {
  const folder = path.join(CACHE, `antigravity-sdk-${version}`);
  const python = path.join(folder, 'bin/python');
  const done = path.join(folder, 'installed');
  if (version !== 'latest' && fs.existsSync(done)) return python;
  const wanted = version === 'latest' ? ['--upgrade', 'google-antigravity'] : [`google-antigravity==${version}`];
  execFileSync('python3', ['-m', 'venv', folder], { stdio: 'inherit' });
  execFileSync(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...wanted], {
    stdio: 'inherit',
  });
  fs.writeFileSync(done, '');
  return python;
}

const between = (text, start, end) => text.split(start)[1]?.split(end)[0] ?? '';

/** Entries of a list in the prompt. A text can have many lines, so only a path in `top` starts a new one. */
function entriesOf(list, top, start) {
  const starts = [
    ...list.matchAll(new RegExp(start.replace('PATH', `${top.replace(/[^\w/]/g, '.')}/[^\\n]*?\\.md`), 'gm')),
  ];
  return starts.map((match, at) => ({
    ...match.groups,
    text: list.slice(match.index + match[0].length, starts[at + 1]?.index).trim(),
  }));
}

function readPrompt({ prompt, results }, top) {
  const rules = prompt.slice(prompt.indexOf('\n<user_rules>\n'), prompt.lastIndexOf('\n</user_rules>\n'));
  const afterRules = rules.slice(Math.max(0, rules.lastIndexOf('</RULE[')));
  const [overBudget, offered = ''] = afterRules.split('\nThe following are conditional rules');
  const [skills, skillsLeftOut] = between(prompt, '\n<skills>\n', '\n</skills>\n').split(
    /^.*excluded due to context budget limits:/m,
  );
  return {
    rules: [...rules.matchAll(/^<RULE\[(.*)\]>\n([^]*?)\n<\/RULE\[\1\]>$/gm)].map(([, file, text]) => ({ file, text })),
    rulesLeftOut: entriesOf(overBudget, top, '^- (?<file>PATH)(?::|$)'),
    offered: entriesOf(offered, top, '^- file://(?<file>PATH):').map(({ file, text }) => ({
      file: decodeURIComponent(file),
      text,
    })),
    skills: entriesOf(
      between(skills, '\nAvailable skills:\n'),
      top,
      '^- (?<name>(?:(?!\\n- )[^])*?) \\((?<file>PATH)\\):',
    ),
    skillsLeftOut: skillsLeftOut?.trim() ?? '',
    brought: results.map((result) => between(result, 'rules that you MUST follow:\n')),
  };
}

/** `scratch` is a folder that holds every project and home folder that it is asked about. */
export function startRuntime(version, scratch) {
  const python = install(version);
  const env = { PATH: process.env.PATH, USER: 'tester', HOME: scratch, TMPDIR: scratch };
  const driver = spawn(python, [path.join(import.meta.dirname, 'driver.py')], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const answers = readline.createInterface({ input: driver.stdout, crlfDelay: Infinity })[Symbol.asyncIterator]();
  async function send(job) {
    driver.stdin.write(`${JSON.stringify(job)}\n`);
    const { value, done } = await answers.next();
    if (done) throw new Error('The runtime stopped. A new SDK may need a change in driver.py.');
    return JSON.parse(value);
  }
  const printVersion = 'import importlib.metadata as m; print(m.version("google-antigravity"))';
  return {
    version: execFileSync(python, ['-c', printVersion], { encoding: 'utf8' }).trim(),
    ask: async (job) => readPrompt(await send(job), scratch),
    /** How many tools of a server reach the model. Undefined if Google's client fails on it. */
    async toolsOf(server) {
      const { tools } = await send({ folder: scratch, home: scratch, skills: [], read: [], server });
      return tools?.filter((name) => name.startsWith('mcp_')).length;
    },
    stop: () => driver.stdin.end(),
  };
}
