// Tests the packaged extension in a real editor: desktop VS Code, or the code-server in AGYLENS_CODE_SERVER.
// Usage: node test/editor/run.mjs [--vsix FILE] [--grep PATTERN] [--only suite|restricted|ui] [--file UI_TEST]
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { runInCodeServer } from './harness/host-code-server.mjs';
import { runInDesktop } from './harness/host-desktop.mjs';
import { runHostSuite } from './harness/host-suite.mjs';
import { runMocha } from './harness/mocha.mjs';
import { testFilesIn } from './harness/paths.mjs';

const { vsix, grep, only, file } = parseArgs({
  options: { vsix: { type: 'string' }, grep: { type: 'string' }, only: { type: 'string' }, file: { type: 'string' } },
}).values;
if (vsix) process.env.AGYLENS_VSIX = vsix;
// Dying of a signal would skip the exit handlers that end the editor.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));

/** A key press can lose a race for the focus, so a file that fails gets one more run, in a new editor. */
async function runUi(files) {
  const { passed, failed, failedFiles } = await runMocha({ files, grep, timeout: 120_000 });
  if (file || failed === 0) return { passed, failed };
  const failsAgain = (each) => {
    console.log(`Running ${each} once more.`);
    const args = [...process.argv.slice(1), '--only', 'ui', '--file', each];
    return spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0;
  };
  return failedFiles.some(failsAgain) ? { passed, failed } : { passed: passed + failed, failed: 0 };
}

const onCodeServer = Boolean(process.env.AGYLENS_CODE_SERVER);
const needsRestrictedMode = (file) => file.endsWith('.restricted.test.mjs');
const stages = [
  {
    name: 'suite',
    files: testFilesIn('suite').filter((file) => !needsRestrictedMode(file)),
    run: (files) => runHostSuite(onCodeServer ? runInCodeServer : runInDesktop, { files, grep }),
  },
  {
    name: 'restricted',
    needsCodeServer: true, // @vscode/test-electron always turns workspace trust off.
    files: testFilesIn('suite').filter(needsRestrictedMode),
    run: (files) => runHostSuite(runInCodeServer, { files, grep, restricted: true }),
  },
  {
    name: 'ui',
    needsCodeServer: true,
    files: file ? [file] : testFilesIn('ui'),
    run: runUi,
  },
];

let passed = 0;
let failed = 0;
for (const { name, needsCodeServer, files, run } of stages) {
  if (files.length === 0 || (only && only !== name)) continue;
  if (needsCodeServer && !onCodeServer) {
    console.log(`Skipped the ${name} tests, which need AGYLENS_CODE_SERVER.`);
    continue;
  }
  try {
    const result = await run(files);
    passed += result.passed;
    failed += result.failed;
  } catch (error) {
    console.error(error);
    failed++;
  }
}
if (passed + failed === 0) console.error('No test ran.');
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 || passed === 0 ? 1 : 0);
