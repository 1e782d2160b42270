// What is wrong with a rule's patterns, and how to write them.
import { isMalformed } from './glob-match';

/** Why a pattern does not match what it was meant to. */
export type GlobProblem =
  'braces' | 'brackets' | 'route' | 'backslash' | 'separator' | 'relative-folder' | 'negation' | 'bare-ending';

/** What people put between patterns in place of a comma. A space counts only after a whole pattern, as names hold spaces. */
const OTHER_SEPARATOR =
  /\s*[;\n]\s*(?=\S)|\s*\|\s*(?=\*)| (?<=(?:\*[^\s/]{0,99}\.\w{1,9}|\/\*\*) ) *(?=\*\S)|^\[?["']|["']\]?$/;

/** The patterns of a `globs` string as the author meant them: a comma inside braces parts nothing. */
export const splitGlobs = (globs: string): string[] =>
  (globs.match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,])+/g) ?? []).filter((pattern) => pattern.trim());

/** Instructions end up among the patterns when the line that closes the frontmatter is lost. */
export const isSentence = (pattern: string): boolean => /^[^*/]+ [^*/]+ [^*/]+$/.test(pattern.trim());

/** Other tools' `@(ts|tsx)` and `ts?(x)`. */
const CHOICE_IN_PARENTHESES = /\?\(([^()]+)\)|[@+]?\(([^()|]*\|[^()]*)\)/g;
/** A folder such as `[id]` or `[...slug]`, as web frameworks name their routes. It is read as a set of letters. */
const ROUTE_FOLDER = /(?<=^|\/)\[\[?(?:\.{3})?[a-z]\w+\]\]?(?=\/)/gi;

/** An ending without its star. Files such as `.env` and `.npmrc` really have such names. */
const BARE_ENDING =
  /(?<=^|\/)\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|swift|dart|sql|md|html|s?css|json|ya?ml|sh|vue|svelte)$/;

export function globProblemOf(written: string): GlobProblem | undefined {
  const pattern = written.trim();
  if (pattern.startsWith('!')) return 'negation';
  if (/\{.*(?:,|\.\.).*\}/.test(pattern) || pattern.search(CHOICE_IN_PARENTHESES) >= 0) return 'braces';
  // Inside double quotes, YAML has already turned "\t" and its like into control characters.
  if (/\\(?![[\](){}.])|[\t\b\f\v]/.test(pattern)) return 'backslash';
  if (pattern.search(ROUTE_FOLDER) >= 0) return 'route';
  if (BARE_ENDING.test(pattern)) return 'bare-ending';
  if (OTHER_SEPARATOR.test(pattern)) return 'separator';
  if (pattern.split(',').some((part) => isMalformed(part))) return 'brackets';
  const startsAnywhere = /^(?:\/?\*\*\/|[A-Za-z]:\/|\*\/\*\*(?:\/|$)|\{\*\*)/.test(pattern);
  return pattern.endsWith('/') || (pattern.includes('/') && !startsAnywhere) ? 'relative-folder' : undefined;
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

const asBraces = (_all: string, optional: string | undefined, options = `|${optional}`): string =>
  `{${options.replaceAll('|', ',')}}`;

/** One `globs` string that Antigravity reads as the author meant `patterns`. */
export function validGlobs(patterns: readonly string[]): string {
  const valid = patterns
    .flatMap(splitGlobs)
    .map((pattern) => pattern.replace(CHOICE_IN_PARENTHESES, asBraces))
    .flatMap((pattern) => (pattern.includes('{') ? pattern : pattern.trim().split(OTHER_SEPARATOR)))
    .filter(Boolean)
    .flatMap((pattern) => expandBraces(pattern.trim()))
    .map((pattern) =>
      pattern
        .replace(/\\(?![[\]()])/g, '/')
        .replace(ROUTE_FOLDER, (folder) => folder.replace(/[[\]]/g, '\\$&'))
        .replace(BARE_ENDING, '*$&')
        .replace(/^\.?\//, '')
        .replace(/\/$/, '/**'),
    )
    .map((pattern) => (globProblemOf(pattern) === 'relative-folder' ? `**/${pattern}` : pattern));
  return [...new Set(valid)].join(',');
}

/** Whether a pattern names a folder. In one test on Windows, not even the `**` form matched. */
export const namesFolder = (pattern: string): boolean => pattern.replace(/^(\*\*\/)+/, '').includes('/');
