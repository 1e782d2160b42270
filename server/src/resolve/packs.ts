import { nameOf, parentOf } from '../base/paths';
import type { Context } from '../model/context';
import { itemPathOf } from '../model/manifest';
import type { Item } from './precedence';

/** Where an item came from, in a few words: its plugin, or else the folder or file that really holds it. */
export function packOf({ files, show }: Context, { source, kind, path, extent }: Item): string {
  if (source.plugin && kind !== 'plugin') return `plugin ${nameOf(source.plugin)}`;
  if (extent) return show(path);
  const own = itemPathOf(source);
  return show(parentOf(files.linkTarget(own) === undefined ? own : files.realPath(own)));
}
