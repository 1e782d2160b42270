import { type Connection, DidChangeWatchedFilesNotification } from 'vscode-languageserver';
import { childPath, isWithin } from '../../base/paths';
import { messageOf } from '../../base/words';
import { GLOBAL_ROOT } from '../../platform/layout';
import { ONE_SURFACE_PLACES } from '../../platform/places';
import { pathOf } from './uris';
import { WatchedDisk } from './watched-disk';

/** Hears of changes on disk: in workspace folders from the client, if it can watch, and elsewhere by itself. */
export class Watching {
  readonly disk: WatchedDisk;
  /** The real paths of the workspace folders. */
  folders: readonly string[] = [];
  clientWatches = false;
  private hasWarned = false;

  constructor(
    private readonly connection: Connection,
    home: string,
    private readonly onChange: (path: string) => void,
  ) {
    const global = [GLOBAL_ROOT, ...ONE_SURFACE_PLACES.map(({ path }) => path)].map((path) => childPath(home, path));
    this.disk = new WatchedDisk({
      skips: (folder) =>
        this.folders.some((top) => isWithin(top, folder))
          ? this.clientWatches
          : folder !== home && isWithin(folder, home),
      trees: () => [...this.folders, ...global],
      onChange,
      onFailure: (folder, error) => {
        if (!this.hasWarned) connection.console.warn(`Changes in ${folder} may go unnoticed: ${messageOf(error)}`);
        this.hasWarned = true;
      },
    });
    connection.onDidChangeWatchedFiles(({ changes }) =>
      changes.flatMap(({ uri }) => pathOf(uri) ?? []).forEach((path) => onChange(path)),
    );
  }

  /** Everything, as a manifest, an include or a hook can name any file. */
  async askClient(): Promise<void> {
    if (!this.clientWatches) return;
    try {
      await this.connection.client.register(DidChangeWatchedFilesNotification.type, {
        watchers: [{ globPattern: '**/*' }],
      });
    } catch {
      this.clientWatches = false;
      for (const folder of this.folders) this.onChange(folder);
    }
  }
}
