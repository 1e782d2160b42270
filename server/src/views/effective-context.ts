// The rules' text as the agent gets it.
import { redactFile, redactProse } from '../base/redact';
import { byteLength } from '../base/size';
import { count, formatNumber } from '../base/words';
import { isMarkdownFile, type MarkdownFile } from '../model/file';
import { expand } from '../model/includes';
import { isPrivate } from '../model/privacy';
import { BUDGETS, LIMITS } from '../platform/limits';
import type { Project } from '../project/project';
import { describeUse, rulesFor, type RuleUse } from '../resolve/applies';
import { describeUsage } from './budget';

const ownLine = (note: string): string => `\n\n<!-- ${note} -->\n\n`;

/** Markdown: the rules in context once the agent touches `path`, or without one, on every turn. */
export function effectiveContext(project: Project, path?: string): string {
  const { context, items, budgets } = project.configuration();
  const uses = rulesFor(items, path ?? context.folder);
  const inContext = uses.filter(({ use, pattern }) => use === 'in-context' && (path ?? !pattern));
  const budget = budgets.find(({ name }) => name === 'rules')!;
  const overflow =
    budget.used > budget.limit ? ` That is over the limit, so Antigravity ${BUDGETS.rules.overflow}.` : '';
  const offered = uses.filter(({ use }) => use === 'model').map(({ item }) => `- ${context.show(item.path)}`);
  const sections = [
    `# Effective context ${path ? `for ${context.show(path)}` : 'on every turn'}`,
    `${count(inContext.length, 'rule')} in context, with includes expanded and secrets masked.\n` +
      `The rules budget holds ${describeUsage(budget)}, by estimate.${overflow}`,
    ...inContext.map((use) => ruleSection(project, use)),
    ...(offered.length > 0 ? [`---\n\n## Offered by description, and read on demand\n\n${offered.join('\n')}`] : []),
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
    else body += (part.path === shown ? '' : ownLine(`From ${name}`)) + kept;
    shown = part.path;
  }
  const lost = count(byteLength(text.slice(cut)), 'byte');
  const mark = `**✂ Antigravity cuts the rule here, at ${formatNumber(LIMITS.ruleBytes)} bytes. The agent never sees the last ${lost}.**`;
  return `${body.replaceAll('\r\n', '\n').trim()}${cut < text.length ? `\n\n${mark}` : ''}`;
}
