import { applyEdits, type Change, pathsWrittenBy, type Step } from '../base/change';
import { UserError } from '../base/errors';
import { childPath, isWithin, nameOf, parentOf, pathsUpFrom } from '../base/paths';
import { BOM } from './document';
import type { FileSystem, Permissions } from './file-system';
import { Files } from './files';
import { Overlay } from './overlay';

/** A change was refused before anything was written. */
export class Refusal extends UserError {}

export function orRefusal<Value>(attempt: () => Value): Value | Refusal {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export interface Bounds {
  /** Real paths that an earlier gate found within bounds, by the links that lead to them. */
  readonly approved?: ReadonlySet<string>;
  /** A change may write below this folder, where no link leads out of it. */
  readonly project: string;
  /** And below this one, wherever its links lead: they are the user's own, as a dotfile manager makes them. */
  readonly global?: string;
  /** How a refusal names a path. */
  readonly show: (path: string) => string;
}

/** The net effect on one file. A text is absent where the file does not exist, or is copied unread. */
export interface FileDifference {
  readonly path: string;
  /** Where a moved or copied file came from. */
  readonly from?: string;
  readonly before?: string;
  readonly after?: string;
}

const NEW_FILE: Permissions = { mode: 0o644 };
const ownersAlone = (permissions = NEW_FILE): Permissions => ({ ...permissions, mode: permissions.mode & 0o700 });

/** Steps carried out in memory. It knows only whether a step is possible; whether it does harm is for the gate. */
export class Draft {
  /** The files as they would be. */
  readonly files: Files;
  /** With real paths. */
  readonly steps: Step[] = [];
  private readonly overlay: Overlay;
  private readonly origins = new Map<string, { from?: string; before?: string }>();

  constructor(
    base: FileSystem,
    private readonly bounds: Bounds,
  ) {
    this.overlay = new Overlay(base);
    this.files = new Files(this.overlay);
  }

  /** It throws a `Refusal` for stale text, an occupied target or a path out of bounds. */
  apply(planned: Step): void {
    this.take(this.resolve(planned));
  }

  /** `planned` with real paths, ready to `adopt`. It throws as `apply` does. */
  resolve(planned: Step): Step {
    const step = this.withRealPaths(planned);
    const refusal = this.outOfBounds(planned, step) ?? this.obstacleAtTarget(step) ?? this.obstacleAtSource(step);
    if (refusal) throw new Refusal(refusal);
    return step;
  }

  /** Takes steps that were resolved here, or in a draft on top of this one. */
  adopt(steps: Change): void {
    for (const step of steps) this.take(step);
  }

  differences(): FileDifference[] {
    return [...this.origins]
      .map(([path, origin]) => ({ path, ...origin, after: this.rawText(path) }))
      .filter(({ from, before, after }) => from !== undefined || before !== after);
  }

  private take(step: Step): void {
    const { overlay } = this;
    const { path } = step;
    if (['create', 'edit', 'delete'].includes(step.op) && !this.origins.has(path))
      this.origins.set(path, { before: this.rawText(path) });
    switch (step.op) {
      case 'create': {
        const permissions = step.private ? ownersAlone() : NEW_FILE;
        overlay.set(path, { type: 'file', content: step.text, executable: step.executable ?? false, permissions });
        break;
      }
      case 'edit': {
        const bom = this.rawText(path)?.startsWith(BOM) && !step.dropBom ? BOM : '';
        overlay.set(path, { ...this.fileAt(path), content: bom + applyEdits(step.before, step.edits) });
        break;
      }
      case 'delete':
        overlay.set(path, null);
        break;
      case 'move':
        this.transfer(path, step.to, 'move');
        overlay.set(path, null);
        break;
      case 'copy':
        this.transfer(path, step.to, 'copy');
        if (step.private) this.makePrivate(step.to);
        break;
      case 'relink':
        overlay.set(path, { type: 'link', target: step.target });
        break;
      case 'make-executable':
        overlay.set(path, { ...this.fileAt(path), executable: true });
        break;
      case 'make-private':
        this.makePrivate(path);
    }
    if (step.op === 'edit') this.files.reread(path);
    else this.files.refresh(pathsWrittenBy(step));
    this.steps.push(step);
  }

  /** An edit goes through a link; a move or a delete acts on the link itself. */
  private withRealPaths(step: Step): Step {
    const { files } = this;
    const actsOnName = ['move', 'delete', 'create', 'relink'].includes(step.op);
    const path = actsOnName ? files.ownPath(step.path) : files.realPath(step.path);
    return 'to' in step ? { ...step, path, to: files.ownPath(step.to) } : { ...step, path };
  }

  private outOfBounds(planned: Step, step: Step): string | undefined {
    const { project, global, approved, show } = this.bounds;
    const named = pathsWrittenBy(planned);
    const top = this.files.realPath(project);
    for (const [at, path] of pathsWrittenBy(step).entries()) {
      if (path.includes('/.git/')) return `${show(path)} is one of git’s own files, so it was left alone.`;
      const isGlobal = global !== undefined && isWithin(global, named[at] ?? path);
      if (!isGlobal && !isWithin(top, path) && !approved?.has(path))
        return `${show(path)} lies outside the project, so it was left alone.`;
    }
    return undefined;
  }

  private obstacleAtTarget(step: Step): string | undefined {
    if (step.op !== 'create' && !('to' in step)) return undefined;
    const { show } = this.bounds;
    const target = 'to' in step ? step.to : step.path;
    if (this.isOccupied(target, step)) return `${show(target)} already exists, so it was left alone.`;
    if (step.op === 'move' && isWithin(step.path, target)) return `${show(step.path)} cannot move into itself.`;
    const inTheWay = pathsUpFrom(parentOf(target)).find((folder) => (this.files.kind(folder) ?? 'folder') !== 'folder');
    return inTheWay && `${show(inTheWay)} is not a folder.`;
  }

  private obstacleAtSource(step: Step): string | undefined {
    if (step.op === 'create') return undefined;
    const { files } = this;
    const name = this.bounds.show(step.path);
    const changed = `${name} has changed since it was read. Try again.`;
    if (!files.kind(step.path)) return `${name} no longer exists.`;
    if (step.op === 'relink') return files.linkTarget(step.path) === step.was ? undefined : changed;
    if (step.op === 'move' && this.overlay.typeOf(step.path) === 'folder' && files.kind(`${step.path}/.git`) === 'file')
      return `${name} is a git submodule or worktree. Move it with git.`;
    if (!('before' in step)) return undefined;
    if (files.read(step.path).text !== step.before) return changed;
    return files.isLossy(step.path)
      ? `${name} is not valid UTF-8, so an edit could damage it. Save it as UTF-8.`
      : undefined;
  }

  /** On a case-insensitive disk, a file that only changes its letter case seems to be in its own way. */
  private isOccupied(target: string, step: Step): boolean {
    const isRespelling = step.op === 'move' && step.path.toLowerCase() === target.toLowerCase();
    return isRespelling
      ? this.files.list(parentOf(target)).has(nameOf(target))
      : this.overlay.typeOf(target) !== undefined;
  }

  private transfer(from: string, to: string, how: 'move' | 'copy'): void {
    const { overlay } = this;
    const type = overlay.typeOf(from);
    if (type === 'link') overlay.set(to, { type, target: overlay.readLink(from) ?? '' });
    if (type === 'folder') {
      overlay.set(to, { type, permissions: overlay.permissionsOf(from) });
      for (const name of overlay.list(from)?.keys() ?? [])
        this.transfer(childPath(from, name), childPath(to, name), how);
    }
    if (type !== 'file') return;
    overlay.set(to, this.fileAt(from));
    const earlier = how === 'move' ? this.origins.get(from) : undefined;
    this.origins.set(to, { from, before: this.rawText(from), ...earlier });
    if (how === 'move') this.origins.delete(from);
  }

  private makePrivate(path: string): void {
    const permissions = ownersAlone(this.overlay.permissionsOf(path));
    const isFolder = this.overlay.typeOf(path) === 'folder';
    this.overlay.set(path, isFolder ? { type: 'folder', permissions } : { ...this.fileAt(path), permissions });
  }

  private fileAt(path: string) {
    const { overlay } = this;
    const [executable, permissions] = [overlay.isExecutable(path), overlay.permissionsOf(path)];
    return { type: 'file', content: overlay.read(path), executable, permissions } as const;
  }

  private rawText(path: string): string | undefined {
    const content = this.overlay.read(path);
    return typeof content === 'string' ? content : undefined;
  }
}
