// The line above a file: whether it loads, and its size against its limit.
import { label } from '../base/markdown';
import { groupBy } from '../base/memo';
import { redactValue } from '../base/redact';
import { byteLength, characterCount } from '../base/size';
import { capitalize, count, formatNumber } from '../base/words';
import { type ConfigFile, isMarkdownFile, type MarkdownFile } from '../model/file';
import { expand } from '../model/includes';
import { mayLack, SINCE } from '../platform/builds';
import { KINDS } from '../platform/kinds';
import { LIMITS } from '../platform/limits';
import type { Project } from '../project/project';
import { isDropped, type Item, statusWordOf } from '../resolve/precedence';

export function lensesOf(project: Project, file: ConfigFile): string[] {
  const items = project.configuration().items.filter(({ path }) => path === file.path);
  return [...statusOf(items), ...(isMarkdownFile(file) ? sizesOf(file) : [])];
}

function statusOf(items: readonly Item[]): string[] {
  const [first] = items;
  if (!first) return [];
  const noun = KINDS[first.kind].one;
  if (items.length === 1) {
    // The squiggle already says why an item is dropped.
    const more = isDropped(first) ? undefined : (first.reason ?? redactValue(first.detail ?? ''));
    return [label(`${capitalize(statusWordOf(first))} ${noun}${more ? `: ${more}` : ''}`)];
  }
  const tally = [...groupBy(items, statusWordOf)].map(([status, same]) => `${same.length} ${status}`);
  return [`${count(items.length, noun)}: ${tally.join(', ')}`];
}

const against = (size: number, limit: number, unit: string): string =>
  `${formatNumber(size)} of ${formatNumber(limit)} ${unit}${size > limit ? ` (${formatNumber(size - limit)} over)` : ''}`;

function sizesOf(file: MarkdownFile): string[] {
  const { kind, text, front } = file;
  if (kind === 'agent') return [];
  const body = text.slice(front.bodyStart);
  if (kind === 'skill') return [against(byteLength(body), LIMITS.skillBodyBytes, 'bytes')];
  const characters = against(characterCount(body), LIMITS.characters, 'characters');
  if (kind === 'workflow') return [characters];
  const { text: expanded, parts } = expand(file);
  const bytes = against(byteLength(expanded), LIMITS.ruleBytes, parts.length > 1 ? 'bytes with includes' : 'bytes');
  return mayLack(file.context.build(), SINCE.longRules) ? [characters, bytes] : [bytes];
}
