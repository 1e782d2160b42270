// The text between the fences, read as Antigravity reads it.
import { CAPACITY } from '../base/capacity';
import { applyEdits, insert, replace, type TextEdit } from '../base/change';
import { lineAround, type Span, spanAt, textIn } from '../base/span';
import { formatNumber } from '../base/words';
import { trimmed } from './blanks';
import { field, mapSpans, type Node, objectNode } from './node';
import { pastedCharacterAt, type SyntaxProblem } from './problem';
import type { Yaml } from './yaml';
import { dialectOf, mayBeRejected, ODD_LINE_END } from './yaml-dialect';
import { parseIfOrdinary } from './yaml-ordinary';
import { parseTolerantly } from './yaml-tolerant';

/** Skills and rules were measured. The rest get the benefit of the doubt. */
export type Reader = 'skill' | 'rule' | 'other';

interface Parsed extends Yaml {
  /** Why the standard rejects what Antigravity reads. */
  readonly offStandard?: SyntaxProblem;
}

export interface Fields extends Parsed {
  /** An unquoted description that holds ": ". It is not YAML, but newer builds read it. */
  readonly colonInDescription?: Span;
  /** Unquoted patterns that start with `*`. They are not YAML either, but Antigravity puts them in quotes. */
  readonly unquotedStars?: readonly Span[];
}

const PLAIN_DESCRIPTION = /^(description:[ \t]+)([^\s"'>|[{*&!#].*(?:\r?\n[ \t]+\S.*)*)/m;
const UNQUOTED_STAR = /^([ \t]*globs?\s*:\s*)(\*.*)/gm;
const END_OF_DOCUMENT = /^(?:\.\.\.|---)(?=\s|$)/m;

/** The value of a match whose first group is its key. */
const valueOf = ({ index, 1: key = '', 2: value = '' }: RegExpExecArray): Span =>
  spanAt(index + key.length, value.trimEnd().length);

function colonInDescription(source: string): Span | undefined {
  const match = PLAIN_DESCRIPTION.exec(source);
  const written = match?.[2] ?? '';
  // A colon in a comment is no problem.
  const hasColon = /:(?:\s|$)/.test(written.includes('#') ? written.replace(/(?:^|\s)#.*/g, '') : written);
  return match && hasColon ? valueOf(match) : undefined;
}

export function readFields(text: string, yaml: Span, reader: Reader): Fields {
  if (yaml.end - yaml.start > CAPACITY.frontmatterCharacters) {
    const reason = `its frontmatter has more than ${formatNumber(CAPACITY.frontmatterCharacters)} characters`;
    return { root: undefined, problem: { span: lineAround(text, yaml.start), reason, pastCapacity: true } };
  }
  // So only the first key loses its indent, and the others no longer line up with it.
  const { start, end } = reader === 'other' ? yaml : trimmed(text, yaml);
  const whole = text.slice(start, end).replace(ODD_LINE_END, '\n');
  const source = whole.slice(0, END_OF_DOCUMENT.exec(whole)?.index);
  const colon = colonInDescription(source);
  const stars = reader === 'rule' ? [...source.matchAll(UNQUOTED_STAR)].map(valueOf) : [];
  const isPlain = !colon && stars.length === 0 && source === text.slice(start, end) && !mayBeRejected(source);
  const ordinary = isPlain && parseIfOrdinary(text, { start, end });
  if (ordinary) return { root: ordinary, problem: undefined };

  const repairs = [
    ...(colon ? [replace(colon, JSON.stringify(textIn(source, colon).replace(/\s*\n\s*/g, ' ')))] : []),
    ...stars.flatMap((star) => [insert(star.start, '"'), insert(star.end, '"')]),
  ];
  const inText = (span: Span): Span => ({ start: start + span.start, end: start + span.end });
  const read = parseEdited(source, repairs, (repaired) => parseInDialect(repaired, reader));
  const { root, problem, offStandard } = moved(read, inText);
  return {
    ...asFields(text, yaml, reader, { root, problem }),
    offStandard,
    colonInDescription: colon && inText(colon),
    unquotedStars: stars.map(inText),
  };
}

const moved = ({ root, problem, offStandard }: Parsed, move: (span: Span) => Span): Parsed => ({
  root: root && mapSpans(root, move),
  problem: problem && { ...problem, span: move(problem.span) },
  offStandard: offStandard && { ...offStandard, span: move(offStandard.span) },
});

/** Parses `source` with `edits` made, and gives places in `source` itself. */
function parseEdited(source: string, edits: readonly TextEdit[], parse: (edited: string) => Parsed): Parsed {
  if (edits.length === 0) return parse(source);
  const inOrder = edits.toSorted((a, b) => a.span.start - b.span.start);
  function original(offset: number): number {
    let grown = 0;
    for (const { span, text } of inOrder) {
      if (offset - grown < span.start + text.length) return Math.min(offset - grown, span.start);
      grown += text.length - (span.end - span.start);
    }
    return offset - grown;
  }
  return moved(parse(applyEdits(source, edits)), ({ start, end }) => ({ start: original(start), end: original(end) }));
}

function parseInDialect(source: string, reader: Reader): Parsed {
  function parse(yaml: string): Yaml {
    const all = spanAt(0, yaml.length);
    const root = parseIfOrdinary(yaml, all);
    return root ? { root, problem: undefined } : parseTolerantly(yaml, all, { uniqueKeys: false });
  }
  const ordinary = !mayBeRejected(source) && parseIfOrdinary(source, spanAt(0, source.length));
  if (ordinary) return { root: ordinary, problem: undefined };
  const { edits, problems } = dialectOf(source);
  const loose = parseEdited(source, edits, parse);
  const standard = edits.length > 0 ? parse(source) : loose;
  // A quote that is never closed runs on for lines, and its own line is the place to show.
  if (loose.problem) return standard;
  return { root: loose.root, problem: reader === 'other' ? undefined : problems[0], offStandard: standard.problem };
}

/** Antigravity looks at the keys of these objects alone, so others may repeat one. */
function badKeyIn(text: string, root: Node, reader: Reader): SyntaxProblem | undefined {
  for (const object of [root, reader === 'skill' ? field(root, 'metadata') : undefined]) {
    const seen = new Set<string>();
    for (const { key, keySpan: span } of object?.entries ?? []) {
      if (seen.has(key)) return { span, reason: 'this key appears twice' };
      if (/^(?:[[{]|$)/.test(textIn(text, span))) return { span, reason: 'a key must be plain text' };
      seen.add(key);
    }
  }
  return undefined;
}

function asFields(text: string, yaml: Span, reader: Reader, { root, problem }: Yaml): Yaml {
  const isIndented = reader !== 'other' && /^\s*?(?:^|\n) +\w/.test(textIn(text, yaml));
  if (problem && isIndented && !problem.pastCapacity)
    return { root, problem: { span: problem.span, reason: 'its keys are indented' } };
  if (problem) return { root, problem };
  if (root?.type === 'object') return { root, problem: badKeyIn(text, root, reader) };
  if (!root || root.type === 'null') return { root: objectNode([], yaml), problem };
  const span = lineAround(text, root.span.start);
  const reason = 'it must be "key: value" lines, with a space after each colon';
  return { root: undefined, problem: pastedCharacterAt(text, span) ?? { span, reason } };
}
