import { CAPACITY } from '../base/capacity';
import { childPath, isWithin, nameOf, parentOf } from '../base/paths';
import type { EntryType, FileSystem, Listing, Permissions, ReadFailure } from './file-system';

export type OverlayEntry =
  | {
      readonly type: 'file';
      readonly content: string | ReadFailure;
      readonly executable?: boolean;
      readonly permissions?: Permissions;
    }
  | { readonly type: 'link'; readonly target: string }
  | { readonly type: 'folder'; readonly permissions?: Permissions };

/** Files held in memory over another file system, or over nothing: unsaved text, trial runs of a change, tests. */
export class Overlay implements FileSystem {
  /** `null` hides what the base has at a path and below it. */
  private readonly entries = new Map<string, OverlayEntry | null>();
  /** The names in each folder that have an entry, or lead to one. */
  private readonly names = new Map<string, Set<string>>();

  constructor(private readonly base?: FileSystem) {}

  /** Paths are real ones: no link may lie on the way. */
  set(path: string, entry: OverlayEntry | null): void {
    if (entry?.type !== 'folder') this.clearBelow(path);
    this.entries.set(path, entry);
    for (let below = path, folder = parentOf(path); folder !== below; below = folder, folder = parentOf(folder)) {
      this.names.set(folder, (this.names.get(folder) ?? new Set<string>()).add(nameOf(below)));
      if (entry && this.entries.get(folder) === null) this.reopen(folder);
    }
  }

  /** Shows the base again at `path`. */
  revert(path: string): void {
    this.entries.delete(path);
    for (let below = path; !this.entries.has(below) && !this.names.has(below); below = parentOf(below)) {
      const siblings = this.names.get(parentOf(below));
      if (!siblings?.delete(nameOf(below)) || siblings.size > 0) break;
      this.names.delete(parentOf(below));
    }
  }

  typeOf(path: string): EntryType | undefined {
    const entry = this.entryAt(path);
    if (entry !== undefined) return entry?.type;
    return this.base?.typeOf(path) ?? (this.names.has(path) ? 'folder' : undefined);
  }

  list(folder: string): Listing | undefined {
    if (this.entryAt(folder) === null) return undefined;
    const names = this.names.get(folder);
    const below = this.base?.list(folder);
    if (!names) return below;
    const merged = new Map(below);
    for (const name of names) {
      const type = this.typeOf(childPath(folder, name));
      if (type) merged.set(name, type);
      else merged.delete(name);
    }
    return new Map([...merged].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  read(path: string): string | ReadFailure {
    const entry = this.entryAt(path);
    if (entry === undefined && this.base) return this.base.read(path);
    if (entry?.type !== 'file') return { problem: 'missing' };
    return typeof entry.content === 'string' && entry.content.length > CAPACITY.fileBytes
      ? { problem: 'too-large' }
      : entry.content;
  }

  /** Text held here is judged by the file that it came from, as it would be written over that. */
  isUtf8(path: string): boolean {
    return this.base?.isUtf8(path) ?? false;
  }

  readLink(path: string): string | undefined {
    const entry = this.entryAt(path);
    if (entry === undefined) return this.base?.readLink(path);
    return entry?.type === 'link' ? entry.target : undefined;
  }

  isExecutable(path: string): boolean {
    const entry = this.entryAt(path);
    return (entry?.type === 'file' ? entry.executable : undefined) ?? this.base?.isExecutable(path) ?? false;
  }

  permissionsOf(path: string): Permissions | undefined {
    const entry = this.entryAt(path);
    if (entry === null || entry?.type === 'link') return undefined;
    return entry?.permissions ?? this.base?.permissionsOf(path);
  }

  private entryAt(path: string): OverlayEntry | null | undefined {
    if (this.entries.size === 0) return undefined;
    const entry = this.entries.get(path);
    const folder = parentOf(path);
    if (entry !== undefined || folder === path) return entry;
    const above = this.entryAt(folder);
    return above === undefined || above?.type === 'folder' ? undefined : null;
  }

  private clearBelow(folder: string): void {
    if (!this.names.has(folder)) return;
    for (const held of [this.entries, this.names])
      for (const path of held.keys()) if (isWithin(folder, path)) held.delete(path);
  }

  /** A hidden folder that gets a new file comes back without what the base has in it. */
  private reopen(folder: string): void {
    this.entries.set(folder, { type: 'folder' });
    for (const [name, type] of this.base?.list(folder) ?? []) {
      const path = childPath(folder, name);
      if (!this.entries.has(path) && !this.names.has(path)) this.set(path, null);
      else if (type === 'folder' && !this.entries.has(path)) this.reopen(path);
    }
  }
}
