// Who refers to a file or an item. Moves, rename and Find All References all ask here.
import { once } from '../base/memo';
import { isWithin, nameOf, pathsUpFrom } from '../base/paths';
import { isMarkdownFile } from '../model/file';
import { isPrivate } from '../model/privacy';
import type { Project } from '../project/project';
import type { Item } from '../resolve/precedence';
import { entriesBelow, isOwnFolder } from '../workspace/walk';
import { isCallable, spansNaming } from './calls';
import { Holders, indexOf, keyWordOf, mayHoldPaths, searchableTextOf } from './holders';
import { containing, referencesIn, symlinkAt } from './in-file';
import type { FileSpan, Reference } from './reference';

/**
 * The references of a project. Its methods take the state to read, which may be a draft on top of that project: tell
 * it of each file that the draft writes.
 */
export class References {
  private readonly written = new Holders();
  private readonly madeHere = new Set<string>();

  private readonly places: () => ReadonlySet<string>;
  private readonly inConfiguration: () => Holders;
  private readonly elsewhere: () => Holders;

  /** A `quick` one looks only in the few files whose paths decide what loads, runs or is committed. */
  constructor(
    private readonly project: Project,
    { quick = false } = {},
  ) {
    const index = indexOf(project);
    this.places = once(() => index.places.value);
    this.inConfiguration = once(() => (quick ? index.deciding : index.configuration).value);
    this.elsewhere = once(() => (quick ? new Holders() : index.elsewhere.value));
  }

  /** `path` may be a folder. */
  noteWritten({ context: { files } }: Project, path: string): void {
    this.madeHere.add(path);
    for (const each of entriesBelow(files, path, isOwnFolder)) this.written.add(each, searchableTextOf(files, each));
  }

  /** Those that name `path`, or something in it. */
  to(state: Project, path: string): Reference[] {
    const { files } = state.context;
    const own = files.ownPath(path);
    const word = keyWordOf(nameOf(path));
    const passesThrough = ({ target }: Reference): boolean =>
      pathsUpFrom(target).some((step) => files.ownPath(step) === own);
    const name = nameOf(path);
    const elsewhere = this.isConfiguration(state, path) ? this.elsewhere().naming(name) : [];
    const holders = [...this.inConfiguration().naming(name), ...this.written.naming(name), ...elsewhere];
    const inText = textFilesAmong(state, holders, word).flatMap((holder) =>
      referencesIn(state, holder, containing(files.read(holder).text ?? '', word)),
    );
    const links = [...new Set(holders)].flatMap((holder) => symlinkAt(state.context, holder));
    return [...links, ...inText].filter(passesThrough);
  }

  /** Those that the files at or below `path` hold. A project's source code is left to its own tools. */
  from(state: Project, path: string): Reference[] {
    const { files } = state.context;
    if (files.linkTarget(path) !== undefined) return symlinkAt(state.context, path);
    if (!this.isConfiguration(state, path)) return [];
    return entriesBelow(files, path, isOwnFolder).flatMap((holder) => {
      if (files.linkTarget(holder) !== undefined) return symlinkAt(state.context, holder);
      return mayHoldPaths(holder) ? referencesIn(state, holder) : [];
    });
  }

  /** Each place that names a skill or a workflow. A global file serves other projects, so it names no workspace item. */
  callsOf(state: Project, item: Pick<Item, 'name' | 'scope' | 'package'>): FileSpan[] {
    const { name, scope } = item;
    const { files, top } = state.context;
    const holders = [...this.inConfiguration().naming(name), ...this.written.naming(name)];
    const namesakes = this.project.configuration().items.filter((other) => other.name === name && isCallable(other));
    // Work that starts in a package calls the item of that package, where there is one.
    const callsIt = (path: string): boolean => {
      const owner = pathsUpFrom(path).find((folder) => namesakes.some((other) => other.package === folder));
      return owner === item.package || (!owner && namesakes.every((other) => other.package));
    };
    return textFilesAmong(state, holders, name)
      .filter(callsIt)
      .filter((path) => /\.md$/i.test(path) && (scope === 'global' || isWithin(top(), path)))
      .flatMap((path) => {
        const file = state.fileAt(path);
        const spans = spansNaming(
          state.context,
          file && isMarkdownFile(file) ? file : (files.read(path).text ?? ''),
          name,
        );
        return spans.map((span) => ({ path, span }));
      });
  }

  /** Whether `path` is agent configuration, is part of it, or holds some. */
  isConfiguration({ context: { files } }: Project, path: string): boolean {
    if (pathsUpFrom(path).some((above) => this.places().has(above) || this.madeHere.has(above))) return true;
    return (
      files.kind(path) === 'folder' && [...this.places()].some((place) => isWithin(path, place) && files.exists(place))
    );
  }
}

/** Those that hold `word`, each once by its first name. A link to a file that is not the project's own is passed over. */
function textFilesAmong({ context }: Project, paths: readonly string[], word: string): string[] {
  const { files, top } = context;
  const byRealPath = new Map<string, string>();
  for (const path of paths) {
    const real = files.realPath(path);
    if (byRealPath.has(real) || !mayHoldPaths(path) || !files.read(path).text?.includes(word)) continue;
    const source = {
      kind: 'context',
      path,
      root: top(),
      scope: isWithin(top(), path) ? 'workspace' : 'global',
    } as const;
    if (real === path || !isPrivate(context, source, path)) byRealPath.set(real, path);
  }
  return [...byRealPath.values()];
}
