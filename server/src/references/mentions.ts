// Paths in running text, code and commands. Only one that leads to something counts, which is how it is told from "and/or".
import { isWithin, parentOf, pathsUpFrom, resolvePath } from '../base/paths';
import type { Span } from '../base/span';
import type { Context } from '../model/context';
import type { Files } from '../workspace/files';
import type { Reference } from './reference';

const LETTERS = String.raw`\w.+\-\u00C0-\u1FFF\u3040-\uD7FF`;
const WORD = new RegExp(String.raw`(?:\b[A-Za-z]:(?=[\\/]))?[${LETTERS}@~%\\/]+`, 'g');
const NAME = new RegExp(String.raw`[${LETTERS}@]+`, 'y');
const SEPARATOR = /\/|\\{1,2}/y;
/** What stands before the path itself: an `@`, the home folder or the rest of a variable's name. */
const LEAD = /^(?:@|~[\\/]+|%\w+%[\\/]+)/;
const HOME = /(?:~|\$\{?HOME\}?"?|%USERPROFILE%)[\\/]+$/;
const MOST_SPACES_IN_NAME = 4;

/** How far a path leads from one folder. */
interface Walk {
  readonly base: string;
  readonly target: string;
  readonly end: number;
  readonly steps: number;
}

function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** The name of something in `folder` that stands at `offset`. It may hold spaces, and a full stop may follow it. */
function nameAt(files: Files, folder: string, text: string, offset: number, spaces: number): string | undefined {
  let found: string | undefined;
  let name = matchAt(NAME, text, offset);
  for (let tried = 0; name && tried <= spaces; tried++) {
    const spellings = [name, name.replace(/(?<=[^.])\.+$/, '')];
    found = spellings.find((each) => files.kind(resolvePath(folder, each))) ?? found;
    const end = offset + name.length;
    const next = text[end] === ' ' && matchAt(NAME, text, end + 1);
    name = next ? `${name} ${next}` : undefined;
  }
  return found;
}

/** It ends at the last name that exists, never at a `..`. */
function walkFrom(files: Files, base: string, text: string, start: number): Walk | undefined {
  let walk: Walk | undefined;
  let target = base;
  for (let offset = start, steps = 1; ; steps++) {
    const name = nameAt(files, target, text, offset, steps > 1 ? MOST_SPACES_IN_NAME : 0);
    if (!name) return walk;
    target = resolvePath(target, name);
    offset += name.length;
    if (name !== '.' && name !== '..') walk = { base, target, end: offset, steps };
    const separator = matchAt(SEPARATOR, text, offset);
    if (!separator) return walk;
    offset += separator.length;
  }
}

/** The folders at which a relative path in the file at `path` may start, nearest first. */
export function basesAround({ files, folder, home, repository }: Context, path: string): string[] {
  const top = [repository(), home].find((each) => each && isWithin(each, path)) ?? parentOf(path);
  const isInProject = top === repository();
  const real = parentOf(files.realPath(path));
  return [...new Set([...pathsUpFrom(parentOf(path), top), real, ...(isInProject ? [folder] : [])])];
}

/** Where the path in `word` starts, and the folders that it may start at. Undefined for an address. */
function startOf(
  context: Context,
  before: string,
  word: string,
  bases: readonly string[],
): { skip: number; bases: readonly string[] } | undefined {
  if (word.startsWith('//')) {
    const isFileAddress = before.endsWith('file:') && word.startsWith('///');
    return isFileAddress ? { skip: 3, bases: ['/'] } : undefined;
  }
  const drive = /^[A-Za-z]:[\\/]+/.exec(word)?.[0];
  if (drive) return { skip: drive.length, bases: [resolvePath(drive)] };
  const lead = (before.endsWith('$') ? /^\w+[\\/]+/ : LEAD).exec(word)?.[0] ?? /^\/?/.exec(word)?.[0] ?? '';
  if (HOME.test(before + lead)) return { skip: lead.length, bases: context.home ? [context.home] : [] };
  // After a variable or a wildcard, and in an ignore file, a slash is not the top of the disk.
  return { skip: lead.length, bases: lead === '/' ? [...bases, '/'] : bases };
}

/** The walk that leads furthest. Two that lead equally far to different things leave a plain path in doubt. */
function bestOf(files: Files, walks: readonly Walk[], word: string): Walk | undefined {
  const most = Math.max(...walks.map(({ steps }) => steps));
  const [first, ...others] = walks.filter(({ steps }) => steps === most);
  const isInDoubt = others.some(({ target }) => files.realPath(target) !== files.realPath(first?.target ?? target));
  return isInDoubt && !/^\.\.?[\\/]/.test(word) ? undefined : first;
}

/** In one line of the file at `path`. */
export function mentionsOnLine(context: Context, path: string, text: string, line: Span): Reference[] {
  const { files } = context;
  const references: Reference[] = [];
  const ownBases = basesAround(context, path);
  let cd: { folder: string; end: number } | undefined;
  for (const { 0: word, index } of text.slice(line.start, line.end).matchAll(WORD)) {
    const offset = line.start + index;
    const before = text.slice(Math.max(line.start, offset - 12), offset);
    const followsCd = /\bcd +\\?["']?$/.test(before);
    if (!followsCd && !/[\\/]|\w\.[A-Za-z]/.test(word)) continue;
    // A `cd` holds to the end of its command, which in JSON is that of its string.
    const isAfterCd = cd && !(path.endsWith('.json') && /(?<!\\)"/.test(text.slice(cd.end, offset)));
    const bases = cd && isAfterCd ? [cd.folder] : ownBases;
    const origin = startOf(context, before, word, bases);
    if (!origin || offset < (references.at(-1)?.span.end ?? 0)) continue;
    const start = offset + origin.skip;
    // One name alone is too common to count, unless it is all that is written and lies beside the file.
    const counts = ({ steps, base, end }: Walk): boolean => {
      const isWhole = /^[\\/.]*$/.test(word.slice(end - offset));
      const isBareSlash = word.startsWith('/') && !/[})"]$/.test(before) && !word.includes('.');
      return steps > 1 || (base === bases[0] && isWhole && !isBareSlash);
    };
    const walks = origin.bases.flatMap((base) => walkFrom(files, base, text, start) ?? []).filter(counts);
    const walk = bestOf(files, walks, word);
    if (!walk) continue;
    const { base, target, end } = walk;
    references.push({ path, span: { start, end }, written: text.slice(start, end), base, target, form: 'mention' });
    if (followsCd && files.kind(target) === 'folder') cd = { folder: target, end };
  }
  return references;
}
