import { nameOf, parentOf } from '../base/paths';
import { kebabCase, quote } from '../base/words';
import { ITEM_KINDS, type ItemKind, KINDS } from '../platform/kinds';
import { KEBAB_CASE, LIMITS } from '../platform/limits';
import type { Question, ScaffoldTarget } from './scaffold';

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;
/** Why `name` cannot name an item and its file on every system. */
export function nameObjection(name: string): string | undefined {
  if (!KEBAB_CASE.test(name))
    return `Use lower-case letters, digits and single hyphens for the name, as in ${quote(kebabCase(name) || 'my-name')}.`;
  if (name.length > LIMITS.nameLength) return `A name can have ${LIMITS.nameLength} characters at most.`;
  return WINDOWS_DEVICE.test(name)
    ? `Windows cannot hold a file named ${quote(name)}. Choose another name.`
    : undefined;
}

/** The file of the item that a new one would clash with. One in the other scope is overridden, which can be meant. */
export function namesakeOf({ project, global }: ScaffoldTarget, kind: ItemKind, name: string): string | undefined {
  if (kind === 'rule') return undefined;
  const rivals = ITEM_KINDS.filter((other) => (KINDS[other].namespace ?? other) === (KINDS[kind].namespace ?? kind));
  return project
    .configuration()
    .items.find(
      (item) =>
        rivals.includes(item.kind) &&
        item.name === name &&
        item.status !== 'ignored' &&
        (item.scope === 'global') === global,
    )?.path;
}

/** What is at `path` in any letter case, as the two could not share a folder on Windows or macOS. */
export function occupantOf({ project }: ScaffoldTarget, path: string): string | undefined {
  const names = [...project.context.files.list(parentOf(path)).keys()];
  const name = names.find((name) => name.toLowerCase() === nameOf(path).toLowerCase());
  return name && `${parentOf(path)}/${name}`;
}

/** `placeOf` gives the file or folder that the item would take. */
export const nameQuestion = (
  kind: ItemKind,
  example: string,
  placeOf?: (target: ScaffoldTarget, name: string) => string,
): Question => ({
  key: 'name',
  prompt: `The name of the ${KINDS[kind].one}`,
  example,
  objection(name, target) {
    const objection = nameObjection(name);
    if (objection) return objection;
    const taken = (placeOf && occupantOf(target, placeOf(target, name))) ?? namesakeOf(target, kind, name);
    return taken && `${quote(name)} already exists in ${target.project.context.show(taken)}. Choose another name.`;
  },
});
