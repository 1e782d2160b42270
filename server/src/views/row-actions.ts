// What a row's menu offers.
import { isKindWith } from '../platform/kinds';
import type { RowAction } from '../protocol/views';
import { type Item, winnerOf } from '../resolve/precedence';

export function rowActionsFor(item: Item, hasFolder: boolean): RowAction[] {
  const { kind, status, source, scope, off } = item;
  // Its own switch does nothing while its plugin or a manifest keeps it out.
  const isSwitch =
    isKindWith('sharedFile', kind) && status !== 'ignored' && (status !== 'disabled' || item.reason === off);
  const canCopy =
    hasFolder && status !== 'ignored' && kind !== 'sidecar' && (kind === 'plugin' || source.plugin === undefined);
  const offered: (RowAction | false | undefined)[] = [
    winnerOf(item) && 'goToWinner',
    kind === 'hook' && status === 'active' && 'runHook',
    kind === 'mcp' && (status === 'active' || status === 'disabled') && 'probeServer',
    isSwitch && (off ? 'switchOn' : 'switchOff'),
    source.kind === 'rule' && !source.misplaced && 'changeTrigger',
    canCopy && (scope === 'global' ? 'copyToWorkspace' : 'copyToGlobal'),
  ];
  return offered.flatMap((action) => action || []);
}
