// Patterns find candidates cheaply. The Markdown parser runs only to confirm one, or to list headings.
import MarkdownIt, { type Token } from 'markdown-it';
import { CAPACITY } from '../base/capacity';
import { orNothing } from '../base/errors';
import { once } from '../base/memo';
import { lastIndexUpTo, lineAround, Lines, type Span, spanAt } from '../base/span';

export interface Link {
  /** All of `[label](target)`, or of `@[label](target)` for an include. */
  readonly span: Span;
  readonly target: string;
  readonly targetSpan: Span;
  readonly isInclude: boolean;
}

const TARGET =
  /\]\([ \t]*(?:<([^<>\n]{1,999})>|((?:[^\s()]|\([^\s()]{0,99}\)){1,999}))(?:[ \t]+"[^"\n]{0,999}")?[ \t]*\)/y;
/** An include is no Markdown link, so its path may hold spaces. */
const INCLUDE_TARGET = /\]\(([^()\n]{1,999})\)/y;
const LONGEST_LABEL = 500;
const LONGEST_CODE_SPAN = 5000;

const parser = once(() => {
  const markdown = new MarkdownIt({ html: true });
  markdown.core.ruler.enableOnly(['normalize', 'block']);
  return markdown;
});

/** A link's target without its anchor, query or line number. */
export const withoutAnchor = (target: string): string => target.replace(/[#?].*|:\d+(-\d+)?$/, '');

/** That, and without its escapes. */
export function pathInLink(target: string): string {
  const path = withoutAnchor(target);
  return orNothing(() => decodeURIComponent(path)) ?? path;
}

const WHOLE_FENCES = /^```[\w+-]*\r?\n(?:(?! {0,3}```).*\r?\n)*```\r?\n/gm;
const WHOLE_CODE_SPANS = /(?<![`\\])`[^`\n]+`(?!`)/g;
/** Beyond this, one parse of the file is cheaper than this test for each of its links. */
const LONGEST_TESTED = 30_000;

/** False only where no code or comment can still be open at the end of `before`, which spares the parse. */
function mayEndInCode(before: string): boolean {
  if (before.length > LONGEST_TESTED || /^[>\-*+\d.) ]*?( {4}|\t)/.test(before.slice(before.lastIndexOf('\n') + 1)))
    return true;
  return /`|~~~|<!--/.test(before.replace(WHOLE_FENCES, '').replace(WHOLE_CODE_SPANS, ''));
}

export class Markdown {
  private readonly parsed = once(() => parseBlocks(this.text, this.bodyStart));

  constructor(
    private readonly text: string,
    private readonly bodyStart = 0,
  ) {}

  /** All that is written like an inline link, in code too: ask `isProse` before acting on one. */
  links(wanted: (firstCharacters: string) => boolean = () => true): Link[] {
    const { text } = this;
    const links: Link[] = [];
    for (
      let close = text.indexOf('](', this.bodyStart);
      close >= 0 && links.length < CAPACITY.links;
      close = text.indexOf('](', close + 2)
    ) {
      const link = wanted(text.slice(close + 2, close + 10)) && this.linkClosingAt(close);
      if (link) links.push(link);
    }
    return links;
  }

  isInCodeBlock(offset: number): boolean {
    const type = this.blockAt(offset)?.token.type;
    return type === 'fence' || type === 'code_block';
  }

  /** Whether `offset` is in running text: not in a code block, a code span or an HTML comment. */
  isProse(offset: number): boolean {
    return (
      offset >= this.bodyStart && (!mayEndInCode(this.text.slice(this.bodyStart, offset)) || this.parsesAsProse(offset))
    );
  }

  /** The same, by the parser alone. */
  parsesAsProse(offset: number): boolean {
    const block = this.blockAt(offset);
    if (!block) return offset >= this.bodyStart;
    if (block.token.type === 'html_block') return !block.token.content.trimStart().startsWith('<!--');
    if (this.isInCodeBlock(offset)) return false;
    const before = this.text.slice(Math.max(block.span.start, offset - LONGEST_CODE_SPAN), offset);
    if (!before.includes('`') && !before.includes('<!--')) return true;
    // Inline tokens carry no offsets, so a mark is planted and looked for.
    const marked = `${before}\uE000${this.text.slice(offset, Math.min(block.span.end, offset + LONGEST_CODE_SPAN))}`;
    const tokens: Token[] = [];
    parser().inline.parse(marked, parser(), {}, tokens);
    return !tokens.some(
      ({ type, content }) => (type === 'code_inline' || content.startsWith('<!--')) && content.includes('\uE000'),
    );
  }

  /** Each with the offset of its line. */
  headings(): { level: number; start: number }[] {
    const { tokens, offsetOfLine } = this.parsed();
    return tokens
      .filter((token) => token.type === 'heading_open' && token.level === 0)
      .map((token) => ({
        level: Number(token.tag.slice(1)),
        start: lineAround(this.text, offsetOfLine(token.map![0])).start,
      }));
  }

  private linkClosingAt(close: number): Link | undefined {
    const { text } = this;
    const from = Math.max(0, close - LONGEST_LABEL);
    const label = text.slice(from, close).lastIndexOf('[');
    if (label < 0 || text[from + label - 1] === '\\') return undefined;
    const isInclude = text[from + label - 1] === '@';
    for (const pattern of isInclude ? [TARGET, INCLUDE_TARGET] : [TARGET]) {
      pattern.lastIndex = close;
      const match = pattern.exec(text);
      if (!match) continue;
      const target = match[1] ?? match[2]!;
      const span = { start: from + label - (isInclude ? 1 : 0), end: pattern.lastIndex };
      return { span, target, targetSpan: spanAt(text.indexOf(target, close + 2), target.length), isInclude };
    }
    return undefined;
  }

  private blockAt(offset: number): { token: Token; span: Span } | undefined {
    const { leaves } = this.parsed();
    const block = leaves[lastIndexUpTo(leaves, offset, ({ span }) => span.start)];
    return block && block.span.start <= offset && offset < block.span.end ? block : undefined;
  }
}

/** `leaves` are the blocks that hold no others, in order. */
function parseBlocks(text: string, bodyStart: number) {
  const body = text.slice(bodyStart);
  const lines = new Lines(body);
  const offsetOfLine = (line: number): number => bodyStart + lines.offsetAt({ line, character: 0 });
  const tokens = parser().parse(body, {});
  const leaves = tokens
    .filter((token) => token.map && (token.nesting === 0 || token.type === 'tr_open'))
    .map((token) => ({ token, span: { start: offsetOfLine(token.map![0]), end: offsetOfLine(token.map![1]) } }));
  return { tokens, leaves, offsetOfLine };
}
