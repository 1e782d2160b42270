// A local server that behaves as its first argument says. It writes the ids of its processes to ./pids.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { toolServer } from './tools.mjs';

const [mode, ...args] = process.argv.slice(2);
const { ONE, INHERITED } = process.env;
const given = () => JSON.stringify({ args, ONE, INHERITED, cwd: process.cwd() });
const serve = (describe) => toolServer(describe).connect(new StdioServerTransport());
const fail = (message) => {
  throw new Error(message);
};

if (mode === 'stubborn' || mode === 'silent') {
  const helper = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'ignore' });
  process.on('SIGTERM', () => {});
  fs.writeFileSync('pids', `${process.pid} ${helper.pid}`);
}
if (mode === 'record') fs.writeFileSync('given.json', given());
if (mode === 'crash') {
  console.error(`No database. ${given()} ${encodeURIComponent(ONE)}`);
  process.exitCode = 3;
} else if (mode === 'long-error') {
  throw Object.assign(new Error('No database.'), {
    config: Array.from({ length: 90 }, (_, at) => `option ${at}`.repeat(9)),
  });
} else if (mode === 'crash-on-stdout') {
  console.log('Starting.');
  setTimeout(() => console.log('No database.'), 50);
  process.exitCode = 3;
} else if (mode === 'crash-with-child') {
  spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'inherit' });
  console.error('No database.');
  process.exit(3);
} else if (mode === 'echo') await serve(given);
else if (mode === 'describe') await serve(() => 'List issues, pull requests and up to 1000 commits on GitHub.');
else if (mode === 'throw') await serve(() => fail(given()));
else if (mode !== 'silent') await serve();
