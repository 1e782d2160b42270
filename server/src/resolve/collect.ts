// The items in one folder of skills, rules, workflows, agents or sidecars, and the files there that just miss.
import { childPath, nameOf, parentOf } from '../base/paths';
import { isNearlySkillFile } from '../model/intent';
import { hintOf, kindByFrontmatter, type Recognised } from '../model/recognise';
import { type FolderKind, KINDS } from '../platform/kinds';
import { AGENT_FILE, CONTEXT_FILES, SKILL_FILE, UNREAD_AGENT_FILE } from '../platform/layout';
import { type Discovery, fileAt, found, isLocked, mainFileIn, namesIn, type Origin, type Search } from './search';
import { strayAt } from './strays';

export type PlainKind = Exclude<FolderKind, 'plugin'>;

/** How far below an item's place to look for misplaced ones. */
const NESTING_SEARCHED = 5;
const NEARLY_MARKDOWN = /\.(md|mdc|markdown|txt)$/i;

export function* collect(search: Search, kind: PlainKind, folder: string, origin: Origin): Discovery {
  const here = search.context.files.kind(folder);
  if (here !== 'folder') return yield* notAFolder(search, kind, folder, origin);
  if (isLocked(search, folder)) return yield found(kind, folder, origin);
  const names = [...namesIn(search, folder)];
  // Of two skills with one name, the first by the path of its file wins.
  if (kind === 'skill') names.sort((a, b) => (`${a}/` < `${b}/` ? -1 : 1));
  for (const name of names) {
    const path = childPath(folder, name);
    if (!name.startsWith('.') || isHiddenItem(search, kind, path)) yield* itemAt(search, kind, path, origin);
  }
}

/** Editors and tools keep much under names with a dot, so only what loads counts. */
function isHiddenItem(search: Search, kind: PlainKind, path: string): boolean {
  const { loadsHidden, isFile } = KINDS[kind];
  if (!loadsHidden) return false;
  return isFile ? path.endsWith('.md') && !search.context.files.read(path).problem : !!mainFileIn(search, kind, path);
}

/** Where a folder should be: a dangling link, or a file that may be a link checked out as text. */
export function* notAFolder({ context }: Search, kind: PlainKind, path: string, origin: Origin): Discovery {
  const here = context.files.kind(path);
  if (here === 'dangling') yield found(kind, path, origin);
  else if (here === 'file') yield found(kind, path, origin, { cause: 'loose', place: path });
}

export function* itemAt(search: Search, kind: PlainKind, path: string, origin: Origin, depth = 0): Discovery {
  const { files } = search.context;
  const here = files.kind(path);
  const nested = depth > 0 ? ({ cause: 'nested', place: path } as const) : undefined;
  if (here !== 'folder') return yield* fileItem(search, kind, path, origin, nested);
  const listing = files.list(path);
  const main = KINDS[kind].mainFile ?? '';
  const mainFile = mainFileIn(search, kind, path);
  if (mainFile) return yield found(kind, mainFile, origin, nested);
  if (main && !nested && files.isLocked(path))
    return yield found(kind, files.kind(childPath(path, main)) ? childPath(path, main) : path, origin);
  // An agent or a workflow may keep skills of its own.
  const holdsNoSkills = kind === 'rule' || (kind === 'workflow' && depth === 0);
  if (holdsNoSkills && listing.has(SKILL_FILE) && !origin.misplaced)
    return yield found('skill', childPath(path, SKILL_FILE), origin, { cause: 'unread-place', place: path });
  if (KINDS[kind].syntax === 'json' || listing.has(SKILL_FILE)) return;
  const standIn = standInFor(kind, path, [...listing.keys()]);
  if (standIn) yield found(kind, standIn, origin, { cause: 'misnamed', place: standIn });
  if ((standIn && (kind === 'agent' || isNearlySkillFile(nameOf(standIn)))) || depth >= NESTING_SEARCHED) return;
  for (const name of namesIn(search, path)) {
    const inner = childPath(path, name);
    const isFile = files.kind(inner) !== 'folder';
    if (name.startsWith('.') || name === 'node_modules' || inner === standIn || (isFile && !KINDS[kind].isFile))
      continue;
    // Past the first level, a link to a folder is more likely a loop than a place for items.
    if (isFile || depth === 0 || listing.get(name) === 'folder') yield* itemAt(search, kind, inner, origin, depth + 1);
  }
}

function standInFor(kind: PlainKind, folder: string, names: readonly string[]): string | undefined {
  const markdown = names.filter((name) => name.endsWith('.md'));
  const likely = [`${nameOf(folder)}.md`, 'README.md', ...(markdown.length === 1 ? markdown : [])];
  const name =
    kind === 'skill'
      ? (names.find(isNearlySkillFile) ?? likely.find((each) => names.includes(each)))
      : names.find((each) => kind === 'agent' && [AGENT_FILE, UNREAD_AGENT_FILE].includes(each.toLowerCase()));
  return name && childPath(folder, name);
}

/** What a file that does not load is, if it is plainly of another kind than its folder. */
function otherKindOf({ context }: Search, kind: PlainKind, path: string): Recognised | undefined {
  const meant = kindByFrontmatter(context.files, path, hintOf(nameOf(parentOf(path))));
  return meant === kind || meant === 'skill' ? undefined : meant;
}

function* fileItem(
  search: Search,
  kind: PlainKind,
  path: string,
  origin: Origin,
  nested?: { cause: 'nested'; place: string },
): Discovery {
  const name = nameOf(path);
  const isMarkdown = NEARLY_MARKDOWN.test(name);
  const meant = isMarkdown && !origin.misplaced && (!!nested || !KINDS[kind].isFile) && otherKindOf(search, kind, path);
  if (meant) {
    yield strayAt({ origin }, meant, path, path);
  } else if (!KINDS[kind].isFile) {
    const mayBeItem = isMarkdown || !name.includes('.') || search.context.files.kind(path) === 'dangling';
    if (mayBeItem && !nested) yield* notAFolder(search, kind, path, origin);
  } else if (kind === 'rule' && !nested && CONTEXT_FILES.includes(name)) {
    yield* fileAt(search, 'context', path, origin);
  } else if (isMarkdown || (origin.misplaced && name.endsWith('.toml'))) {
    yield found(kind, path, origin, nested ?? (name.endsWith('.md') ? undefined : { cause: 'misnamed', place: path }));
  }
}
