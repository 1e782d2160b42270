import type { Connection } from 'vscode-languageserver';
import { messageOf } from '../../base/words';
import { CHANGED } from '../../protocol/messages';
import type { Summary } from '../../protocol/views';
import { type Snapshot, snapshotOf } from '../../views/snapshot';
import { countsOf, droppedIn, problemsIn, statusOf } from '../../views/summary';
import type { Publisher } from './publisher';
import type { Session } from './session';
import { inSlices, type Work } from './slices';
import { fileUri } from './uris';

/** Longer than the gaps within a branch switch or a typed word. */
const QUIET_MS = 200;
/** Comparing all items cannot be cut into slices, so the larger the project, the longer a pause in typing it waits for. */
const ITEMS_PER_QUIET_MS = 16;
/** A build that writes without pause must not hold the views back for good. */
const LONGEST_WAIT_MS = 3000;

/** The pass over whole projects. It runs once things are quiet, one at a time. */
export class Recompute {
  private snapshots: readonly Snapshot[] = [];
  private readonly changedOnDisk = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private dueBy = Infinity;
  /** Raised whenever the files may have changed. */
  private revision = 0;
  private passes: Promise<void> = Promise.resolve();
  private readonly waiting: (() => void)[] = [];
  private isQueued = false;
  private isCancelled = false;
  private announced: Summary['state'] | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly publisher: Publisher,
    private readonly beforeRereading: (paths: ReadonlySet<string>) => void,
  ) {}

  /** The last results. Only the very first call has to wait for a pass. */
  async latest(): Promise<readonly Snapshot[]> {
    if (this.snapshots.length === 0) await this.passes;
    return this.snapshots;
  }

  /** Waits for a pause in typing and the pass that follows it. */
  async settled(): Promise<void> {
    do {
      if (this.timer) await new Promise<void>((wake) => this.waiting.push(wake));
      await this.passes;
    } while (this.timer);
  }

  afterEdit(): void {
    this.revision++;
    const items = this.snapshots.reduce((sum, { configuration }) => sum + configuration.items.length, 0);
    this.schedule(Math.max(QUIET_MS, items / ITEMS_PER_QUIET_MS));
  }

  afterDiskChange(path: string): void {
    this.changedOnDisk.add(path);
    this.dueBy = Math.min(this.dueBy, performance.now() + LONGEST_WAIT_MS);
    this.schedule(QUIET_MS);
  }

  /** Takes in `paths` at once and starts a pass, also after the user cancelled one. */
  now(paths: readonly string[] = []): void {
    for (const path of paths) this.changedOnDisk.add(path);
    this.isCancelled = false;
    this.revision++;
    this.start();
  }

  private schedule(quiet: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.start(), Math.max(0, Math.min(quiet, this.dueBy - performance.now())));
  }

  private start(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.dueBy = Infinity;
    if (this.changedOnDisk.size > 0) {
      this.beforeRereading(this.changedOnDisk);
      this.session.buffers.refresh(this.changedOnDisk);
      this.changedOnDisk.clear();
      this.revision++;
    }
    for (const wake of this.waiting.splice(0)) wake();
    if (this.isQueued) return;
    this.isQueued = true;
    this.passes = this.passes
      .then(() => this.pass())
      .catch((error) => this.connection.console.error(`The scan failed: ${messageOf(error)}`));
  }

  private async pass(): Promise<void> {
    this.isQueued = false;
    if (this.isCancelled) return this.session.buffers.all().forEach((buffer) => this.publisher.publishOpen(buffer));
    if (await inSlices(this.steps(), () => this.connection.window.createWorkDoneProgress())) return;
    this.isCancelled = true;
    this.announce('cancelled');
  }

  private *steps(): Work {
    const { session } = this;
    for (const project of session.projects) yield* project.scan();
    const snapshots = session.projects.map(snapshotOf);
    session.learnNames();
    const { revision } = this;
    const isSame = (snapshot: Snapshot, at: number): boolean =>
      (['findings', 'configuration', 'textRevision'] as const).every(
        (part) => snapshot[part] === this.snapshots[at]?.[part],
      );
    if (this.announced !== 'ready' || snapshots.length !== this.snapshots.length || !snapshots.every(isSame)) {
      this.snapshots = snapshots;
      this.announce('ready');
    }
    // After a change the findings' offsets are stale, and the pass that it set off will publish the rest.
    const publishing = this.publisher.publishAll(snapshots);
    while (revision === this.revision && !publishing.next().done) yield undefined;
  }

  private announce(state: Summary['state']): void {
    const { snapshots } = this;
    const statuses = snapshots.map((snapshot) => ({
      uri: fileUri(snapshot.project.context.folder),
      ...statusOf(snapshot),
    }));
    this.announced = state;
    void this.connection.sendNotification(CHANGED, {
      state,
      kinds: countsOf(snapshots),
      problems: problemsIn(snapshots),
      dropped: droppedIn(snapshots),
      statuses,
    } satisfies Summary);
  }
}
