import type { ConfigFile } from '../model/file';
import type { Details } from './check';

export const ONLY_HERE = 'Antigravity loads this skill, but other tools may not.';

/** What loads here but not in another host is a note, unless `hosts` names one. That is no say over global files. */
export function severityForOtherHosts({ context, source }: ConfigFile): Details['severity'] {
  const isShared = source.scope !== 'global' && context.settings().hosts.some((host) => host !== 'antigravity');
  return isShared ? 'warning' : 'info';
}
