import { batch, signal, type Signal } from '@preact/signals-core';
import { childPath, nameOf, parentOf, pathsUpFrom, resolvePath } from '../base/paths';
import { type Document, toDocument, type Unreadable } from './document';
import { type EntryType, type FileSystem, type Listing, LOCKED } from './file-system';

/** What is at a path once links are followed. */
export type PathKind = 'file' | 'folder' | 'other' | 'dangling';

/** All that is known of one path. A field is undefined until something asks for it. */
class Slot {
  readonly children: Slot[] = [];
  /** Read by whatever depends on what is at this path, and raised when that changes. */
  readonly version = signal(0);
  /** The same for the text alone, so that typing does not disturb discovery. */
  textVersion?: Signal<number>;
  /** The slot that links lead to: this one, if there are none on the way. */
  real?: Slot;
  isLink?: boolean;
  type?: EntryType | null;
  target?: string;
  listing?: Listing;
  content?: Document | Unreadable;
  /** Something was computed from a text that is no longer here to compare with. */
  wasReleased?: boolean;
  executable?: boolean;

  constructor(
    readonly path: string,
    readonly parent: Slot | undefined,
  ) {}
}

const EMPTY: Listing = new Map();

/**
 * The one snapshot of the disk. Each fact is read once; a `computed` that used it runs again only after `refresh`
 * or `reread` finds that it changed.
 */
export class Files {
  private readonly slots = new Map<string, Slot>();
  /** By lower-case path: on a case-insensitive disk, one event touches every spelling. */
  private spellings: Map<string, Slot[]> | undefined;

  /** A `live` one expects changes, and gets ready for them as it goes rather than at the first. */
  constructor(
    readonly system: FileSystem,
    { live = false } = {},
  ) {
    if (live) this.spellings = new Map();
  }

  kind(path: string): PathKind | undefined {
    const slot = this.slot(path);
    const type = this.typeOf(this.watch(slot));
    return type === 'link' || (!type && slot.isLink) ? 'dangling' : (type ?? undefined);
  }

  exists(path: string): boolean {
    const kind = this.kind(path);
    return kind !== undefined && kind !== 'dangling';
  }

  /** In name order; empty for anything but a readable folder. */
  list(folder: string): Listing {
    const slot = this.watch(this.slot(folder));
    return (slot.listing ??= this.readListing(slot));
  }

  /** Whether it is a folder that may not be read. */
  isLocked(folder: string): boolean {
    return this.list(folder) === LOCKED;
  }

  /** The same object for as long as the file stays the same. */
  read(path: string): Document | Unreadable {
    if (this.kind(path) === 'dangling') return { problem: 'dangling' };
    const slot = this.follow(this.slot(path));
    void (slot.textVersion ??= signal(0)).value;
    return (slot.content ??= this.readContent(slot));
  }

  /** Whether some bytes were not UTF-8, so that writing the text back would damage the file. */
  isLossy(path: string): boolean {
    return !!this.read(path).text?.includes('\uFFFD') && !this.system.isUtf8(this.realPath(path));
  }

  /** Frees a file's text. What was computed from it stays, until the next news of that file. */
  release(path: string): void {
    const slot = this.follow(this.slot(path));
    slot.content = undefined;
    slot.wasReleased = true;
  }

  /** For a file that something else reads: what is being computed runs again at any news of it. */
  dependOn(path: string): void {
    const slot = this.watch(this.slot(path));
    void (slot.textVersion ??= signal(0)).value;
    slot.wasReleased = true;
  }

  isExecutable(path: string): boolean {
    const slot = this.watch(this.slot(path));
    return (slot.executable ??= this.system.isExecutable(slot.path));
  }

  realPath(path: string): string {
    return this.watch(this.slot(path)).path;
  }

  /** The real path of the name itself: a link at its end is not followed. */
  ownPath(path: string): string {
    return childPath(this.realPath(parentOf(path)), nameOf(path));
  }

  /** What a link says, as it is spelled. Undefined for anything else. */
  linkTarget(path: string): string | undefined {
    const slot = this.slot(this.ownPath(path));
    this.watch(slot);
    return slot.isLink ? slot.target : undefined;
  }

  /** Takes in a change to the text or mode of one file. It costs the same in any size of project. */
  reread(path: string): void {
    const slots = this.slotsAt(path);
    const keptTypes = slots.every(
      (slot) => slot.type === undefined || slot.type === (this.system.typeOf(slot.path) ?? null),
    );
    const isFolder = (slot: Slot): boolean => slot.type === 'folder';
    if (slots.length > 0 && keptTypes) this.update(slots.filter((slot) => !isFolder(slot)));
    else this.refresh([path]);
  }

  /** Takes in files or whole folders that came, went or changed. */
  refresh(paths: Iterable<string>): void {
    const stale = new Set<Slot>();
    const addTree = (slot: Slot): void => {
      stale.add(slot);
      slot.children.forEach(addTree);
    };
    const folders = new Set<string>();
    for (const path of paths) {
      this.slotsAt(path).forEach(addTree);
      for (const folder of pathsUpFrom(parentOf(path))) folders.add(folder);
    }
    for (const folder of folders) for (const slot of this.slotsAt(folder)) stale.add(slot);
    this.update([...stale]);
  }

