import { CAPACITY } from '../base/capacity';
import { memoize } from '../base/memo';
import { parentOf } from '../base/paths';
import { offsetPastBytes } from '../base/size';
import { LIMITS } from '../platform/limits';
import { findFrontmatter } from '../syntax/frontmatter';
import { type Link, Markdown } from '../syntax/markdown';
import { type Context, locate } from './context';
import type { MarkdownFile } from './file';

/** A run of one file's text in an expanded rule. */
export interface Part {
  readonly path: string;
  readonly text: string;
  /** The rule's own include that brought it in. */
  readonly via?: Link;
  /** Where `text` starts in its file. */
  readonly offset: number;
}

export interface IncludeProblem {
  readonly fault: 'missing' | 'circular' | 'past-capacity';
  /** The rule's own include that leads to it. */
  readonly via: Link;
  /** The include at problem, and the file that holds it. */
  readonly link: Link;
  readonly path: string;
}

export interface Expansion {
  readonly parts: readonly Part[];
  /** The body with its includes. */
  readonly text: string;
  /** The offset in `text` from which Antigravity leaves it out. */
  readonly cut: number | undefined;
  readonly problems: readonly IncludeProblem[];
}

/** Where a link in the file at `from` leads. Beside a linked file, its real folder counts too. */
export function includedPathOf(context: Context, from: string, written: string): string | undefined {
  const beside = locate(context, parentOf(from), written);
  if (!beside || context.files.exists(beside)) return beside;
  const realFrom = context.files.realPath(from);
  const real = realFrom !== from && locate(context, parentOf(realFrom), written);
  return real && context.files.exists(real) ? real : beside;
}

export const includesIn = (markdown: Markdown): Link[] =>
  markdown
    .links()
    .filter((link) => link.isInclude && !/^https?:/.test(link.target) && markdown.isProse(link.span.start));

export const expand = memoize((file: MarkdownFile): Expansion => {
  const { context } = file;
  const parts: Part[] = [];
  const problems: IncludeProblem[] = [];
  let room: number = CAPACITY.expandedCharacters;

  function add(path: string, text: string, bodyStart: number, chain: readonly string[], outer?: Link): void {
    let offset = bodyStart;
    room -= text.length;
    for (const link of text.includes('@[') ? includesIn(new Markdown(text, bodyStart)) : []) {
      const via = outer ?? link;
      const target = includedPathOf(context, path, link.target.trim());
      if (!target || link.span.start < offset) continue;
      const real = context.files.realPath(target);
      const document = context.files.read(target);
      const isTooMuch = chain.length > CAPACITY.includeDepth || room < 0 || document.problem === 'too-large';
      let fault: IncludeProblem['fault'] | undefined;
      if (chain.includes(real)) fault = 'circular';
      else if (isTooMuch) fault = 'past-capacity';
      else if (!context.files.exists(target)) fault = 'missing';
      if (fault) problems.push({ fault, via, link, path });
      if (fault || document.problem) continue;
      parts.push({ path, text: text.slice(offset, link.span.start), offset, via: outer });
      const front = findFrontmatter(document.text);
      // Each include costs a little more than its text, so that a tower of tiny files runs out of room too.
      room -= 1000;
      add(target, document.text, front?.closed ? front.block.end : 0, [...chain, real], via);
      offset = link.span.end;
    }
    parts.push({ path, text: text.slice(offset), offset, via: outer });
  }

  add(file.path, file.text, file.front.bodyStart, [context.files.realPath(file.path)]);
  const text = parts.map((part) => part.text).join('');
  const past = offsetPastBytes(text, LIMITS.ruleBytes);
  return { parts, text, problems, cut: past === undefined ? undefined : text.lastIndexOf('\n', past - 1) + 1 };
});

/** The part that holds an offset of the expanded text, and that offset in the part's own file. */
export function partAt({ parts }: Expansion, offset: number): { part: Part; offset: number } {
  let rest = offset;
  for (const part of parts) {
    if (rest < part.text.length) return { part, offset: part.offset + rest };
    rest -= part.text.length;
  }
  const last = parts.at(-1)!;
  return { part: last, offset: last.offset + last.text.length + rest };
}
