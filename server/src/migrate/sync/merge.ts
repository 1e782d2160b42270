// For each piece there are three versions: as it was written, as it is now, and as its source would give it today.
import type { RecordedItem } from '../../formats/migration-record';
import { ADAPTER_FILE } from '../../other-hosts/hook-protocols';
import type { Files } from '../../workspace/files';
import type { CopyState, Destination } from '../model';
import { piecesOf, UNKNOWN } from './earlier';
import { digestOfPiece, type Piece } from './piece';

/** Which side of a conflict wins. Without it, the copy stays and the conflict is reported again. */
export type Preference = 'copy' | 'source';

export interface Merged<Item> {
  readonly item: Item;
  readonly state: CopyState;
  /** For the record: the digests that count as written from now on. */
  readonly wrote: Record<string, string>;
  readonly conflicts: readonly Piece[];
}

export interface Merge<Earlier, Wanted> {
  readonly wanted: readonly Merged<Wanted>[];
  /** Those whose source is gone. */
  readonly gone: readonly Merged<Earlier>[];
  /** The pieces that become what the plan has, or go if it lacks them. */
  readonly taken: readonly Piece[];
}

interface Versions<Earlier, Wanted> {
  readonly earlier: readonly Earlier[];
  readonly wanted: readonly Wanted[];
  /** The project as a first migration would leave it. */
  readonly planned: Files;
  /** The ids of pieces that items outside this run need. */
  readonly needed: ReadonlySet<string>;
}

/** The most telling first. */
const STATES: readonly CopyState[] = ['conflict', 'updated', 'new', 'edited', 'current'];

export function merge<Earlier extends RecordedItem, Wanted extends RecordedItem>(
  destination: Destination,
  { earlier, wanted, planned, needed }: Versions<Earlier, Wanted>,
  prefer?: Preference,
): Merge<Earlier, Wanted> {
  const { files } = destination.context;
  const written = new Map(earlier.flatMap(({ wrote }) => Object.entries(wrote)));
  const mainOf = ({ wrote }: RecordedItem): string | undefined => Object.keys(wrote)[0];
  const byMain = new Map(earlier.map((item) => [mainOf(item), item]));
  const taken = new Map<string, Piece>();
  const stays = new Set([...needed, ...wanted.flatMap(({ wrote }) => Object.keys(wrote))]);
  /** No step can carry bytes that are not text. */
  const canTake = ({ path }: Piece): boolean =>
    !files.kind(path) || (!files.read(path).problem && !files.isLossy(path) && !planned.isLossy(path));

  /** `digest` is that of the piece as its source gives it, if it does. */
  function settle(piece: Piece & { id: string }, digest: string | undefined): { state: CopyState; recorded?: string } {
    const [was, now] = [written.get(piece.id), digestOfPiece(files, piece)];
    if (now === digest || now === digestOfPiece(planned, piece)) return { state: 'current', recorded: digest };
    const isUnedited = now === was || now === undefined;
    if (was === digest || (was === UNKNOWN && now !== undefined)) return { state: 'edited', recorded: digest };
    if (canTake(piece) && (isUnedited || prefer === 'source'))
      return { state: was === undefined ? 'new' : 'updated', recorded: digest };
    return prefer === 'copy' ? { state: 'edited', recorded: digest } : { state: 'conflict', recorded: was };
  }

  function mergeWanted(item: Wanted): Merged<Wanted> {
    const own = piecesOf(destination, item);
    const before = byMain.get(mainOf(item));
    // A hook's name can pass to another hook, which the user has not removed.
    const isSame = before && before.identity === item.identity;
    if (isSame && own[0] && digestOfPiece(files, own[0]) === undefined)
      return { item, state: 'removed', wrote: item.wrote, conflicts: [] };
    if (before && !isSame && own[0] && digestOfPiece(files, own[0]) === undefined) written.delete(own[0].id);
    const dropped = (before ? piecesOf(destination, before) : []).filter(({ id }) => !stays.has(id));
    const results = [
      ...own.map((piece) => ({ piece, ...settle(piece, piece.digest) })),
      ...dropped.map((piece) => ({ piece, ...settle(piece, undefined) })),
    ];
    const state = STATES.find((each) => results.some((result) => result.state === each)) ?? 'current';
    const conflicts = results.filter((result) => result.state === 'conflict').map(({ piece }) => piece);
    // Half an update could leave a hook with a matcher that its script does not expect.
    if (before && state === 'conflict') return { item, state, wrote: before.wrote, conflicts };
    for (const { piece, state } of results) if (state === 'new' || state === 'updated') taken.set(piece.id, piece);
    const isWritten = state === 'new' || state === 'updated';
    const stateIfWritten = before?.source === item.source ? 'updated' : 'new';
    return {
      item,
      state: isWritten ? stateIfWritten : state,
      wrote: Object.fromEntries(
        results.flatMap(({ piece, recorded }) => (recorded === undefined ? [] : [[piece.id, recorded]])),
      ),
      conflicts,
    };
  }

  const merged = wanted.map(mergeWanted);
  const mains = new Set(wanted.map(mainOf));
  // An item stays or goes as a whole, as a hook without its table would deny every call.
  const gone = earlier
    .filter((item) => !mains.has(mainOf(item)))
    .map((item): Merged<Earlier> => {
      const present = piecesOf(destination, item).filter(
        (piece) => !stays.has(piece.id) && digestOfPiece(files, piece) !== undefined,
      );
      const isAdapter = ({ path }: Piece): boolean => path.endsWith(ADAPTER_FILE);
      const edited = present.filter(
        (piece) =>
          !canTake(piece) || (prefer !== 'source' && !isAdapter(piece) && digestOfPiece(files, piece) !== piece.digest),
      );
      if (edited.length === 0) return { item, state: 'gone', wrote: {}, conflicts: [] };
      return prefer === 'copy'
        ? { item, state: 'edited', wrote: {}, conflicts: [] }
        : { item, state: 'conflict', wrote: item.wrote, conflicts: edited };
    });
  for (const { item } of gone.filter(({ state }) => state !== 'gone'))
    for (const id of Object.keys(item.wrote)) stays.add(id);
  for (const { item } of gone.filter(({ state }) => state === 'gone'))
    for (const piece of piecesOf(destination, item))
      if (!stays.has(piece.id) && (prefer === 'source' || digestOfPiece(files, piece) === piece.digest))
        taken.set(piece.id, piece);
  return { wanted: merged, gone, taken: [...taken.values()] };
}
