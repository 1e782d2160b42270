// Switching by a flag: in the item's own entry, or in the global `config.json`.
// A flag that is added has another place or layout than usual, so that switching back knows to take it out again.
import type { Step, TextEdit } from '../base/change';
import type { NonEmpty } from '../base/memo';
import { childPath } from '../base/paths';
import { textIn } from '../base/span';
import type { Context } from '../model/context';
import { KINDS } from '../platform/kinds';
import { GLOBAL_SWITCHES_FILE } from '../platform/layout';
import { SERVERS_KEY } from '../platform/mcp';
import type { Item } from '../resolve/precedence';
import { isOneLine, prependEntry, RawJson, removeEntry, replaceValue, setValue } from '../syntax/json-edit';
import { entryOf, field, lastEntries, type Node } from '../syntax/node';
import { editSwitchFile } from './switch-file';

/** Antigravity writes a server's `disabled` last, and its docs write a hook's `enabled` first. */
const FLAGS = {
  hook: { key: 'enabled', off: false, addedAt: 'end' },
  other: { key: 'disabled', off: true, addedAt: 'start' },
} as const;

function setOwnFlag(text: string, object: Node, { kind }: Item, on: boolean): TextEdit[] {
  const { key, off, addedAt } = FLAGS[kind === 'hook' ? kind : 'other'];
  const entry = entryOf(object, key);
  if (!entry) {
    if (on) return [];
    return addedAt === 'end' ? setValue(text, object, [key], off) : prependEntry(text, object, key, off);
  }
  const wasAdded = entry === object.entries.at(addedAt === 'end' ? -1 : 0);
  return on && wasAdded ? removeEntry(text, object, entry) : [replaceValue(text, entry.node, on ? !off : off)];
}

/** For the hooks or servers of one file, or for a plugin. */
export function setOwnFlags(context: Context, items: NonEmpty<Item>, on: boolean): Step {
  return editSwitchFile(context, items[0].path, (text, root) => {
    const entries = [...root.entries, ...lastEntries(field(root, SERVERS_KEY))];
    const byStart = new Map(entries.map(({ keySpan, node }) => [keySpan.start, node]));
    return items.flatMap((item) => {
      const object = item.extent ? byStart.get(item.span.start) : root;
      return object?.type === 'object' ? setOwnFlag(text, object, item, on) : [];
    });
  });
}

export const globalSwitchesOf = ({ home = '' }: Context): string => childPath(home, GLOBAL_SWITCHES_FILE);

/** For a plugin or a sidecar. `isDefault` says that it would be so without a flag. */
export function setGlobalFlag(context: Context, { kind, name }: Item, on: boolean, isDefault: boolean): Step {
  return editSwitchFile(context, globalSwitchesOf(context), (text, root) => {
    const folder = KINDS[kind].folder ?? '';
    const all = entryOf(root, folder);
    const own = entryOf(all?.node, name);
    if (!all || !own) {
      const flag = `{ "enabled": ${on} }`;
      return all
        ? setValue(text, root, [folder, name], new RawJson(flag))
        : setValue(text, root, [folder], new RawJson(`{ ${JSON.stringify(name)}: ${flag} }`));
    }
    const wasAdded = textIn(text, own.node.span) === `{ "enabled": ${!on} }`;
    if (!isDefault || !wasAdded) return setValue(text, root, [folder, name, 'enabled'], on);
    const isOnlyOne = all.node.entries.length === 1 && isOneLine(text, all.node.span);
    return isOnlyOne ? removeEntry(text, root, all) : removeEntry(text, all.node, own);
  });
}
