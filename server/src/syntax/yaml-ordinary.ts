// js-yaml reads valid YAML about four times as fast as yaml, but stops at the first problem and places less. So it goes
// first, and whatever it cannot give in full is left to yaml. A test holds the two to the same tree.
import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  type MappingEvent,
  NOT_RESOLVED,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { CAPACITY } from '../base/capacity';
import { orNothing } from '../base/errors';
import { type Span, textIn } from '../base/span';
import { arrayNode, type Entry, type Node, objectNode, scalarNode } from './node';

const TYPED_SCALARS = CORE_SCHEMA.tags.flatMap((tag) => (tag.nodeKind === 'scalar' && tag.implicit ? tag : []));

const MAY_BE_TYPED = /^(?:[-+.~\d]|(?:true|false|null)$)/i;

function typed(source: string): string | number | boolean | null {
  if (!MAY_BE_TYPED.test(source)) return source;
  const values = TYPED_SCALARS.map((tag): unknown => tag.resolve(source, false, tag.tagName));
  const at = values.findIndex((value) => value !== NOT_RESOLVED);
  return at < 0 ? source : (values[at] as number | boolean | null);
}

/** Undefined for a problem, and for anchors, tags, empty values and keys that are repeated or are not text. */
export function parseIfOrdinary(text: string, span: Span): Node | undefined {
  // A copy: values cut from a mere slice would keep the whole file in memory.
  const source = ` ${textIn(text, span)}`.slice(1);
  const events = orNothing(() => parseEvents(source, { maxDepth: CAPACITY.nesting })) ?? [];
  let next = 1;
  const placed = (start: number, end: number): Span => ({ start: span.start + start, end: span.start + end });

  function node(after: number): Node | undefined {
    const event = events[next++];
    if (!event || !('tagStart' in event) || event.tagStart >= 0 || event.anchorStart >= 0) return undefined;
    return event.type === EVENT_ID.SCALAR ? scalar(event, after) : collection(event);
  }

  function scalar(event: ScalarEvent, after: number): Node | undefined {
    const { valueStart, valueEnd, style } = event;
    if (valueStart < 0) return undefined;
    const value = getScalarValue(source, event);
    if (style === SCALAR_STYLE.PLAIN) return scalarNode(typed(value), placed(valueStart, valueEnd));
    if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED)
      return scalarNode(value, placed(valueStart - 1, valueEnd + 1));
    const header = /^: +[|>]/.exec(source.slice(after, valueStart));
    const end = valueStart + source.slice(valueStart, valueEnd).replace(/\n\s*$/, '\n').length;
    return header && value.trim() ? scalarNode(value, placed(after + header[0].length - 1, end)) : undefined;
  }

  function collection(event: MappingEvent | SequenceEvent): Node | undefined {
    const children: Node[] = [];
    let end = event.start + 1;
    while (events[next]?.type !== EVENT_ID.POP) {
      const child = node(end);
      if (!child) return undefined;
      children.push(child);
      end = child.span.end - span.start;
    }
    next++;
    if (event.style === COLLECTION_STYLE.FLOW) {
      const closing = /^[\s,]*[\]}]/.exec(source.slice(end));
      if (!closing || !'[{'.includes(source.charAt(event.start))) return undefined;
      end += closing[0].length;
    }
    return event.type === EVENT_ID.SEQUENCE
      ? arrayNode(children, placed(event.start, end))
      : mapping(children, placed(event.start, end));
  }

  const root = node(0);
  return root?.type === 'object' && next === events.length - 1 ? root : undefined;
}

function mapping(keysAndValues: readonly Node[], span: Span): Node | undefined {
  const entries: Entry[] = [];
  for (let at = 0; at < keysAndValues.length; at += 2) {
    const { value: key, span: keySpan } = keysAndValues[at]!;
    if (typeof key !== 'string') return undefined;
    entries.push({ key, keySpan, node: keysAndValues[at + 1]! });
  }
  const node = objectNode(entries, span);
  return Object.keys(node.value as object).length === entries.length ? node : undefined;
}
