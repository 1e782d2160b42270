// A file that another tool also reads, through a link or in its own folder, must go on meaning the same to it.
import { computed } from '@preact/signals-core';
import type { Move, Step } from '../base/change';
import { groupBy, memoize, once } from '../base/memo';
import { isWithin, pathsUpFrom } from '../base/paths';
import { quote } from '../base/words';
import type { Context } from '../model/context';
import { type HostPlace, otherHostsPlaces } from '../model/other-hosts';
import { SOURCES } from '../other-hosts/sources';
import { entriesBelow, isOwnFolder } from '../workspace/walk';
import { contentOf, isSameValue } from './content';
import type { Objection, Purpose } from './purpose';
import { isRewrite, type Rewrite, textAfter, wordsLostBy } from './text';

/** A place of another tool, or a link in one, and what it leads to. */
interface Way extends HostPlace {
  readonly real: string;
}

const waysIn = memoize((context: Context) =>
  computed(() => {
    const { files } = context;
    const entries = otherHostsPlaces(context)
      .flatMap((place) => {
        const below = files.linkTarget(place.path) === undefined ? entriesBelow(files, place.path, isOwnFolder) : [];
        return [...new Set([place.path, ...below])].map((path) => ({ ...place, path, real: files.realPath(path) }));
      })
      .filter(({ host, path, real }) => !SOURCES[host].sharesPlaces || real !== files.ownPath(path));
    return {
      byRealPath: groupBy(entries, ({ real }) => real),
      byHardLink: once(() => groupBy(entries, ({ real }) => files.system.permissionsOf(real)?.hardLink)),
    };
  }),
);

/** What an edit would take from the tool. Fields that it adds mean nothing to a tool, unless they are keys of its rules. */
function lossTo({ host, holds }: Way, step: Rewrite, { isRequested }: Purpose): string | undefined {
  const text = textAfter(step);
  if (step.op === 'delete' || wordsLostBy(step)) return 'some of its text';
  if (isRequested || holds === 'context') return undefined;
  const [before, after] = [contentOf(step.path, step.before).fields, contentOf(step.path, text).fields];
  const read = holds === 'rules' ? SOURCES[host].rules.keys : [...before.keys()];
  const changed = read.find((address) => !isSameValue(before.get(address), after.get(address)));
  return changed && `the meaning of ${quote(before.get(changed)?.key ?? changed)}`;
}

/** A link to what moves is pointed at the new place. A link to a folder that it leaves cannot be. */
function leaves(way: Way, { path, to }: Move): boolean {
  const extensionOf = (name: string): string => /\.\w*$/.exec(name)?.[0].toLowerCase() ?? '';
  if (!isWithin(way.real, path) || way.real === path) return false;
  return !isWithin(way.real, to) || extensionOf(path) !== extensionOf(to);
}

/** Of the project before any change, whose links are taken to stand. */
export class OtherHosts {
  private readonly ways = once(() => waysIn(this.context).value);

  constructor(private readonly context: Context) {}

  /** `step` has real paths. */
  harmBy(step: Step, purpose: Purpose): Objection[] {
    if (!isRewrite(step) && step.op !== 'move') return [];
    const { show } = this.context;
    return this.waysTo(step.path).flatMap((way) => {
      const loss = step.op === 'move' ? leaves(way, step) && 'it' : lossTo(way, step, purpose);
      const through = isWithin(way.path, step.path) ? '' : ` through ${show(way.path)}`;
      return loss
        ? { reason: `${SOURCES[way.host].title} reads ${show(step.path)}${through}, and would lose ${loss}.` }
        : [];
    });
  }

  private waysTo(real: string): Way[] {
    const { byRealPath, byHardLink } = this.ways();
    const hardLink = byRealPath.size > 0 && this.context.files.system.permissionsOf(real)?.hardLink;
    const linked = pathsUpFrom(real).flatMap((above) => byRealPath.get(above) ?? []);
    return [...linked, ...(hardLink ? (byHardLink().get(hardLink) ?? []) : [])];
  }
}
