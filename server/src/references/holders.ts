// The index: which files may refer to a name. It only narrows the search; each file is then read for its references.
import { computed } from '@preact/signals-core';
import { itemPathOf } from '../model/manifest';
import { otherToolsPlaces } from '../model/other-tools';
import { ROOT_NAMES } from '../platform/layout';
import type { Project } from '../project/project';
import { projectFiles } from '../resolve/project-files';
import { memoize } from '../text/memo';
import { childPath, isWithin, nameOf, parentOf, pathsUpFrom } from '../text/paths';
import type { Files } from '../workspace/files';
import { GIT_IGNORE_FILE } from '../workspace/git-ignore';
import { entriesBelow, isOwnFolder } from '../workspace/walk';

/** Instructions, settings and scripts. A name without an extension, such as `Makefile` or `.gitignore`, counts too. */
const MAY_HOLD_PATHS =
  /^\.?[^.]+$|\.(?:md[cx]?|markdown|txt|jsonc?|ya?ml|toml|(?:ba|z)?sh|ps1|cmd|bat|[cm]?[jt]s|py|rb|go)$/i;
/** A word in a path, a `/name` or a code span. */
const WORD_IN_PATH = /(?<=[\\/`])\.?[\w-]+|(?<![\w-])[\w-]+(?=[\\/]|\.[A-Za-z])/g;
/** Where a word alone can be a path or an item's name: in JSON, and in the frontmatter of an agent. */
const HOLDS_BARE_NAMES = /\.json$|\/agents\/.*\.md$/;

const wordsIn = memoize(({ text = '' }: { readonly text?: string }): string[] => [
  ...new Set(text.match(WORD_IN_PATH)),
]);

export const mayHoldPaths = (path: string): boolean => MAY_HOLD_PATHS.test(nameOf(path));

/** The part of a name that every way of writing it holds. */
export const keyWordOf = (name: string): string => /[\w-]+/.exec(name)?.[0] ?? '';

export class Holders {
  private readonly all = new Set<string>();
  private readonly byWord = new Map<string, string[]>();
  private readonly withBareNames = new Set<string>();

  add(files: Files, path: string): void {
    const target = files.linkTarget(path);
    const isText = files.kind(path) === 'file' && mayHoldPaths(path);
    if (!isText && target === undefined) return;
    this.all.add(path);
    if (isText && HOLDS_BARE_NAMES.test(path)) this.withBareNames.add(path);
    for (const word of [...(isText ? wordsIn(files.read(path)) : []), ...wordsIn({ text: `/${target ?? ''}` })]) {
      const key = keyWordOf(word);
      const holders = this.byWord.get(key);
      if (holders) holders.push(path);
      else this.byWord.set(key, [path]);
    }
  }

  /** More than those that do. */
  naming(name: string): string[] {
    const isOneWord = /^\.?[\w-]+(?:\.[\w.-]+)?$/.test(name);
    return isOneWord ? [...(this.byWord.get(keyWordOf(name)) ?? []), ...this.withBareNames] : [...this.all];
  }
}

/** The roots, the plugins, and the items that lie outside them. */
function configurationPlaces(project: Project): string[] {
  const { folder, repository } = project.context;
  const roots = pathsUpFrom(folder, repository()).flatMap((level) => ROOT_NAMES.map((name) => childPath(level, name)));
  const places = project.sources().flatMap((source) => [source.root, itemPathOf(source)]);
  // A repository that is one skill or one plugin is searched as any project is.
  const paths = project.sources().map(({ path }) => path);
  return [...new Set([...roots, ...places.filter((place) => !isWithin(place, folder)), ...paths])];
}

function holdersAmong(files: Files, paths: Iterable<string>): Holders {
  const holders = new Holders();
  for (const path of new Set(paths)) holders.add(files, path);
  return holders;
}

function indexOf(project: Project) {
  const { context } = project;
  const { files } = context;
  const enter = (folder: string): boolean => isOwnFolder(folder) && !files.kind(childPath(folder, '.git'));
  const below = (place: string): string[] => [place, ...entriesBelow(files, place, enter)];
  const places = computed(() => new Set(configurationPlaces(project)));
  const inConfiguration = computed(() => {
    const paths = new Set<string>();
    for (const place of places.value) {
      const isListed = paths.has(place) && files.kind(place) === 'file';
      if (!isListed) for (const path of below(place)) paths.add(path);
    }
    return paths;
  });
  const elsewhere = computed(() => {
    const ignoreFiles = pathsUpFrom(context.folder, context.top()).map((level) => childPath(level, GIT_IGNORE_FILE));
    const paths = [
      ...projectFiles(context).paths,
      ...otherToolsPlaces(context).flatMap(({ path }) => below(path)),
      ...ignoreFiles,
    ];
    return holdersAmong(
      files,
      paths.filter((path) => !inConfiguration.value.has(path)),
    );
  });
  return { places, elsewhere, inConfiguration: computed(() => holdersAmong(files, inConfiguration.value)) };
}

const indexes = memoize(indexOf);

/** Whether `path` is agent configuration, is part of it, or holds some. */
export function isConfigurationPath(project: Project, path: string): boolean {
  const places = indexes(project).places.value;
  if (pathsUpFrom(path).some((above) => places.has(above))) return true;
  const { files } = project.context;
  const isFolder = files.kind(path) === 'folder';
  return isFolder && [...places].some((place) => isWithin(path, parentOf(place)) && files.exists(place));
}

/** The files of the configuration, with their resources and scripts, that may refer to `name`. */
export const holdersInConfiguration = (project: Project, name: string): string[] =>
  indexes(project).inConfiguration.value.naming(name);

/** The same among the project's other files and those of other tools. */
export const holdersElsewhere = (project: Project, name: string): string[] =>
  indexes(project).elsewhere.value.naming(name);
