import { type ScalarTag, stringify } from 'yaml';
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

/** In double quotes. */
export const formatQuoted = (value: string): string =>
  JSON.stringify(value).replace(
    /(?<=-)-(?=-)|[\x7F-\x9F\u2028\u2029]/g,
    (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Three dashes end a skill's frontmatter even inside quotes, and Antigravity takes the rest for line ends or rejects them. */
const NEEDS_ESCAPES = /---|[\x7F-\x9F\u2028\u2029]/;

const escapedText: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) => typeof value === 'string' && NEEDS_ESCAPES.test(value),
  resolve: (value) => value,
  stringify: ({ value }) => formatQuoted(value as string),
};

/** YAML that parsers of both versions read back as `value`, with each string on one line. */
export const formatYaml = (value: unknown): string =>
  stringify(value, {
    aliasDuplicateObjects: false,
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
    singleQuote: false,
    compat: 'yaml-1.1',
    customTags: (tags) => [escapedText, ...tags],
  });

export const formatScalar = (value: string | boolean): string =>
  typeof value === 'string' && /[\n\r]/.test(value) ? formatQuoted(value) : formatYaml(value).trimEnd();
