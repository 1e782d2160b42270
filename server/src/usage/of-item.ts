// What the transcripts say of one item. They name no workspace, so an item counts with all others of its name.
import { count, formatNumber } from '../base/words';
import { nameByPlace } from '../model/fields';
import type { ItemKind } from '../platform/kinds';
import { EAGER_MCP_PREFIX } from '../platform/tools';
import type { Item } from '../resolve/precedence';
import { together, type Usage, type Uses } from './tally';

/** In fewer, that an item was not used is no reason to switch it off. */
export const ENOUGH_CONVERSATIONS = 20;

/** A hook leaves a sign only when it fails. */
const SIGNS_OF: Partial<Record<ItemKind, (signs: Usage['signs'], item: Item) => (Uses | undefined)[]>> = {
  skill: ({ folder, command }, { name, source }) =>
    [...new Set([nameByPlace(source), name])].map((each) => folder.get(each)).concat(command.get(name)),
  workflow: ({ command }, { name }) => [command.get(name)],
  agent: ({ agent }, { name }) => [agent.get(name)],
  hook: ({ failedHook }, { name }) => [failedHook.get(name)],
  mcp: ({ server, tool }, { name }) => [
    server.get(name),
    ...[...tool].map(([called, uses]) => (called.startsWith(`${EAGER_MCP_PREFIX}${name}_`) ? uses : undefined)),
  ],
};

export const leavesSigns = ({ kind }: Item): boolean => kind in SIGNS_OF;

export const usesOf = ({ signs }: Usage, item: Item): Uses | undefined =>
  SIGNS_OF[item.kind]?.(signs, item)
    .flatMap((uses) => uses ?? [])
    .reduce(together, { times: 0 });

/** An agent can also be the main one, and a workflow can be called by another, and neither leaves a known sign. */
export const isNeverUsed = (usage: Usage, item: Item): boolean =>
  usage.conversations > 0 &&
  usage.unknown === 0 &&
  (item.kind === 'skill' || item.kind === 'mcp') &&
  usesOf(usage, item)?.times === 0;

/** A few words. There are none for what leaves no sign. */
export function describeUses(usage: Usage, item: Item): string | undefined {
  const uses = usesOf(usage, item);
  if (uses?.times)
    return `${item.kind === 'hook' ? 'failed' : 'used'} ${count(uses.times, 'time')}${uses.last ? `, last on ${uses.last}` : ''}`;
  if (!uses || item.kind === 'hook') return undefined;
  return isNeverUsed(usage, item) ? 'never used' : 'use unknown';
}

export function describeTranscripts({ conversations, unknown, since }: Usage): string {
  if (conversations === 0) return 'No transcripts were found on this machine, so use is unknown.';
  const doubt =
    unknown > 0 ? ` Agylens cannot read ${formatNumber(unknown)} of them, so nothing counts as never used.` : '';
  const few = conversations < ENOUGH_CONVERSATIONS && unknown === 0 ? ' That is too few to judge by.' : '';
  return `Read ${count(conversations, 'conversation')} on this machine${since ? `, since ${since}` : ''}.${doubt}${few}`;
}
