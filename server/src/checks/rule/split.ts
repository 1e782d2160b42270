import { editStep, remove } from '../../base/change';
import { childPath, stemOf } from '../../base/paths';
import { byteLength, characterCount } from '../../base/size';
import { inLineEndsOf, type Span, textIn } from '../../base/span';
import { triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { FOLDERS } from '../../platform/kinds';
import { LIMITS } from '../../platform/limits';
import { formatFrontmatter } from '../../syntax/frontmatter-edit';
import { headingCuts, split } from '../../syntax/split';
import type { Fix } from '../check';

/** Past this, the parts would be too many to be of use. */
const LONGEST_SPLIT = 20 * LIMITS.characters;

/** Moves the later sections of a rule into new rules with the same frontmatter. */
export function splitFix(file: MarkdownFile<'rule' | 'context'>): Fix | undefined {
  const { text, front, source, path } = file;
  const folder = childPath(source.root, FOLDERS.rule);
  const trigger = triggerOf(file);
  if (!trigger || text.length >= LONGEST_SPLIT) return undefined;
  const fits = (part: Span): boolean =>
    characterCount(textIn(text, part)) <= LIMITS.characters && byteLength(textIn(text, part)) <= LIMITS.ruleBytes;
  const [first, ...later] = split({ start: front.bodyStart, end: text.length }, headingCuts(file.markdown), fits);
  if (!first || later.length === 0 || ![first, ...later].every(fits)) return undefined;
  const head = file.kind === 'rule' ? textIn(text, front.block) : inLineEndsOf(text, formatFrontmatter({ trigger }));
  const stem = file.kind === 'rule' ? stemOf(path) : stemOf(path).toLowerCase();
  const parts = later.map(
    (part, at) =>
      ({
        op: 'create',
        path: childPath(folder, `${stem}-${at + 2}.md`),
        text: head + textIn(text, part),
        from: path,
      }) as const,
  );
  return {
    title: `Split it at its headings into ${parts.length + 1} rules`,
    // Other tools read AGENTS.md too, and a mention brings in one file only.
    safety: file.kind === 'context' || trigger === 'manual' ? 'choice' : 'unsafe',
    change: () => [...parts, editStep(file, [remove({ start: first.end, end: text.length })])],
  };
}
