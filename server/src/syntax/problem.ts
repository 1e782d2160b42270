import { type Span, spanAt, textIn } from '../base/span';

export interface SyntaxProblem {
  readonly span: Span;
  /** A clause in plain words, such as "a comma is missing before this". */
  readonly reason: string;
  /** The text may be valid, but it is more than Agylens reads. */
  readonly pastCapacity?: boolean;
  /** What to type in place of `span`, where a pasted character is the cause. */
  readonly plain?: string;
}

const PASTED: readonly { pattern: RegExp; name: string; plain: string }[] = [
  { pattern: /[“”„]/g, name: 'a curly quote', plain: '"' },
  { pattern: /[‘’]/g, name: 'a curly quote', plain: "'" },
  { pattern: /[\u00A0\u202F\u3000]/g, name: 'a no-break or wide space', plain: ' ' },
  { pattern: /[\u200B\uFEFF]/g, name: 'an invisible character', plain: '' },
  { pattern: /：/g, name: 'a full-width colon', plain: ': ' },
];

/** Characters from a web page or a word processor that look like syntax and are not. */
export function pastedCharacterAt(text: string, span: Span): SyntaxProblem | undefined {
  const found = PASTED.map((pasted) => ({ ...pasted, at: textIn(text, span).search(pasted.pattern) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)[0];
  return (
    found && {
      span: spanAt(span.start + found.at, 1),
      reason: `${found.name} stands where the plain character belongs`,
      plain: found.plain,
    }
  );
}

export const withPlainCharacters = (text: string): string =>
  PASTED.reduce((result, { pattern, plain }) => result.replace(pattern, plain), text);
