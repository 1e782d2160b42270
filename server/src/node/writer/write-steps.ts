import fs from 'node:fs';
import { pathsWrittenBy } from '../../base/change';
import { UserError } from '../../base/errors';
import { parentOf } from '../../base/paths';
import { BOM } from '../../workspace/document';
import { Contents, type StoredFile } from './contents';
import { Journal } from './journal';
import { withLocks } from './lock';
import { type MergedEdit, type MergedStep, mergeEdits, type WriterStep } from './merge-edits';
import { postponeSignals } from './signals';
import {
  CHANGED_BY_ANOTHER,
  CHANGED_SINCE_READ,
  exists,
  expectBytes,
  expectWritable,
  patiently,
  reasonOf,
  succeeds,
} from './system';

type StepOf<Op> = Extract<MergedStep, { op: Op }>;
type Show = (path: string) => string;

/**
 * Carries out all of `steps` or none, and throws a `UserError` that says why not. The steps must come from a
 * `Draft`, or undo those of one: their paths are taken as real, and as allowed.
 */
export function writeSteps(steps: readonly WriterStep[], show: Show): void {
  if (steps.length === 0) return;
  const merged = mergeEdits(steps);
  withLocks(steps.flatMap(pathsWrittenBy), () => {
    postponeSignals();
    new Writer(merged, show).write();
  });
}

function aimOf(step: MergedStep, show: Show): string {
  if ('to' in step) return `${step.op} ${show(step.path)} to ${show(step.to)}`;
  return `${step.op.startsWith('delete') ? 'delete' : 'write'} ${show(step.path)}`;
}

const bomOf = ({ bytes }: StoredFile): string => (bytes.toString('utf8', 0, 3) === BOM ? BOM : '');

const holdsText = (file: StoredFile, text: string): boolean => file.bytes.equals(Buffer.from(bomOf(file) + text));

class Writer {
  private readonly journal: Journal;
  private readonly contents: Contents;
  /** Waiting for the disk is slow, and a new file needs it only if it may hold the last copy of a text. */
  private readonly flush: boolean;

  constructor(
    private readonly steps: readonly MergedStep[],
    private readonly show: Show,
  ) {
    this.journal = new Journal(show);
    this.contents = new Contents(this.journal);
    this.flush = steps.some(
      (step) => step.op === 'delete' || (step.op === 'rewrite' && !step.after.includes(step.before)),
    );
  }

  write(): void {
    for (const step of this.steps) this.orUndoAll(aimOf(step, this.show), () => this.carryOut(step));
    this.orUndoAll('finish the change', () => this.contents.finish());
    const leftovers = this.journal.commit();
    if (leftovers.length > 0) throw new UserError(['The change was made.', ...leftovers].join('\n'));
  }

