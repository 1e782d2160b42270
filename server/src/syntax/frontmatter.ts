// The frontmatter that a file's author meant, and the fields that Antigravity takes from the file.
import { CAPACITY } from '../base/capacity';
import { type Span, spanAt, textIn, wholeLines } from '../base/span';
import { trimmed } from './blanks';
import { betweenDashes, betweenLines, FENCE, type Fenced } from './fences';
import { endOfFields, fieldLinesIn } from './field-lines';
import type { Node } from './node';
import type { SyntaxProblem } from './problem';
import { type Fields, type Reader, readFields } from './yaml-fields';

export interface Frontmatter extends Omit<Fields, 'root' | 'problem'> {
  /** `displaced`: a block exists, but what stands above it keeps Antigravity from it. */
  readonly status: 'valid' | 'invalid' | 'unclosed' | 'displaced' | 'missing';
  /** The text between the two `---` lines. Of an unclosed block, the lines that look like fields. */
  readonly yaml: Span;
  /** With the two `---` lines. */
  readonly block: Span;
  /** Where Antigravity takes the body to start. */
  readonly bodyStart: number;
  /** As much as could be read, whatever the status. */
  readonly fields: Node | undefined;
  readonly problem?: SyntaxProblem;
  /** The fields that Antigravity takes. Without them it drops the file. Of an ordinary valid block, `fields`. */
  readonly taken?: Node;
  /** A `---` inside the block, at which Antigravity ends it. */
  readonly cutAt?: Span;
}

export const NO_FRONTMATTER: Frontmatter = {
  status: 'missing',
  yaml: spanAt(0),
  block: spanAt(0),
  bodyStart: 0,
  fields: undefined,
};

const OPENING = /^---[ \t]*(?:\r?\n|$)/;
const CLOSING = /^---[ \t]*(?:\r?\n|$(?![^]))/gm;
/** A title or a banner, then a block that starts with a key. */
const LOWER_OPENING = /^(?:.*\r?\n){1,30}?(?=---[ \t]*\r?\n[\w-]+:)/;
const DOUBLED_FENCE = /^(?:---[ \t]*\r?\n){2}[\w-]+:/;
const EMPTY_LINES = /^(?:[ \t]*\r?\n){0,20}/;
const OWN_KEY = /^(?:name|description|trigger|globs):/m;

export function parseFrontmatter(text: string, reader: Reader = 'other'): Frontmatter {
  const meant = meantIn(text, reader);
  const fenced = reader !== 'other' && (reader === 'skill' ? betweenDashes(text) : betweenLines(text));
  return fenced ? asFenced(text, reader, meant, fenced) : meant;
}

