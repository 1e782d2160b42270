import { CAPACITY } from '../base/capacity';
import { lineAround, type Span, spanAt, textIn } from '../base/span';
import { formatNumber } from '../base/words';
import { endOfFields, fieldLinesIn } from './field-lines';
import { type Node, objectNode, scalarNode } from './node';
import { pastedCharacterAt, type SyntaxProblem } from './problem';
import { parseYaml, type Yaml } from './yaml';

export interface Frontmatter {
  /** `displaced`: a block exists, but something stands above it. */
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
  /** An unquoted description that holds ": ". It is not YAML, but newer builds read it. */
  readonly colonInDescription?: Span;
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
const EMPTY_LINES = /^(?:[ \t]*\r?\n){0,20}/;
const OWN_KEY = /^(?:name|description|trigger|globs):/m;

export function parseFrontmatter(text: string): Frontmatter {
  const atTop = blockIn(text, findFrontmatter(text));
  if (atTop) return atTop;
  const above = LOWER_OPENING.exec(text)?.[0];
  const lower = above === undefined || /```|~~~/.test(above) ? undefined : blockIn(text, boundsAt(text, above.length));
  const isFrontmatter = lower && lower.status !== 'unclosed' && OWN_KEY.test(textIn(text, lower.yaml));
  return isFrontmatter ? { ...lower, status: 'displaced', bodyStart: 0 } : NO_FRONTMATTER;
}

interface Bounds {
  readonly yaml: Span;
  readonly block: Span;
  readonly closed: boolean;
}

/**
 * Where a file's frontmatter is, without a parse. Empty lines may stand above it: whether Antigravity allows them is
 * untested, and a false alarm costs more than a miss.
 */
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

function blockIn(text: string, bounds: Bounds | undefined): Frontmatter | undefined {
  const front = bounds && readBlock(text, bounds);
  if (front?.status !== 'invalid') return front;
  // A divider far down in the body can close a block by accident. The problem is then the missing line, not the prose.
  const unclosed =
    endsInBody(text, front.yaml) && readBlock(text, unclosedBounds(text, front.block.start, front.yaml.start));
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

function readBlock(text: string, { yaml, block, closed }: Bounds): Frontmatter {
  const { root, problem, colonInDescription } = readFields(text, yaml);
  const ifClosed = problem ? 'invalid' : 'valid';
  const status = closed ? ifClosed : 'unclosed';
  return { status, yaml, block, bodyStart: closed ? block.end : 0, fields: root, problem, colonInDescription };
}

function readFields(text: string, yaml: Span): Yaml & { colonInDescription?: Span } {
  if (yaml.end - yaml.start > CAPACITY.frontmatterCharacters) {
    const reason = `its frontmatter has more than ${formatNumber(CAPACITY.frontmatterCharacters)} characters`;
    return { root: undefined, problem: { span: lineAround(text, yaml.start), reason, pastCapacity: true } };
  }
  const withColon = withColonInDescription(text, yaml);
  if (withColon) return withColon;
  const { root, problem } = parseYaml(text, yaml);
  if (problem) return { root, problem };
  if (root?.type === 'object') return { root, problem };
  if (!root || root.type === 'null') return { root: objectNode([], yaml), problem };
  const span = lineAround(text, root.span.start);
  const reason = 'it must be "key: value" lines, with a space after each colon';
  return { root: undefined, problem: pastedCharacterAt(text, span) ?? { span, reason } };
}

const PLAIN_DESCRIPTION = /^(description:[ \t]+)([^\s"'>|[{*&!#].*(?:\r?\n[ \t]+\S.*)*)/m;

/** Parses with the description's colons masked, then puts its real text back. */
function withColonInDescription(text: string, yaml: Span): (Yaml & { colonInDescription: Span }) | undefined {
  const match = PLAIN_DESCRIPTION.exec(textIn(text, yaml));
  const written = match?.[2]?.trimEnd();
  // A colon in a comment is no problem.
  if (!match || !written || !/:(?:\s|$)/.test(written.includes('#') ? written.replace(/(?:^|\s)#.*/g, '') : written))
    return undefined;
  const span = spanAt(yaml.start + match.index + match[1]!.length, written.length);
  const masked = text.slice(0, span.start) + written.replace(/[:#]/g, '_') + text.slice(span.end, yaml.end);
  const { root, problem } = parseYaml(masked, yaml);
  const description = scalarNode(written.replace(/\s*\n\s*/g, ' '), span);
  const entries = root?.entries.map((entry) => (entry.key === 'description' ? { ...entry, node: description } : entry));
  return { root: objectNode(entries ?? [], yaml), problem, colonInDescription: span };
}
