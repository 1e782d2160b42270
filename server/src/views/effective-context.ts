// The rules' text and the list of skills, as the model gets them.
import { redactFile, redactProse } from '../base/redact';
import { byteLength } from '../base/size';
import { count, formatNumber, oneLine } from '../base/words';
import { isMarkdownFile, type MarkdownFile } from '../model/file';
import { expand } from '../model/includes';
import { isPrivate } from '../model/privacy';
import { withFullMentions } from '../model/rule-text';
import { LIMITS } from '../platform/limits';
import type { Project } from '../project/project';
import { describeUse, rulesFor, type RuleUse } from '../resolve/applies';
import type { Item } from '../resolve/precedence';
import { describeUsage } from './budget';
import { labelOf } from './item-row';

const ownLine = (note: string): string => `\n\n<!-- ${note} -->\n\n`;

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`---\n\n## ${title}\n\n${lines.join('\n')}`] : [];

/** Markdown: what is in context once the agent touches `path`, or without one, on every turn. */
export function effectiveContext(project: Project, path?: string): string {
  const configuration = project.configuration();
  const { context, items, budgets } = configuration;
  const uses = rulesFor(configuration, path ?? context.folder);
  const inContext = uses.filter(({ use, pattern }) => use === 'in-context' && (path ?? !pattern));
  const offered = uses.filter(({ use }) => use === 'model').map(({ item }) => item);
  const listed = items.filter(({ kind, status, cost }) => kind !== 'rule' && status === 'active' && cost);
  const describe = (item: Item): string => {
    const description = isPrivate(context, item.source, item.path) ? '' : oneLine(redactProse(item.description ?? ''));
    const title = item.kind === 'rule' ? context.show(item.path) : `${labelOf(item)} (${context.show(item.path)})`;
    return `- ${title}${description && `: ${description}`}`;
  };
  const sections = [
    `# Effective context ${path ? `for ${context.show(path)}` : 'on every turn'}`,
    `${count(inContext.length, 'rule')} in context for ${context.build().name}, with includes expanded and secrets masked.`,
    budgets.map((budget) => `- ${budget.title}: ${describeUsage(budget)}.`).join('\n'),
    ...inContext.map((use) => ruleSection(project, use)),
    ...section('Over budget, so the model gets only the path', offered.filter((item) => item.overBudget).map(describe)),
    ...section('Offered by description, and read on demand', offered.filter((item) => !item.overBudget).map(describe)),
    ...section('Skills, workflows and agents', listed.filter((item) => !item.overBudget).map(describe)),
    ...section(
      'Over budget, so the model gets only the name',
      listed.filter((item) => item.overBudget).map((item) => `- ${labelOf(item)}`),
    ),
  ];
  return `${sections.join('\n\n')}\n`;
}

function ruleSection(project: Project, use: RuleUse): string {
  const file = project.fileAt(use.item.path);
  const body = file && isMarkdownFile(file) ? bodyOf(file) : '';
  return `---\n\n## ${project.context.show(use.item.path)} (${describeUse(use)})\n\n${body}`;
}

function bodyOf(file: MarkdownFile): string {
  const { context, source } = file;
  const { parts, text, cut = text.length } = expand(file);
  // Each part as its own file, and then the whole, since an include can part a secret from the key that gives it away.
  const masked = redactProse(parts.map((part) => redactFile(part.path, part.text)).join(''));
  let body = '';
  let offset = 0;
  let shown = file.path;
  for (const part of parts) {
    const kept = masked.slice(offset, Math.min(cut, offset + part.text.length));
    offset += part.text.length;
    if (!kept.trim()) continue;
    const name = context.show(part.path);
    if (isPrivate(context, source, part.path))
      body += ownLine(`${name} is private, so its ${count(byteLength(kept), 'byte')} are not shown`);
    else body += (part.path === shown ? '' : ownLine(`From ${name}`)) + withFullMentions(file, kept);
    shown = part.path;
  }
  const lost = count(byteLength(text.slice(cut)), 'byte');
  const mark = `**✂ Antigravity cuts the rule here, at ${formatNumber(LIMITS.ruleBytes)} bytes. The agent never sees the last ${lost}.**`;
  return `${body.replaceAll('\r\n', '\n').trim()}${cut < text.length ? `\n\n${mark}` : ''}`;
}
