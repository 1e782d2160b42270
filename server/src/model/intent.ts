import { childPath, nameOf, parentOf } from '../base/paths';
import { WHEN_KEYS } from '../other-hosts/rules';
import { lacks, SINCE } from '../platform/builds';
import { FOLDERS, isKindWith } from '../platform/kinds';
import { CONTEXT_FILES, PERSONAL_ROOT, UNREAD_AGENT_FILE } from '../platform/layout';
import { SERVERS_KEY } from '../platform/mcp';
import { field } from '../syntax/node';
import { type ConfigFile, isMarkdownFile } from './file';

/** A name that can only be an attempt at SKILL.md. */
export const isNearlySkillFile = (name: string): boolean => /^\s*skills?\s*(\.(md|mdc|markdown|txt))+\s*$/i.test(name);

/** A file below `rules/` that a rule names, or whose folder it names, is that rule's material. */
function isMentioned({ context: { files }, source: { root, misplaced }, path }: ConfigFile): boolean {
  const rules = childPath(root, FOLDERS.rule);
  const readers = [
    ...[...files.list(rules).keys()].map((name) => childPath(rules, name)),
    ...[root, parentOf(root)].flatMap((folder) => CONTEXT_FILES.map((name) => childPath(folder, name))),
  ];
  const names = [nameOf(path), ...(misplaced?.cause === 'nested' ? [`${nameOf(parentOf(path))}/`] : [])];
  return readers.some((reader) => names.some((name) => files.read(reader).text?.includes(name)));
}

/**
 * Whether a file is meant as configuration. People keep notes, templates and READMEs beside it, and to call one of
 * those dropped would be a false alarm.
 */
export function isMeantAsConfiguration(file: ConfigFile): boolean {
  const { kind, misplaced } = file.source;
  const name = nameOf(file.path);
  if (file.kind === 'unreadable') return !misplaced || file.problem === 'link-as-text' || isNearlySkillFile(name);
  if (file.kind === 'settings') {
    const hasMoved = !lacks(file.context.build(), SINCE.personalRootInGeminiConfig);
    return ['hooks', SERVERS_KEY, ...(hasMoved ? [PERSONAL_ROOT.key] : [])].some((key) => {
      const value = field(file.root, key);
      return value && (value.type !== 'object' || value.entries.length > 0);
    });
  }
  if (!isMarkdownFile(file)) return true;
  const has = (key: string): boolean => !!field(file.front.fields, key);
  if (name === UNREAD_AGENT_FILE) return true;
  if (name.startsWith('.') && kind !== 'context') return !!file.front.fields;
  if (/^readme\./i.test(name))
    return kind === 'rule' ? has('trigger') : has('description') && (!misplaced || has('name'));
  if (misplaced?.cause === 'unread-place')
    return (kind !== 'rule' && kind !== 'context') || has('trigger') || !isMentioned(file);
  if (!misplaced || misplaced.cause === 'no-plugin-manifest') return true;
  if (kind === 'rule')
    return (
      name.endsWith('.mdc') ||
      WHEN_KEYS.some(has) ||
      (name.endsWith('.md') && misplaced.cause === 'nested' && !isMentioned(file))
    );
  if (kind === 'skill') return isNearlySkillFile(name) || (has('name') && has('description'));
  return has('description') && (!isKindWith('namesItself', kind) || has('name'));
}
