import { type InitializeParams, TextDocuments, TextDocumentSyncKind } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { version } from '../../../package.json';
import { thisMachine } from '../node/machine';
import { type Build, buildNamed } from '../platform/builds';
import type { TargetOptions } from '../project/targets';
import { Changes } from './changes';
import { connect } from './connection';
import { serveAssistance } from './editing/assist';
import { EDITING_CAPABILITIES, FILE_OPERATIONS } from './editing/capabilities';
import { serveCodeActions } from './editing/code-actions';
import { serveFileMoves } from './editing/file-moves';
import { serveNavigation } from './editing/navigation';
import { serveFixAll } from './fix-all';
import { Probes } from './probe';
import { serveReports } from './reports';
import { Publisher } from './session/publisher';
import { Recompute } from './session/recompute';
import { Session } from './session/session';
import { pathOf } from './session/uris';
import { Watching } from './session/watching';
import { serveSwitches } from './switches';
import { serveViews } from './views';
import { serveWizard } from './wizard';

/** Clients send settings in any shape. */
const settingIn = (settings: unknown, key: string): unknown => (settings as Record<string, unknown> | null)?.[key];

function buildIn(settings: unknown, key: string): Build | undefined {
  const name = settingIn(settings, key);
  return typeof name === 'string' ? buildNamed(name) : undefined;
}

function targetsIn(settings: unknown, ownBuild: Build | undefined): TargetOptions {
  return { ownBuild, target: buildIn(settings, 'target'), surface: buildIn(settings, 'surface')?.surface };
}

const pathsOf = (folders: readonly { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);

const foldersIn = ({ workspaceFolders, rootUri }: InitializeParams): string[] =>
  pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));

export function startServer(): void {
  const connection = connect();
  const machine = thisMachine();
  const watching: Watching = new Watching(connection, machine.home, (path) => recompute.afterDiskChange(path));
  const session: Session = new Session(machine, watching.disk);
  const publisher = new Publisher(connection, session);
  const recompute = new Recompute(connection, session, publisher, (paths) => watching.disk.release(paths));
  const changes = new Changes(connection, session, (written) => recompute.now(written));

  let ownBuild: Build | undefined;

  function openFolders(folders: readonly string[]): void {
    watching.folders = folders.map((folder) => session.files.realPath(folder));
    session.configure({ folders });
  }

  connection.onInitialize((params) => {
    session.capabilities = params.capabilities;
    watching.clientCanWatch = !!params.capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration;
    ownBuild = buildIn(params.initializationOptions, 'ownBuild');
    session.configure({ targets: targetsIn(params.initializationOptions, ownBuild) });
    openFolders(foldersIn(params));
    return {
      serverInfo: { name: 'agylens', version },
      capabilities: {
        ...EDITING_CAPABILITIES,
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: {
          workspaceFolders: { supported: true, changeNotifications: true },
          fileOperations: FILE_OPERATIONS,
        },
      },
    };
  });

  connection.onInitialized(() => {
    if (session.capabilities.workspace?.workspaceFolders)
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = pathsOf(removed);
        const kept = session.folders.map(({ context }) => context.folder).filter((folder) => !gone.includes(folder));
        openFolders([...kept, ...pathsOf(added)]);
        // Nobody may have watched them until now.
        recompute.now([...gone, ...pathsOf(added)]);
      });
    recompute.now();
  });

  connection.onDidChangeConfiguration(({ settings }) => {
    const own = settingIn(settings, 'agylens');
    if (!own) return;
    session.configure({ targets: targetsIn(own, ownBuild) });
    recompute.now();
  });

  const documents = new TextDocuments(TextDocument);
  function onEdit({ document }: { document: TextDocument }): void {
    const path = pathOf(document.uri);
    if (!path) return;
    publisher.publishOpen(session.buffers.update(path, document));
    recompute.afterEdit();
  }
  documents.onDidChangeContent(onEdit);
  documents.onDidSave(onEdit);
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path) session.buffers.close(path);
    recompute.afterEdit();
  });
  documents.listen(connection);

  for (const serve of [serveAssistance, serveNavigation, serveCodeActions, serveFileMoves])
    serve(connection, session, recompute, changes);
  const probes = new Probes(session, () => recompute.now());
  serveViews(connection, session, recompute, probes);
  serveReports(connection, session, changes, probes);
  serveWizard(connection, session, changes);
  serveFixAll(connection, session, changes);
  serveSwitches(connection, session, changes);
  connection.listen();
}
