import { groupBy, memoize } from '../base/memo';
import { DEFAULT_TIMEOUT_SECONDS, eventNamed, EVENTS, type HookEvent } from '../platform/hooks';
import { type Entry, entryOf, field, lastEntries, type Node, stringOf } from '../syntax/node';

export interface Hook {
  readonly name: string;
  readonly entry: Entry;
  readonly enabled: boolean;
  readonly events: readonly EventList[];
}

/** A key of a hook other than `enabled`, whether or not it names an event. */
export interface EventList {
  readonly entry: Entry;
  readonly event: HookEvent | undefined;
  /** Under a tool event: the items that have `hooks`. */
  readonly groups: readonly Group[];
  /** Those that stand where Antigravity looks for them. */
  readonly handlers: readonly Handler[];
}

export interface Group {
  readonly node: Node;
  readonly matcher: string;
  readonly matcherNode: Node | undefined;
}

export interface Handler {
  readonly hook: string;
  readonly event: HookEvent;
  readonly node: Node;
  readonly group: Group | undefined;
  readonly isPrompt: boolean;
  readonly command: string | undefined;
  readonly commandNode: Node | undefined;
  readonly timeoutSeconds: number;
}

export const objectsIn = (list: Node | undefined): Node[] => list?.items.filter((item) => item.type === 'object') ?? [];

/** The hooks of a `hooks.json`, as far as its shape allows. Whether the file loads is for the checks to say. */
export const hooksIn = memoize((root: Node): Hook[] =>
  lastEntries(root)
    .filter((entry) => entry.node.type === 'object')
    .map((entry) => {
      const lists = entry.node.entries.filter(({ key }) => key !== 'enabled');
      const events = [...groupBy(lists, ({ key }) => eventNamed(key) ?? key).values()].map((same) =>
        readEvent(entry.key, same.at(-1)!),
      );
      return { name: entry.key, entry, enabled: field(entry.node, 'enabled')?.value !== false, events };
    }),
);

/** Those that are switched on. In the others, only what makes Antigravity drop the file does any harm. */
export const enabledHooksIn = (root: Node | undefined): Hook[] =>
  root ? hooksIn(root).filter(({ enabled }) => enabled) : [];

export const handlersIn = (root: Node | undefined): Handler[] =>
  root ? hooksIn(root).flatMap(({ events }) => events.flatMap((list) => list.handlers)) : [];

function readEvent(hook: string, entry: Entry): EventList {
  const event = eventNamed(entry.key);
  if (!event) return { entry, event, groups: [], handlers: [] };
  const handler = (node: Node, group?: Group): Handler => {
    const [commandNode, timeout] = [field(node, 'command'), field(node, 'timeout')?.value];
    const isPrompt = field(node, 'type')?.value === 'prompt';
    const timeoutSeconds = typeof timeout === 'number' && timeout > 0 ? timeout : DEFAULT_TIMEOUT_SECONDS;
    return { hook, event, node, group, isPrompt, command: stringOf(commandNode), commandNode, timeoutSeconds };
  };
  const items = objectsIn(entry.node);
  if (!EVENTS[event].grouped) return { entry, event, groups: [], handlers: items.map((node) => handler(node)) };
  const groups = items
    .filter((node) => entryOf(node, 'hooks'))
    .map((node) => ({ node, matcher: stringOf(field(node, 'matcher')) ?? '', matcherNode: field(node, 'matcher') }));
  const handlers = groups.flatMap((group) => objectsIn(field(group.node, 'hooks')).map((node) => handler(node, group)));
  return { entry, event, groups, handlers };
}
