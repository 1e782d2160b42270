import { createScanner, type Node as JsoncNode, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { CAPACITY } from '../base/capacity';
import { type Span, spanAt } from '../base/span';
import { arrayNode, type Node, objectNode, scalarNode } from './node';
import { pastedCharacterAt, type SyntaxProblem } from './problem';

export interface Json {
  /** As much as could be read, even with a `problem`. */
  readonly root: Node | undefined;
  /** The first syntax error other than a comment or a trailing comma. */
  readonly problem: SyntaxProblem | undefined;
  readonly comments: readonly Span[];
  readonly trailingCommas: readonly Span[];
}

const REASONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is neither a value nor a key in double quotes',
  InvalidNumberFormat: 'this is not a number',
  PropertyNameExpected: 'a key in double quotes must come here',
  ValueExpected: 'a value must come here',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing "}" is missing',
  CloseBracketExpected: 'a closing "]" is missing',
  EndOfFileExpected: 'text follows the end of the value',
  UnexpectedEndOfString: 'the closing quote is missing',
  InvalidEscapeCharacter: 'a backslash must be doubled',
  InvalidUnicode: 'a backslash must be doubled',
  InvalidCharacter: 'a string holds a tab or a line break',
};

export function parseJson(text: string): Json {
  const { comments, trailingCommas, tooDeep } = scan(text);
  if (tooDeep) {
    const reason = `it nests more than ${CAPACITY.nesting} levels`;
    return { root: undefined, problem: { span: tooDeep, reason, pastCapacity: true }, comments, trailingCommas };
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  return { root: tree && convert(tree), problem: errors[0] && describe(text, errors[0]), comments, trailingCommas };
}

function describe(text: string, { error, offset, length }: ParseError): SyntaxProblem {
  if (!text.trim()) return { span: spanAt(0), reason: 'the file is empty' };
  const span = spanAt(offset, length);
  return pastedCharacterAt(text, span) ?? { span, reason: REASONS[printParseErrorCode(error)] ?? 'this is unexpected' };
}

/** The parser is recursive and forgets comments, so one flat pass comes first. */
function scan(text: string): { comments: Span[]; trailingCommas: Span[]; tooDeep?: Span } {
  const comments: Span[] = [];
  const trailingCommas: Span[] = [];
  const scanner = createScanner(text);
  let depth = 0;
  let comma: Span | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const span = spanAt(scanner.getTokenOffset(), scanner.getTokenLength());
    const first = text.charAt(span.start);
    if (text.startsWith('//', span.start) || text.startsWith('/*', span.start)) comments.push(span);
    else if (first.trim()) {
      if ('{['.includes(first) && ++depth > CAPACITY.nesting) return { comments, trailingCommas, tooDeep: span };
      if ('}]'.includes(first)) {
        depth = Math.max(0, depth - 1);
        if (comma) trailingCommas.push(comma);
      }
      comma = first === ',' ? span : undefined;
    }
  }
  return { comments, trailingCommas };
}

function convert(node: JsoncNode): Node {
  const span = spanAt(node.offset, node.length);
  const children = node.children ?? [];
  if (node.type === 'array') return arrayNode(children.map(convert), span);
  if (node.type !== 'object') return scalarNode(node.value as string | number | boolean | null, span);
  const entries = children.map((property) => {
    const [key, value] = property.children as [JsoncNode, JsoncNode?];
    const keySpan = spanAt(key.offset, key.length);
    return { key: key.value as string, keySpan, node: value ? convert(value) : scalarNode(null, spanAt(keySpan.end)) };
  });
  return objectNode(entries, span);
}
