// Antigravity's patterns. Glob libraries for JavaScript differ from it in brackets, braces, parentheses and bars.
import { RE2JS } from 're2js';
import { CAPACITY } from '../base/capacity';
import { nameOf } from '../base/paths';

const ESCAPE = /\\[^]/u;
const CLASS = /\[[!^]?(?:\\[^]|[^\]\\])+\]/u;
const PART = new RegExp(`${ESCAPE.source}|${CLASS.source}|[^]`, 'gu');

const literal = (character: string): string => `\\x{${character.codePointAt(0)?.toString(16)}}`;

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
  if (part === '?') return '[^\\x{2f}]';
  return part.startsWith('[') ? classOf(part) : literal(part.replace(/^\\/, ''));
}

export const isMalformed = (pattern: string): boolean => !partsOf(pattern);

/** A pattern without commas as a regular expression. Undefined if it is malformed. */
const expressionOf = (pattern: string): string | undefined =>
  partsOf(pattern)
    ?.map(sourceOf)
    .join('')
    .replace(/(?<=^|\/)(?:\*\*\/)+|\/\*\*$|\*+/g, (stars) => {
      if (stars.endsWith('/')) return '(?:.*/)?';
      return stars.startsWith('/') ? '(?:/.*)?' : '[^/]*';
    });

/** Tests an absolute path as Antigravity does: each pattern between commas, on the whole path and on its name. */
export function globMatcher(globs: string): (path: string) => boolean {
  const expressions = globs.split(',').flatMap((pattern) => expressionOf(pattern.trim()) || []);
  if (expressions.length === 0 || globs.length > CAPACITY.patternCharacters) return () => false;
  // Unlike JavaScript's own, it takes no longer for many stars.
  const expression = RE2JS.compile(expressions.join('|'), RE2JS.DOTALL);
  return (path) => expression.matches(path) || expression.matches(nameOf(path));
}
