// A stand-in for Antigravity's CLI, which cannot be installed for a test. Its replies are in the captured format.
// It answers from agy.json in the home folder, and notes each call in calls.log there.
import fs from 'node:fs';
import os from 'node:os';

const args = process.argv.slice(2);
const { version, ...listings } = JSON.parse(fs.readFileSync(`${os.homedir()}/agy.json`, 'utf8'));
fs.appendFileSync(`${os.homedir()}/calls.log`, `${JSON.stringify(args)}\n`);
const name = args[args.indexOf('-p') + 1].slice(1);
if (args[0] === '--version') console.log(version);
else if (!listings[name])
  console.log(JSON.stringify({ status: 'SUCCESS', num_turns: 1, response: 'A private answer.' }));
else
  console.log(JSON.stringify({ status: 'SUCCESS', num_turns: 0, command: { name, data: { [name]: listings[name] } } }));
