import os from 'node:os';
import { resolvePath } from '../base/paths';
import type { Machine } from '../model/context';
import { git } from './git';

export function thisMachine(): Required<Machine> {
  const windows = process.platform === 'win32';
  const home = resolvePath(os.homedir());
  return {
    home,
    ownHome: home,
    git,
    windows,
    // Asked for only when a personal root needs it: an account can lack a name.
    user: () => process.env[windows ? 'USERNAME' : 'USER'] || os.userInfo().username,
  };
}
