// Changes to files, as the extension previews, saves and undoes them.
import type { ViewKind } from './views';
import type { Answers } from './wizard';

export interface Preview {
  /** With secrets masked. `before` is absent for a new file. */
  readonly files: readonly { readonly name: string; readonly before?: string; readonly after: string }[];
  /** Stands for all that would be written. */
  readonly digest: string;
}

export interface FixAllState {
  /** That of a group in the overview. */
  readonly id: string;
  readonly answers: Answers;
}

export interface SwitchState {
  /** Of an item, or of a group in the view of `kind`. */
  readonly row: string;
  readonly kind?: ViewKind;
  readonly onlyProblems?: boolean;
  readonly on: boolean;
  readonly answers: Answers;
}

/** An editor hides a byte order mark, and evens out line ends. */
export const comparable = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

/** What the editor holds on one side of a change. URIs are as that side has them. */
export interface ChangeSide {
  readonly texts: readonly { readonly uri: string; readonly text: string }[];
  /** On disk, as an editor keeps the text of a deleted file. */
  readonly existing: readonly string[];
}

/** From the server, with an `Offer`: the editor has got an edit that spans files, and may apply it. */
export const OFFERED = 'agylens/offered';
export interface Offer {
  readonly id: number;
  readonly before: ChangeSide;
  readonly after: ChangeSide;
}

/** From the server, with a `WriteNotice`: a change, or its undoing, is on disk. */
export const WRITTEN = 'agylens/written';
export interface WriteNotice {
  /** Names it for an undo. Absent for an undo itself. */
  readonly id?: number;
  /** Absent where the result speaks for itself. */
  readonly message?: string;
  /** The files that it changed, each with the SHA-256 of its `comparable` text now. */
  readonly digests: Readonly<Record<string, string>>;
  /** The change that it took back. */
  readonly undoes?: number;
  /** What went from under the editor's tabs. Without `to` it is deleted. */
  readonly gone: readonly { readonly from: string; readonly to?: string }[];
}

/** The `data` of an error reply: the request can succeed once these files are saved. */
export interface NeedsSaving {
  readonly unsaved: readonly string[];
}
