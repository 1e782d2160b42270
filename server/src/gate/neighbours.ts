// The files that a change does not write and can still affect. With them, a comparison needs no whole project.
import { groupBy, memoize, once } from '../base/memo';
import { pathsUpFrom } from '../base/paths';
import { isMarkdownFile } from '../model/file';
import { expand } from '../model/includes';
import { manifestEntries, readManifest } from '../model/manifest';
import { isMarkdownKind } from '../model/source';
import { GLOBAL_SWITCHES_FILE } from '../platform/layout';
import type { Project } from '../project/project';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';
import { field } from '../syntax/node';

const itemsByName = memoize(({ items }: Configuration) => groupBy(items, ({ name }) => name));

/** By the real path of each included file, and of each folder above one. */
function includersIn(project: Project): Map<string, string[]> {
  const { files } = project.context;
  const rules = [...project.files('rule'), ...project.files('context')].filter(isMarkdownFile);
  const includers = new Map<string, string[]>();
  for (const file of rules.filter(({ text }) => text.includes('@['))) {
    const included = expand(file).parts.flatMap(({ path, via }) => (via ? pathsUpFrom(files.realPath(path)) : []));
    for (const path of new Set(included)) includers.set(path, [...(includers.get(path) ?? []), file.path]);
  }
  return includers;
}

export class Neighbours {
  /** Where trials have put items. Some of those were never admitted, which costs only a look. */
  private readonly noted = new Map<string, Set<string>>();

  private readonly byName = once(() => itemsByName(this.project.configuration()));
  private readonly includers = once(() => includersIn(this.project));

  /** The files with commands or paths that a move can break in ways that no reference shows. */
  readonly withCommands = once(() =>
    this.project
      .sources()
      .filter(({ kind }) => !isMarkdownKind(kind) && kind !== 'plugin')
      .map(({ path }) => path),
  );

  constructor(private readonly project: Project) {}

  note({ name, path }: Item): void {
    this.noted.set(name, (this.noted.get(name) ?? new Set<string>()).add(path));
  }

  /** The files that may hold an item called `name`. */
  named(name: string): string[] {
    const known = this.byName().get(name) ?? [];
    return [...known.map(({ path }) => path), ...(this.noted.get(name) ?? [])];
  }

  /** The rules that include the file at a real path, or one in that folder. */
  including(real: string): string[] {
    return this.includers().get(real) ?? [];
  }
}

/** What a manifest does, each part with the folder or file that it is about. Without one, it may be about any. */
function effectsOf(project: Project, path: string): Map<string, string | undefined> {
  const file = project.files('manifest').find((each) => each.path === path);
  if (!file) return new Map();
  const root = readManifest(file.context, file.source);
  const entries = manifestEntries(file.context, file.source, root).flatMap(({ node, role, target }) =>
    target ? [[JSON.stringify([node.value, target]), role === 'entries' ? target : undefined] as const] : [],
  );
  const exclude = field(root, 'exclude');
  return new Map([...entries, ...(exclude ? [[JSON.stringify(exclude.value), undefined] as const] : [])]);
}

/** The places on which the manifests and plugins among `written` decide anew. Undefined stands for everywhere. */
export function placesDecidedBy(
  before: Project,
  after: Project,
  isWritten: (path: string) => boolean,
): (string | undefined)[] {
  if (isWritten(`${before.context.home}/${GLOBAL_SWITCHES_FILE}`)) return [undefined];
  const sources = [...before.sources(), ...after.sources()].filter(({ path }) => isWritten(path));
  const plugins = sources.filter(({ kind }) => kind === 'plugin').map(({ root }) => root);
  const manifests = new Set(sources.filter(({ kind }) => kind === 'manifest').map(({ path }) => path));
  const entries = [...manifests].flatMap((path) => {
    const [was, is] = [effectsOf(before, path), effectsOf(after, path)];
    return [...was, ...is].filter(([effect]) => was.has(effect) !== is.has(effect)).map(([, place]) => place);
  });
  return [...plugins, ...entries];
}
