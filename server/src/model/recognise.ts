// What a file outside Antigravity's places is, by its name, its folder's name and its text.
import { nameOf, parentOf, stemOf } from '../base/paths';
import { meantAs, squash } from '../base/words';
import { FOREIGN_RULE_KEYS } from '../other-hosts/rules';
import { FOLDERS } from '../platform/kinds';
import { isSkillFile } from '../platform/layout';
import { SERVERS_KEY } from '../platform/mcp';
import { isTrigger } from '../platform/rules';
import { parseFrontmatter } from '../syntax/frontmatter';
import { field } from '../syntax/node';
import type { Files } from '../workspace/files';
import { hooksIn } from './hooks';
import { intendedServersIn } from './mcp';
import { readJson } from './read-json';

/** What a folder's name says that it holds. `data` is JSON for hooks or servers. */
export type Hint = 'skill' | 'rule' | 'workflow' | 'agent' | 'plugin' | 'data';

const HINTS: readonly [Hint, RegExp][] = [
  ['skill', /skills?$/],
  ['rule', /rules?$/],
  ['workflow', /(?:workflow|command)s?$/],
  ['agent', /^(?:sub|custom)?agents?$/],
  ['plugin', /^plugins?$/],
  ['data', /^(?:hooks?|mcps?|mcpservers|config|settings)$/],
];

/** People put things aside under such names on purpose. */
const SHELVED =
  /templat|example|sample|archive|backup|disabled|inactive|unused|draft|deprecated|library|catalog|available|optional|vendor|fixture|builtin|cache|(?:^|[^a-z])(?:old|off|bak|orig|tests?|te?mp|dist)(?:[^a-z]|$)/i;

export const isShelved = (name: string): boolean => SHELVED.test(name);

export function hintOf(name: string): Hint | undefined {
  const word = meantAs(name, Object.values(FOLDERS)) ?? squash(name);
  return isShelved(name) ? undefined : HINTS.find(([, pattern]) => pattern.test(word))?.[0];
}

export const isNearlyContextFile = (name: string): boolean =>
  /^(?:agents?|gemini)(?:\.(?:md|markdown|txt))+$|^\.(?:agents?|antigravity|gemini)[-_]?rules$/i.test(name);

export type Recognised = 'skill' | 'rule' | 'workflow' | 'agent' | 'context' | 'hooks' | 'mcp' | 'settings';

/** A file whose frontmatter says what it is. `hint` decides between kinds that look alike. */
export function kindByFrontmatter(files: Files, path: string, hint?: Hint): Recognised | undefined {
  const { fields } = parseFrontmatter(files.read(path).text ?? '');
  const has = (key: string): boolean => !!field(fields, key);
  if (isTrigger(field(fields, 'trigger')?.value) || path.endsWith('.mdc')) return 'rule';
  if ([...FOREIGN_RULE_KEYS.keys()].some(has) && hint === 'rule') return 'rule';
  if (!has('description')) return undefined;
  if (hint === 'workflow') return hint;
  return has('name') && (hint === 'agent' || hint === 'skill') ? hint : undefined;
}

function kindOfJson(files: Files, path: string): Recognised | undefined {
  const name = nameOf(path);
  if (/^(?:settings|config)\.json$/i.test(name)) return 'settings';
  if (!/mcp|hook|server|config/i.test(path.slice(parentOf(parentOf(path)).length))) return undefined;
  const root = readJson(files, path)?.root;
  if (intendedServersIn(root).length > 0 && (/mcp/i.test(name) || field(root, SERVERS_KEY))) return 'mcp';
  const hooks = root ? hooksIn(root) : [];
  const lists = hooks.flatMap(({ events }) => events);
  return lists.some(({ event, entry }) => event && entry.node.type === 'array') ? 'hooks' : undefined;
}

/** `hint` is that of the file's folder. */
export function kindOfFile(files: Files, path: string, hint?: Hint): Recognised | undefined {
  const name = nameOf(path);
  if (isShelved(name) && !hint) return undefined;
  if (/\.json(?:c|\.json|\.txt)?$/i.test(name)) return hint && hint !== 'data' ? undefined : kindOfJson(files, path);
  if (name.endsWith('.toml')) return hint === 'workflow' ? hint : undefined;
  if (isSkillFile(name)) return 'skill';
  const isMarkdown = /\.mdc?$/i.test(name) && !/^(?:readme|index|\.)/i.test(name);
  const declared = isMarkdown && kindByFrontmatter(files, path, hint);
  if (declared) return declared;
  if (isNearlyContextFile(name) && (!hint || hint === 'rule')) return 'context';
  if (isMarkdown && (hint === 'rule' || hint === 'workflow')) return hint;
  return isMarkdown && !hint && /^(?:global_?)?rules?$/i.test(stemOf(path)) ? 'rule' : undefined;
}
