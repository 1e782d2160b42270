// A rule's text with its `@[label](path)` includes, as Antigravity puts it together.
import { CAPACITY } from '../base/capacity';
import { memoize } from '../base/memo';
import { parentOf, resolvePath } from '../base/paths';
import { byteLength, offsetPastBytes } from '../base/size';
import { type Span, spanAt, textIn } from '../base/span';
import { lacks, SINCE } from '../platform/builds';
import { LIMITS } from '../platform/limits';
import { trimmed } from '../syntax/blanks';
import { betweenDashes, FENCE } from '../syntax/fences';
import { BOM } from '../workspace/document';
import { hasForeignSeparator, locate } from './context';
import type { MarkdownFile } from './file';

export interface Include {
  /** All of `@[label](target)`. */
  readonly span: Span;
  readonly target: string;
  readonly targetSpan: Span;
}

/** A run of one file's text in an expanded rule. */
export interface Part {
  readonly path: string;
  readonly text: string;
  /** The include that brought it in. */
  readonly via?: Include;
  /** Where `text` starts in its file. */
  readonly offset: number;
}

/** An include that stays as text. */
export interface IncludeProblem {
  readonly cause: 'missing' | 'not-text' | 'circular' | 'past-capacity';
  readonly include: Include;
}

export interface Expansion {
  readonly parts: readonly Part[];
  /** The body with its includes. */
  readonly text: string;
  /** The offset in `text` of the first line that Antigravity leaves out. */
  readonly cut: number | undefined;
  readonly problems: readonly IncludeProblem[];
}

/** Once it has started it always matches, so that no text makes the search slow. */
const INCLUDE = /@\[[^\]]*(?:\]\(([^)]*)(\))?)?/g;

/** Antigravity knows no Markdown here: those in code and in comments count too. */
export function includesIn(text: string, start = 0): Include[] {
  const matches = text.includes('@[', start) ? [...text.slice(start).matchAll(INCLUDE)] : [];
  return matches.slice(0, CAPACITY.links).flatMap(({ 0: all, 1: target, 2: closing, index }) => {
    if (!target || !closing || /^https?:/.test(target)) return [];
    const span = spanAt(start + index, all.length);
    return { span, target, targetSpan: spanAt(span.end - 1 - target.length, target.length) };
  });
}

/** What an include takes of a file: all but its frontmatter, which ends as a skill's does. */
function includedSpanOf(text: string): Span {
  const hasFrontmatter = text.startsWith(FENCE, trimmed(text).start);
  return trimmed(text, { start: (hasFrontmatter && betweenDashes(text)?.bodyStart) || 0, end: text.length });
}

function includedBy(file: MarkdownFile, include: Include): Part | IncludeProblem['cause'] | undefined {
  const { context } = file;
  const { files } = context;
  const path = locate(context, parentOf(file.path), include.target);
  // A path that is not judged here, and that exists from the top of the repository, was meant from there.
  if (!path) return files.exists(resolvePath(context.repository(), `./${include.target}`)) ? 'missing' : undefined;
  if (!files.exists(path) || hasForeignSeparator(context, include.target)) return 'missing';
  if (files.realPath(path) === files.realPath(file.path)) return 'circular';
  const { text, problem } = files.read(path);
  if (problem === 'too-large') return 'past-capacity';
  if (text === undefined || files.isLossy(path)) return 'not-text';
  const span = includedSpanOf(text);
  return { path, text: textIn(text, span), offset: span.start, via: include };
}

/** A project's `AGENTS.md` and `GEMINI.md` reach the model with their byte order mark. */
const prefixOf = ({ kind, bom, source }: MarkdownFile): string =>
  kind === 'context' && bom && source.scope !== 'global' ? BOM : '';

export const expand = memoize((file: MarkdownFile): Expansion => {
  const { path } = file;
  const parts: Part[] = [];
  const problems: IncludeProblem[] = [];
  let room: number = CAPACITY.expandedCharacters;
  let offset = file.front.bodyStart;
  for (const include of includesIn(file.text, offset)) {
    const included = room < 0 ? 'past-capacity' : includedBy(file, include);
    if (typeof included === 'string') problems.push({ cause: included, include });
    if (typeof included !== 'object') continue;
    parts.push({ path, text: file.text.slice(offset, include.span.start), offset }, included);
    room -= included.text.length;
    offset = include.span.end;
  }
  parts.push({ path, text: file.text.slice(offset), offset });
  const text = parts.map((part) => part.text).join('');
  const past = offsetPastBytes(text, LIMITS.ruleBytes - byteLength(prefixOf(file)));
  const cut = past !== undefined && cutsAtLineEnd(file) ? text.lastIndexOf('\n', past) + 1 : past;
  return { parts, text, problems, cut };
});

const cutsAtLineEnd = ({ context }: MarkdownFile): boolean => !lacks(context.build(), SINCE.cutAtLineEnd);

/** The expanded text as far as it fits, with Antigravity's mark for the rest. */
export function keptTextOf(file: MarkdownFile): string {
  const { text, cut } = expand(file);
  if (cut === undefined) return prefixOf(file) + text;
  const kept = prefixOf(file) + text.slice(0, cutsAtLineEnd(file) ? Math.max(0, cut - 1) : cut);
  const lost = byteLength(prefixOf(file) + text) - byteLength(kept);
  return `${kept && `${kept}\n`}<truncated ${lost} bytes>`;
}

/** The part that holds an offset of the expanded text, and that offset in the part's own file. */
export function partAt({ parts }: Expansion, offset: number): { part: Part; offset: number } {
  let rest = offset;
  for (const part of parts) {
    if (rest < part.text.length) return { part, offset: part.offset + rest };
    rest -= part.text.length;
  }
  const last = parts.at(-1)!;
  return { part: last, offset: last.offset + last.text.length + rest };
}
