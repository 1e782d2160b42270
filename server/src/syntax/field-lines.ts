// Frontmatter read line by line, as a person would. Where YAML fails, this tells the fields from the text around them.
import { CAPACITY } from '../base/capacity';
import { once } from '../base/memo';
import { type Span, spanAt, textIn, wholeLines } from '../base/span';
import { squash } from '../base/words';
import { FRONTMATTER_KEYS } from '../other-hosts/frontmatter-keys';

export interface Field {
  readonly key: string;
  /** What follows the colon on its first line. */
  readonly value: string;
  /** Some tool reads this key. */
  readonly isKnown: boolean;
  /** Whether it stands further in or out than the first field. */
  readonly isOutOfLine: boolean;
  readonly indent: string;
}

/** The span holds the line end. A field's later lines have the role `more`. */
export type FieldLine =
  | { readonly role: 'field' | 'more'; readonly span: Span; readonly field: Field }
  | { readonly role: 'blank' | 'comment' | 'fence' | 'prose'; readonly span: Span };

/** `---`, and what people type or paste in its place. */
export const isNearlyFence = (line: string): boolean => /^(?:[-–—_*+.]{1,9}|`{3}(?:ya?ml)?)$/.test(line.trim());

/** The line at `offset` if it is nearly a fence, and otherwise an empty span there. */
export function nearFenceAt(text: string, offset: number): Span {
  const line = wholeLines(text, spanAt(offset, 1));
  return line.start === offset && isNearlyFence(textIn(text, line)) ? line : spanAt(offset);
}

const KEY = /^([\s\u200B]*)["']?([\w-]{1,99})["']?[ \t]{0,9}[:：](.*)/;
const knownKeys = once(() => new Set(FRONTMATTER_KEYS.map(squash)));

/** Its value lies on the lines below: a list, an object or a block of text. */
const isOpen = ({ value }: Field): boolean => /^(?:[|>][+-]?\d?)?\s*(?:#.*)?$/.test(value);

/** A quote or a bracket is still open at the end of its line. */
const isUnfinished = ({ value }: Field): boolean => /^(?:"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/.test(value);

function fieldOn(line: string, first: Field | undefined, last: Field | undefined): Field | undefined {
  const [, indent = '', key, rest = ''] = KEY.exec(line) ?? [];
  if (!key) return undefined;
  const isKnown = knownKeys().has(squash(key));
  const depth = indent.length - (first?.indent ?? indent).length;
  const field = { key, value: rest.trim(), isKnown, indent, isOutOfLine: indent !== (first?.indent ?? indent) };
  const isWrittenAsKey = /^[a-z_]/.test(key) && /^(?:\s|$)/.test(rest);
  const isNoWord = isKnown && /[-_]/.test(key);
  if (depth > 0)
    return last && !isOpen(last) && !isUnfinished(last) && (isWrittenAsKey || isNoWord) ? field : undefined;
  return isKnown || isWrittenAsKey ? field : undefined;
}

/** A bullet of three words or more. Below an empty line, it starts the instructions rather than goes on with a list. */
export const isSentenceInList = (line: string): boolean => /^\s*- +\S+ +\S+ +\S/.test(line);

function continues(line: string, field: Field, isAfterGap: boolean): boolean {
  const isItem = /^\s*- /.test(line);
  if (isAfterGap && line.startsWith('-') && isSentenceInList(line)) return false;
  const isIndented = line.search(/\S/) > field.indent.length;
  if (isOpen(field)) return isItem || isIndented;
  const isSentence = field.key === 'description' || field.value.includes(' ');
  return isUnfinished(field) ? isIndented || /^[\]}]/.test(line) : isIndented && isSentence && !isItem;
}

/** The lines of `region`, as far as they are asked for. */
export function* fieldLinesIn(text: string, region: Span): Generator<FieldLine, void> {
  let first: Field | undefined;
  let last: Field | undefined;
  let isAfterGap = false;
  for (let start = region.start; start < region.end;) {
    const span = wholeLines(text, spanAt(start, 1));
    const line = textIn(text, span).trimEnd();
    const field = fieldOn(line, first, last);
    if (field) {
      first ??= field;
      yield { role: 'field', span, field: (last = field) };
    } else if (!line) yield { role: 'blank', span };
    else if (last && continues(line, last, isAfterGap)) yield { role: 'more', span, field: last };
    else if (line.trimStart().startsWith('#')) yield { role: 'comment', span };
    else {
      last = undefined;
      yield { role: isNearlyFence(line) ? 'fence' : 'prose', span };
    }
    isAfterGap = !line;
    start = span.end;
  }
}

/** Where the fields that start at `start` end, when no line closes them. What may be an instruction is left out. */
export function endOfFields(text: string, start: number): number {
  const region = { start, end: Math.min(text.length, start + 2 * CAPACITY.frontmatterCharacters) };
  let end = start;
  let isAfterGap = false;
  let isTaken = false;
  for (const line of fieldLinesIn(text, region)) {
    if (line.role === 'prose' || line.role === 'fence') break;
    if (line.role === 'blank') isAfterGap = true;
    else if (line.role === 'field') {
      // "note: never push" is an instruction, unless a real field follows it.
      const { key, isKnown, value } = line.field;
      isTaken = isKnown || (!isAfterGap && (key.includes('_') || /^(?:\S*|["'[{].*)$/.test(value)));
    } else if (line.role === 'more' && isAfterGap) isTaken &&= /^[|>]/.test(line.field.value);
    if ('field' in line && isTaken) [end, isAfterGap] = [line.span.end, false];
  }
  return end;
}

/** After the end of the fields, these leave that end in doubt: a key right below it, or one that some tool reads. */
export function doubtfulKeysAt(text: string, start: number): string[] {
  const keys: string[] = [];
  for (const line of fieldLinesIn(text, {
    start,
    end: Math.min(text.length, start + CAPACITY.frontmatterCharacters),
  })) {
    if (line.role === 'blank' || line.role === 'fence') break;
    if (line.role !== 'field' || !/^[a-z]/.test(line.field.key)) continue;
    if (line.field.isKnown || line.span.start === start) keys.push(line.field.key);
  }
  return keys;
}