  private update(slots: readonly Slot[]): void {
    batch(() => {
      let linksChanged = false;
      for (const slot of slots) {
        if (slot.type === undefined) continue;
        const type = this.system.typeOf(slot.path) ?? null;
        const target = type === 'link' ? this.system.readLink(slot.path) : undefined;
        linksChanged ||= target !== slot.target;
        if (this.probeAgain(slot, type)) slot.version.value++;
      }
      // Rare enough that forgetting everything beats tracking what each link led to.
      if (linksChanged) for (const slot of this.slots.values()) forget(slot);
    });
  }

  private probeAgain(slot: Slot, type: EntryType | null): boolean {
    const before = { type: slot.type, listing: slot.listing, executable: slot.executable };
    slot.type = type;
    const listing = slot.listing && this.readListing(slot);
    if (listing && !sameListing(listing, slot.listing!)) slot.listing = listing;
    const content = slot.content && this.readContent(slot);
    if (slot.wasReleased || (content && !sameContent(content, slot.content!))) {
      slot.wasReleased = false;
      slot.content = content;
      slot.textVersion!.value++;
    }
    if (slot.executable !== undefined) slot.executable = this.system.isExecutable(slot.path);
    return (['type', 'listing', 'executable'] as const).some((fact) => slot[fact] !== before[fact]);
  }

  /** The known slots for a path that an event names, which may lead through a link. */
  private slotsAt(path: string): Slot[] {
    if (!this.spellings) {
      this.spellings = new Map();
      for (const slot of this.slots.values()) this.index(slot);
    }
    const nearest = pathsUpFrom(path)
      .map((above) => this.slots.get(above))
      .find((slot) => slot?.real);
    const real = nearest ? resolvePath(nearest.real!.path + path.slice(nearest.path.length)) : path;
    const parent = this.slots.get(parentOf(path))?.real;
    const link = parent ? childPath(parent.path, nameOf(path)) : path;
    return [...new Set([path, real, link])].flatMap((spelling) => this.spellings!.get(spelling.toLowerCase()) ?? []);
  }

  private index(slot: Slot): void {
    const key = slot.path.toLowerCase();
    this.spellings!.set(key, [...(this.spellings!.get(key) ?? []), slot]);
  }

  private slot(path: string): Slot {
    let slot = this.slots.get(path);
    if (!slot) {
      const above = parentOf(path);
      slot = new Slot(path, above === path ? undefined : this.slot(above));
      slot.parent?.children.push(slot);
      this.slots.set(path, slot);
      if (this.spellings) this.index(slot);
    }
    return slot;
  }

  private watch(slot: Slot): Slot {
    const real = this.follow(slot);
    void real.version.value;
    return real;
  }

  private follow(slot: Slot): Slot {
    if (slot.real) return slot.real;
    const parent = slot.parent && this.follow(slot.parent);
    const own = parent && parent !== slot.parent ? this.slot(childPath(parent.path, nameOf(slot.path))) : slot;
    // Set before the link is followed, so that a loop ends at a link.
    slot.real = own;
    slot.isLink = this.typeOf(own) === 'link';
    if (slot.isLink) {
      own.target ??= this.system.readLink(own.path);
      slot.real = this.follow(this.slot(resolvePath(parentOf(own.path), own.target ?? nameOf(own.path))));
    }
    return slot.real;
  }

  private typeOf(slot: Slot): EntryType | null {
    if (slot.type !== undefined) return slot.type;
    const { parent } = slot;
    const listed = parent?.listing?.get(nameOf(slot.path));
    return (slot.type = listed ?? (parent?.type === null ? null : (this.system.typeOf(slot.path) ?? null)));
  }

  private readListing(slot: Slot): Listing {
    return (this.typeOf(slot) === 'folder' && this.system.list(slot.path)) || EMPTY;
  }

  private readContent(slot: Slot): Document | Unreadable {
    const type = this.typeOf(slot);
    if (type === 'file') return toDocument(this.system.read(slot.path));
    if (this.readListing(slot) === LOCKED) return { problem: 'denied' };
    return { problem: type ? 'not-a-file' : 'missing' };
  }
}

function forget(slot: Slot): void {
  slot.real = slot.isLink = slot.type = slot.target = slot.listing = slot.content = slot.executable = undefined;
  slot.version.value++;
}

const sameListing = (a: Listing, b: Listing): boolean =>
  (a === LOCKED) === (b === LOCKED) && a.size === b.size && [...a].every(([name, type]) => b.get(name) === type);

const sameContent = (a: Document | Unreadable, b: Document | Unreadable): boolean =>
  a.problem || b.problem ? a.problem === b.problem : a.text === b.text && a.bom === b.bom;
