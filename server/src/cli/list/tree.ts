import { groupBy } from '../../base/memo';
import { redactProse, redactValue } from '../../base/redact';
import { count, formatNumber } from '../../base/words';
import type { Context } from '../../model/context';
import { KINDS } from '../../platform/kinds';
import { SURFACES } from '../../platform/layout';
import { describeUse, type RuleUse } from '../../resolve/applies';
import type { Budget } from '../../resolve/budgets';
import type { Configuration } from '../../resolve/configuration';
import { packsOnceInstalled } from '../../resolve/installed';
import { packOf } from '../../resolve/packs';
import { isDropped, type Item, type Status, statusWordOf } from '../../resolve/precedence';
import { nextRuns } from '../../syntax/cron';
import { describeOverflow, describeUsage } from '../../views/budget';
import { describeLosses } from '../../views/summary';
import { show } from '../open';
import { colors, print, type StyledText } from '../terminal';

interface Branch {
  readonly label: readonly StyledText[];
  readonly notes?: readonly string[];
}

function printTree(title: readonly StyledText[], branches: readonly Branch[]): void {
  print(title);
  for (const [at, { label, notes = [] }] of branches.entries()) {
    const isLast = at === branches.length - 1;
    print(
      [[colors.dim, isLast ? '└─ ' : '├─ '], ...label],
      ...notes.map((note): StyledText[] => [[colors.dim, `${isLast ? ' ' : '│'}    ${note}`]]),
    );
  }
  print('');
}

const MARKS: Record<Status, StyledText> = {
  active: [colors.green, '✓ '],
  shadowed: [colors.yellow, '↓ '],
  disabled: [colors.dim, '○ '],
  ignored: [colors.dim, '✗ '],
};

function markOf(item: Item): StyledText {
  if (item.overBudget) return [colors.yellow, '⊘ '];
  return isDropped(item) ? [colors.red, '✗ '] : MARKS[item.status];
}

function branchOf(item: Item, remark = item.detail && redactValue(item.detail)): Branch {
  const { name, status, scope, reason } = item;
  const runs = nextRuns(item.schedule, new Date(), 2);
  const facts = [(status !== 'active' || item.overBudget) && statusWordOf(item), scope !== 'workspace' && scope, remark]
    .filter(Boolean)
    .join(', ');
  return {
    label: [
      markOf(item),
      [colors.bold, redactProse(name)],
      facts ? ` (${facts})` : '',
      [colors.dim, `  ${show(item.path)}`],
    ],
    notes: [...(reason ? [reason] : []), ...(runs.length > 0 ? [`Next: ${runs.join('; ')}`] : [])],
  };
}

/** Up to this many items that are out for one harmless reason get a row each. */
const FEW = 3;

function branchesOf(items: readonly Item[]): Branch[] {
  const alike = groupBy(items, (item) => (item.status === 'ignored' && !isDropped(item) ? item.reason : item));
  return [...alike.values()].flatMap((same) =>
    same.length > FEW
      ? {
          label: [MARKS.ignored, `${count(same.length, 'item')} (${statusWordOf(same[0])})`],
          notes: [same[0].reason ?? ''],
        }
      : same.map((item) => branchOf(item)),
  );
}

const BAR_WIDTH = 20;
const SHARES_SHOWN = 5;

const bar = (tokens: number, limit: number): string =>
  '█'.repeat(Math.min(BAR_WIDTH, Math.ceil((tokens / limit) * BAR_WIDTH))).padEnd(BAR_WIDTH, '░');

function printBudget(budget: Budget, context: Context): void {
  const { title, used, limit, shares } = budget;
  const rest = shares.slice(SHARES_SHOWN);
  const rows = shares.slice(0, SHARES_SHOWN).map(({ item, tokens }) => ({ name: redactProse(item.name), tokens }));
  if (rest.length > 0)
    rows.push({ name: count(rest.length, 'other'), tokens: rest.reduce((sum, { tokens }) => sum + tokens, 0) });
  printTree(
    [
      [colors.bold, `Budget: ${title}\n`],
      [used > limit ? colors.red : colors.green, `   ${bar(used, limit)}`],
      ` ${describeUsage(budget)}`,
      used > limit ? `\n   ${describeOverflow(budget, context)}` : '',
    ],
    rows.map(({ name, tokens }) => ({
      label: [[colors.dim, bar(tokens, limit)], ` ${formatNumber(tokens).padStart(7)}  ${name}`],
    })),
  );
}

