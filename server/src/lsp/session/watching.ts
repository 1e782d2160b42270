import { type Connection, DidChangeWatchedFilesNotification } from 'vscode-languageserver';
import { childPath, isWithin } from '../../base/paths';
import { messageOf } from '../../base/words';
import { GLOBAL_ROOT } from '../../platform/layout';
import { ONE_SURFACE_PLACES } from '../../platform/places';
import { pathOf } from './uris';
import { WatchedDisk } from './watched-disk';

/** Hears of changes on disk by itself. An editor's watcher misses what lies in a folder that was renamed or checked out. */
export class Watching {
  readonly disk: WatchedDisk;
  /** The real paths of the workspace folders. */
  folders: readonly string[] = [];
  clientCanWatch = false;
  private hasFailed = false;

  constructor(
    private readonly connection: Connection,
    home: string,
    onChange: (path: string) => void,
  ) {
    const global = [GLOBAL_ROOT, ...ONE_SURFACE_PLACES.map(({ path }) => path)].map((path) => childPath(home, path));
    const isAboveHome = (folder: string): boolean => folder !== home && isWithin(folder, home);
    this.disk = new WatchedDisk({
      skips: (folder) => isAboveHome(folder) && !this.folders.some((top) => isWithin(top, folder)),
      trees: () => [...this.folders, ...global],
      onChange,
      onFailure: (folder, error) => this.askClient(folder, error),
    });
    connection.onDidChangeWatchedFiles(({ changes }) =>
      changes.flatMap(({ uri }) => pathOf(uri) ?? []).forEach((path) => onChange(path)),
    );
  }

  /** For when the system has no watches left. A manifest, an include or a hook can name any file. */
  private askClient(folder: string, error: unknown): void {
    if (this.hasFailed) return;
    this.hasFailed = true;
    this.connection.console.warn(`Changes in ${folder} may go unnoticed: ${messageOf(error)}`);
    if (this.clientCanWatch)
      this.connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
        .catch(() => undefined);
  }
}
