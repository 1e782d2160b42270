import fs from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { applyEdits, type Change, type Step } from '../text/change';
import { UserError } from '../text/errors';
import { parentOf, pathsUpFrom, resolvePath } from '../text/paths';
import { messageOf } from '../text/words';
import { BOM } from '../workspace/document';
import { type Bounds, Draft } from '../workspace/draft';
import { disk } from './disk';

type Undo = () => void;

/** Writes all of `change` or none of it. It throws a `UserError` that says why not. */
export function writeChange(change: Change, bounds: Bounds): void {
  const draft = new Draft(disk, bounds);
  for (const step of change) draft.apply([step]);
  const undos: Undo[] = [];
  for (const step of draft.steps) {
    try {
      writeStep(step, undos);
    } catch (error) {
      for (const undo of undos.reverse()) undo();
      throw new UserError(`Could not write ${bounds.show(step.path)} (${messageOf(error)}). Nothing was changed.`);
    }
  }
}

function writeStep(step: Step, undos: Undo[]): void {
  const { path } = step;
  if (step.op === 'create') {
    makeFolder(parentOf(path), undos);
    const descriptor = fs.openSync(path, 'wx', (step.executable ? 0o777 : 0o666) & (step.private ? 0o700 : 0o777));
    undos.push(() => fs.rmSync(path));
    try {
      fs.writeFileSync(descriptor, step.text);
    } finally {
      fs.closeSync(descriptor);
    }
  } else if (step.op === 'copy') {
    makeFolder(parentOf(step.to), undos);
    fs.copyFileSync(path, step.to, fs.constants.COPYFILE_EXCL);
    undos.push(() => fs.rmSync(step.to));
  } else if (step.op === 'move') {
    makeFolder(parentOf(step.to), undos);
    fs.renameSync(path, step.to);
    undos.push(() => fs.renameSync(step.to, path));
  } else {
    const { mode } = fs.statSync(path);
    const before = fs.readFileSync(path);
    const link = disk.readLink(path);
    if (step.op === 'make-executable') fs.chmodSync(path, mode | ((mode & 0o444) >> 2));
    else if (step.op === 'delete') fs.rmSync(path);
    else if (step.op === 'edit') {
      // The rename behind an atomic write would get past a read-only file.
      fs.accessSync(path, fs.constants.W_OK);
      const bom = before.toString('utf8', 0, 3) === BOM && !step.dropBom ? BOM : '';
      writeFileAtomic.sync(path, bom + applyEdits(step.before, step.edits));
    }
    undos.push(() => (link ? fs.symlinkSync(link, path) : writeFileAtomic.sync(path, before, { mode })));
  }
}

function makeFolder(folder: string, undos: Undo[]): void {
  const first = fs.mkdirSync(folder, { recursive: true });
  const made = first ? pathsUpFrom(folder, resolvePath(first.replace(/^\\\\\?\\/, ''))) : [];
  undos.push(() => made.forEach((path) => fs.rmdirSync(path)));
}
