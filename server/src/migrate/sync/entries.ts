import { applyEdits, type TextEdit } from '../../base/change';
import { groupBy } from '../../base/memo';
import { parseJson } from '../../syntax/json';
import { appendEntries, removeMembers, replaceValue, setValue } from '../../syntax/json-edit';
import type { Node } from '../../syntax/node';
import { nodeOfPiece } from './piece';

export interface EntryValue {
  readonly keys: readonly string[];
  /** Undefined takes the entry out. */
  readonly value: unknown;
}

/** `text` with these entries set or removed, and all else as it is. It must hold a JSON object. */
export function withEntries(text: string, entries: readonly EntryValue[]): string {
  let result = text;
  function edit(parentKeys: readonly string[], editsOf: (parent: Node | undefined, root: Node) => TextEdit[]): void {
    const root = parseJson(result).root as Node;
    result = applyEdits(result, editsOf(nodeOfPiece(root, parentKeys), root));
  }
  for (const siblings of groupBy(entries, ({ keys }) => JSON.stringify(keys.slice(0, -1))).values()) {
    const parentKeys = siblings[0].keys.slice(0, -1);
    const values = new Map(siblings.map(({ keys, value }) => [keys.at(-1) ?? '', value]));
    const set = [...values].filter(([, value]) => value !== undefined);
    const isRemoved = (key = ''): boolean => values.has(key) && values.get(key) === undefined;
    edit(parentKeys, (parent) =>
      parent ? removeMembers(result, parent, (at) => isRemoved(parent.entries[at]?.key)) : [],
    );
    if (set.length === 0) continue;
    edit(parentKeys, (parent, root) => {
      if (!parent) return setValue(result, root, parentKeys, Object.fromEntries(set));
      const added = set.filter(([key]) => !nodeOfPiece(parent, [key]));
      const replaced = set.flatMap(([key, value]) => {
        const node = nodeOfPiece(parent, [key]);
        return node ? replaceValue(result, node, value) : [];
      });
      return [...replaced, ...(added.length > 0 ? appendEntries(result, parent, added) : [])];
    });
  }
  return result;
}