function meantIn(text: string, reader: Reader): Frontmatter {
  const atTop = blockIn(text, findFrontmatter(text), reader);
  if (atTop && !DOUBLED_FENCE.test(text)) return atTop;
  const above = LOWER_OPENING.exec(text)?.[0];
  const lower =
    above === undefined || /```|~~~/.test(above) ? undefined : blockIn(text, boundsAt(text, above.length), reader);
  const isFrontmatter = lower && lower.status !== 'unclosed' && OWN_KEY.test(textIn(text, lower.yaml));
  return isFrontmatter ? { ...lower, status: 'displaced', bodyStart: 0, taken: undefined } : (atTop ?? NO_FRONTMATTER);
}

/** What becomes of the block that was meant, given where Antigravity's reader finds its fences. */
function asFenced(text: string, reader: Reader, meant: Frontmatter, { yaml, bodyStart }: Fenced): Frontmatter {
  const isBlock = meant.status !== 'missing' && meant.status !== 'unclosed';
  const opensAlike = isBlock && meant.block.start < yaml.start && yaml.start <= meant.yaml.start;
  if (opensAlike && yaml.end === meant.yaml.end)
    return meant.status === 'displaced' ? readBlock(text, { ...meant, closed: true }, reader) : meant;
  const { root, problem, ...leniencies } = readFields(text, yaml, reader);
  const read = { colonInDescription: undefined, ...leniencies, taken: problem ? undefined : root };
  if (opensAlike && yaml.end < meant.yaml.end)
    return { ...meant, ...read, bodyStart, cutAt: spanAt(text.indexOf(FENCE, yaml.end), FENCE.length) };
  if (!read.taken) return { ...meant, taken: undefined };
  const [opening, closing] = [wholeLines(text, spanAt(yaml.start - 1, 1)), wholeLines(text, spanAt(yaml.end, 1))];
  const fields = trimmed(text, { start: opening.end, end: yaml.end });
  const hasLinesOfItsOwn = fields.end <= closing.start && opening.end <= read.taken.span.start;
  if (!hasLinesOfItsOwn || !OWN_KEY.test(textIn(text, fields))) return { ...meant, ...read };
  // Its fences are odd, or far down, and yet it is plainly the frontmatter.
  const block = { start: opening.start, end: closing.end };
  return {
    ...read,
    status: 'valid',
    yaml: { start: opening.end, end: closing.start },
    block,
    bodyStart: block.end,
    fields: root,
  };
}

interface Bounds {
  readonly yaml: Span;
  readonly block: Span;
  readonly closed: boolean;
}

/** Where a file's frontmatter is, without a parse. Empty lines may stand above it. */
export const findFrontmatter = (text: string): Bounds | undefined =>
  boundsAt(text, EMPTY_LINES.exec(text)?.[0].length ?? 0);

/** The bounds of the block that opens at `start`, without a parse. */
export function boundsAt(text: string, start: number): Bounds | undefined {
  const opening = OPENING.exec(start ? text.slice(start) : text);
  if (!opening) return undefined;
  const from = start + opening[0].length;
  CLOSING.lastIndex = from;
  const closing = CLOSING.exec(text);
  if (closing)
    return { yaml: { start: from, end: closing.index }, block: { start, end: CLOSING.lastIndex }, closed: true };
  return unclosedBounds(text, start, from);
}

function unclosedBounds(text: string, start: number, from: number): Bounds {
  const end = endOfFields(text, from);
  return { yaml: { start: from, end }, block: { start, end }, closed: false };
}

function blockIn(text: string, bounds: Bounds | undefined, reader: Reader): Frontmatter | undefined {
  const front = bounds && readBlock(text, bounds, reader);
  if (front?.status !== 'invalid') return front;
  // A divider far down in the body can close a block by accident. The problem is then the missing line, not the prose.
  const unclosed =
    endsInBody(text, front.yaml) && readBlock(text, unclosedBounds(text, front.block.start, front.yaml.start), reader);
  return unclosed && !unclosed.problem ? unclosed : front;
}

/** Whether the fields are followed by text that is neither a field nor the rest of a description. */
function endsInBody(text: string, yaml: Span): boolean {
  if (yaml.end - yaml.start > CAPACITY.frontmatterCharacters) return false;
  const end = endOfFields(text, yaml.start);
  const lines = [...fieldLinesIn(text, yaml)];
  const rest = lines.filter(({ span }) => span.start >= end);
  const lastField = lines.findLast((line) => 'field' in line && line.span.end <= end);
  if (!lastField || !('field' in lastField) || !rest.some(({ role }) => role === 'prose')) return false;
  if (rest.at(-1)?.role === 'field') return false;
  return lastField.field.key !== 'description' || rest.some(({ role }) => role === 'blank');
}

function readBlock(text: string, { yaml, block, closed }: Bounds, reader: Reader): Frontmatter {
  const { root: fields, problem, ...leniencies } = readFields(text, yaml, reader);
  const ifClosed = problem ? 'invalid' : 'valid';
  const status = closed ? ifClosed : 'unclosed';
  const taken = status === 'valid' ? fields : undefined;
  return { status, yaml, block, bodyStart: closed ? block.end : 0, fields, problem, taken, ...leniencies };
}
