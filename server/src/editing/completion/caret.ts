// Where the caret is in data that is still being typed, and so does not parse.
import { createScanner } from 'jsonc-parser';
import { CAPACITY } from '../../base/capacity';
import { insert, type TextEdit } from '../../base/change';
import { lineAround, type Span, spanAt, textIn } from '../../base/span';
import { matchOf } from '../../base/words';
import { type KeyPath, nodeAt, spotAt, unquoted } from '../../model/data';
import type { Node } from '../../syntax/node';
import { parseYaml } from '../../syntax/yaml';

export interface Caret {
  readonly syntax: 'json' | 'yaml';
  readonly offset: number;
  /** At a key, these lead to its object. */
  readonly steps: KeyPath;
  /** `item` follows a YAML dash, where a key or a value may come. */
  readonly role: 'key' | 'value' | 'item';
  /** The key or value so far, with its quotes; and without them. */
  readonly token: Span;
  readonly content: Span;
  /** The keys that its object has besides this one. */
  readonly siblings: readonly string[];
  /** The key has its colon already. */
  readonly hasValue: boolean;
  /** What must come before and after a new key or value, for the file to parse. */
  readonly prefix?: string;
  readonly suffix?: string;
  readonly missingComma?: TextEdit;
}

const siblingsOf = (object: Node | undefined, token: Span): string[] =>
  object?.entries.filter(({ keySpan }) => keySpan.start !== token.start).map(({ key }) => key) ?? [];

interface Level {
  readonly isObject: boolean;
  step: string | number;
  /** `done`: a whole member has been read, and no comma since. */
  state: 'key' | 'colon' | 'value' | 'done';
}

function* tokensOf(text: string): Generator<Span & { first: string; value: string }> {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    if (/\S/.test(text.charAt(start)))
      yield { start, end: scanner.getPosition(), first: text.charAt(start), value: scanner.getTokenValue() };
  }
}

