import { spanAt } from '../base/span';
import type { ConfigFile } from '../model/file';
import { itemPathOf } from '../model/manifest';
import type { Project } from '../project/project';
import { References } from '../references';
import { callablesOf, isCallable } from '../references/calls';
import type { FileSpan } from '../references/reference';
import type { Item } from '../resolve/precedence';
import { definitionsAt } from './links';

/** The skill or workflow that `file` is. */
export const callableIn = (project: Project, file: ConfigFile): Item | undefined =>
  project.configuration().items.find((item) => item.path === file.path && isCallable(item));

/** For what the link at `offset` leads to, or else for `file` itself. */
export function referencesAt(project: Project, file: ConfigFile, offset: number, withDeclaration: boolean): FileSpan[] {
  const [linked] = definitionsAt(project, file, offset);
  const subject = linked ? project.fileAt(linked.path) : file;
  const item = subject && callableIn(project, subject);
  const path = linked?.path ?? file.path;
  const references = new References(project);
  // A shadowed item has no calls: they reach the winner.
  const calls = item && callablesOf(project).get(item.name) === item ? references.callsOf(project, item) : [];
  const paths = references
    .to(project, subject ? itemPathOf(subject.source) : path)
    .filter(({ form }) => form !== 'symlink');
  const declaration = withDeclaration ? [{ path, span: item?.span ?? spanAt(0) }] : [];
  const uses = [...calls, ...paths].sort((a, b) => a.path.localeCompare(b.path) || a.span.start - b.span.start);
  return [...declaration, ...uses].map(({ path, span }) => ({ path, span }));
}
