import Mocha from 'mocha';

/** Runs test files in this process, and counts a failed hook as a failure too. */
export async function runMocha({ files, grep, timeout }) {
  const mocha = new Mocha({ grep, timeout, slow: timeout, color: false, forbidOnly: Boolean(process.env.CI) });
  for (const file of files) mocha.addFile(file);
  await mocha.loadFilesAsync();
  const failedFiles = new Set();
  const { passes, failures } = await new Promise((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats));
    runner.on('fail', (test) => failedFiles.add(test.file ?? test.parent.file));
  });
  return { passed: passes, failed: failures, failedFiles: [...failedFiles] };
}