/** jsonc-parser's own `getLocation` loses its way at a bare word or a missing comma, which is how typing starts. */
export function jsonCaret(text: string, root: Node | undefined, offset: number): Caret | undefined {
  const levels: Level[] = [];
  let token = spanAt(offset);
  let previousEnd = 0;
  let next = '';
  for (const { start, end, first, value } of tokensOf(text)) {
    const isWord = !'{}[],:'.includes(first);
    if (text.startsWith('//', start) || text.startsWith('/*', start)) {
      if (start < offset && offset <= end) return undefined;
    } else if (isWord && start <= offset && offset <= end) token = { start, end };
    else if (start >= offset) {
      next = first;
      break;
    } else {
      advance(levels, first, value);
      previousEnd = end;
    }
  }
  const level = levels.at(-1);
  if (!level && previousEnd > 0) return undefined;
  let content = unquoted(text, token);
  if (content.start === token.start && text[token.start] === '"' && token.end > token.start) {
    // With no closing quote the token runs to the end of the line, over brackets that are not part of it.
    next = /\S/.exec(text.slice(offset, token.end))?.[0] ?? next;
    token = { start: token.start, end: offset };
    content = { start: token.start + 1, end: offset };
  }
  if (offset < content.start || offset > content.end) return undefined;
  const lacksComma = level?.state === 'done';
  if (lacksComma) advance(levels, ',', '');
  const isKey = !!level?.isObject && level.state !== 'value';
  const steps = levels.slice(0, isKey ? -1 : undefined).map(({ step }) => step);
  return {
    syntax: 'json',
    offset,
    steps,
    role: isKey ? 'key' : 'value',
    token,
    content,
    siblings: isKey ? siblingsOf(nodeAt(root, steps), token) : [],
    hasValue: next === ':',
    suffix: level && /["{[]/.test(next) ? ',' : '',
    ...(lacksComma && (previousEnd < token.start ? { missingComma: insert(previousEnd, ',') } : { prefix: ', ' })),
  };
}

function advance(levels: Level[], first: string, value: string): void {
  const level = levels.at(-1);
  if (first === '}' || first === ']') return void levels.pop();
  if (level && first === ',')
    Object.assign(level, level.isObject ? { state: 'key' } : { state: 'value', step: Number(level.step) + 1 });
  else if (level && first === ':') level.state = 'value';
  else if (level?.isObject && level.state !== 'value' && first === '"')
    Object.assign(level, { state: 'colon', step: value });
  else if (level) level.state = 'done';
  if (first === '{') levels.push({ isObject: true, step: '', state: 'key' });
  if (first === '[') levels.push({ isObject: false, step: 0, state: 'value' });
}

/** Stands for what is about to be typed. Two characters, as the parser takes an open quote's last for its end. */
const STAND_IN = 'xx';
const TOP_KEY = /^[\w$][\w$-]*(?=:)/gm;

/** Completes the line with a stand-in, and lets the parser say where that has landed. */
export function yamlCaret(text: string, yaml: Span, offset: number): Caret | undefined {
  if (yaml.end - yaml.start > CAPACITY.frontmatterCharacters) return undefined;
  const line = lineAround(text, offset);
  const [before, after] = [text.slice(line.start, offset), text.slice(offset, line.end)];
  const restOfWord = matchOf(/^[\w$-]*/, after);
  const hasValue = after[restOfWord.length] === ':';
  const common = { syntax: 'yaml', offset, hasValue } as const;
  // Only the field at the top that holds the caret is parsed, so that a problem in another does not matter.
  const tops = [...textIn(text, yaml).matchAll(TOP_KEY)].map((key) => ({ key: key[0], at: yaml.start + key.index }));
  const from = /^(?:[^\s-]|$)/.test(before) ? line.start : (tops.findLast(({ at }) => at < offset)?.at ?? yaml.start);
  const landing = (fixed: string, at: number) => {
    const { root } = parseYaml(fixed, { start: from, end: fixed.length });
    return { root, spot: spotAt(root, at) };
  };

  const lead = /^( *(?:- +)*)(?:[\w$][\w$-]*)?$/.exec(before)?.[1];
  if (lead !== undefined) {
    const token = { start: line.start + lead.length, end: offset + restOfWord.length };
    const fixed = text.slice(0, token.start) + STAND_IN + (hasValue ? '' : ': ') + text.slice(token.end, yaml.end);
    const { root, spot } = landing(fixed, token.start + 1);
    if (!spot?.keySpan) return undefined;
    const steps = spot.steps.slice(0, -1);
    const others = tops.filter(({ at }) => at !== token.start).map(({ key }) => key);
    const siblings = token.start === line.start ? others : siblingsOf(nodeAt(root, steps), token);
    return { ...common, steps, role: lead.includes('-') ? 'item' : 'key', token, content: token, siblings };
  }

  const prefix = /^[ -]*[\w-]+:$/.test(before) ? ' ' : '';
  const { root, spot } = landing(text.slice(0, offset) + prefix + STAND_IN, offset + prefix.length + 1);
  const start = spot && Math.min(offset, (spot.keySpan ?? spot.node.span).start);
  if (!spot || start === undefined || start < line.start) return undefined;
  if (!spot.keySpan && (spot.node.type === 'object' || spot.node.type === 'array')) return undefined;
  const quote = start < offset ? /["']/.exec(text.charAt(start))?.[0] : undefined;
  const closing = quote ? after.indexOf(quote) : -1;
  const end = offset + (closing >= 0 ? closing : restOfWord.length);
  const token = { start, end: closing >= 0 ? end + 1 : end };
  const steps = spot.keySpan ? spot.steps.slice(0, -1) : spot.steps;
  const siblings = spot.keySpan ? siblingsOf(nodeAt(root, steps), token) : [];
  const content = { start: quote ? start + 1 : start, end };
  return { ...common, steps, role: spot.keySpan ? 'key' : 'value', token, content, siblings, prefix };
}
