// What earlier runs wrote, and the project as it would be without that.
import { digestOfValue } from '../../base/digest';
import { UserError } from '../../base/errors';
import { groupBy } from '../../base/memo';
import { childPath, isWithin, parentOf, pathsUpFrom, resolvePath } from '../../base/paths';
import { type Audience, type MigrationRecord, RECORD_FILES, type RecordedItem } from '../../formats/migration-record';
import { committerOf } from '../../model/committed';
import { testsFileBeside } from '../../model/hook-tests';
import { readRecord } from '../../model/migration-record';
import { readJson } from '../../model/read-json';
import { ADAPTER_FILE } from '../../other-hosts/hook-protocols';
import { FOLDERS } from '../../platform/kinds';
import { HOOKS_FILE } from '../../platform/layout';
import { field, lastEntries, stringOf } from '../../syntax/node';
import { Files } from '../../workspace/files';
import { Overlay } from '../../workspace/overlay';
import { type Destination, MIGRATE_AGAIN, type SourceItem } from '../model';
import { pathsIn } from '../source-files';
import { HOOK_TABLE, identityOf } from '../write/hooks';
import { withEntries } from './entries';
import { contextFileOf, digestOfPiece, idOfPiece, type Piece, pieceWithId } from './piece';

export type EarlierItem = RecordedItem & { readonly audience: Audience };

export function readRecords({ context, root }: Destination): Partial<Record<Audience, MigrationRecord>> {
  const records = (Object.keys(RECORD_FILES) as Audience[]).map((audience) => {
    const record = readRecord(context.files, root, audience);
    if (record !== 'not-valid') return [audience, record] as const;
    throw new UserError(
      `${context.show(childPath(root, RECORD_FILES[audience]))} is no record that this Agylens can read. Restore it from git, or delete it to start anew.`,
    );
  });
  return Object.fromEntries(records);
}

export const piecesOf = (
  destination: Destination,
  { wrote }: RecordedItem,
): (Piece & { id: string; digest: string })[] =>
  Object.entries(wrote).flatMap(([id, digest]) => {
    const piece = pieceWithId(destination, id);
    return piece ? { ...piece, id, digest } : [];
  });

/** Whether the user has edited or removed the item's main piece. */
export function isTouched(destination: Destination, item: RecordedItem): boolean {
  const [main] = piecesOf(destination, item);
  return !!main && digestOfPiece(destination.context.files, main) !== main.digest;
}

/** An AGENTS.md that has been edited is the user's from then on. */
export function isDisowned(destination: Destination, item: RecordedItem): boolean {
  const path = contextFileOf(destination);
  return (
    piecesOf(destination, item)[0]?.path === path &&
    destination.context.files.exists(path) &&
    isTouched(destination, item)
  );
}

/** The copy of a source that cannot be read just now must stay: it may be a guard. */
export const hasBrokenSource = ({ base }: Destination, item: RecordedItem, failed: readonly SourceItem[]): boolean =>
  failed.some(
    ({ path, kind, name, todo, reading }) =>
      reading.source === item.source &&
      (item.from ? isWithin(path, resolvePath(base, item.from)) : path.endsWith('.json')) &&
      (kind === 'file' ||
        (kind === item.kind && name === item.name && todo.some((task) => task.includes(MIGRATE_AGAIN)))),
  );

