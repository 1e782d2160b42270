// Everything about one item that bears on whether the agent uses it.
import { paragraphs, sentence } from '../base/markdown';
import { redactProse } from '../base/redact';
import { capitalize, count, formatNumber, oneLine, quote, quoteAll } from '../base/words';
import { automaticFixes, type Finding } from '../checks/check';
import type { Context } from '../model/context';
import { flagField } from '../model/fields';
import { isMarkdownFile } from '../model/file';
import { handlersIn } from '../model/hooks';
import { isPrivate } from '../model/privacy';
import { readJson } from '../model/read-json';
import { MANUAL_ONLY_KEY, SKILL_HOSTS } from '../other-hosts/skills';
import { KINDS } from '../platform/kinds';
import { adviceOn } from '../resolve/budgets';
import type { Configuration } from '../resolve/configuration';
import { packOf } from '../resolve/packs';
import { type Item, statusWordOf, winnerOf } from '../resolve/precedence';
import { isHeldInHome, whyNoSwitch } from '../switching/reach';
import { describeTranscripts, describeUses, leavesSigns } from '../usage/of-item';
import type { Usage } from '../usage/tally';
import { describeUsage } from './budget';
import { labelOf, titleOf } from './item-row';
import { rivalsOf } from './rivals';
import { problemsOf, type Snapshot } from './snapshot';

export interface Explanation {
  readonly title: string;
  /** Each with at least one line. */
  readonly facts: readonly { readonly topic: string; readonly lines: readonly string[] }[];
}

type Lines = (string | false | undefined)[];

const PROBLEMS_SHOWN = 5;

function loading({ context, items }: Configuration, item: Item): Lines {
  const { status, reason, kind } = item;
  if (item.overBudget)
    return [`Only in part. Its budget is full, so the model gets only its ${kind === 'rule' ? 'path' : 'name'}.`];
  if (status === 'active') return ['Yes.'];
  const plugin = items.find(
    (other) => other.kind === 'plugin' && other.source.plugin === item.source.plugin && other.status === 'disabled',
  );
  const off = plugin ?? item;
  const remedy =
    status === 'disabled' &&
    !whyNoSwitch(off) &&
    context.steps.switchOn(off.kind, redactProse(off.name), off.scope, isHeldInHome(off));
  return [`No, it is ${statusWordOf(item)}. ${reason}`, remedy && `To switch it on, ${remedy}.`];
}

function problems(snapshot: Snapshot, item: Item): Lines {
  const { context } = snapshot.configuration;
  const all = problemsOf(snapshot, item);
  const fixOf = (finding: Finding): string => {
    const [fix] = automaticFixes(finding);
    return fix ? ` For the fix, ${context.steps.fix(fix.safety === 'safe', item.scope === 'global')}.` : '';
  };
  const lines = all.slice(0, PROBLEMS_SHOWN).map((finding) => {
    const message = finding.message === item.reason ? 'the above.' : finding.message;
    return `${capitalize(finding.severity)} ${finding.check}: ${message}${fixOf(finding)}`;
  });
  return [...lines, all.length > lines.length && `And ${formatNumber(all.length - lines.length)} more.`];
}

const shadowed = ({ context, items }: Configuration, item: Item): Lines =>
  items.filter((other) => winnerOf(other) === item && other.name === item.name).map(({ path }) => context.show(path));

function costs({ context, budgets }: Configuration, item: Item): Lines {
  const { cost, kind, status } = item;
  const budget = budgets.find(({ name }) => name === cost?.budget);
  if (kind === 'mcp' && !cost)
    return [
      status === 'active' && `Unknown until Antigravity has connected to it. To see it now, ${context.steps.probe()}.`,
    ];
  if (!cost || !budget)
    return [KINDS[kind].syntax === 'markdown' && status === 'active' && 'Nothing until it is used.'];
  const own = `${count(cost.tokens, 'token')}${cost.parts ? ` for ${count(cost.parts.length, 'tool')}` : ''}`;
  if (status !== 'active') return [`${own}, if it loaded.`];
  const fits = budget.used > budget.limit ? 'It fits, as larger ones are left out' : 'It fits';
  const fit = item.overBudget ? 'It does not fit' : fits;
  return [
    `${own}. ${fit}. The whole budget is at ${describeUsage(budget)}.`,
    item.overBudget && adviceOn(budget, context),
  ];
}

