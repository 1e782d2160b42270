import picomatch from 'picomatch';
import { nameOf } from '../base/paths';

/** Why a pattern cannot be relied on. With the first three it never matches. */
export type GlobProblem = 'braces' | 'backslash' | 'separator' | 'relative-folder' | 'leading-space' | 'negation';

/** What people put between patterns in place of a comma. A space counts only after a whole pattern, as names hold spaces. */
const OTHER_SEPARATOR = /\s*[;\n]\s*(?=\S)| (?<=(?:\*[^\s/]{0,99}\.\w{1,9}|\/\*\*) ) *(?=\*\S)|^\[?["']|["']\]?$/;

/** The patterns of a `globs` string as the author meant them: a comma inside braces parts nothing. */
export const splitGlobs = (globs: string): string[] =>
  (globs.match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,])+/g) ?? []).filter((pattern) => pattern.trim());

/** Instructions end up among the patterns when the line that closes the frontmatter is lost. */
export const isSentence = (pattern: string): boolean => /^[^*/]+ [^*/]+ [^*/]+$/.test(pattern.trim());

export function globProblemOf(written: string): GlobProblem | undefined {
  const pattern = written.trim();
  if (pattern.startsWith('!')) return 'negation';
  if (/\{.*\}/.test(pattern)) return 'braces';
  // Inside double quotes, YAML has already turned "\t" and its like into control characters.
  if (/[\\\t\b\f\v]/.test(pattern)) return 'backslash';
  if (OTHER_SEPARATOR.test(pattern)) return 'separator';
  if (pattern.endsWith('/') || (pattern.includes('/') && !/^(\*\*\/|[A-Za-z]:\/)/.test(pattern)))
    return 'relative-folder';
  return /^\s/.test(written) ? 'leading-space' : undefined;
}

const MOST_EXPANSIONS = 500;

/** A range such as `{1..9}`, or a template's `{{name}}`. */
const NO_LIST = /\{[^{},]*\.\.[^{},]*\}|\{\{[^{},]*\}\}/;

/** A pattern that would give too many stays as it is. */
function expandBraces(pattern: string): string[] {
  if (NO_LIST.test(pattern)) return [pattern];
  const pieces = pattern
    .split(/\{([^{}]*)\}/)
    .map((piece, at) => (at % 2 ? piece.split(',').map((option) => option.trim()) : [piece]));
  if (pieces.reduce((product, options) => product * options.length, 1) > MOST_EXPANSIONS) return [pattern];
  const expanded = pieces.reduce((starts, options) =>
    starts.flatMap((start) => options.map((option) => start + option)),
  );
  // The braces that are left stood around others.
  return pieces.length > 1 && expanded.length < 10 ? expanded.flatMap(expandBraces) : expanded;
}

/** One `globs` string that Antigravity reads as the author meant `patterns`. */
export function validGlobs(patterns: readonly string[]): string {
  const valid = patterns
    .flatMap(splitGlobs)
    .flatMap((pattern) => (pattern.includes('{') ? pattern : pattern.trim().split(OTHER_SEPARATOR)))
    .filter(Boolean)
    .flatMap((pattern) => expandBraces(pattern.trim()))
    .map((pattern) =>
      pattern
        .replace(/\\(?![[\]()])/g, '/')
        .replace(/^\.?\//, '')
        .replace(/\/$/, '/**'),
    )
    .map((pattern) => (globProblemOf(pattern) === 'relative-folder' ? `**/${pattern}` : pattern));
  return [...new Set(valid)].join(',');
}

/** Whether a pattern names a folder. Tests disagree on whether even the `**` form matches. */
export const namesFolder = (pattern: string): boolean => pattern.replace(/^(\*\*\/)+/, '').includes('/');

/** Each star multiplies the ways to fail a match, so a pattern with a great many is not tried. */
const MOST_STARS = 8;

/** Tests an absolute path as Antigravity does: by its name if the pattern has no slash, else as a whole. */
export function globMatcher(pattern: string): (path: string) => boolean {
  if ((globProblemOf(pattern) && !pattern.startsWith('/')) || (pattern.match(/\*+/g)?.length ?? 0) > MOST_STARS)
    return () => false;
  const matches = picomatch(pattern.trim(), { dot: true, nobrace: true, noextglob: true, windows: false });
  return pattern.includes('/') ? (path) => matches(path) : (path) => matches(nameOf(path));
}
