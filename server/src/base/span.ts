/** Offsets in UTF-16 units into a text that has no byte order mark; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Zero-based, as in LSP. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export const spanAt = (start: number, length = 0): Span => ({ start, end: start + length });

export const contains = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

export const textIn = (text: string, span: Span): string => text.slice(span.start, span.end);

/** The line that holds `offset`, without its line end. */
export function lineAround(text: string, offset: number): Span {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const next = text.indexOf('\n', offset);
  const end = next < 0 ? text.length : next;
  return { start, end: end > start && text[end - 1] === '\r' ? end - 1 : end };
}

/** The whole lines that `span` touches, with the last one's line end. */
export function wholeLines(text: string, span: Span): Span {
  const next = text.indexOf('\n', Math.max(span.start, span.end - 1));
  return { start: lineAround(text, span.start).start, end: next < 0 ? text.length : next + 1 };
}

/** The place of `part` inside `span`; all of `span` where escapes hide it. */
export function narrow(text: string, span: Span, part: string, skip = 0): Span {
  const at = textIn(text, span).indexOf(part, skip);
  return at < 0 || !part ? span : spanAt(span.start + at, part.length);
}

export const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? '\n';

/** `addition`, which is written with `\n`, in the line ends of `text`. */
export const inLineEndsOf = (text: string, addition: string): string => addition.replace(/\r?\n/g, lineEndOf(text));

/** In items that are in order, the index of the last one that starts at or before `offset`; 0 if none does. */
export function lastIndexUpTo<Item>(items: readonly Item[], offset: number, startOf: (item: Item) => number): number {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (startOf(items[middle]!) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Converts between offsets and positions. It reads only as far into the text as it is asked. */
export class Lines {
  private readonly starts = [0];
  private readonly breaks = /\r\n?|\n/g;
  private complete = false;

  constructor(private readonly text: string) {}

  positionAt(offset: number): Position {
    const at = Math.min(offset, this.text.length);
    while (this.starts.at(-1)! <= at && this.readLine());
    const line = lastIndexUpTo(this.starts, at, (start) => start);
    return { line, character: at - this.starts[line]! };
  }

  rangeOf(span: Span): Range {
    return { start: this.positionAt(span.start), end: this.positionAt(span.end) };
  }

  offsetAt({ line, character }: Position): number {
    while (this.starts.length <= line && this.readLine());
    const start = this.starts[line];
    return start === undefined ? this.text.length : Math.min(start + character, lineAround(this.text, start).end);
  }

  private readLine(): boolean {
    this.complete ||= !this.breaks.test(this.text);
    if (!this.complete) this.starts.push(this.breaks.lastIndex);
    return !this.complete;
  }
}

/** Of the line that holds `offset`. */
export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(textIn(text, lineAround(text, offset)))?.[0] ?? '';
