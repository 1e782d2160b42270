// The index: which files may refer to a name. It only narrows the search; each file is then read for its references.
import { computed, type ReadonlySignal } from '@preact/signals-core';
import { memoize } from '../base/memo';
import { childPath, isWithin, nameOf, pathsUpFrom } from '../base/paths';
import { itemPathOf } from '../model/manifest';
import { otherHostsPlaces } from '../model/other-hosts';
import { ROOT_NAMES } from '../platform/layout';
import type { Project } from '../project/project';
import { projectFiles } from '../resolve/project-files';
import type { Files } from '../workspace/files';
import { GIT_IGNORE_FILE } from '../workspace/git-ignore';
import { entriesBelow, isOwnFolder } from '../workspace/walk';

/** Instructions, settings and scripts. A name without an extension, such as `Makefile` or `.gitignore`, counts too. */
const MAY_HOLD_PATHS =
  /^\.?[^.]+$|\.(?:md[cx]?|markdown|txt|jsonc?|ya?ml|toml|(?:ba|z)?sh|ps1|cmd|bat|[cm]?[jt]s|py|rb|go)$/i;
/** A word in a path, a `/name` or a code span. */
const WORD_IN_PATH = /(?<=[\\/`]\.?)[\w-]+|(?<![\w-])[\w-]+(?=[\\/]|\.[A-Za-z])/g;
/** Where a word alone can be a path or an item's name: in JSON, and in the frontmatter of an agent. */
const HOLDS_BARE_NAMES = /\.json$|\/agents\/.*\.md$/;

export const mayHoldPaths = (path: string): boolean => MAY_HOLD_PATHS.test(nameOf(path));

/** The part of a name that every way of writing it holds. */
export const keyWordOf = (name: string): string => /[\w-]+/.exec(name)?.[0] ?? '';

/** The words by which a file or a link may refer to something, in one string so that its text can be freed. */
export function searchableTextOf(files: Files, path: string): string {
  const isText = files.kind(path) === 'file' && mayHoldPaths(path);
  const text = `/${files.linkTarget(path) ?? ''} ${(isText && files.read(path).text) || ''}`;
  return [...new Set(text.match(HOLDS_BARE_NAMES.test(path) ? /[\w-]+/g : WORD_IN_PATH))].join(' ');
}

export class Holders {
  private readonly all = new Set<string>();
  private readonly byWord = new Map<string, string[]>();

  add(path: string, words: string): void {
    this.all.add(path);
    for (const word of words.split(' ')) {
      const holders = this.byWord.get(word);
      if (holders) holders.push(path);
      else this.byWord.set(word, [path]);
    }
  }

  /** More than those that do. */
  naming(name: string): readonly string[] {
    const isOneWord = /^\.?[\w-]+(?:\.[\w.-]+)?$/.test(name);
    return isOneWord ? (this.byWord.get(keyWordOf(name)) ?? []) : [...this.all];
  }
}

/** Of one project. Each part is built when it is first asked for, and again only for the files that changed. */
class ProjectIndex {
  private readonly words = new Map<string, ReadonlySignal<string>>();

  constructor(private readonly project: Project) {}

  /** The roots, the plugins, and the items that lie outside them. */
  readonly places = computed(() => {
    const { folder, repository } = this.project.context;
    const sources = this.project.sources();
    const roots = pathsUpFrom(folder, repository()).flatMap((level) =>
      ROOT_NAMES.map((name) => childPath(level, name)),
    );
    // A repository that is one skill or one plugin is searched as any project is.
    const places = sources
      .flatMap((source) => [source.root, itemPathOf(source)])
      .filter((place) => !isWithin(place, folder));
    return new Set([...roots, ...places, ...sources.map(({ path }) => path)]);
  });

  /** The few whose paths decide what loads, runs or is committed. */
  readonly deciding = computed(() => {
    const sources = this.project.sources().filter(({ kind }) => kind !== 'skill');
    return this.holdersAmong([...sources.map(({ path }) => path), ...this.ignoreFiles()]);
  });

  /** The configuration, with its resources and scripts. */
  readonly configuration = computed(() => this.holdersAmong(this.inConfiguration.value));

  /** The project's other files, and those of other tools. */
  readonly elsewhere = computed(() => {
    const { context } = this.project;
    const otherTools = otherHostsPlaces(context).flatMap(({ path }) => this.below(path));
    const paths = [...projectFiles(context).paths, ...otherTools, ...this.ignoreFiles()];
    return this.holdersAmong(paths.filter((path) => !this.inConfiguration.value.has(path)));
  });

  private readonly inConfiguration = computed(
    () => new Set([...this.places.value].flatMap((place) => this.below(place))),
  );

  private below(place: string): string[] {
    const { files } = this.project.context;
    return [place, ...entriesBelow(files, place, (folder) => isOwnFolder(folder) && !files.list(folder).has('.git'))];
  }

  private ignoreFiles(): string[] {
    const { folder, top } = this.project.context;
    return pathsUpFrom(folder, top()).map((level) => childPath(level, GIT_IGNORE_FILE));
  }

  private holdersAmong(paths: Iterable<string>): Holders {
    const { files } = this.project.context;
    const holders = new Holders();
    for (const path of new Set(paths)) {
      const known =
        this.words.get(path) ??
        computed(() => {
          const words = searchableTextOf(files, path);
          if (files.kind(path) === 'file' && mayHoldPaths(path)) files.release(path);
          return words;
        });
      this.words.set(path, known);
      holders.add(path, known.value);
    }
    return holders;
  }
}

export const indexOf = memoize((project: Project) => new ProjectIndex(project));
