// For whom an item can be switched off.
import { nameOf } from '../base/paths';
import { FOLDERS, isKindWith, KINDS } from '../platform/kinds';
import { GLOBAL_ROOT } from '../platform/layout';
import type { Reach } from '../protocol/views';
import { isDropped, isExcluded, type Item } from '../resolve/precedence';
import { isExcludable } from '../resolve/switches';

/** Why Antigravity has no switch for it. */
export function whyNoSwitch(item: Item): string | undefined {
  const { kind, source, status, extent, tier } = item;
  if (source.misplaced || (status === 'ignored' && !isDropped(item))) return 'It does not load here anyway.';
  if (KINDS[kind].sharedFile) {
    if (!extent || isDropped(item)) return 'It is dropped anyway.';
    return status === 'disabled' && item.reason !== item.off ? 'Its plugin is switched off.' : undefined;
  }
  if (isExcludable(source, tier)) return undefined;
  return source.kind === 'context'
    ? `No manifest can exclude ${nameOf(source.path)}.`
    : `No manifest can exclude a skill in the CLI’s own folders. Move it to ~/${GLOBAL_ROOT}/${FOLDERS.skill}.`;
}

/** Whether the switch that keeps it off is in the home folder. */
export const isHeldInHome = (item: Item): boolean =>
  !!item.reason?.includes(`${GLOBAL_ROOT}/`) || (item.scope === 'global' && !isExcluded(item));

/** A project's manifest can exclude a global item, but no project has a say on a global hook, server or sidecar. */
export function reachesOf(item: Item): Reach[] {
  if (whyNoSwitch(item)) return [];
  if (item.scope !== 'global') return ['project'];
  return isKindWith('inRoots', item.kind) ? ['project', 'global'] : ['global'];
}
