import { childPath } from '../base/paths';
import type { Context } from '../model/context';
import type { FileKind, Misplacement, Source } from '../model/source';
import { lacks, SINCE } from '../platform/builds';
import { type FolderKind, KINDS } from '../platform/kinds';
import { isSkillFile, PLUGIN_FILE, PLUGIN_MANIFESTS, type Scope } from '../platform/layout';
import type { Focus } from './focus';

export interface Inactive {
  readonly status: 'disabled' | 'ignored';
  readonly reason: string;
  /** A manifest leaves it out, so its problems do not matter. */
  readonly excluded?: true;
  /** It is part of a pack or a plugin in its own repository. */
  readonly onceInstalled?: true;
}

/** What the files found in one place have in common. */
export interface Origin {
  readonly scope: Scope;
  readonly root: string;
  readonly tier: number;
  readonly plugin?: string;
  readonly misplaced?: Misplacement;
  readonly legacy?: boolean;
  /** Why it does not load here, though nothing is wrong with it. */
  readonly inactive?: Inactive;
  /** The folder below the top from which it would load. */
  readonly package?: string;
}

export interface Found {
  readonly source: Source;
  readonly origin: Origin;
}

/** `undefined` is a pause: a long search can be spread over several turns of the event loop. */
export type Discovery = Generator<Found | undefined, void, undefined>;

export interface Search {
  readonly context: Context;
  readonly focus?: Focus;
}

export function found(
  kind: Exclude<FileKind, 'manifest'>,
  path: string,
  origin: Origin,
  misplaced?: Misplacement,
): Found {
  const { scope, root, plugin, legacy } = origin;
  return { source: { kind, path, scope, root, plugin, legacy, misplaced: origin.misplaced ?? misplaced }, origin };
}

export function namesIn({ context, focus }: Search, folder: string): Iterable<string> {
  const { files } = context;
  if (!focus || focus.covers(folder)) return files.list(folder).keys();
  return focus.waysOnFrom(folder).filter((name) => files.kind(childPath(folder, name)));
}

/** Whether `folder` hides what it holds. Files in it with the `known` names can open though it cannot be listed. */
export function isLocked(
  { context: { files }, focus }: Search,
  folder: string,
  known: readonly string[] = [],
): boolean {
  if (focus && !focus.covers(folder)) return false;
  return files.isLocked(folder) && !known.some((name) => files.kind(childPath(folder, name)));
}

/** A file with a fixed name. A dangling link or a folder counts, so that a check can say what is wrong with it. */
export function* fileAt(
  { context }: Search,
  kind: Exclude<FileKind, 'manifest'>,
  path: string,
  origin: Origin,
): Discovery {
  if (context.files.kind(path)) yield found(kind, path, origin);
}

/** The file that makes `folder` an item. */
export function mainFileIn({ context }: Search, kind: FolderKind, folder: string): string | undefined {
  const listing = context.files.list(folder);
  const main = KINDS[kind].mainFile ?? '';
  if (listing.has(main)) return childPath(folder, main);
  const inOtherCase = kind === 'skill' && [...listing.keys()].find(isSkillFile);
  return inOtherCase ? childPath(folder, inOtherCase) : undefined;
}

export function pluginManifestIn({ context }: Search, folder: string): string | undefined {
  const { files, build } = context;
  const names = PLUGIN_MANIFESTS.slice(lacks(build(), SINCE.pluginFolderAndSkills) ? 1 : 0);
  const exact = names.map((name) => childPath(folder, name)).find((path) => files.kind(path));
  if (exact ?? lacks(build(), SINCE.pluginFileInAnyCase)) return exact;
  const inOtherCase = [...files.list(folder).keys()].find((name) => name.toLowerCase() === PLUGIN_FILE);
  return inOtherCase && childPath(folder, inOtherCase);
}
