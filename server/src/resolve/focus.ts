import { nameOf, parentOf, pathsUpFrom } from '../base/paths';

/** Some files and folders. A search that has a focus looks only there, so its cost does not grow with the project. */
export class Focus {
  private readonly paths: ReadonlySet<string>;
  /** For each folder on the way to the paths, the names in it that lead on. */
  private readonly ways = new Map<string, Set<string>>();

  constructor(paths: Iterable<string>) {
    this.paths = new Set(paths);
    for (const path of this.paths)
      for (const step of pathsUpFrom(path).slice(0, -1))
        this.ways.set(parentOf(step), (this.ways.get(parentOf(step)) ?? new Set<string>()).add(nameOf(step)));
  }

  /** Whether `path` is one of them, or lies in one. */
  covers(path: string): boolean {
    return pathsUpFrom(path).some((above) => this.paths.has(above));
  }

  /** In name order, as a listing is. */
  waysOnFrom(folder: string): string[] {
    return [...(this.ways.get(folder) ?? [])].sort();
  }
}
