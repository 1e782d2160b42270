// YAML that is broken, half typed or unusual: as much of it as can be read, and what is wrong in plain words.
import { type Document, type ErrorCode, isAlias, isMap, isScalar, type ParsedNode, parseDocument } from 'yaml';
import { CAPACITY } from '../base/capacity';
import { lineAround, type Span, spanAt, textIn } from '../base/span';
import { matchOf } from '../base/words';
import { arrayNode, type Node, objectNode, scalarNode } from './node';
import { pastedCharacterAt, type SyntaxProblem } from './problem';
import type { Yaml } from './yaml';

const NEEDS_QUOTES = 'a value that starts with this character needs quotes';
const COLON = 'a value that holds ": " needs quotes';

const REASONS: Partial<Record<ErrorCode, string>> = {
  BAD_ALIAS: NEEDS_QUOTES,
  BAD_DQ_ESCAPE: 'a backslash inside double quotes must be doubled',
  BAD_INDENT: 'the indentation or a bracket does not line up',
  BAD_SCALAR_START: NEEDS_QUOTES,
  BLOCK_AS_IMPLICIT_KEY: COLON,
  DUPLICATE_KEY: 'this key appears twice',
  MISSING_CHAR: 'a closing quote or a ": " is missing',
  MULTILINE_IMPLICIT_KEY: 'this line is neither "key: value" nor indented under one',
  TAB_AS_INDENT: 'a tab is used to indent',
  UNEXPECTED_TOKEN: 'text follows a closing quote, a bracket or a block mark',
};

export function parseTolerantly(text: string, span: Span, { uniqueKeys = true } = {}): Yaml {
  const document = parseDocument(textIn(text, span), { prettyErrors: false, uniqueKeys });
  const { root, problem } = convertDocument(document, span.start);
  const [error] = document.errors;
  if (!error || problem?.pastCapacity) return { root, problem };
  const start = Math.max(span.start, Math.min(span.start + error.pos[0], span.end - 1));
  const line = lineAround(text, start);
  if (problem && problem.span.start <= line.end) return { root, problem };
  // Only the key's end can hide a pasted character that matters; in a value it is text.
  const key = matchOf(/^[\s\w-]*.{0,2}/, textIn(text, line));
  const pasted = pastedCharacterAt(text, spanAt(line.start, key.length));
  const code =
    error.code === 'MISSING_CHAR' && !textIn(text, line).includes(': ') ? 'MULTILINE_IMPLICIT_KEY' : error.code;
  const rest = start < line.end ? { start, end: line.end } : line;
  return { root, problem: pasted ?? { span: rest, reason: REASONS[code] ?? 'it cannot be read from here on' } };
}

function convertDocument(document: Document.Parsed, offset: number): Yaml {
  const anchors = new Map<string, Node>();
  let aliases = 0;
  let problem: SyntaxProblem | undefined;

  function convert(node: ParsedNode, depth: number): Node {
    const span = { start: offset + node.range[0], end: offset + node.range[1] };
    if (isAlias(node) && ++aliases > CAPACITY.yamlAliases)
      problem = { span, reason: `it has more than ${CAPACITY.yamlAliases} aliases`, pastCapacity: true };
    if (depth > CAPACITY.nesting)
      problem = { span, reason: `it nests more than ${CAPACITY.nesting} levels`, pastCapacity: true };
    const converted = problem?.pastCapacity ? scalarNode(null, span) : convertContent(node, span, depth + 1);
    if (node.anchor) anchors.set(node.anchor, converted);
    return converted;
  }

  function convertContent(node: ParsedNode, span: Span, depth: number): Node {
    if (isScalar(node)) {
      const isPlainData = node.value === null || typeof node.value !== 'object';
      return scalarNode(isPlainData ? (node.value as string | null) : node.source, span);
    }
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) problem ??= { span, reason: 'a value that starts with "*" needs quotes' };
      return anchored ? { ...anchored, span } : scalarNode(null, span);
    }
    const endingWith = (last: Node | undefined): Span =>
      node.flow || !last ? span : { start: span.start, end: last.span.end };
    if (!isMap(node)) {
      const items = node.items.map((item) => convert(item, depth));
      return arrayNode(items, endingWith(items.at(-1)));
    }
    const entries = node.items.map(({ key, value }) => {
      const name = convert(key, depth);
      const empty = scalarNode(null, spanAt(name.span.end));
      return {
        key: isScalar(key) ? String(key.value) : '',
        keySpan: name.span,
        node: value ? convert(value, depth) : empty,
      };
    });
    return objectNode(entries, endingWith(entries.at(-1)?.node));
  }

  const root = document.contents ? convert(document.contents, 0) : undefined;
  return { root: problem?.pastCapacity ? undefined : root, problem };
}
