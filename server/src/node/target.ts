import which from 'which';
import { UserError } from '../base/errors';
import { childPath } from '../base/paths';
import { GLOBAL_ROOT } from '../platform/layout';
import type { Project } from '../project/project';
import { rootOf } from '../resolve/discover';
import type { ScaffoldTarget } from '../scaffold/scaffold';

export const isOnPath = (program: string): boolean => which.sync(program, { nothrow: true }) !== null;

export function scaffoldTargetOf(project: Project, global: boolean): ScaffoldTarget {
  const { context } = project;
  if (!global) return { project, global, root: rootOf(context, context.folder), isOnPath };
  if (!context.home) throw new UserError('Global configuration is switched off here, so nothing can be added to it.');
  return { project, global, root: childPath(context.home, GLOBAL_ROOT), isOnPath };
}
