// A first migration: tried at the gate, and planned again without what that refuses.
import { isWithin, nameOf } from '../../base/paths';
import { contains } from '../../base/span';
import { type Approved, Gate } from '../../gate/gate';
import type { Objection } from '../../gate/purpose';
import { pluginItemName } from '../../platform/kinds';
import type { Project } from '../../project/project';
import { Focus } from '../../resolve/focus';
import type { Item } from '../../resolve/precedence';
import { CannotMigrate, type Destination, type GoneItem, type ItemResult, type SourceItem } from '../model';
import { Output } from './output';
import { canShare } from './share';
import { writeAll, type Writing, type Written } from './writer';

export interface Migration {
  readonly destination: Destination;
  /** One for each source item. */
  readonly outcomes: readonly ItemResult[];
  readonly written: readonly Written[];
  /** It has no steps when all has been migrated. */
  readonly change: Approved;
  /** The project as it will be. */
  readonly result: Project;
  /** Items of an earlier run whose source no longer has them. */
  readonly gone: readonly GoneItem[];
  /** No copy is missing, out of date or in conflict. The record may still need writing. */
  readonly isCurrent: boolean;
  readonly hasCopiesToWrite: boolean;
  readonly errors: () => { readonly before: number; readonly after: number };
}

/** An item that the gate objects to is withheld, and the rest is written again without it. */
export function plan(
  project: Project,
  destination: Destination,
  sourceItems: readonly SourceItem[],
  { link = false, hookNames = new Map() }: { link?: boolean; hookNames?: Writing['hookNames'] } = {},
): Migration {
  const { items } = project.configuration();
  const withheld = new Map<SourceItem, CannotMigrate>();
  const shared = new Set(link ? sourceItems.filter((sourceItem) => canShare(sourceItem, items)) : []);
  const sources = new Focus(sourceItems.map(({ path }) => path));
  // A source that Antigravity reads too gives way to what it becomes.
  const purpose = { affects: ({ path }: Item) => sources.covers(path) };
  for (;;) {
    const gate = new Gate(project, project.bounds(destination));
    const trial = gate.trial();
    const output = new Output(destination, trial, purpose);
    const written = writeAll({ output, items, shared, withheld, hookNames, claimed: new Map() }, sourceItems);
    const unfit = new Map<SourceItem, string>();
    for (const objection of trial.objections().filter(({ isMild }) => !isMild)) {
      const cause = causeOf(trial.result, written, objection);
      if (cause && !unfit.has(cause.sourceItem)) unfit.set(cause.sourceItem, objection.reason);
    }
    // Of two tools' skills with one name, the second must not come in with its folder.
    for (const { sourceItem, outcome } of written)
      if (outcome.why && shared.has(sourceItem)) unfit.set(sourceItem, outcome.why);
    // A skill that cannot be shared as it is may still do as a converted copy.
    for (const [sourceItem, why] of unfit)
      if (!shared.delete(sourceItem)) withheld.set(sourceItem, new CannotMigrate(why));
    if (unfit.size > 0) continue;
    gate.admit(trial);
    return migrationFrom(project, destination, gate.approve(), trial.result, written);
  }
}

export function migrationFrom(
  project: Project,
  destination: Destination,
  change: Approved,
  changed: Project,
  written: readonly Written[],
): Migration {
  const errorsOf = (of: Project): number => of.findings().filter(({ severity }) => severity === 'error').length;
  const isCurrent = change.steps.length === 0;
  const result = isCurrent ? project : changed;
  const outcomes = written.map(({ outcome }) => outcome);
  return {
    destination,
    outcomes,
    written,
    change,
    result,
    gone: [],
    isCurrent,
    hasCopiesToWrite: !isCurrent,
    errors: () => ({ before: errorsOf(project), after: errorsOf(result) }),
  };
}

const isNamed = ({ kind, name, source }: Item, key: string): boolean =>
  name === (source.plugin ? pluginItemName(kind, nameOf(source.plugin), key) : key);

function causeOf(
  result: Project,
  written: readonly Written[],
  { finding, item: given }: Objection,
): Written | undefined {
  const holdsFinding = ({ path, extent }: Item): boolean =>
    path === finding?.path && !!extent && contains(extent, finding.span.start);
  const item = given ?? result.configuration().items.find(holdsFinding);
  const path = given?.path ?? finding?.path;
  return written.find(
    ({ places, key }) =>
      path && places.some((place) => isWithin(place, path)) && (!key || (item && isNamed(item, key))),
  );
}
