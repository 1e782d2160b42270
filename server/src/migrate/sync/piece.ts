// The smallest thing that a migration writes and later updates: a file, or an entry in a JSON file.
import { digestOfText, digestOfValue } from '../../base/digest';
import { orNothing } from '../../base/errors';
import { memoize } from '../../base/memo';
import { isWithin, relativePath, resolvePath } from '../../base/paths';
import { readJson } from '../../model/read-json';
import { CONTEXT_FILES, GLOBAL_CONTEXT_FOLDER } from '../../platform/layout';
import { formatJson } from '../../syntax/json-edit';
import type { Node } from '../../syntax/node';
import type { Files } from '../../workspace/files';
import type { Destination } from '../model';

export interface Piece {
  readonly path: string;
  /** Empty for a whole file. */
  readonly keys: readonly string[];
}

export const idOfPiece = ({ base }: Destination, { path, keys }: Piece): string =>
  relativePath(base, path) + (keys.length > 0 ? `#${JSON.stringify(keys)}` : '');

/** The one file outside the root that a migration writes. */
export const contextFileOf = ({ base, global }: Destination): string =>
  resolvePath(base, global ? GLOBAL_CONTEXT_FOLDER : '', CONTEXT_FILES[0] ?? '');

/** Undefined for a place that no migration writes to, as a record can hold anything. */
export function pieceWithId(destination: Destination, id: string): Piece | undefined {
  const [, file = id, list = '[]'] = /^(.*?\.json)#(\[.*)$/s.exec(id) ?? [];
  const keys = orNothing((): unknown => JSON.parse(list));
  const path = resolvePath(destination.base, file);
  const isOurs = isWithin(destination.root, path) || path === contextFileOf(destination);
  return isOurs && Array.isArray(keys) ? { path, keys: keys.map(String) } : undefined;
}

/** A map is far quicker than a search for each of thousands of entries. */
const entriesByKey = memoize((node: Node) => new Map(node.entries.map((entry) => [entry.key, entry.node])));

export const nodeOfPiece = (root: Node | undefined, keys: readonly string[]): Node | undefined =>
  keys.reduce((node, key) => node && entriesByKey(node).get(key), root);

/** Undefined if it does not exist. */
export function textOfPiece(files: Files, { path, keys }: Piece): string | undefined {
  if (keys.length > 0) {
    const node = nodeOfPiece(readJson(files, path)?.root, keys);
    return node && formatJson(node.value);
  }
  if (!files.kind(path)) return undefined;
  const content = files.system.read(files.realPath(path));
  return typeof content === 'string' ? content : content.problem;
}

export function digestOfPiece(files: Files, piece: Piece): string | undefined {
  const text = textOfPiece(files, piece);
  if (text === undefined) return undefined;
  return piece.keys.length > 0 ? digestOfValue(JSON.parse(text)) : digestOfText(text);
}
