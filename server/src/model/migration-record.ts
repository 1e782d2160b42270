// Reads the record of a migration, and tells whether its sources have changed since.
import { digestOfText, digestOfValue } from '../base/digest';
import { isObject } from '../base/objects';
import { childPath, isWithin, relativePath, resolvePath } from '../base/paths';
import {
  type Audience,
  type MigrationRecord,
  RECORD_FILES,
  RECORD_VERSION,
  type RecordedItem,
} from '../formats/migration-record';
import {
  CARRIED_SETTINGS,
  type Holding,
  PERSONAL_FILE,
  placesOf,
  SOURCE_IDS,
  type SourceId,
} from '../other-hosts/sources';
import { field } from '../syntax/node';
import type { Files } from '../workspace/files';
import { isGitIgnored } from '../workspace/git-ignore';
import { entriesBelow, isOwnFolder } from '../workspace/walk';
import type { Context } from './context';
import { readJson } from './read-json';

const isTextMap = (value: unknown): boolean =>
  isObject(value) && Object.values(value).every((each) => typeof each === 'string');

const isItem = (item: unknown): item is RecordedItem =>
  isObject(item) &&
  isTextMap(item.wrote) &&
  ['source', 'kind', 'name', 'from'].every((key) => typeof item[key] === 'string');

/** Undefined if there is none. */
export function readRecord(files: Files, root: string, audience: Audience): MigrationRecord | 'not-valid' | undefined {
  const path = childPath(root, RECORD_FILES[audience]);
  if (!files.kind(path)) return undefined;
  const json = readJson(files, path);
  const record = json?.problem ? undefined : json?.root?.value;
  const isValid =
    isObject(record) &&
    record.agylensMigration === RECORD_VERSION &&
    isObject(record.sources) &&
    Object.values(record.sources).every(isTextMap) &&
    Array.isArray(record.items) &&
    record.items.every(isItem);
  return isValid ? (record as unknown as MigrationRecord) : 'not-valid';
}

/** Of all at a tool's place that a migration carries over. Undefined if nothing is there. */
export function digestOfPlace({ files, repository }: Context, path: string, holds?: Holding): string | undefined {
  if (!files.exists(path)) return undefined;
  const root = holds === 'settings' || holds === 'servers' ? readJson(files, path)?.root : undefined;
  if (root) return digestOfValue(CARRIED_SETTINGS.map((key) => field(root, key)?.value));
  // What git ignores in a folder differs from machine to machine.
  const isShared = (each: string): boolean => each === path || !isGitIgnored(files, repository(), each);
  const entries = entriesBelow(files, path, isOwnFolder).filter(isShared);
  return digestOfValue(entries.map((each) => [relativePath(path, each), digestOfText(files.read(each).text ?? '')]));
}

/** The places of a tool whose items are carried over, from `base`. */
export const carriedPlacesOf = (source: SourceId, global: boolean): [string, Holding][] =>
  placesOf(source, global ? 'global' : 'workspace').filter(
    ([, holds]) => !['guard', 'extensions', 'installed-plugins'].includes(holds),
  );

export interface SourceState {
  readonly source: SourceId;
  readonly global: boolean;
  /** The record's file. */
  readonly path: string;
  /** The places that have changed since. */
  readonly stale: readonly string[];
}

/** One for each tool that the root at `base` was migrated from. */
export function sourceStatesOf(context: Context, base: string, root: string, global: boolean): SourceState[] {
  const records = (Object.keys(RECORD_FILES) as Audience[]).flatMap((audience) => {
    const record = readRecord(context.files, root, audience);
    return typeof record === 'object' ? { record, path: childPath(root, RECORD_FILES[audience]) } : [];
  });
  return SOURCE_IDS.flatMap((source) => {
    const own = records.filter(({ record }) => record.sources[source]);
    if (!own[0]) return [];
    const known = new Map(own.flatMap(({ record }) => Object.entries(record.sources[source] ?? {})));
    // A person's own file, which they have not migrated, makes nothing stale.
    const places = new Map(
      carriedPlacesOf(source, global).filter(([place]) => known.has(place) || !PERSONAL_FILE.test(place)),
    );
    const now = [...new Set([...places.keys(), ...known.keys()])]
      .map((place) => ({ place, path: resolvePath(base, place) }))
      .filter(({ path }) => isWithin(base, path))
      .map(({ place, path }) => ({ place, path, digest: digestOfPlace(context, path, places.get(place)) }));
    // With all of its files gone, the project has left that tool, and the copies are its own.
    const hasLeft = now.every(({ digest }) => !digest);
    const stale = hasLeft ? [] : now.filter(({ place, digest }) => digest !== known.get(place)).map(({ path }) => path);
    return { source, global, path: own[0].path, stale };
  });
}
