import { memoize } from '../base/memo';
import { lineAround, type Span, spanAt, wholeLines } from '../base/span';
import { findFrontmatter } from '../syntax/frontmatter';
import { Markdown } from '../syntax/markdown';

export const SUPPRESSION_WORD = 'agylens-disable';

export interface Suppression {
  readonly id: string;
  readonly span: Span;
  /** The findings that start in here are hidden. */
  readonly reach: Span;
}

const COMMENT = new RegExp(
  String.raw`^[ \t]*(?:(#)|<!--)[ \t]*${SUPPRESSION_WORD}(-next-line)?((?:[ \t,]+\w[\w/-]*\w)+)`,
  'dgm',
);

/** Most files have no HTML comment, which is far quicker to rule out than the word. */
export const mayHaveSuppressions = (text: string): boolean =>
  (text.includes('<!--') ? text : text.slice(0, findFrontmatter(text)?.block.end ?? 0)).includes(SUPPRESSION_WORD);

/** `# agylens-disable id` in YAML or `<!-- agylens-disable id -->` in Markdown, each also with `-next-line`. */
export const suppressionsIn = memoize(({ text }: { readonly text: string }): Suppression[] => {
  const bodyStart = findFrontmatter(text)?.block.end ?? 0;
  const markdown = new Markdown(text, bodyStart);
  return [...text.matchAll(COMMENT)]
    .filter((comment) => comment.index < bodyStart || !markdown.isInCodeBlock(comment.index))
    .flatMap((comment) => {
      const reach = comment[2]
        ? lineAround(text, wholeLines(text, spanAt(comment.index, 1)).end)
        : spanAt(0, text.length);
      const [start] = comment.indices![3]!;
      return [...comment[3]!.matchAll(/[^\s,]+/g)].map((id) => ({
        id: id[0],
        span: spanAt(start + id.index, id[0].length),
        reach,
      }));
    });
});
