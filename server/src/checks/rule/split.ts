import { editStep, remove } from '../../base/change';
import { childPath, stemOf } from '../../base/paths';
import { byteLength, characterCount } from '../../base/size';
import { inLineEndsOf, textIn } from '../../base/span';
import { triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { FOLDERS } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { formatFrontmatter } from '../../syntax/frontmatter-edit';
import type { Fix } from '../check';

const fits = (text: string): boolean =>
  characterCount(text) <= LIMITS.characters && byteLength(text) <= LIMITS.ruleBytes;

/** The offsets at which new files start: as few as will do, at the highest level of heading that will do. */
function breaksIn({ text, front, markdown }: MarkdownFile): number[] | undefined {
  const headings = markdown.headings();
  for (let level = 1; level <= 6; level++) {
    const ends = [...headings.filter((heading) => heading.level <= level).map(({ span }) => span.start), text.length];
    const breaks: number[] = [];
    let start = front.bodyStart;
    const allFit = ends.every((end, at) => {
      if (!fits(text.slice(start, end)) && at > 0 && ends[at - 1]! > start) breaks.push((start = ends[at - 1]!));
      return fits(text.slice(start, end));
    });
    if (allFit) return breaks;
  }
  return undefined;
}

/** Past this, the parts would be too many to be of use. */
const LONGEST_SPLIT = 20 * LIMITS.characters;

/** Moves the later sections of a rule into new rules with the same frontmatter. */
export function splitFix(file: MarkdownFile<'rule' | 'context'>): Fix | undefined {
  const { text, front, source, path } = file;
  const folder = childPath(source.root, FOLDERS.rule);
  const trigger = triggerOf(file);
  const breaks = trigger && text.length < LONGEST_SPLIT && breaksIn(file);
  if (!breaks || breaks.length === 0) return undefined;
  const head = file.kind === 'rule' ? textIn(text, front.block) : inLineEndsOf(text, formatFrontmatter({ trigger }));
  const stem = file.kind === 'rule' ? stemOf(path) : stemOf(path).toLowerCase();
  const parts = breaks.map(
    (start, at) =>
      ({
        op: 'create',
        path: childPath(folder, `${stem}-${at + 2}.md`),
        text: head + text.slice(start, breaks[at + 1]),
        from: path,
      }) as const,
  );
  return {
    title: `Split it at its headings into ${parts.length + 1} rules`,
    // Other tools read AGENTS.md too, and a mention brings in one file only.
    safety: file.kind === 'context' || trigger === 'manual' ? 'choice' : 'unsafe',
    change: () => [...parts, editStep(file, [remove({ start: breaks[0]!, end: text.length })])],
  };
}
