import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs/promises';
import os from 'node:os';
import type { Readable } from 'node:stream';
import { childPath, parentOf, resolvePath } from '../base/paths';
import type { ProcessRequest, ProcessResult, ProcessRunner } from '../hook-run/runner';
import { endTree } from './process-tree';

export const OUTPUT_CAP_BYTES = 1_000_000;
/** How long output may go on after the command itself has exited. */
const GRACE_MILLISECONDS = 1000;
const LONGEST_TIMER = 2 ** 31 - 1;
const windows = process.platform === 'win32';

/** Past the cap the stream is still drained, so that its writer is not held up. */
function capture(stream: Readable): { text(): string; isCut(): boolean } {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < OUTPUT_CAP_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return {
    text: () => Buffer.concat(chunks).toString('utf8', 0, OUTPUT_CAP_BYTES),
    isCut: () => size > OUTPUT_CAP_BYTES,
  };
}

const notStarted = ({ message }: Error): ProcessResult => ({
  ending: 'not-started',
  status: null,
  stdout: '',
  stderr: message,
  cut: [],
  lingered: false,
  milliseconds: 0,
});

function watch(child: ChildProcess, request: ProcessRequest, signal?: AbortSignal): Promise<ProcessResult> {
  const started = performance.now();
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    const output = { stdout: capture(child.stdout!), stderr: capture(child.stderr!) };
    const end = (): void => endTree(child);
    let timer = setTimeout(() => finish('stopped'), Math.min(request.timeoutSeconds * 1000, LONGEST_TIMER));
    const abort = (): void => finish('stopped');

    function finish(how: 'closed' | 'lingered' | 'stopped'): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      process.off('exit', end);
      child.removeAllListeners('exit').removeAllListeners('close');
      end();
      for (const stream of child.stdio) stream?.destroy();
      const ownEnding = child.signalCode ? 'signalled' : 'exited';
      resolve({
        ending: how === 'stopped' ? 'timed-out' : ownEnding,
        status: child.exitCode,
        stdout: output.stdout.text(),
        stderr: output.stderr.text(),
        cut: (['stdout', 'stderr'] as const).filter((name) => output[name].isCut()),
        lingered: how === 'lingered',
        milliseconds: Math.round(performance.now() - started),
      });
    }

    signal?.addEventListener('abort', abort);
    process.on('exit', end);
    child.on('close', () => finish('closed'));
    child.on('exit', () => {
      clearTimeout(timer);
      timer = setTimeout(() => finish('lingered'), GRACE_MILLISECONDS);
    });
    // A hook need not read its input.
    child.stdin!.on('error', () => {}).end(request.input);
  });
}

/** Commands get a process group of their own, which Ctrl-C does not reach: a host turns signals into an abort. */
export const processRunner: ProcessRunner = {
  async run(request, signal) {
    signal?.throwIfAborted();
    const { folder, environment } = request;
    // Antigravity expands ~ for cmd too, which does not know it.
    const command = windows ? request.command.replace(/(?<=^|\s)~(?=[/\\])/g, os.homedir) : request.command;
    // Node escapes double quotes for cmd just as Antigravity does, so the same commands break.
    const [shell, flag] = windows ? ['cmd', '/c'] : ['/bin/sh', '-c'];
    const options = { cwd: folder, env: { ...process.env, ...environment }, detached: !windows, windowsHide: true };
    const start = async () => watch(spawn(shell, [flag, command], options), request, signal);
    const result = await start().catch(notStarted);
    signal?.throwIfAborted();
    return result;
  },

  async withScratchFolder(emptyFiles, work) {
    const folder = resolvePath(await fs.mkdtemp(`${await fs.realpath(os.tmpdir())}/agylens-hook-`));
    try {
      for (const path of emptyFiles.map((name) => childPath(folder, name))) {
        await fs.mkdir(parentOf(path), { recursive: true });
        await fs.writeFile(path, '');
      }
      return await work(folder);
    } finally {
      await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  },
};
