import { meantAs, quote, quoteAll } from '../base/words';
import { FOREIGN_TOOLS } from '../other-hosts/tool-names';
import { allNamesOf, maySend, TOOLS } from '../platform/tools';
import type { Context } from './context';
import type { HookCall } from './hook-tests';

export interface Doubt {
  /** The argument that it is about. Without one, it is about the tool. */
  readonly argument?: string;
  readonly words: string;
}

/** A test may be meant for other builds, so this is for a single run. */
export function doubtsForBuild({ build }: Context, { tool = '' }: HookCall): Doubt[] {
  const sent = allNamesOf(tool).filter((name) => maySend(build(), name));
  return sent.includes(tool)
    ? []
    : [{ words: `${build().name} never sends ${quote(tool)}, but ${quoteAll(sent, 'or')}` }];
}

/** Where a simulated call is unlike any that Antigravity sends, so that its outcome proves nothing. */
export function doubtsAbout({ settings }: Context, { tool, args = {} }: HookCall): Doubt[] {
  if (!tool || settings().tools.includes(tool)) return [];
  const known = TOOLS.get(tool);
  if (!known) {
    const meant = FOREIGN_TOOLS.get(tool)?.means ?? meantAs(tool, [...TOOLS.keys()]);
    return meant ? [{ words: `Antigravity has no tool ${quote(tool)}; it sends ${quote(meant)}` }] : [];
  }
  const required = Object.keys(known.sample);
  const all = [...required, ...(known.optional ?? [])];
  const unset = required.filter((name) => !(name in args) && typeof known.sample[name] === 'string');
  // Tools gain arguments without notice, so an unknown one is in doubt only where it may stand for a missing one.
  return Object.keys(args)
    .filter((argument) => !all.includes(argument) && unset.length > 0)
    .map((argument) => ({
      argument,
      words: `${tool} has no known argument ${quote(argument)}; it takes ${quoteAll(required)}`,
    }));
}
