// Antigravity's patterns. Glob libraries for JavaScript differ from it in brackets, braces, parentheses and bars.
import { nameOf } from '../base/paths';

/** Each star multiplies the ways to fail a match, so a pattern with a great many is not tried. */
const MOST_STARS = 8;

const ESCAPE = /\\[^]/u;
const CLASS = /\[[!^]?(?:\\[^]|[^\]\\])+\]/u;
const PART = new RegExp(`${ESCAPE.source}|${CLASS.source}|[^]`, 'gu');

const literal = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;

function classOf(written: string): string {
  const [, not, members = ''] = /^\[([!^](?!\]$))?([^]*)\]$/.exec(written) ?? [];
  const ranges = members.replace(/\\?([^])(?:-\\?([^]))?/gu, (_, from: string, to?: string) => {
    if (to === undefined) return literal(from);
    return from <= to ? `${literal(from)}-${literal(to)}` : literal(from);
  });
  return `[${not ? '^' : ''}${ranges}]`;
}

/** The parts of a pattern without its braces, which hold no comma by now. Undefined if one is left open. */
function partsOf(pattern: string): string[] | undefined {
  const parts: string[] = [];
  let depth = 0;
  for (const part of pattern.match(PART) ?? []) {
    if (part === '[' || part === '\\') return undefined;
    if (part === '{') depth++;
    else if (part === '}' && depth > 0) depth--;
    else parts.push(part);
  }
  return depth > 0 ? undefined : parts;
}

function sourceOf(part: string): string {
  if (part === '*' || part === '/') return part;
  if (part === '?') return '[^\\u{2f}]';
  return part.startsWith('[') ? classOf(part) : literal(part.replace(/^\\/, ''));
}

/** A pattern without commas as a regular expression. Undefined if it is malformed. */
export function expressionOf(pattern: string): RegExp | undefined {
  const source = partsOf(pattern)
    ?.map(sourceOf)
    .join('')
    .replace(/(?<=^|\/)(?:\*\*\/)+|\/\*\*$|^\*\*$|\*+/g, (stars) => {
      if (stars.endsWith('/')) return '(?:[^]*/)?';
      return stars.startsWith('/') ? '(?:/[^]*)?' : '[^/]*';
    });
  return source === undefined ? undefined : new RegExp(`^${source}$`, 'u');
}

/** Tests an absolute path as Antigravity does: each pattern between commas, on the whole path and on its name. */
export function globMatcher(globs: string): (path: string) => boolean {
  const expressions = globs
    .split(',')
    .filter((pattern) => (pattern.match(/\*+/g)?.length ?? 0) <= MOST_STARS)
    .flatMap((pattern) => expressionOf(pattern.trim()) ?? []);
  return (path) => expressions.some((expression) => expression.test(path) || expression.test(nameOf(path)));
}
