import { signal } from '@preact/signals-core';
import type { ClientCapabilities, Location } from 'vscode-languageserver';
import { memoize } from '../../base/memo';
import { childPath, diskOf, isWithin } from '../../base/paths';
import { Lines, type Span } from '../../base/span';
import type { Finding } from '../../checks/check';
import type { Machine } from '../../model/context';
import type { ConfigFile } from '../../model/file';
import type { ListedTool } from '../../model/mcp-tools';
import type { Source } from '../../model/source';
import { EXTENSION_STEPS } from '../../model/steps';
import type { Analysis } from '../../project/analysis';
import { Project } from '../../project/project';
import type { TargetOptions } from '../../project/targets';
import { workspaceOf } from '../../project/workspace-of';
import { HAS_COMMANDS } from '../../protocol/tools';
import type { Usage } from '../../usage/tally';
import type { FileSystem } from '../../workspace/file-system';
import type { Files } from '../../workspace/files';
import { Buffers } from './buffers';
import { PendingLinks } from './pending-links';
import { fileUri, pathOf } from './uris';

/** The file that a request is about, as it is now. */
export interface OpenFile {
  readonly uri: string;
  /** As the editor names it. `file.path` and the paths of findings can lead to the same file through a link. */
  readonly path: string;
  readonly project: Project;
  /** Unsaved changes included. Empty if the file is unreadable. */
  readonly text: string;
  readonly lines: Lines;
  /** Absent if the file is not agent configuration. Unlike `project.configuration()`, it never waits for a scan. */
  readonly file: ConfigFile | undefined;
  /** Its own. `project.sharedFindings()` has those from comparing items. */
  readonly findings: readonly Finding[];
}

const linesIn = memoize((document: { readonly text?: string }) => new Lines(document.text ?? ''));

/**
 * A project that is never scanned looks only along the way to a file. A scanned one would first bring its whole list
 * of files up to date, at a cost that grows with it.
 */
const unscanned = memoize(({ context, options }: Project) => new Project(context.files, options));

/** What the server knows of one editor window. Handlers reach the core through it. */
export class Session {
  readonly buffers: Buffers;
  readonly files: Files;
  readonly links = new PendingLinks();
  /** Empty until the client has said hello. */
  capabilities: ClientCapabilities = {};
  /** Once the user has asked for it. */
  usage: Usage | undefined;
  /** By the path and the name of a server. */
  private readonly probedTools = signal<ReadonlyMap<string, readonly ListedTool[]>>(new Map());
  private targetOptions: TargetOptions = {};
  private inFolders: Project[] = [];
  private readonly lone = new Map<string, Project>();
  /** By real path: the name under which the last scan found a file, which a link can make another. */
  private names: ReadonlyMap<string, string>[] = [];

  private readonly namesOf = memoize(
    (sources: readonly Source[]) => new Map(sources.map(({ path }) => [this.files.realPath(path), path])),
  );

  constructor(
    readonly machine: Required<Machine>,
    disk: FileSystem,
  ) {
    this.buffers = new Buffers(disk);
    this.files = this.buffers.files;
  }

  /** Whether the client is the Agylens extension, whose commands lenses, actions and messages may name. */
  get isExtension(): boolean {
    return !!(this.capabilities.experimental as Record<string, unknown> | undefined)?.[HAS_COMMANDS];
  }

  /** One for each workspace folder. */
  get folders(): readonly Project[] {
    return this.inFolders;
  }

  /** Those, or where no folder is open, one that holds only the global configuration. */
  get projects(): readonly Project[] {
    const nowhere = childPath(diskOf(this.machine.home), 'no workspace folder');
    return this.inFolders.length > 0 ? this.inFolders : [this.loneProject(nowhere)];
  }