export function filesWithout(destination: Destination, items: readonly RecordedItem[]): Files {
  const { files, show } = destination.context;
  const system = new Overlay(files.system);
  const pieces = items.flatMap((item) => piecesOf(destination, item));
  for (const [path, inFile] of groupBy(pieces, (piece) => piece.path)) {
    if (!files.kind(path)) continue;
    if (inFile[0].keys.length === 0) {
      system.set(files.ownPath(path), null);
      continue;
    }
    const { text = '' } = files.read(path);
    const json = readJson(files, path);
    if (json && !text.trim()) continue;
    if (json?.problem ?? json?.root?.type !== 'object')
      throw new UserError(`${show(path)} is not valid. Fix it, and migrate again.`);
    const content = withEntries(
      text,
      inFile.map(({ keys }) => ({ keys, value: undefined })),
    );
    system.set(files.realPath(path), {
      type: 'file',
      content,
      permissions: files.system.permissionsOf(files.realPath(path)),
    });
  }
  // Or a skill's empty folder would pass for one that git may be tracking.
  for (const folder of new Set(
    pieces
      .flatMap(({ path }) => pathsUpFrom(parentOf(path), destination.root).slice(0, -1))
      .sort()
      .reverse(),
  ))
    if (isWithin(destination.root, folder) && system.list(folder)?.size === 0) system.set(folder, null);
  return new Files(system);
}

const hookIdentitiesIn = (sourceItems: readonly SourceItem[]): Set<string> =>
  new Set(sourceItems.flatMap(({ content }) => (content.form === 'hook' ? identityOf(content.hook) : [])));

/**
 * The names that must not pass to another hook when the source's order changes: those of hooks that the user has
 * edited, removed or tested. By name, the identity of the hook that keeps each.
 */
export function reservedHookNames(
  destination: Destination,
  items: readonly RecordedItem[],
  sourceItems: readonly SourceItem[],
): Map<string, string> {
  const { files } = destination.context;
  const living = hookIdentitiesIn(sourceItems);
  return new Map(
    items.flatMap((item) => {
      const [main] = item.identity ? piecesOf(destination, item) : [];
      const name = main?.keys[0];
      if (!main || !name || !item.identity) return [];
      const isTested = files.read(testsFileBeside(main.path)).text?.includes(name);
      const isReserved = living.has(item.identity) && (isTested || isTouched(destination, item));
      return isReserved ? [[name, item.identity] as const] : [];
    }),
  );
}

/** In place of a digest: whatever is there now is the user's, and no conflict. */
export const UNKNOWN = '';

/** Of the adapter that version 0.1.0 wrote, which kept no record. */
const FIRST_ADAPTER = '757c542833b34d47';

/** The hooks in the adapter's tables are a migration's, with or without a record. */
export function unrecordedHooks(destination: Destination, sourceItems: readonly SourceItem[]): EarlierItem[] {
  const { context, root } = destination;
  const { files } = context;
  const living = hookIdentitiesIn(sourceItems);
  return [root, ...pathsIn(destination, childPath(root, FOLDERS.plugin))].flatMap((folder) => {
    const [hooks, table, adapter] = [HOOKS_FILE, HOOK_TABLE, ADAPTER_FILE].map((name) => childPath(folder, name)) as [
      string,
      string,
      string,
    ];
    return lastEntries(field(readJson(files, table)?.root, 'hooks')).map(({ key: name, node }) => {
      const [source = '', identity] = [stringOf(field(node, 'host')), identityOf(node.value)];
      const entry = field(readJson(files, hooks)?.root, name)?.value as object | undefined;
      const asItIs = (path: string, ...keys: string[]) =>
        [idOfPiece(destination, { path, keys }), digestOfPiece(files, { path, keys }) ?? ''] as const;
      const wrote = {
        // Nothing tells whether the entry of a hook that still exists was edited, so it is taken to be.
        [idOfPiece(destination, { path: hooks, keys: [name] })]: living.has(identity)
          ? UNKNOWN
          : digestOfValue({ ...entry, enabled: undefined }),
        ...Object.fromEntries([asItIs(table, 'hooks', name), asItIs(table, 'protocols', source)]),
        [idOfPiece(destination, { path: adapter, keys: [] })]: FIRST_ADAPTER,
      };
      return {
        source,
        kind: 'hook',
        name,
        from: '',
        wrote,
        identity,
        audience: committerOf(context, table) ? 'shared' : 'personal',
      };
    });
  });
}
