// The one way by which the server changes files. Each change is saved as a whole, and can be undone as a whole.
import { createHash } from 'node:crypto';
import type { Connection } from 'vscode-languageserver';
import { type Change, pathAfter, pathsWrittenBy } from '../base/change';
import { UserError } from '../base/errors';
import { isWithin } from '../base/paths';
import { count, joinWords } from '../base/words';
import type { Approved } from '../gate/gate';
import { disk } from '../node/disk';
import { writeChange } from '../node/write';
import type { WriterStep } from '../node/writer/merge-edits';
import { rewriteStep, type Undo, undoOf, writeUndo } from '../node/writer/undo';
import { type ChangeSide, comparable, type Offer, OFFERED, type WriteNotice, WRITTEN } from '../protocol/changes';
import { toDocument, withoutBom } from '../workspace/document';
import { serve, UnsavedFiles } from './requests';
import type { Session } from './session/session';
import { fileUri } from './session/uris';

type Planned = Pick<Approved, 'steps' | 'show' | 'differences'>;

interface Entry {
  readonly id: number;
  /** As the command or the fix that made it is called. */
  readonly title: string;
  readonly change: Planned;
  readonly undo: Undo;
  /** The file in which the user asked for it. */
  readonly origin?: string;
}

interface Telling {
  readonly notes?: readonly string[];
  /** Without notes, the user gets no message. */
  readonly isQuiet?: boolean;
}

const MOST_REMEMBERED = 20;
const MOST_NAMED = 12;

/** The files and folders that `steps` leave changed. */
function touchedBy(steps: Change): string[] {
  const moves = steps.filter(({ op }) => op === 'move');
  return [...new Set(steps.map((step) => ('to' in step ? step.to : pathAfter(moves, step.path))))];
}

export class Changes {
  private lastId = 0;
  private offered: Entry[] = [];
  private done: Entry[] = [];

