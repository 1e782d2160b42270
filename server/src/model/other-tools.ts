import { childPath, pathsUpFrom } from '../base/paths';
import { type Holding, TOOL_PLACES, type ToolId } from '../other-tools/sources';
import type { Context } from './context';

export interface ToolPlace {
  readonly tool: ToolId;
  readonly holds: Holding;
  readonly path: string;
}

/** The files and folders that other tools read, of those that exist in the project and the home folder. */
export function otherToolsPlaces({ files, folder, home, top }: Context): ToolPlace[] {
  const placesIn = (base: string, scope: 'workspace' | 'global'): ToolPlace[] =>
    (Object.keys(TOOL_PLACES) as ToolId[]).flatMap((tool) =>
      Object.entries(TOOL_PLACES[tool][scope]).map(([name, holds]) => ({ tool, holds, path: childPath(base, name) })),
    );
  return [
    ...pathsUpFrom(folder, top()).flatMap((level) => placesIn(level, 'workspace')),
    ...(home ? placesIn(home, 'global') : []),
  ].filter(({ path }) => files.exists(path));
}
