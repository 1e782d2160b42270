import { UserError } from '../base/errors';
import { groupBy, memoize } from '../base/memo';
import { redactProse } from '../base/redact';
import { contains } from '../base/span';
import type { Finding } from '../checks/check';
import type { Project } from '../project/project';
import { OVER_BUDGET } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import type { Item } from '../resolve/precedence';

/** A project as one finished scan left it. Views draw from this, so that typing does not make them wait. */
export interface Snapshot {
  readonly project: Project;
  readonly configuration: Configuration;
  readonly findings: readonly Finding[];
  /** Changes with the text of rules, hook tests and servers, which the editor shows too. */
  readonly textRevision: object;
}

export const snapshotOf = (project: Project): Snapshot => ({
  project,
  configuration: project.configuration(),
  findings: project.findings(),
  textRevision: project.textRevision(),
});

export const isProblem = ({ severity }: Pick<Finding, 'severity'>): boolean =>
  severity === 'error' || severity === 'warning';

const problemsByPath = memoize((findings: readonly Finding[]) =>
  groupBy(
    findings.filter((finding) => isProblem(finding) && finding.cause !== OVER_BUDGET),
    ({ path }) => path,
  ),
);

/** The errors and warnings of an item. In a file of several items, those inside it and those that drop them all. */
export const problemsOf = ({ findings }: Snapshot, { path, extent }: Item): Finding[] =>
  (problemsByPath(findings).get(path) ?? []).filter(
    ({ span, drops }) => !extent || drops === 'file' || contains(extent, span.start),
  );

const idsIn = memoize(({ context, items }: Configuration): Map<Item, string> => {
  const ids = new Map<Item, string>();
  for (const inFile of groupBy(items, ({ kind, path }) => `${kind} ${path}`).values())
    for (const [at, item] of inFile.entries()) {
      // With its name as shown, so that a click on a stale row cannot switch the server that has taken its place.
      const entry = item.extent ? [at, redactProse(item.name)] : [];
      ids.set(item, JSON.stringify([context.folder, item.kind, item.path, ...entry]));
    }
  return ids;
});

export const idOf = (configuration: Configuration, item: Item): string => idsIn(configuration).get(item)!;

/** The item as it is now, which can be later than the snapshot that its row came from. */
export function itemWithId(projects: readonly Project[], id: string): { project: Project; item: Item } | undefined {
  for (const project of projects)
    for (const [item, own] of idsIn(project.configuration())) if (own === id) return { project, item };
  return undefined;
}

export const itemsWithIds = (project: Project, ids: ReadonlySet<string>): Item[] =>
  [...idsIn(project.configuration())].filter(([, id]) => ids.has(id)).map(([item]) => item);

export const staleRow = (): UserError => new UserError('That item has changed since it was listed. Try again.');
