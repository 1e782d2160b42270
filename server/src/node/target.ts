import which from 'which';
import { UserError } from '../base/errors';
import { childPath, pathsUpFrom } from '../base/paths';
import { followsAgentPlugins } from '../model/plugin';
import { readJson } from '../model/read-json';
import { isKindWith } from '../platform/kinds';
import { GLOBAL_ROOT } from '../platform/layout';
import type { Project } from '../project/project';
import { isAntigravityPlugin, rootOf } from '../resolve/discover';
import { pluginManifestIn } from '../resolve/search';
import type { ScaffoldTarget } from '../scaffold/scaffold';

export const isOnPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

/** In a plugin's own repository, a part of a plugin goes into it. */
export function pluginTargetOf(project: Project, kind: string): ScaffoldTarget | undefined {
  const { context } = project;
  const isPlugin = (folder: string): boolean => isAntigravityPlugin({ context: { ...context, folder } }, folder);
  const root = pathsUpFrom(context.folder, context.top()).find(isPlugin);
  if (!root || kind === 'sidecar' || !(isKindWith('inPlugins', kind) || isKindWith('sharedFile', kind)))
    return undefined;
  const manifest = readJson(context.files, pluginManifestIn({ context }, root) ?? '')?.root;
  if (kind === 'mcp' && followsAgentPlugins(context, manifest)) return undefined;
  const inPlugin = root === context.folder ? project : project.on(context.files, { folder: root });
  return { project: inPlugin, global: false, root, isOnPath };
}

export function scaffoldTargetOf(project: Project, global: boolean): ScaffoldTarget {
  const { context } = project;
  if (!global) return { project, global, root: rootOf(context, context.folder), isOnPath };
  if (!context.home) throw new UserError('Global configuration is switched off here, so nothing can be added to it.');
  return { project, global, root: childPath(context.home, GLOBAL_ROOT), isOnPath };
}
