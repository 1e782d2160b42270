// What takes room in the context twice.
import { CAPACITY } from '../../base/capacity';
import { groupBy, sumOf } from '../../base/memo';
import { byteLength } from '../../base/size';
import { count, formatNumber, quoteName } from '../../base/words';
import type { Context } from '../../model/context';
import { isMarkdownFile, loadFile } from '../../model/file';
import { keptTextOf } from '../../model/includes';
import { alikeIn } from '../../resolve/alike';
import { folderOf, packOf } from '../../resolve/packs';
import type { Item } from '../../resolve/precedence';
import { projectCheck } from '../check';

const skill = (name: string, description: string): string =>
  `---\nname: ${name}\ndescription: ${description}\n---\nSort them.\n`;
const SORTS = 'Sorts imports. Use before a commit.';

const sameDescription = projectCheck({
  id: 'skill/same-description',
  cause: 'has another’s description',
  severity: 'info',
  summary:
    'Skills or agents have descriptions that are equal or nearly so. There is one finding for each pair of folders.',
  why: 'Each takes room in the budget, and the model cannot tell which to pick.',
  evidence: 'skills',
  bad: { '.agents/skills/neat/SKILL.md': skill('neat', SORTS), '.agents/skills/tidy/SKILL.md': skill('«tidy»', SORTS) },
  good: {
    '.agents/skills/neat/SKILL.md': skill('neat', 'Trims spaces. Use after a paste.'),
    '.agents/skills/tidy/SKILL.md': skill('tidy', SORTS),
  },
  run(configuration, report) {
    const { context } = configuration;
    const pairs = alikeIn(configuration).flatMap(([first, ...others]) => others.map((item) => ({ item, first })));
    for (const own of groupBy(pairs, ({ item, first }) => `${folderOf(item)} ${folderOf(first)}`).values()) {
      const [{ item, first }] = own;
      const more =
        own.length > 1
          ? ` ${formatNumber(own.length - 1)} more in ${context.show(folderOf(item))} have a twin too.`
          : '';
      const isFromPack = own.length > 1 && !packOf(context, item).isOwn;
      const remedy = isFromPack
        ? `To switch the duplicates off, ${context.steps.prune}.`
        : 'Say how they differ, or switch one off.';
      report(
        item,
        `${quoteName(item.name)} has nearly the description of ${quoteName(first.name)}, so the model cannot tell them apart.${more} ${remedy}`,
        {
          amount: own.length,
          related: own.slice(0, CAPACITY.findingsPerCheckAndFile).map((pair) => ({
            path: pair.first.path,
            span: pair.first.span,
            message: `Described like ${quoteName(pair.item.name)}.`,
          })),
        },
      );
    }
  },
});

/** Shorter lines are alike by chance, and less text is not worth a word. */
const LEAST = { lineLength: 20, bytes: 400, share: 0.8 };

function linesOf(context: Context, { source }: Item): string[] {
  const file = loadFile(context, source);
  const lines = isMarkdownFile(file) ? keptTextOf(file).split('\n') : [];
  return lines.map((line) => line.trim()).filter((line) => line.length >= LEAST.lineLength);
}

const loadedTwice = projectCheck({
  id: 'rule/loaded-twice',
  cause: 'repeats another',
  severity: 'info',
  summary: 'Most of an always-on rule is in another one too, as when `GEMINI.md` copies or includes `AGENTS.md`.',
  why: 'Antigravity loads both, so the text takes its room in the budget twice.',
  evidence: 'runtime',
  bad: { 'AGENTS.md': '{{1,000 characters}}', 'GEMINI.md': '@[instructions](AGENTS.md)\n' },
  good: { 'AGENTS.md': '{{1,000 characters}}' },
  run({ items, context }, report) {
    const rules = items.filter(({ trigger, status }) => trigger === 'always_on' && status === 'active');
    const holders = new Map<string, Item>();
    for (const rule of rules.length > 1 ? rules : []) {
      const lines = linesOf(context, rule);
      const bytesOf = (some: readonly string[]): number => sumOf(some.map(byteLength));
      for (const [other, repeated] of groupBy(lines, (line) => holders.get(line)))
        if (other && bytesOf(repeated) >= Math.max(LEAST.bytes, LEAST.share * bytesOf(lines)))
          report(
            rule,
            `${count(bytesOf(repeated), 'byte')} of this rule are in ${context.show(other.path)} too. Both load, so that text counts twice against the budget. Keep it in one.`,
            { related: [{ path: other.path, span: other.span, message: 'The other rule.' }] },
          );
      for (const line of lines) if (!holders.has(line)) holders.set(line, rule);
    }
  },
});

export const TWICE_CHECKS = [sameDescription, loadedTwice];
