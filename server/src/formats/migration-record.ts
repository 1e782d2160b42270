// The record of a migration: what came from where. It lies in the root.

/** The second is for items that stay out of git, and git ignores it. */
export const RECORD_FILES = { shared: 'agylens-migration.json', personal: 'agylens-migration.local.json' } as const;
export type Audience = keyof typeof RECORD_FILES;

export const RECORD_VERSION = 1;

/** All paths start at the workspace folder, or at the home folder. */
export interface RecordedItem {
  readonly source: string;
  readonly kind: string;
  readonly name: string;
  readonly from: string;
  /** The digest of each thing that was written, the main one first: by its path, then `#` and the keys of an entry as JSON. */
  readonly wrote: Readonly<Record<string, string>>;
  /** Of a hook: the digest of what it runs, and when. */
  readonly identity?: string;
}

export interface MigrationRecord {
  readonly agylensMigration: typeof RECORD_VERSION;
  /** For each tool, the digest of each of its places, as they were when the copies were last brought up to date. */
  readonly sources: Readonly<Record<string, Readonly<Record<string, string>>>>;
  readonly items: readonly RecordedItem[];
}