  configure({ folders, targets = this.targetOptions }: { folders?: readonly string[]; targets?: TargetOptions }): void {
    const kept = JSON.stringify(targets) === JSON.stringify(this.targetOptions) ? this.inFolders : [];
    this.targetOptions = targets;
    this.lone.clear();
    this.inFolders = [...new Set(folders ?? this.inFolders.map(({ options }) => options.folder))].map(
      (folder) => kept.find(({ options }) => options.folder === folder) ?? this.projectIn(folder),
    );
  }

  noteTools(path: string, server: string, tools: readonly ListedTool[]): void {
    this.probedTools.value = new Map(this.probedTools.value).set(`${path} ${server}`, tools);
  }

  /** Undefined for a URI that is not a file's. */
  at(uri: string): OpenFile | undefined {
    const path = pathOf(uri);
    if (!path) return undefined;
    const { project, analysis } = this.find(path);
    const [text, lines] = [this.files.read(path).text ?? '', this.linesOf(path)];
    return { uri, path, project, text, lines, file: analysis?.file, findings: analysis?.findings ?? [] };
  }

  /** The innermost workspace folder that holds `path`. */
  folderOf(path: string): Project | undefined {
    return this.inFolders
      .filter(({ options }) => isWithin(options.folder, path))
      .sort((a, b) => b.options.folder.length - a.options.folder.length)[0];
  }

  linesOf(path: string): Lines {
    return linesIn(this.files.read(path));
  }

  /** For a file that is open, the URI that the editor gave it. */
  uriOf(path: string): string {
    return this.buffers.at(path)?.document.uri ?? fileUri(path);
  }

  /** A real path as the editor spells it, where a workspace folder was opened through a link. */
  inEditorTerms(real: string): string {
    for (const { options } of this.inFolders) {
      const top = this.files.realPath(options.folder);
      if (isWithin(top, real)) return options.folder + real.slice(top.length);
    }
    return real;
  }

  /** For a versioned edit: `null` unless the file is open. */
  versionOf(path: string): number | null {
    return this.buffers.at(path)?.document.version ?? null;
  }

  locationOf(path: string, span: Span): Location {
    return { uri: this.uriOf(path), range: this.linesOf(path).rangeOf(span) };
  }

  /** Of the scanned projects that hold a file, the one whose settings and wording its diagnostics follow. */
  ownerOf(path: string): Project | undefined {
    const claimants = this.claimantsOf(path);
    return claimants.length === 1 ? claimants[0] : claimants.find((project) => project.analysisAt(path));
  }

  /** Call it after a scan, so that a file that is opened at a link's target is known for what it is. */
  learnNames(): void {
    this.names = this.projects.map((project) => this.namesOf(project.sources()));
  }

  /** Global files, parent folders and link targets belong to a workspace folder that does not hold them. */
  private claimantsOf(path: string): readonly Project[] {
    const own = this.folderOf(path);
    return own ? [...new Set([own, ...this.projects])] : this.projects;
  }

  private find(path: string): { project: Project; analysis: Analysis | undefined } {
    const real = this.files.realPath(path);
    const name = this.names.map((names) => names.get(real)).find(Boolean) ?? path;
    for (const project of this.claimantsOf(name)) {
      const analysis = unscanned(project).analysisAt(name);
      if (analysis) return { project, analysis };
    }
    const own = this.folderOf(path);
    const project = own ?? this.loneProject(workspaceOf(this.files, path));
    return { project, analysis: own ? undefined : unscanned(project).analysisAt(path) };
  }

  private loneProject(folder: string): Project {
    if (!this.lone.has(folder)) this.lone.set(folder, this.projectIn(folder));
    return this.lone.get(folder)!;
  }

  private projectIn(folder: string): Project {
    const steps = this.isExtension ? EXTENSION_STEPS : undefined;
    const probedTools = (path: string, server: string) => this.probedTools.value.get(`${path} ${server}`);
    return new Project(this.files, { ...this.machine, ...this.targetOptions, folder, steps, probedTools });
  }
}
