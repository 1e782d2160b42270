// What a row's menu offers.
import type { RowAction } from '../protocol/views';
import type { Item } from '../resolve/precedence';

export function rowActionsFor(item: Item, hasFolder: boolean): RowAction[] {
  const { kind, status, source, scope, off } = item;
  const isSwitch = (kind === 'hook' || kind === 'mcp') && status !== 'ignored';
  const canCopy =
    hasFolder && status !== 'ignored' && kind !== 'sidecar' && (kind === 'plugin' || source.plugin === undefined);
  const offered: (RowAction | false | undefined)[] = [
    item.winner && 'goToWinner',
    kind === 'hook' && status === 'active' && 'runHook',
    kind === 'mcp' && (status === 'active' || status === 'disabled') && 'probeServer',
    isSwitch && (off ? 'switchOn' : 'switchOff'),
    source.kind === 'rule' && !source.misplaced && 'changeTrigger',
    canCopy && (scope === 'global' ? 'copyToWorkspace' : 'copyToGlobal'),
  ];
  return offered.flatMap((action) => action || []);
}
