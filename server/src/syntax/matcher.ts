import { RE2JS } from 're2js';
import { messageOf } from '../base/words';
import { MATCH_ALL } from '../platform/hooks';

export interface Matcher {
  /** Why RE2 rejects it. Such a matcher selects nothing. */
  readonly problem?: string;
  /** Matching the whole name, as current builds do. */
  selects(tool: string): boolean;
  /** Matching anywhere in the name, as one report has older builds do. */
  occursIn(tool: string): boolean;
}

const NAMES_ONLY = /^\w+(\|\w+)*$/;

export function compileMatcher(source: string): Matcher {
  if (MATCH_ALL.includes(source)) return { selects: () => true, occursIn: () => true };
  // Nearly every matcher is a list of names, which spares loading the engine.
  if (NAMES_ONLY.test(source)) {
    const names = source.split('|');
    return { selects: (tool) => names.includes(tool), occursIn: (tool) => names.some((name) => tool.includes(name)) };
  }
  try {
    const pattern = RE2JS.compile(source);
    return { selects: (tool) => pattern.matches(tool), occursIn: (tool) => pattern.matcher(tool).find() };
  } catch (error) {
    return {
      problem: messageOf(error).replace(/^error parsing regexp: /, ''),
      selects: () => false,
      occursIn: () => false,
    };
  }
}

/** The alternatives of `a|b` or `^(a|b)$`, with their offsets. Anything more involved is one alternative. */
export function alternativesOf(source: string): { text: string; offset: number }[] {
  const inner = /^\^?(?:\((?:\?:)?([^()]*)\)|([^()]*?))\$?$/d.exec(source);
  if (!inner) return [{ text: source, offset: 0 }];
  const [start] = inner.indices!.findLast(Boolean)!;
  return [...(inner[1] ?? inner[2]!).matchAll(/(?:\[[^\]]*\]|[^|])+/g)].map((match) => {
    const text = match[0].replace(/^\^|\$$/g, '');
    return { text, offset: start + match.index + match[0].indexOf(text) };
  });
}