/** A longer list is folded by pack. */
const MOST_UNFOLDED = 40;
const MOST_IN_PACK = 10;

/** What is dropped keeps its rows, as far as they go, since it is what the reader looks for. */
function foldedBranchesOf(context: Context, items: readonly Item[]): Branch[] {
  const dropped = items.filter(isDropped).slice(0, MOST_IN_PACK);
  const packs = [
    ...groupBy(
      items.filter((item) => !dropped.includes(item)),
      (item) => packOf(context, item).name,
    ),
  ];
  const folded = packs.slice(0, MOST_UNFOLDED).flatMap(([name, own]) => {
    if (own.length <= MOST_IN_PACK && packs.length <= MOST_IN_PACK) return branchesOf(own);
    const counts = [...groupBy(own, statusWordOf)].map(([word, { length }]) => `${formatNumber(length)} ${word}`);
    return { label: ['▸ ', [colors.bold, name], `: ${counts.join(', ')}`] satisfies StyledText[] };
  });
  const more = packs.length > MOST_UNFOLDED ? [{ label: [`${count(packs.length - MOST_UNFOLDED, 'more pack')}`] }] : [];
  return [...branchesOf(dropped), ...folded, ...more];
}

const active = (some: readonly Item[]): number => some.filter(({ status }) => status === 'active').length;

function printKinds(context: Context, items: readonly Item[], inFull = false): void {
  const kinds = [...groupBy(items, (item) => item.kind)];
  const isFolded = (same: readonly Item[]): boolean => !inFull && same.length > MOST_UNFOLDED;
  for (const [kind, same] of kinds) {
    const unfolded = inFull ? same.map((item) => branchOf(item)) : branchesOf(same);
    printTree(
      [[colors.bold, KINDS[kind].title], ` (${formatNumber(active(same))} of ${formatNumber(same.length)} active)`],
      isFolded(same) ? foldedBranchesOf(context, same) : unfolded,
    );
  }
  if (kinds.some(([, same]) => isFolded(same)))
    print('Long lists are folded. Add --all, or narrow them with --pack, --name or --status.', '');
}

export function printSome({ context, items: all }: Configuration, items: readonly Item[], inFull?: boolean): void {
  printKinds(context, items, inFull);
  print(`${formatNumber(items.length)} of ${count(all.length, 'item')} match.`);
}

export function printConfiguration(configuration: Configuration, inFull?: boolean): void {
  const { items, budgets, context } = configuration;
  if (items.length === 0) return print('No agent configuration was found here. "agylens init" sets some up.');
  printKinds(context, items, inFull);
  for (const budget of budgets.filter(({ used }) => used > 0)) printBudget(budget, context);
  const installed = packsOnceInstalled(configuration);
  if (installed.length > 0)
    printTree(
      [[colors.bold, 'Once installed']],
      installed.slice(0, inFull ? Infinity : MOST_IN_PACK).map(({ name, budgets }) => ({
        label: [[colors.bold, name]],
        notes: budgets.map((budget) => `${budget.title}: ${describeUsage(budget)}`),
      })),
    );
  const { surface, version } = context.build();
  print(
    `In ${SURFACES[surface]} ${version}: ${count(active(items), 'item')} active, ${describeLosses(items) || '0 dropped'}.`,
  );
}

const GROUP_TITLES: Record<RuleUse['use'], string> = {
  'in-context': 'In context',
  model: 'The model may pick',
  manual: 'Manual',
  'no-match': 'Not for this file',
};

export function printRules(file: string, uses: readonly RuleUse[], items: readonly Item[]): void {
  for (const [use, same] of groupBy(uses, (each) => each.use))
    printTree(
      [[colors.bold, GROUP_TITLES[use]]],
      same.map((each) => branchOf(each.item, describeUse(each))),
    );
  const dropped = items.filter((item) => item.kind === 'rule' && isDropped(item));
  if (dropped.length > 0) printTree([[colors.bold, 'Dropped']], branchesOf(dropped));
  print(`${count(uses.filter(({ use }) => use === 'in-context').length, 'rule')} in context for ${file}.`);
}
