// What the frontmatter of skills, rules, workflows and agents says.
import { nameOf, parentOf, stemOf } from '../base/paths';
import { textIn } from '../base/span';
import { rowOf } from '../platform/kinds';
import { GLOB_KEYS, isTrigger, type Trigger } from '../platform/rules';
import { trimmed } from '../syntax/blanks';
import { splitGlobs } from '../syntax/globs';
import { type Entry, entryOf, field, isCollection, isSet, type Node, stringOf } from '../syntax/node';
import type { MarkdownFile } from './file';
import { isNearlySkillFile } from './intent';
import type { Source } from './source';

/** A field that should be text, just as Antigravity takes it. A number or a boolean counts as it is written. */
export function exactText({ text, front }: MarkdownFile, key: string): string {
  const node = field(front.taken ?? front.fields, key);
  if (!node || node.type === 'null' || isCollection(node)) return '';
  if (node.type !== 'string') return textIn(text, node.span);
  // Antigravity trims the frontmatter, so a block of text at its end has no line end.
  const isLastBlock = /[|>]/.test(text.charAt(node.span.start)) && node.span.end >= trimmed(text, front.yaml).end;
  return isLastBlock ? (node.value as string).trimEnd() : (node.value as string);
}

export const textField = (file: MarkdownFile, key: string): string | undefined =>
  exactText(file, key).trim() || undefined;

/** YAML 1.1, which Antigravity's reader follows for booleans, has more words for them. */
export const BOOLEAN_WORDS = { true: /^(true|yes|on|y)$/i, false: /^(false|no|off|n)$/i };

/** The text that Antigravity takes for a boolean, in quotes too. A quoted "true" is not among it. */
export const isBooleanWord = (node: Node): boolean =>
  /^(?:[ynYN]|[Yy]es|YES|[Nn]o|NO|[Oo](?:n|ff)|O(?:N|FF))$/.test(stringOf(node)?.trim() ?? '');

export const flagField = (file: MarkdownFile, key: string): boolean =>
  BOOLEAN_WORDS.true.test(textField(file, key) ?? '');

/** Whether the file is the main one of a folder that is the item. */
export function isInOwnFolder({ kind, path, misplaced }: Source): boolean {
  const { mainFile, isFile } = rowOf(kind) ?? {};
  if (!mainFile) return false;
  if (isFile) return stemOf(path) === stemOf(mainFile);
  return misplaced?.cause !== 'loose' && nameOf(path) !== stemOf(path);
}

/** The name that an item has from its place alone. */
export function nameByPlace(source: Source): string {
  const { kind, path } = source;
  if (isInOwnFolder(source) || (kind === 'skill' && isNearlySkillFile(nameOf(path)))) return nameOf(parentOf(path));
  return kind === 'context' || kind === 'hooks' || kind === 'mcp' ? nameOf(path) : stemOf(path);
}

export function triggerOf(file: MarkdownFile): Trigger | undefined {
  const trigger = file.kind === 'context' ? 'always_on' : stringOf(field(file.front.taken, 'trigger'))?.trim();
  return isTrigger(trigger) ? trigger : undefined;
}

export const globsEntryOf = (file: MarkdownFile): Entry | undefined =>
  GLOB_KEYS.map((key) => entryOf(file.front.taken, key)).find((entry) => isSet(entry?.node) || stringOf(entry?.node));

/** As written, blanks included. A YAML list gives none, as Antigravity reads none from it. */
export const globsOf = (file: MarkdownFile): string[] => splitGlobs(stringOf(globsEntryOf(file)?.node) ?? '');
