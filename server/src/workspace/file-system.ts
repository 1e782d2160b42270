/** `other` is a pipe, a socket or a device. */
export type EntryType = 'file' | 'folder' | 'link' | 'other';

export type Listing = ReadonlyMap<string, EntryType>;

/** The listing of a folder that may not be read. */
export const LOCKED: Listing = new Map();

export interface Permissions {
  /** As `chmod` takes it. */
  readonly mode: number;
  /** The same for all the names of a file that has several. */
  readonly hardLink?: string;
}

export interface ReadFailure {
  readonly problem: 'missing' | 'not-a-file' | 'denied' | 'too-large';
}

/**
 * What a host lends the core. No method throws and none follows a link: `Files` does that, so that it knows which
 * results a change touches.
 */
export interface FileSystem {
  typeOf(path: string): EntryType | undefined;
  list(folder: string): Listing | undefined;
  /** The bytes as UTF-8, with any byte order mark. */
  read(path: string): string | ReadFailure;
  isUtf8(path: string): boolean;
  readLink(path: string): string | undefined;
  isExecutable(path: string): boolean;
  permissionsOf(path: string): Permissions | undefined;
}
