// Calls a migrated hook as Antigravity does.
import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { sandbox } from '../support/sandbox.mjs';
import { migrated } from './support.mjs';

export const READ = "const input = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));";
export const says = (reply) => `console.log(JSON.stringify(${reply}))`;
export const tool = (name, args) => ({ toolCall: { name, args } });
export const shell = (CommandLine) => tool('run_command', { CommandLine });

/** Migrates `contents`, and gives a function from a payload to the reply of the first hook. */
export function migratedHook(contents, options) {
  const { files, json } = migrated(contents, options);
  const box = sandbox(files);
  const root = options?.global ? '~/.gemini/config' : '.agents';
  const [[entry]] = Object.values(Object.values(json(`${root}/hooks.json`))[0]);
  const call = (payload) => {
    if (entry.matcher && entry.matcher !== '*' && !new RegExp(`^(?:${entry.matcher})$`).test(payload.toolCall.name))
      return undefined;
    const { stdout, status } = spawnSync((entry.hooks?.[0] ?? entry).command, {
      cwd: box.pathOf(root),
      input: JSON.stringify(payload),
      env: box.env,
      shell: true,
      encoding: 'utf8',
    });
    expect(status).toBe(0);
    return stdout ? JSON.parse(stdout) : undefined;
  };
  return Object.assign(call, { box });
}
