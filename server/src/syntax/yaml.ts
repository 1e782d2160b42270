import { stringify } from 'yaml';
import { type Span, spanAt } from '../base/span';
import type { Node } from './node';
import type { SyntaxProblem } from './problem';
import { parseIfOrdinary } from './yaml-ordinary';
import { parseTolerantly } from './yaml-tolerant';

export interface Yaml {
  /** As much as could be read, even with a `problem`. */
  readonly root: Node | undefined;
  readonly problem: SyntaxProblem | undefined;
}

/** Parses the part of `text` at `span`. All offsets are into `text`. */
export function parseYaml(text: string, span: Span = spanAt(0, text.length)): Yaml {
  const root = parseIfOrdinary(text, span);
  return root ? { root, problem: undefined } : parseTolerantly(text, span);
}

/** YAML that parsers of both versions read back as `value`, with each string on one line. */
export const formatYaml = (value: unknown): string =>
  stringify(value, {
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    singleQuote: false,
    compat: 'yaml-1.1',
  });

export const formatScalar = (value: string | boolean): string =>
  typeof value === 'string' && /[\n\r]/.test(value) ? JSON.stringify(value) : formatYaml(value).trimEnd();
