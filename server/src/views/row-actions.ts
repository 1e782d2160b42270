// What a row's menu offers.
import type { RowAction } from '../protocol/views';
import { type Item, winnerOf } from '../resolve/precedence';
import { whyNoSwitch } from '../switching/reach';

export const checkboxOf = (item: Item): boolean | undefined =>
  whyNoSwitch(item) ? undefined : item.status !== 'disabled';

export function rowActionsFor(item: Item, hasFolder: boolean): RowAction[] {
  const { kind, status, source, scope } = item;
  const isOn = checkboxOf(item);
  const canCopy =
    hasFolder && status !== 'ignored' && kind !== 'sidecar' && (kind === 'plugin' || source.plugin === undefined);
  const offered: (RowAction | false | undefined)[] = [
    'why',
    winnerOf(item) && 'goToWinner',
    kind === 'hook' && status === 'active' && 'runHook',
    kind === 'mcp' && (status === 'active' || status === 'disabled') && 'probeServer',
    kind === 'mcp' && (status === 'active' || status === 'disabled') && 'chooseTools',
    isOn !== undefined && (isOn ? 'switchOff' : 'switchOn'),
    source.kind === 'rule' && !source.misplaced && 'changeTrigger',
    canCopy && (scope === 'global' ? 'copyToWorkspace' : 'copyToGlobal'),
  ];
  return offered.flatMap((action) => action || []);
}
