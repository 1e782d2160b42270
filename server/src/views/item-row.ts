// How one item looks in the sidebar.
import { label } from '../base/markdown';
import { redactProse, redactValue } from '../base/redact';
import { capitalize, count, formatNumber, oneLine } from '../base/words';
import type { Finding } from '../checks/check';
import { isPrivate } from '../model/privacy';
import { KINDS } from '../platform/kinds';
import type { Row, Tooltip } from '../protocol/views';
import { adviceOn } from '../resolve/budgets';
import { isDropped, type Item, statusWordOf } from '../resolve/precedence';
import { nextRuns } from '../syntax/cron';
import { rowActionsFor } from './row-actions';
import { idOf, problemsOf, type Snapshot } from './snapshot';

const ERROR_COLOR = 'list.errorForeground';
const MUTED = 'disabledForeground';
const PROBLEMS_IN_TOOLTIP = 5;

export const labelOf = ({ name }: Item): string => label(redactProse(name));

export const detailOf = ({ detail }: Item, length = 120): string | undefined =>
  detail && oneLine(redactValue(detail), length);

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

function iconOf(item: Item, problems: readonly Finding[]): Row['icon'] {
  const { status } = item;
  if (isDropped(item)) return { id: 'error', color: ERROR_COLOR };
  if (item.overBudget) return { id: 'debug-disconnect', color: 'list.warningForeground' };
  if (status !== 'active')
    return { id: { shadowed: 'layers', disabled: 'circle-slash', ignored: 'eye-closed' }[status], color: MUTED };
  if (problems.length === 0) return { id: 'check', color: 'testing.iconPassed' };
  const hasError = problems.some(({ severity }) => severity === 'error');
  return { id: 'warning', color: hasError ? ERROR_COLOR : 'list.warningForeground' };
}

export function itemRow(snapshot: Snapshot, item: Item, { hasFolder = true, now = new Date() } = {}): Row {
  const { configuration } = snapshot;
  const { status, source } = item;
  const problems = problemsOf(snapshot, item);
  const [nextRun] = status === 'active' ? nextRuns(item.schedule, now, 1) : [];
  // Such an item often has a namesake in the right place.
  const place = item.package ?? source.misplaced?.place;
  const description = dotted(
    (status !== 'active' || item.overBudget) && statusWordOf(item),
    problems.length > 0 && count(problems.length, 'problem'),
    detailOf(item, 80),
    nextRun && `next on ${nextRun}`,
    source.misplaced?.reader ?? (place ? configuration.context.show(place) : item.scope),
  );
  return {
    id: idOf(configuration, item),
    label: labelOf(item),
    description,
    icon: iconOf(item, problems),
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
      `Its budget is full, so the model gets only its ${item.kind === 'rule' ? 'path' : 'name'}. ${adviceOn(budget)}`,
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
    title: `${labelOf(item)}: ${item.scope} ${KINDS[item.kind].one}, ${statusWordOf(item)}`,
    paragraphs: paragraphs.flatMap((paragraph) => paragraph || []),
  };
}
