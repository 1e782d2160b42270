import { UserError } from '../../base/errors';
import { resolvePath } from '../../base/paths';
import { redactProse, redactValue } from '../../base/redact';
import { Lines } from '../../base/span';
import { joinWords, kebabCase, quoteName } from '../../base/words';
import { disk } from '../../node/disk';
import { rulesFor } from '../../resolve/applies';
import { type Budget, bytesToCut } from '../../resolve/budgets';
import type { Configuration } from '../../resolve/configuration';
import { packsOnceInstalled } from '../../resolve/installed';
import { packOf } from '../../resolve/packs';
import { type Item, statusWordOf, winnerOf } from '../../resolve/precedence';
import { itemsInPacks, kindNamed, nameMatcher, namesOf } from '../../resolve/select';
import { Files } from '../../workspace/files';
import { existingPath, openProject, show, type TargetFlags, workingFolder } from '../open';
import { printJson } from '../terminal';
import { printConfiguration, printRules, printSome } from './tree';

export interface ListOptions extends TargetFlags {
  readonly for?: string;
  readonly kind?: readonly string[];
  readonly status?: readonly string[];
  readonly name?: readonly string[];
  readonly pack?: readonly string[];
  readonly all?: boolean;
  readonly format: 'text' | 'json';
}

const STATUSES = ['active', 'over-budget', 'dropped', 'shadowed', 'disabled', 'ignored'];

function filtered(
  configuration: Configuration,
  { kind, status, name, pack }: Omit<ListOptions, 'format'>,
): readonly Item[] {
  const unknown = status?.find((each) => !STATUSES.includes(kebabCase(each)));
  if (unknown !== undefined)
    throw new UserError(`${quoteName(unknown)} is no status. Use ${joinWords(STATUSES, 'or')}.`);
  const [kinds, statuses, matchers] = [kind?.map(kindNamed), status?.map(kebabCase), name?.map(nameMatcher)];
  const items = pack ? itemsInPacks(configuration, configuration.items, pack) : configuration.items;
  return items.filter(
    (item) =>
      (kinds?.includes(item.kind) ?? true) &&
      (statuses?.some((each) => each === item.status || each === kebabCase(statusWordOf(item))) ?? true) &&
      (matchers?.some((matches) => namesOf(item).some(matches)) ?? true),
  );
}

export function listItems(written: string, { for: file, format, ...flags }: ListOptions): void {
  const files = new Files(disk);
  const folder = existingPath(files, written);
  if (files.kind(folder) !== 'folder')
    throw new UserError(`${written} is not a folder. For a file’s rules, use --for ${written}.`);
  const configuration = openProject({ ...flags, global: true, folder, files }).configuration();
  const { budgets } = configuration;
  const items = filtered(configuration, flags);
  const path = file === undefined ? undefined : resolvePath(workingFolder, file);
  const uses = path === undefined ? undefined : rulesFor(configuration, path);
  const isFiltered = [flags.kind, flags.status, flags.name, flags.pack].some(Boolean);
  if (format === 'text' && uses) return printRules(show(path!), uses, items);
  if (format === 'text')
    return isFiltered ? printSome(configuration, items, flags.all) : printConfiguration(configuration, flags.all);

  const { surface, name: target } = configuration.context.build();
  const useOf = new Map(uses?.map((use) => [use.item, use]));
  const installed = packsOnceInstalled(configuration);
  printJson({
    surface,
    target,
    items: items.map((item) => {
      const { kind, name, scope, status, reason, detail, trigger, globs, cost, overBudget } = item;
      const winner = winnerOf(item);
      const line =
        item.span.start === 0 ? 1 : new Lines(files.read(item.path).text ?? '').positionAt(item.span.start).line + 1;
      const use = useOf.get(item);
      const forFile = uses &&
        kind === 'rule' && {
          applies: use?.use === 'in-context',
          use: use?.use,
          pattern: use?.pattern && redactValue(use.pattern),
        };
      return {
        kind,
        name: redactProse(name),
        file: show(item.path),
        line,
        scope,
        pack: packOf(configuration.context, item).name,
        status,
        reason,
        detail: detail && redactValue(detail),
        trigger,
        globs: globs?.map((glob) => redactValue(glob.trim())),
        tokens: cost?.tokens,
        overBudget,
        winner: winner && show(winner.path),
        ...forFile,
      };
    }),
    budgets: budgets.map(budgetAsJson),
    onceInstalled:
      installed.length > 0
        ? installed.map(({ name, budgets }) => ({ name, budgets: budgets.map(budgetAsJson) }))
        : undefined,
  });
}

const budgetAsJson = (budget: Budget) => ({
  name: budget.name,
  limit: budget.limit,
  estimatedTokens: budget.used,
  leftOut: budget.leftOut.length,
  bytesToCut: bytesToCut(budget),
});
