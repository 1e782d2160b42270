import { UserError } from '../../base/errors';
import { resolvePath } from '../../base/paths';
import { redactProse, redactValue } from '../../base/redact';
import { Lines } from '../../base/span';
import { disk } from '../../node/disk';
import { rulesFor } from '../../resolve/applies';
import { bytesToCut } from '../../resolve/budgets';
import { winnerOf } from '../../resolve/precedence';
import { Files } from '../../workspace/files';
import { existingPath, openProject, show, type TargetFlags, workingFolder } from '../open';
import { printJson } from '../terminal';
import { printConfiguration, printRules } from './tree';

export interface ListOptions extends TargetFlags {
  readonly for?: string;
  readonly format: 'text' | 'json';
}

export function listItems(written: string, { for: file, format, ...flags }: ListOptions): void {
  const files = new Files(disk);
  const folder = existingPath(files, written);
  if (files.kind(folder) !== 'folder')
    throw new UserError(`${written} is not a folder. For a file’s rules, use --for ${written}.`);
  const configuration = openProject({ ...flags, global: true, folder, files }).configuration();
  const { items, budgets } = configuration;
  const path = file === undefined ? undefined : resolvePath(workingFolder, file);
  const uses = path === undefined ? undefined : rulesFor(configuration, path);
  if (format === 'text') return uses ? printRules(show(path!), uses, items) : printConfiguration(configuration);

  const { surface, name: target } = configuration.context.build();
  const useOf = new Map(uses?.map((use) => [use.item, use]));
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
    budgets: budgets.map((budget) => ({
      name: budget.name,
      limit: budget.limit,
      estimatedTokens: budget.used,
      leftOut: budget.leftOut.length,
      bytesToCut: bytesToCut(budget),
    })),
  });
}