function triggers({ project }: Snapshot, item: Item): Lines {
  const { kind, name, trigger, globs = [], detail } = item;
  const { context } = project;
  const file = project.fileAt(item.path);
  const description =
    item.description &&
    !isPrivate(context, item.source, item.path) &&
    `"${oneLine(redactProse(item.description), 400)}"`;
  const byModel = description
    ? `The model, by this description: ${description}`
    : 'Not the model, which has no description to pick it by.';
  const hasFlag = (key: string): boolean => kind === 'skill' && !!file && isMarkdownFile(file) && flagField(file, key);
  if (KINDS[kind].isListed)
    return [
      hasFlag(MANUAL_ONLY_KEY) ? `Not the model, as it has ${MANUAL_ONLY_KEY}.` : byModel,
      KINDS[kind].isCommand &&
        !hasFlag(SKILL_HOSTS.antigravity.modelOnly?.key ?? '') &&
        `You, with /${redactProse(name)}`,
    ];
  if (kind === 'hook')
    return handlersIn(readJson(context.files, item.path)?.root)
      .filter(({ hook }) => hook === name)
      .map(({ event, group }) => `${event}${group?.matcher ? `, for tools that match ${quote(group.matcher)}` : ''}`);
  if (kind === 'mcp') return ['The model, which calls its tools by name.'];
  if (!trigger) return [kind === 'sidecar' && detail];
  const ofRule = {
    always_on: 'Every turn.',
    manual: `You, with @${redactProse(name)}`,
    model_decision: byModel,
    glob: `Work on a file that matches ${quoteAll(
      globs.map((glob) => glob.trim()),
      'or',
    )}.`,
  };
  return [ofRule[trigger]];
}

function use({ steps }: Context, item: Item, usage: Usage | undefined): Lines {
  if (!leavesSigns(item)) return [item.kind === 'rule' && 'Unknown, as a rule leaves no sign in a transcript.'];
  if (!usage) return [`Not looked up. To read your local transcripts, ${steps.readUsage}.`];
  return [`${capitalize(describeUses(usage, item) ?? 'no failure was seen')}. ${describeTranscripts(usage)}`];
}

const rivals = (configuration: Configuration, item: Item): Lines =>
  rivalsOf(configuration, item).map((other) => {
    const text = isPrivate(configuration.context, other.source, other.path) ? '' : redactProse(other.description ?? '');
    return `${labelOf(other)}${other.overBudget ? ' (over budget)' : ''}: ${oneLine(text, 140)}`;
  });

export function explainItem(snapshot: Snapshot, item: Item, usage?: Usage): Explanation {
  const { configuration } = snapshot;
  const { context } = configuration;
  const pack = packOf(context, item).name;
  const place = context.show(item.path);
  const topics: Record<string, Lines> = {
    Where: [place.startsWith(pack) ? place : `${place}, from ${pack}`],
    Loads: loading(configuration, item),
    Problems: problems(snapshot, item),
    Shadows: shadowed(configuration, item),
    Cost: costs(configuration, item),
    Trigger: triggers(snapshot, item),
    Use: use(context, item, usage),
    'Competes with': rivals(configuration, item),
  };
  const facts = Object.entries(topics).map(([topic, lines]) => ({
    topic,
    lines: [...new Set(lines)].flatMap((line) => line || []),
  }));
  return { title: titleOf(item), facts: facts.filter(({ lines }) => lines.length > 0) };
}

export const asMarkdown = ({ title, facts }: Explanation): string =>
  paragraphs(`# ${sentence(title)}`, ...facts.flatMap(({ topic, lines }) => [`## ${topic}`, ...lines.map(sentence)]));
