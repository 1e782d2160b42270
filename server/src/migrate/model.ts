// The one model that every source is read into.
import { nameOf } from '../base/paths';
import type { Context } from '../model/context';
import type { HookHost, SourceId } from '../other-hosts/sources';
import type { HookEvent } from '../platform/hooks';
import type { ItemKind } from '../platform/kinds';

/** What is migrated, and where to. */
export interface Destination {
  readonly context: Context;
  readonly global: boolean;
  /** The workspace folder, or the home folder. */
  readonly base: string;
  readonly root: string;
}

export interface Reading extends Destination {
  readonly source: SourceId;
  /** The folder of the Claude Code plugin that is being read. `root` is then its new folder. */
  readonly plugin?: string;
}

/** One source item, as the report names it. */
export interface ItemName {
  /** A `limit` is a setting or a file that keeps the agent from doing something. */
  readonly kind: ItemKind | 'command' | 'extension' | 'limit' | 'setting' | 'file';
  readonly name: string;
  readonly path: string;
}

/** A file or a folder that is no item of a known kind. */
export const asFile = (path: string): ItemName => ({ kind: 'file', name: nameOf(path), path });

export interface Notes {
  /** How the item differs from its source. */
  readonly changes: string[];
  /** What a person must still do. */
  readonly todo: string[];
}

/** A hook as the adapter runs it. */
export interface AdaptedHook {
  readonly host: HookHost;
  /** In the host's own words, as is the matcher: an unanchored JavaScript expression. */
  readonly event: string;
  readonly matcher?: string;
  readonly only?: { readonly argument: string; readonly pattern: string };
  readonly command: string;
  readonly args?: readonly string[];
  readonly shell?: string;
  /** From the host's settings. */
  readonly env?: unknown;
  /** The handler's own variables, in which `$NAME` expands. */
  readonly ownEnv?: unknown;
  /** From the project: a file whose `env` and `disableAllHooks` are read on each run, as they must stay out of git. */
  readonly localSettings?: string;
  /** Where it runs, from the project or from `~`. */
  readonly folder?: string;
  /** How often it may send the agent back. */
  readonly retries?: number;
  readonly milliseconds: number;
  readonly oncePerTurn?: boolean;
  readonly background?: boolean;
  readonly failsShut?: boolean;
}

export interface DocumentContent {
  readonly form: 'document';
  readonly as: 'skill' | 'rule' | 'agent';
  readonly to: string;
  readonly text: string;
  /** A skill's folder, whose other files come along. */
  readonly bundle?: string;
}

export interface HookContent {
  readonly form: 'hook';
  readonly event: HookEvent;
  readonly matcher?: string;
  readonly enabled: boolean;
  readonly hook: AdaptedHook;
  /** The file that its command runs, where that is plain. */
  readonly script?: string;
}

/** What an item is in Antigravity's terms. */
export type ItemContent =
  | DocumentContent
  | HookContent
  /** Instructions that are always on. `include` is the source, where to include it means the same as its text. */
  | { readonly form: 'context'; readonly text: string; readonly include?: string }
  /** A value in a JSON file that other items share. */
  | {
      readonly form: 'entry';
      readonly to: string;
      readonly keys: readonly string[];
      readonly value: unknown;
      readonly isOffLocally?: boolean;
    }
  | { readonly form: 'file'; readonly to: string; readonly text: string }
  /** A file or a folder, byte for byte. */
  | { readonly form: 'copy'; readonly to: string; readonly without?: string }
  | { readonly form: 'in-place' }
  | { readonly form: 'left'; readonly why: string };

export interface SourceItem extends ItemName, Notes {
  readonly reading: Reading;
  readonly content: ItemContent;
}

export interface ItemResult extends ItemName, Notes {
  readonly source: SourceId;
  readonly status: 'carried' | 'changed' | 'not-carried';
  /** Where Antigravity finds it. */
  readonly to?: string;
  readonly why?: string;
  /** For an item that the record follows. */
  readonly copy?: CopyState;
  /** Of a conflict, with secrets masked. */
  readonly diff?: string;
}

/** `edited` and `removed` are the user's doing, and stay so. A copy is `gone` with its source. */
export type CopyState = 'new' | 'current' | 'updated' | 'edited' | 'removed' | 'conflict' | 'gone' | 'left';

export interface GoneItem extends Pick<ItemResult, 'name' | 'to' | 'copy' | 'diff'> {
  readonly kind: string;
  readonly from: string;
}

/** How advice ends where a source is broken, and not merely without a counterpart. */
export const MIGRATE_AGAIN = 'and migrate again';

/** Why an item cannot be carried over, and what to do about it. */
export class CannotMigrate extends Error {
  constructor(
    why: string,
    readonly todo = 'Fix it, and migrate again.',
  ) {
    super(why);
  }
}

export const notCarried = (reading: Reading, subject: ItemName, why: string, todo: string): SourceItem => ({
  ...subject,
  reading,
  content: { form: 'left', why },
  changes: [],
  todo: [todo],
});

/** The items that `read` gives; or, if it finds `subject` unfit, one that says why. */
export function convertOrLeave(reading: Reading, subject: ItemName, read: () => SourceItem[]): SourceItem[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof CannotMigrate) return [notCarried(reading, subject, error.message, error.todo)];
    throw error;
  }
}

export const convertItem = (
  reading: Reading,
  subject: ItemName,
  convert: (notes: Notes) => ItemContent,
): SourceItem[] =>
  convertOrLeave(reading, subject, () => {
    const notes: Notes = { changes: [], todo: [] };
    return [{ ...subject, ...notes, reading, content: convert(notes) }];
  });

/** Whether it is not carried for now, until the user has put something right. */
export const awaitsRepair = ({ why, todo }: Pick<ItemResult, 'why' | 'todo'>): boolean =>
  !!why && todo.some((task) => task.includes(MIGRATE_AGAIN));
