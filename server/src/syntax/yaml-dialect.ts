// Antigravity reads YAML with Go's library, which is looser than the standard in some ways and stricter in others.
import { CST, Lexer } from 'yaml';
import { insert, replace, type TextEdit } from '../base/change';
import { orNothing } from '../base/errors';
import { indentAt, lineAround, spanAt, textIn } from '../base/span';
import { matchOf } from '../base/words';
import type { SyntaxProblem } from './problem';

/** Offsets are into the source. */
export interface Dialect {
  /** They turn what only Go's library accepts into standard YAML that means the same. */
  readonly edits: TextEdit[];
  /** What only the standard accepts. */
  readonly problems: SyntaxProblem[];
}

interface Token {
  readonly type: CST.TokenType | 'text' | null;
  readonly text: string;
  readonly start: number;
}

// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\v\f\x0E-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF]/;
export const ODD_LINE_END = /\r(?!\n)|[\x85\u2028\u2029]/g;
/** To Go's library a tag can hold commas and brackets, as a negated pattern does. `!name!` is something else. */
const TAG = /^!(?![\w-]+!)[\w;/?:@&=+$,.!~*'()[\]-]*$/;
const MAY_DIFFER = /\t|\\[/uU]|\\"\s*$|\?/m;

/** False where valid YAML is sure to be valid to Go's library too, which spares a closer look. */
export const mayBeRejected = (source: string): boolean => MAY_DIFFER.test(source) || CONTROL.test(source);

function* tokensFrom(source: string, start: number): Generator<Token> {
  let isText = false;
  for (const text of new Lexer().lex(source.slice(start))) {
    const type: Token['type'] = isText ? 'text' : CST.tokenType(text);
    isText = type === 'scalar';
    // The lexer's own marks take up no room in the source.
    if (type === 'scalar' || type === 'doc-mode' || type === 'flow-error-end') continue;
    yield { type, text, start };
    start += text.length;
  }
}

const isOpening = ({ type }: Token): boolean => type === 'flow-map-start' || type === 'flow-seq-start';
const isClosing = ({ type }: Token): boolean => type === 'flow-map-end' || type === 'flow-seq-end';
const isQuoted = ({ type }: Token): boolean => type === 'double-quoted-scalar' || type === 'single-quoted-scalar';

/** Go's library knows `\'`, and neither `\/` nor half of a surrogate pair. */
function readEscapes({ text, start }: Token, { edits, problems }: Dialect): void {
  for (const { 0: escape, index } of text.matchAll(/\\(?:u[dD][89a-fA-F]\w\w(?:\\u[dD][c-fC-F]\w\w)?|[^])/g)) {
    const span = spanAt(start + index, escape.length);
    if (escape === "\\'") edits.push(replace(span, "'"));
    else if (escape === '\\"' && index + escape.length === text.trimEnd().length)
      problems.push({ span, reason: 'a backslash keeps this quote from closing the value' });
    else if (escape === '\\/' || escape.length > 2)
      problems.push({
        span,
        reason: 'Antigravity does not know this escape, and needs the character itself',
        plain: orNothing(() => JSON.parse(`"${escape}"`) as string),
      });
  }
}

/** Reads a value in quotes or brackets, whose later lines need no indent. It gives the value's end. */
function readEnclosed(source: string, start: number, dialect: Dialect): number {
  let depth = 0;
  let end = start;
  for (const token of tokensFrom(source, start)) {
    end = token.start + token.text.length;
    if (token.type === 'double-quoted-scalar') readEscapes(token, dialect);
    if (token.type === 'text' && token.text.indexOf('?') > 0)
      dialect.problems.push({
        span: spanAt(token.start + token.text.indexOf('?'), 1),
        reason: 'a "?" between brackets needs quotes',
      });
    depth += Number(isOpening(token)) - Number(isClosing(token));
    if (depth <= 0) break;
  }
  const column = start - source.lastIndexOf('\n', start);
  for (const { index } of source.slice(start, end).matchAll(/\n/g))
    dialect.edits.push(insert(start + index + 1, ' '.repeat(Math.min(column, 40))));
  if (source[end] === '#') dialect.edits.push(insert(end, ' '));
  return end;
}

/** Where a token has a tab that Go's library takes for an indent, or -1. It does so in empty lines too. */
function indentingTabIn(source: string, { type, text, start }: Token, last: Token | undefined): number {
  const tab = text.indexOf('\t');
  if (tab < 0) return -1;
  if (type === 'text' && last?.type === 'block-scalar-header') {
    // The first line of a block sets its indent, unless a number does.
    const indent = matchOf(/ *(?=[^ \r\n])/, text).length;
    if (/^[ \r\n]*\t/.test(text) && !/\d/.test(last.text)) return tab;
    return text.search(new RegExp(`(?<=^ {0,${Math.max(0, indent - 1)}})\\t`, 'm'));
  }
  const line = lineAround(source, start);
  const before = source.slice(line.start, start + tab);
  if (type !== 'space' || !/^[ -]*$/.test(before)) return -1;
  const isCommentLine = (offset: number): boolean => /^\s*#/.test(textIn(source, lineAround(source, offset)));
  if (last?.type === 'comment' && isCommentLine(last.start) && isCommentLine(start)) return -1;
  const isInPlainValue =
    last?.type === 'text' && !last.text.endsWith('\n') && before.length > indentAt(source, last.start).length;
  return isInPlainValue ? -1 : tab;
}

export function dialectOf(source: string): Dialect {
  const dialect: Dialect = { edits: [], problems: [] };
  const control = source.search(CONTROL);
  if (control >= 0)
    dialect.problems.push({ span: spanAt(control, 1), reason: 'it holds a control character', plain: '' });
  let tokens = tokensFrom(source, 0);
  let end = 0;
  let last: Token | undefined;
  for (let next = tokens.next(); !next.done; next = tokens.next()) {
    const token = next.value;
    const { type, text, start } = token;
    if (start < end) continue;
    if (isOpening(token) || isQuoted(token)) {
      end = readEnclosed(source, start, dialect);
      // The lexer has stopped the value at its first line that has no indent.
      if (source.slice(start, end).includes('\n')) tokens = tokensFrom(source, end);
    }
    const tag = type === 'tag' ? matchOf(/^\S+/, source.slice(start)) : text;
    if (tag !== text && TAG.test(tag)) {
      dialect.edits.push(replace(spanAt(start, tag.length), '!'));
      tokens = tokensFrom(source, (end = start + tag.length));
    }
    const tab = indentingTabIn(source, token, last);
    if (tab >= 0) dialect.problems.push({ span: spanAt(start + tab, 1), reason: 'a tab is used to indent' });
    if (type !== 'space' && type !== 'newline') last = token;
  }
  return dialect;
}
