// `agylens disable` and `agylens enable`.
import { UserError } from '../base/errors';
import { joinWords } from '../base/words';
import { forgetPruned } from '../node/pruned';
import { writeChange } from '../node/write';
import { KINDS } from '../platform/kinds';
import type { Scope } from '../platform/layout';
import type { Project } from '../project/project';
import { isDropped, type Item } from '../resolve/precedence';
import { itemsInPacks, itemsNamed, kindNamed } from '../resolve/select';
import { describeSome, notesOn } from '../switching/report';
import { type Switched, switchItems } from '../switching/switch';
import { withProjectLocked } from './locked';
import { show, type TargetFlags } from './open';
import { printDiff } from './print-diff';
import { colors, EXIT, print } from './terminal';

export interface SwitchFlags extends TargetFlags {
  readonly pack?: readonly string[];
  readonly scope?: Scope;
  readonly except?: readonly string[];
  readonly global?: boolean;
  readonly diff?: boolean;
}

export function printSwitched({ context }: Project, switched: Switched, verb: string): void {
  const { items, change } = switched;
  const files = joinWords(change.differences().map(({ path }) => show(path)));
  if (items.length > 0) print([[colors.green, `${verb} ${describeSome(items)}`], files ? `, in ${files}.` : '.']);
  print(...notesOn(context, switched));
}

function select(
  project: Project,
  written: string,
  names: readonly string[],
  { pack, scope, except }: SwitchFlags,
): Item[] {
  const kind = kindNamed(written);
  if (names.length === 0 && !pack && !scope) throw new UserError(`Give a name, --pack or --scope. For all, write '*'.`);
  const configuration = project.configuration();
  const noun = [scope, KINDS[kind].one].filter(Boolean).join(' ');
  const all = configuration.items.filter((item) => item.kind === kind && (!scope || item.scope === scope));
  const inPacks = pack ? itemsInPacks(configuration, all, pack) : all;
  const named = names.length > 0 ? itemsNamed(inPacks, names, noun) : inPacks;
  const spared = new Set(except && itemsNamed(all, except, noun));
  const chosen = named.filter((item) => !spared.has(item));
  // Another tool's copy of an item has its name too.
  const here = chosen.filter((item) => !item.source.misplaced && (item.status !== 'ignored' || isDropped(item)));
  return here.length > 0 ? here : chosen;
}

export function switchNamed(kind: string, names: readonly string[], on: boolean, flags: SwitchFlags): void {
  withProjectLocked(flags, (project) => {
    const chosen = select(project, kind, names, flags);
    const switched = switchItems(project, chosen, on, flags.global ? 'global' : 'project');
    const word = on ? 'on' : 'off';
    if (flags.diff) printDiff(switched.change);
    else writeChange(switched.change);
    if (on && !flags.diff) forgetPruned(project.context, switched.items);
    printSwitched(project, switched, `${flags.diff ? 'It would switch' : 'Switched'} ${word}`);
    if (switched.items.length > 0) return;
    if (switched.skipped.size > 0) process.exitCode = EXIT.failed;
    else
      print(chosen.length > 0 ? `Nothing to do: none of them is switched ${on ? 'off' : 'on'}.` : 'Nothing matches.');
  });
}
