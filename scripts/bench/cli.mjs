import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { COMMAND, median, megabytes, MEMORY_PROBE, milliseconds, timed } from './measure.mjs';

const agylens = (...args) => [process.execPath, COMMAND, ...args];

/** None of them writes or runs anything. */
const FEATURES = [
  ['list'],
  ['list', '--for', 'src/a.ts'],
  ['check', '--format', 'sarif'],
  ['check', '--diff', '--unsafe'],
  ['doctor'],
  ['prune'],
  ['why', '*1'],
  ['disable', 'skill', '*', '--diff'],
  ['migrate'],
  ['init'],
];

/** Cold starts, taken in turn so that a busy moment hits all alike. */
export async function benchCommand(folder, { env, runs, peers }) {
  const programs = {
    'bare `node`': [process.execPath, '-e', '0'],
    '`check`': agylens('check'),
    ...Object.fromEntries(peers.map((launcher) => [path.basename(launcher), [launcher, folder]])),
    ...Object.fromEntries(FEATURES.map((args) => [`\`${args.join(' ')}\``, agylens(...args)])),
  };
  function run(name, more) {
    const [program, ...args] = programs[name];
    const { status, error } = spawnSync(program, args, { cwd: folder, env: { ...env, ...more }, stdio: 'ignore' });
    if (error || (args[0] === COMMAND && status > 1)) throw new Error(`${name} failed in ${folder}`, { cause: error });
  }
  function peakOf(name) {
    const file = path.join(env.HOME, 'peak');
    fs.writeFileSync(file, '');
    run(name, { AGYLENS_PEAK_FILE: file, NODE_OPTIONS: `--require ${JSON.stringify(MEMORY_PROBE)}` });
    return Math.max(...fs.readFileSync(file, 'utf8').split('\n').map(Number));
  }

  const names = Object.keys(programs);
  // This first run also warms the disk cache.
  const peaks = Object.fromEntries(names.map((name) => [name, peakOf(name)]));
  const times = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < runs; round++) for (const name of names) times[name].push(await timed(() => run(name)));

  const check = median(times['`check`']);
  const fastestPeer = Math.min(...peers.map((launcher) => median(times[path.basename(launcher)])));
  return {
    ...Object.fromEntries(
      names.map((name) => [name, `${milliseconds(median(times[name]))}, ${megabytes(peaks[name])}`]),
    ),
    '`check` ÷ bare `node`': (check / median(times['bare `node`'])).toFixed(1),
    ...(peers.length > 0 && { 'fastest peer ÷ `check`': (fastestPeer / check).toFixed(1) }),
  };
}
