// How one item looks in the sidebar.
import { label } from '../base/markdown';
import { redactProse, redactValue } from '../base/redact';
import { capitalize, count, formatNumber, oneLine } from '../base/words';
import type { Finding } from '../checks/check';
import type { Context } from '../model/context';
import { isPrivate } from '../model/privacy';
import { KINDS } from '../platform/kinds';
import type { Row, Tooltip } from '../protocol/views';
import { adviceOn } from '../resolve/budgets';
import { causeOf, isDropped, isExcluded, type Item, statusWordOf, winnerOf } from '../resolve/precedence';
import { nextRuns } from '../syntax/cron';
import { describeUses } from '../usage/of-item';
import type { Usage } from '../usage/tally';
import { ICONS } from './icons';
import { rowActionsFor } from './row-actions';
import { idOf, problemsOf, type Snapshot } from './snapshot';

const PROBLEMS_IN_TOOLTIP = 5;

export const labelOf = ({ name }: Item): string => label(redactProse(name));

export const titleOf = (item: Item): string =>
  `${labelOf(item)}: ${item.scope} ${KINDS[item.kind].one}, ${statusWordOf(item)}`;

export const detailOf = ({ detail }: Item, length = 120): string | undefined =>
  detail && oneLine(redactValue(detail), length);

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

function iconOf(item: Item, worst: Finding | undefined): Row['icon'] {
  if (isDropped(item)) return ICONS.error;
  if (item.overBudget) return ICONS.overBudget;
  if (item.status !== 'active' || !worst) return ICONS[item.status];
  return worst.severity === 'error' ? ICONS.activeWithError : ICONS.warning;
}

/** Why it does not reach the model, or else its worst problem, in a few words. */
function troubleOf({ show }: Context, item: Item, worst: Finding | undefined): string | undefined {
  const { status, source } = item;
  const winner = winnerOf(item);
  if (isDropped(item)) return dotted('dropped', causeOf(item));
  if (winner) return `shadowed by the ${winner.scope} ${KINDS[winner.kind].one}`;
  if (status === 'disabled') return isExcluded(item) ? 'excluded by a manifest' : status;
  if (source.misplaced?.reader) return `for ${source.misplaced.reader}`;
  if (item.package) return `loads from ${show(item.package)}`;
  return status === 'ignored' || item.overBudget ? statusWordOf(item) : worst?.cause;
}

export interface RowOptions {
  /** False in a window with no workspace folder. */
  readonly hasFolder?: boolean;
  readonly now?: Date;
  readonly usage?: Usage;
}

export function itemRow(
  snapshot: Snapshot,
  item: Item,
  { hasFolder = true, now = new Date(), usage }: RowOptions = {},
): Row {
  const { configuration } = snapshot;
  const problems = problemsOf(snapshot, item);
  const worst = problems.find(({ severity }) => severity === 'error') ?? problems[0];
  const [nextRun] = item.status === 'active' ? nextRuns(item.schedule, now, 1) : [];
  const description = dotted(
    troubleOf(configuration.context, item, worst) ?? detailOf(item, 80),
    usage && item.status === 'active' && describeUses(usage, item),
    nextRun && `next on ${nextRun}`,
    item.scope !== 'workspace' && item.scope,
  );
  return {
    id: idOf(configuration, item),
    label: labelOf(item),
    description,
    icon: iconOf(item, worst),
    actions: rowActionsFor(item, hasFolder),
  };
}

export function itemTooltip(snapshot: Snapshot, item: Item, now = new Date()): Tooltip {
  const { context, budgets } = snapshot.configuration;
  const { status, reason, description, cost } = item;
  const problems = problemsOf(snapshot, item).filter(({ message }) => message !== reason);
  const unlisted = problems.length - PROBLEMS_IN_TOOLTIP;
  const runs = nextRuns(item.schedule, now, 3);
  const budget = budgets.find(({ name }) => name === cost?.budget);
  const paragraphs = [
    reason,
    item.overBudget &&
      budget &&
      `Its budget is full, so the model gets only its ${item.kind === 'rule' ? 'path' : 'name'}. ${adviceOn(budget, context)}`,
    ...problems.slice(0, PROBLEMS_IN_TOOLTIP).map(({ severity, message }) => `${capitalize(severity)}: ${message}`),
    unlisted > 0 && `The Problems panel has ${formatNumber(unlisted)} more.`,
    description && !isPrivate(context, item.source, item.path) && oneLine(redactProse(description), 400),
    runs.length > 0 &&
      `${status === 'active' ? 'Next runs' : 'If it were active, it would run on'}: ${runs.join('; ')}.`,
    status === 'active' &&
      cost &&
      budget &&
      `${count(cost.tokens, 'token')} of the budget for ${budget.title.toLowerCase()}.`,
    dotted(context.show(item.path), detailOf(item, 400)),
  ];
  return {
    title: titleOf(item),
    paragraphs: paragraphs.flatMap((paragraph) => paragraph || []),
  };
}
