// The rows of Rules for This File.
import { groupBy } from '../base/memo';
import { formatNumber, oneLine } from '../base/words';
import { isMarkdownFile } from '../model/file';
import { meantUseOf } from '../model/foreign-rule';
import type { Row } from '../protocol/views';
import { describeUse, rulesFor, type RuleUse, useOf } from '../resolve/applies';
import { causeOf, isDropped, type Item } from '../resolve/precedence';
import { dotted, itemRow } from './item-row';
import { problemsOf, type Snapshot } from './snapshot';

const GROUPS = {
  lost: 'Would apply, but for a problem',
  'in-context': 'In context',
  model: 'The model may pick',
  manual: 'Only when @-mentioned',
  'no-match': 'Not for this file',
} as const satisfies Record<RuleUse['use'] | 'lost', string>;

/** Whether the rule, as its author meant it, would be in context or on offer for the file. */
function wouldApply({ project }: Snapshot, item: Item, path: string): boolean {
  const file = project.fileAt(item.path);
  const meant = meantUseOf(file && isMarkdownFile(file) ? file.fields : undefined);
  return ['in-context', 'model'].includes(useOf(project.context, { ...item, ...meant }, path).use);
}

/** The rules, grouped by what they do for the file at `path`. */
export function rulesForFileRows(snapshot: Snapshot, path: string, parent?: string): Row[] {
  const uses = rulesFor(snapshot.configuration, path);
  const dropped = snapshot.configuration.items.filter((item) => item.kind === 'rule' && isDropped(item));
  const unmatched = uses.flatMap(({ item, use }) => (use === 'no-match' && problemsOf(snapshot, item)[0] ? item : []));
  const lost = new Set([...dropped, ...unmatched].filter((item) => wouldApply(snapshot, item, path)));
  const rules = [
    ...[...lost].map((item) => ({
      item,
      group: 'lost' as const,
      note: causeOf(item) ?? problemsOf(snapshot, item)[0]?.cause,
    })),
    ...uses
      .filter(({ item }) => !lost.has(item))
      .map((rule) => {
        const isPlain = !rule.item.overBudget && (rule.use === 'model' || rule.use === 'manual');
        return { item: rule.item, group: rule.use, note: isPlain ? undefined : oneLine(describeUse(rule)) };
      }),
  ];
  if (parent)
    return rules
      .filter(({ group }) => group === parent)
      .map(({ item, note }) => ({
        ...itemRow(snapshot, item),
        description: dotted(note, item.scope !== 'workspace' && item.scope),
      }));
  return [...groupBy(rules, ({ group }) => group)].map(([group, { length }]) => ({
    id: group,
    label: GROUPS[group],
    description: formatNumber(length),
    group: group === 'no-match' ? 'collapsed' : 'expanded',
  }));
}
