// Where an item came from. Users add items a pack at a time, and want to weigh and remove them so.
import { label } from '../base/markdown';
import { memoize } from '../base/memo';
import { childPath, isWithin, nameOf, parentOf } from '../base/paths';
import { redactValue } from '../base/redact';
import { type Context, repositoryOf } from '../model/context';
import { itemPathOf } from '../model/manifest';
import { readJson } from '../model/read-json';
import { PACK_RECORDS, SKILLS_LOCKS } from '../other-hosts/installers';
import { field, type Node, stringsOf } from '../syntax/node';
import type { Item } from './precedence';

/** The folder that it is listed in, or the file that holds it among others. */
export const folderOf = ({ source, extent, path }: Item): string => (extent ? path : parentOf(itemPathOf(source)));

export interface Pack {
  readonly name: string;
  /** It lies in the project, and nothing says that it came from elsewhere. */
  readonly isOwn: boolean;
}

/** Every name that the record's paths hold, as they may be those of another machine or of files inside an item. */
const namesInRecord = memoize((list: Node) => {
  const keys = PACK_RECORDS.flatMap(({ key }) => key ?? []);
  const paths = list.items.flatMap((item) => [item, ...keys.map((key) => field(item, key))].flatMap(stringsOf));
  return new Set(
    paths.map((path) => path.replace(/^(?:.*?[\\/])?(?:skills|rules|workflows|agents)[\\/]/, '').split(/[\\/]/)[0]),
  );
});

function installerOf({ files, home }: Context, { kind, name, scope, source }: Item, own: string): string | undefined {
  const lock =
    scope === 'global' ? `${home}/${SKILLS_LOCKS.global}` : childPath(parentOf(source.root), SKILLS_LOCKS.workspace);
  const locked = kind === 'skill' ? field(readJson(files, lock)?.root, 'skills') : undefined;
  const origins = locked?.value as Record<string, { source?: unknown } | null> | null | undefined;
  const origin = (origins?.[name] ?? origins?.[nameOf(own)])?.source;
  if (typeof origin === 'string' && origin) return label(redactValue(origin));
  return PACK_RECORDS.find(({ file, inRoot, list }) => {
    const paths = field(readJson(files, childPath(inRoot ? source.root : parentOf(own), file))?.root, list);
    return paths && namesInRecord(paths).has(nameOf(own));
  })?.pack;
}

/** Its plugin, the installer that names it, the clone that a link or a manifest leads into, or else its folder or file. */
export function packOf(context: Context, item: Item): Pack {
  const { files, show, top } = context;
  const { source, kind, path, extent, scope } = item;
  if (source.plugin && kind !== 'plugin') return { name: `plugin ${nameOf(source.plugin)}`, isOwn: false };
  if (extent) return { name: show(path), isOwn: scope !== 'global' };
  const own = itemPathOf(source);
  const installer = installerOf(context, item, own);
  if (installer) return { name: installer, isOwn: false };
  const folder = parentOf(files.linkTarget(own) === undefined ? own : files.realPath(own));
  const clone = repositoryOf(files, folder);
  const isOtherClone =
    clone && ![top(), source.root].some((path) => isWithin(files.realPath(clone), files.realPath(path)));
  return isOtherClone ? { name: show(clone), isOwn: false } : { name: show(folder), isOwn: scope !== 'global' };
}
