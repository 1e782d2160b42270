import { childPath, pathsUpFrom } from '../base/paths';
import { type Holding, placesOf, SOURCE_IDS, type SourceId } from '../other-hosts/sources';
import type { Context } from './context';

export interface HostPlace {
  readonly host: SourceId;
  readonly holds: Holding;
  readonly path: string;
}

/** The files and folders that other tools read, of those that exist in the project and the home folder. */
export function otherHostsPlaces({ files, folder, home, top }: Context): HostPlace[] {
  const placesIn = (base: string, scope: 'workspace' | 'global'): HostPlace[] =>
    SOURCE_IDS.flatMap((host) =>
      placesOf(host, scope).map(([name, holds]) => ({ host, holds, path: childPath(base, name) })),
    );
  return [
    ...pathsUpFrom(folder, top()).flatMap((level) => placesIn(level, 'workspace')),
    ...(home ? placesIn(home, 'global') : []),
  ].filter(({ path }) => files.exists(path));
}