  /** `onWritten` hears of the server's own writes before any watcher does. */
  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly onWritten: (paths: string[]) => void,
  ) {
    serve(connection, 'agylens/applied', ({ id, isUndone }) => (isUndone ? this.undoneByEditor(id) : this.adopt(id)));
    serve(connection, 'agylens/undo', ({ id }) => this.undo(id));
  }

  /** Writes to the disk. It throws a `UserError` if an editor has unsaved text in a file that it would touch. */
  write(change: Approved, title: string, telling: Telling = {}): void {
    const entry = this.entryOf(change, title);
    this.onDisk(change, change.steps, () => writeChange(change));
    this.remember(entry, telling);
  }

  /** For a change that the editor gets as an edit. The extension watches for it to be applied, and saves it. */
  offer(change: Planned, title: string, origin?: string): void {
    if (!this.session.isExtension) return;
    const entry = { ...this.entryOf(change, title), origin };
    this.offered = [...this.offered, entry].slice(-MOST_REMEMBERED);
    const edited = change.differences().filter(({ before, after }) => before !== after);
    const moves = change.steps.flatMap((step) => (step.op === 'move' ? step : []));
    const sideOf = (texts: [path: string, text: string | undefined][], moved: string[]): ChangeSide => {
      const held = texts.flatMap(([path, text]) => (text === undefined ? [] : { uri: this.uriOf(path), text }));
      return { texts: held, existing: [...held.map(({ uri }) => uri), ...moved.map((path) => this.uriOf(path))] };
    };
    const offer: Offer = {
      id: entry.id,
      before: sideOf(
        edited.map(({ path, from = path, before }) => [from, before]),
        moves.map(({ path }) => path),
      ),
      after: sideOf(
        edited.map(({ path, after }) => [path, after]),
        moves.map(({ to }) => to),
      ),
    };
    void this.connection.sendNotification(OFFERED, offer);
  }

  private adopt(id: number): null {
    const entry = this.offered.find((each) => each.id === id);
    if (!entry) return null;
    // As it saves, an editor may format a file or even out its line ends.
    const corrections = entry.change.differences().flatMap(({ path, before, after }) => {
      const { text } = toDocument(disk.read(path));
      const isAsPlanned = before === after || after === undefined || text === undefined || text === withoutBom(after);
      return isAsPlanned ? [] : rewriteStep(path, text, withoutBom(after));
    });
    this.remember({ ...entry, undo: { ...entry.undo, steps: [...corrections, ...entry.undo.steps] } }, {}, []);
    return null;
  }

  private undoneByEditor(id: number): null {
    this.announce({ digests: {}, undoes: id, gone: [] });
    return this.forget(id);
  }

  private forget(id: number): null {
    this.done = this.done.filter((entry) => entry.id !== id);
    return null;
  }

  private undo(id: number | undefined): null {
    const entry = this.done.findLast((each) => id === undefined || each.id === id);
    if (!entry) throw new UserError(id ? 'That change is undone already.' : 'Agylens has made no change to undo.');
    const { change, undo, title } = entry;
    const refused = `Nothing was undone, so that no later work is lost.`;
    const [unsaved] = this.unsavedAmong(this.pathsOf(undo.steps));
    if (unsaved) throw new UserError(`${refused} ${change.show(unsaved)} has unsaved changes.`);
    try {
      this.onDisk(change, undo.steps, () => writeUndo(undo, change.show));
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${refused} ${error.message}`) : error;
    }
    const digests = this.digestsOf(change.differences().map(({ path, from = path }) => from));
    this.announce({ message: `Undid: ${title}.`, digests, undoes: entry.id, gone: this.goneBy(undo.steps) });
    return this.forget(entry.id);
  }

  private entryOf(change: Planned, title: string): Entry {
    return { id: ++this.lastId, title, change, undo: undoOf(change.steps, disk) };
  }

  private pathsOf(steps: readonly WriterStep[]): string[] {
    return steps
      .flatMap((step) => [step.path, ...pathsWrittenBy(step)])
      .map((path) => this.session.files.realPath(path));
  }

  private unsavedAmong(paths: readonly string[]): string[] {
    return this.session.buffers.unsavedPaths().filter((unsaved) => paths.some((path) => isWithin(path, unsaved)));
  }

  private digestsOf(paths: readonly string[]): WriteNotice['digests'] {
    const digestOf = (text: string): string => createHash('sha256').update(comparable(text)).digest('hex');
    const texts = paths.map((path) => [this.uriOf(path), disk.read(path)] as const);
    return Object.fromEntries(
      texts.flatMap(([uri, text]) => (typeof text === 'string' ? [[uri, digestOf(text)]] : [])),
    );
  }

  private onDisk({ show }: Planned, steps: readonly WriterStep[], write: () => void): void {
    const touched = this.pathsOf(steps);
    const held = this.unsavedAmong(touched);
    if (held[0]) {
      const uris = held.map((path) => this.session.uriOf(path));
      throw new UnsavedFiles(`${show(held[0])} has unsaved changes. Save it, then try again.`, uris);
    }
    try {
      write();
    } finally {
      // After a refusal too, as its likely cause is a change that no watcher reported.
      this.onWritten(touched);
    }
  }

  private remember(entry: Entry, { notes = [], isQuiet }: Telling, gone = this.goneBy(entry.change.steps)): void {
    const { id, title, change, origin } = entry;
    if (change.steps.length === 0) return this.announce({ message: notes.join(' ') || undefined, digests: {}, gone });
    this.done = [...this.done, entry].slice(-MOST_REMEMBERED);
    const paths = touchedBy(change.steps);
    const names = paths.length > MOST_NAMED ? count(paths.length, 'file') : joinWords(paths.map(change.show));
    const message = isQuiet && notes.length === 0 ? undefined : [`${title}: wrote ${names}.`, ...notes].join(' ');
    // In a new file, the undo key would delete what the user is looking at.
    const changed = change
      .differences()
      .flatMap(({ path, before, from }) => ((before ?? from) === undefined ? [] : path));
    this.announce({ id, message, digests: this.digestsOf([...changed, ...(origin ? [origin] : [])]), gone });
  }

  private goneBy(steps: readonly WriterStep[]): WriteNotice['gone'] {
    return steps.flatMap((step) => {
      if (step.op === 'move') return { from: this.uriOf(step.path), to: this.uriOf(step.to) };
      return step.op.startsWith('delete') ? { from: this.uriOf(step.path) } : [];
    });
  }

  private announce(written: WriteNotice): void {
    void this.connection.sendNotification(WRITTEN, written);
  }

  private uriOf(real: string): string {
    return fileUri(this.session.inEditorTerms(real));
  }
}
