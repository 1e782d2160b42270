import { kebabCase } from '../base/words';
import { nameByPlace } from '../model/fields';
import { KINDS } from '../platform/kinds';
import type { Item } from './precedence';

/** An item's identity, loose enough to survive a migration. */
function identityOf({ kind, source, scope }: Item, name: string, plugin = source.plugin): string {
  const isAllOne = kind === 'hook' || source.kind === 'context';
  return [scope, plugin, KINDS[kind].namespace ?? kind, isAllOne ? '' : kebabCase(name)].join('\0');
}

/** Those of `unread` for which Antigravity has nothing of its own among `items`. */
export function withoutCounterpart(items: readonly Item[], unread: readonly Item[]): Item[] {
  if (unread.length === 0) return [];
  const isUnread = new Set(unread);
  const own = items.filter((item) => !item.source.misplaced && !item.package && !isUnread.has(item));
  const present = new Set(
    // Hooks and servers that must stay out of git are kept in a plugin.
    own.flatMap((item) => [
      identityOf(item, item.name),
      identityOf(item, nameByPlace(item.source)),
      identityOf(item, item.name, ''),
    ]),
  );
  return unread.filter((item) => !present.has(identityOf(item, item.name)));
}