  private orUndoAll(aim: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      const remains = this.journal.undo();
      const outcome = remains.length === 0 ? 'Nothing was changed.' : 'Not all of the change could be undone:';
      throw new UserError([`Could not ${aim}: ${reasonOf(error)}. ${outcome}`, ...remains].join('\n'));
    }
  }

  private carryOut(step: MergedStep): void {
    switch (step.op) {
      case 'create':
        return this.create(step);
      case 'rewrite':
        return this.rewrite(step);
      case 'delete':
        return this.delete(step);
      case 'delete-copy':
        expectBytes(step.path, this.contents.read(step.of).bytes);
        return void this.journal.setAside(step.path);
      case 'make-unexecutable':
        return this.changeMode(step.path, (mode) => mode & ~0o111);
      case 'move':
        return this.move(step);
      case 'copy':
        return this.copy(step);
      case 'relink':
        return this.relink(step);
      case 'make-executable':
        return this.changeMode(step.path, (mode) => mode | ((mode & 0o444) >> 2));
      case 'make-private':
        return this.changeMode(step.path, (mode) => mode & ~0o077);
      default:
        return step satisfies never;
    }
  }

  private create(step: StepOf<'create'>): void {
    const mode = (step.executable ? 0o777 : 0o666) & (step.private ? 0o700 : 0o777);
    this.makeFolder(parentOf(step.path));
    this.contents.create(step.path, Buffer.from(step.text), { mode, flush: this.flush });
  }

  private rewrite({ path, before, after, dropBom }: MergedEdit): void {
    const file = this.contents.read(path);
    const bytes = Buffer.from((dropBom ? '' : bomOf(file)) + after);
    const isAsWanted = file.bytes.equals(bytes);
    // Each name of a hard link gets the same fix.
    if (isAsWanted && this.contents.twinOf(file)) return;
    this.expectText(file, before);
    if (!isAsWanted) this.contents.replace(file, bytes);
  }

  private delete({ path, before }: StepOf<'delete'>): void {
    const isLink = fs.lstatSync(path).isSymbolicLink();
    const file = this.contents.read(isLink ? fs.realpathSync(path) : path);
    this.expectText(file, before);
    if (!isLink) expectWritable(path, file.stats);
    this.journal.setAside(path);
  }

  private move({ path, to }: StepOf<'move'>): void {
    this.makeFolder(parentOf(to));
    // On a case-insensitive disk, a file that only changes its letter case is in its own way.
    const isRespelling = path.toLowerCase() === to.toLowerCase();
    this.journal.move(isRespelling ? this.journal.setAside(path) : path, to);
  }

  private copy(step: StepOf<'copy'>): void {
    const { bytes, stats } = this.contents.read(step.path);
    this.makeFolder(parentOf(step.to));
    this.contents.create(step.to, bytes, { mode: 0o600, flush: this.flush });
    const keepsGroup = succeeds(() => fs.chownSync(step.to, -1, stats.gid));
    let mode = stats.mode & (step.private ? 0o700 : 0o777);
    // Another group gets only what everyone has.
    if (!keepsGroup) mode = (mode & 0o707) | ((mode & 0o007) << 3);
    // Some disks have no modes.
    succeeds(() => fs.chmodSync(step.to, mode));
  }

  private relink({ path, was, target }: StepOf<'relink'>): void {
    const stats = fs.lstatSync(path);
    if (!stats.isSymbolicLink() || fs.readlinkSync(path) !== was) throw new Error(CHANGED_SINCE_READ);
    this.journal.setAside(path);
    fs.symlinkSync(target, path);
    this.journal.onUndo(path, () => {
      if (!fs.lstatSync(path).isSymbolicLink()) throw new Error(CHANGED_BY_ANOTHER);
      fs.unlinkSync(path);
    });
    succeeds(() => fs.lchownSync(path, stats.uid, stats.gid));
  }

  private changeMode(path: string, change: (mode: number) => number): void {
    const stats = fs.lstatSync(path);
    if (stats.isSymbolicLink()) throw new Error(CHANGED_SINCE_READ);
    const mode = change(stats.mode);
    if (mode === stats.mode) return;
    fs.chmodSync(path, mode);
    this.journal.onUndo(path, () => {
      const addsReaders = (stats.mode & ~mode) !== 0;
      if (addsReaders && this.journal.hasFailedToUndo) throw new Error('it may still hold private text');
      fs.chmodSync(path, stats.mode);
    });
  }

  private makeFolder(folder: string): void {
    if (exists(folder)) return;
    if (parentOf(folder) !== folder) this.makeFolder(parentOf(folder));
    // Another run may have made it in the meantime, for a file of its own.
    const isNew = fs.mkdirSync(folder, { recursive: true }) !== undefined;
    if (isNew) this.journal.onUndo(folder, () => patiently(() => fs.rmdirSync(folder)));
  }

  private expectText(file: StoredFile, text: string): void {
    if (holdsText(file, text)) return;
    const twin = this.contents.twinOf(file);
    throw new Error(twin ? `it is a hard link to ${this.show(twin)}, which needs another change` : CHANGED_SINCE_READ);
  }
}
