import { UserError } from '../base/errors';
import { redactProse } from '../base/redact';
import { count, formatNumber } from '../base/words';
import { PrunedItems } from '../node/pruned';
import { readUsage } from '../node/transcripts';
import { writeChange } from '../node/write';
import type { Project } from '../project/project';
import type { Reach } from '../protocol/views';
import { totalOf } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { isExcluded, type Item, winnerOf } from '../resolve/precedence';
import { itemsInPacks, itemsNamed } from '../resolve/select';
import { type Proposal, proposePruning, prune, PRUNE_REASONS, type PruneReason } from '../switching/prune';
import { isHeldInHome, reachesOf } from '../switching/reach';
import { switchItems } from '../switching/switch';
import { describeTranscripts } from '../usage/of-item';
import type { Usage } from '../usage/tally';
import { describeUsage } from '../views/budget';
import { labelOf } from '../views/item-row';
import { withProjectLocked } from './locked';
import { machine, openProject, show, type TargetFlags } from './open';
import { printSwitched } from './switch';
import { colors, print, printJson } from './terminal';

export interface PruneFlags extends TargetFlags {
  readonly usage?: boolean;
  readonly keep?: readonly string[];
  readonly pack?: readonly string[];
  readonly only?: readonly PruneReason[];
  readonly global?: boolean;
  readonly all?: boolean;
  readonly write?: boolean;
  readonly undo?: boolean;
  readonly format: 'text' | 'json';
}

const PACKS_SHOWN = 12;
const NAMES_SHOWN = 6;

const reachOf = ({ global }: PruneFlags): Reach => (global ? 'global' : 'project');

function propose(project: Project, flags: PruneFlags, usage: Usage | undefined): Proposal {
  const configuration = project.configuration();
  const { items } = configuration;
  return proposePruning(configuration, {
    reach: reachOf(flags),
    usage,
    keep: flags.keep && itemsNamed(items, flags.keep),
    drop:
      flags.pack &&
      itemsInPacks(
        configuration,
        items.filter(({ cost }) => cost),
        flags.pack,
      ),
    only: flags.only,
  });
}

function printProposal({ budget, packs, proposed }: Proposal, flags: PruneFlags, usage: Usage | undefined): void {
  const leftOut = budget.leftOut.length > 0 ? ` Antigravity leaves out ${formatNumber(budget.leftOut.length)}.` : '';
  const columns = (...cells: (string | number)[]): string =>
    cells.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : cell).padStart(8)).join('');
  const shown = flags.all ? packs : packs.slice(0, PACKS_SHOWN);
  print([[colors.bold, budget.title], `: ${describeUsage(budget)}.${leftOut}`], '');
  if (packs.length > 0) print([[colors.dim, `${columns('tokens', 'items', 'to go')}  pack`]]);
  for (const { name, tokens, candidates } of shown)
    print(`${columns(tokens, candidates.length, candidates.filter(({ reason }) => reason).length)}  ${name}`);
  if (packs.length > shown.length)
    print(`${columns('', '', '')}  and ${formatNumber(packs.length - shown.length)} more`);
  print(
    '',
    usage
      ? describeTranscripts(usage)
      : 'Use was not looked up. With --usage, what was never used goes first, and what was used stays.',
  );
  for (const [reason, words] of Object.entries(PRUNE_REASONS)) {
    const own = proposed.filter((each) => each.reason === reason);
    const names = own.slice(0, flags.all ? Infinity : NAMES_SHOWN).map(({ item }) => labelOf(item));
    if (own.length > 0)
      print(
        '',
        [[colors.bold, `${formatNumber(own.length)} ${words}`], `, with ${count(totalOf(own), 'token')}:`],
        `  ${names.join(', ')}${own.length > names.length ? ', … (--all names them)' : ''}`,
      );
  }
  print('');
}

