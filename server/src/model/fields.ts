// What the frontmatter of skills, rules, workflows and agents says.
import { nameOf, parentOf, stemOf } from '../base/paths';
import { rowOf } from '../platform/kinds';
import { GLOB_KEYS, isTrigger, type Trigger } from '../platform/rules';
import { splitGlobs } from '../syntax/globs';
import { type Entry, entryOf, field, isSet, stringOf } from '../syntax/node';
import type { MarkdownFile } from './file';
import { isNearlySkillFile } from './intent';
import type { Source } from './source';

/** A field that should be text. YAML readers take a number or a boolean there as its text. */
export function textField(file: MarkdownFile, key: string): string | undefined {
  const node = field(file.front.fields, key);
  return isSet(node) && node.type !== 'object' && node.type !== 'array' ? String(node.value).trim() : undefined;
}

/** YAML 1.1, which Antigravity's reader follows for booleans, has more words for them. */
export const BOOLEAN_WORDS = { true: /^(true|yes|on|y)$/i, false: /^(false|no|off|n)$/i };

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
  const trigger = file.kind === 'context' ? 'always_on' : stringOf(field(file.fields, 'trigger'));
  return isTrigger(trigger) ? trigger : undefined;
}

export const globsEntryOf = (file: MarkdownFile): Entry | undefined =>
  GLOB_KEYS.map((key) => entryOf(file.fields, key)).find((entry) => isSet(entry?.node));

/** As written, blanks included. A YAML list gives none, as Antigravity reads none from it. */
export const globsOf = (file: MarkdownFile): string[] => splitGlobs(stringOf(globsEntryOf(file)?.node) ?? '');
