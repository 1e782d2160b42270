// Mock servers, and how the probe must judge each. test/runtime holds the same verdicts against Google's client.
import path from 'node:path';

const local = (script, ...args) => ({
  command: process.execPath,
  args: [path.join(import.meta.dirname, script), ...args],
});
const quirky = (outcome, ...quirks) => quirks.map((quirk) => [quirk, local('quirky.mjs', quirk), outcome]);

/** `[title, entry, outcome]`. `address` is that of `listen` in http.mjs. */
export const serverCases = (address) => [
  ...quirky('connected', 'plain', 'empty-line', 'crlf', 'no-line-end', 'indented', 'old', 'no-capability'),
  ...quirky('stray-output', 'banner', 'json-log', 'bom', 'late-log', 'null-id'),
  ...quirky('exited', 'exits-at-unknown'),
  ...quirky('timeout', 'ignores-unknown'),
  ...quirky('failed', 'odd-version'),
  ['the official library', local('stdio.mjs', 'plain'), 'connected'],
  ['the newest protocol', local('newest.mjs'), 'connected'],
  ['a crash', local('stdio.mjs', 'crash'), 'exited'],
  ['no program', { command: 'agylens-no-such-program' }, 'command-missing'],
  ...Object.entries({
    mcp: 'connected',
    newest: 'connected',
    private: 'unauthorised',
    sse: 'sse-only',
    page: 'failed',
    broken: 'failed',
  }).map(([route, outcome]) => [`HTTP /${route}`, { url: `${address}/${route}` }, outcome]),
];