/** Why the proposal does not reach the goal, or does not reach as far as the user may think. */
function caveatsOn(
  { items }: Configuration,
  { budget, packs, rest }: Proposal,
  { global, keep, only }: PruneFlags,
): string[] {
  const outOfReach = packs
    .flatMap(({ candidates }) => candidates)
    .filter(({ canSwitch, item }) => !canSwitch && reachesOf(item).length > 0);
  const isOnElsewhere = (item: Item): boolean =>
    item.scope === 'global' &&
    !!item.cost &&
    (isExcluded(item) ? !isHeldInHome(item) : winnerOf(item)?.scope === 'workspace');
  const unseen = global ? items.filter(isOnElsewhere).length : 0;
  const hindrance = (keep ?? only) ? 'with what --keep or --only spares' : 'with what has no switch';
  const remedy =
    rest - totalOf(outOfReach) <= budget.limit
      ? `For the rest, run it ${global ? 'without' : 'with'} --global too.`
      : `It cannot fit ${hindrance}.`;
  return [
    ...(rest > budget.limit ? [remedy] : []),
    ...(unseen > 0
      ? [
          `Not counted: ${count(unseen, 'global item')} that only this project switches off or shadows. To prune those too, run it in your home folder.`,
        ]
      : []),
  ];
}

function closingLines({ budget, proposed, rest }: Proposal, { global }: PruneFlags): string[] {
  if (proposed.length === 0) return ['There is nothing to propose.'];
  const isMostlyGlobal = 2 * proposed.filter(({ item }) => item.scope === 'global').length > proposed.length;
  return [
    `Without them: ${describeUsage({ ...budget, used: rest })}.`,
    `Nothing was written. Add --write to switch them off for ${global ? 'all your projects' : 'this project'}, and --keep NAME… to spare some.`,
    ...(!global && isMostlyGlobal
      ? [
          'Most are your own global ones: with --global they go for all your projects, and no file of this project changes.',
        ]
      : []),
  ];
}

const asJson = ({ budget, packs, proposed, rest }: Proposal, usage: Usage | undefined) => ({
  limit: budget.limit,
  tokens: budget.used,
  tokensAfter: rest,
  transcripts: usage && { conversations: usage.conversations, unknown: usage.unknown, since: usage.since },
  packs: packs.map(({ name, tokens, candidates }) => ({ name, tokens, items: candidates.length })),
  proposed: proposed.map(({ item, pack, tokens, reason }) => ({
    kind: item.kind,
    name: redactProse(item.name),
    file: show(item.path),
    pack: pack.name,
    tokens,
    reason,
  })),
});

function undo(project: Project, reach: Reach): void {
  const { items } = project.configuration();
  const record = new PrunedItems(project.context, reach);
  const switched = switchItems(project, record.among(items), true, reach);
  writeChange(switched.change);
  record.remove(switched.items);
  printSwitched(project, switched, 'Switched on');
  if (switched.items.length > 0) return;
  const hasGlobal = reach === 'project' && new PrunedItems(project.context, 'global').among(items).length > 0;
  print(
    hasGlobal
      ? 'It pruned for all projects. Add --global.'
      : 'No pruning is on record here. "agylens enable" switches any item on.',
  );
}

export async function pruneToFit(flags: PruneFlags): Promise<void> {
  const reach = reachOf(flags);
  if (flags.undo) return withProjectLocked(flags, (project) => undo(project, reach));
  if (flags.only?.includes('unused') && !flags.usage) throw new UserError('--only unused needs --usage.');
  const usage = flags.usage ? await readUsage(machine.home) : undefined;
  const isText = flags.format === 'text';
  if (!flags.write) {
    const project = openProject({ ...flags, global: true });
    const proposal = propose(project, flags, usage);
    if (!isText) return printJson(asJson(proposal, usage));
    printProposal(proposal, flags, usage);
    return print(...closingLines(proposal, flags), ...caveatsOn(project.configuration(), proposal, flags));
  }
  withProjectLocked(flags, (project) => {
    const proposal = propose(project, flags, usage);
    const switched = prune(
      project,
      proposal.proposed.map(({ item }) => item),
      reach,
    );
    new PrunedItems(project.context, reach).add(switched.items);
    writeChange(switched.change);
    if (!isText) return printJson({ ...asJson(proposal, usage), tokensAfter: switched.tokens[1].customizations });
    printProposal(proposal, flags, usage);
    printSwitched(project, switched, 'Switched off');
    print(...caveatsOn(project.configuration(), proposal, flags));
    print(
      switched.items.length > 0
        ? `To take it back, run "agylens prune --undo${flags.global ? ' --global' : ''}".`
        : 'There is nothing to switch off.',
    );
  });
}
