// `--link`: skills stay where they are, and `skills.json` names them.
import { parentOf } from '../../base/paths';
import { addToManifest, entriesNaming, isInManifest, manifestOf } from '../../model/manifest';
import type { Item } from '../../resolve/precedence';
import type { SourceItem } from '../model';
import { pathsIn } from '../source-files';
import type { Output } from './output';

/** A skill whose name is in use goes the way of a copy, where the clash is found or the copy is there already. */
export function canShare({ content, reading, name, path }: SourceItem, items: readonly Item[]): boolean {
  if (content.form !== 'document' || !content.bundle || reading.plugin) return false;
  const isRival = (item: Item): boolean =>
    item.kind === 'skill' && item.name === name && item.path !== path && item.status === 'active';
  return !reading.context.files.kind(content.to) && !items.some(isRival);
}

/** One entry for the whole folder, so that later skills are shared too; one for each skill if some must stay out. */
export function shareSkill(output: Output, sourceItem: SourceItem, shared: ReadonlySet<SourceItem>): string[] {
  const { root, global, context } = output.before;
  const own = parentOf(sourceItem.path);
  const folders = [...shared].map(({ path }) => parentOf(path));
  const siblings = pathsIn(output.before, parentOf(own)).filter((path) => context.files.kind(path) !== 'file');
  const owner = { root, scope: global ? 'global' : 'workspace' } as const;
  const isFiltered = entriesNaming(context, owner, 'skill', parentOf(own)).some(({ entries }) => entries.length > 1);
  const folder = !isFiltered && siblings.every((path) => folders.includes(path)) ? parentOf(own) : own;
  const path = manifestOf(owner, 'skill');
  if (!isInManifest(output.after.context, owner, 'skill', folder)) {
    const step = addToManifest(output.after.context, owner, 'skill', folder);
    if (!step) throw output.notValid(path);
    output.apply([step]);
  }
  if (sourceItem.changes.splice(0).length > 0)
    sourceItem.changes.push('It is shared as it is, so Antigravity passes over what only its own tool knows.');
  return [path, own];
}
