import type { ErrorObject } from 'ajv';
import { type Span, spanAt } from '../base/span';
import { joinWords, quote, quoteAll } from '../base/words';
import type { SchemaName } from '../formats/schemas';
import type { JsonType } from '../platform/schemas/schema';
import { type Entry, entryOf, markOf, type Node } from './node';
import { validators } from './validators.generated';

/** A value that its schema does not allow. */
export interface Mismatch {
  /** `unknown-key` and `missing-key` are about the last step of `path`. */
  readonly fault: 'type' | 'value' | 'range' | 'unknown-key' | 'missing-key';
  readonly path: readonly string[];
  readonly node: Node;
  /** The nearest key. For an item of a list, that of the list. */
  readonly entry: Entry | undefined;
  readonly span: Span;
  /** The types or values that the schema allows. */
  readonly allowed: readonly string[];
  /** A clause such as `"args" must be a list, not text`. It never quotes the value, which may be a secret. */
  readonly words: string;
}

const TYPE_WORDS: Record<JsonType | Node['type'], string> = {
  object: 'an object',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  null: 'empty',
};

export const typeInWords = (node: Node): string =>
  node.type === 'boolean' ? String(node.value) : TYPE_WORDS[node.type];

/** One mismatch at most for each value. Null counts as absent, as it does in Antigravity. */
export function validate(schema: SchemaName, root: Node): Mismatch[] {
  const validator = validators[schema];
  if (validator(root.value)) return [];
  const byPlace = new Map<string, Mismatch>();
  for (const error of validator.errors ?? []) {
    const mismatch = describe(root, error);
    const place = JSON.stringify(mismatch?.path);
    if (mismatch && !byPlace.has(place)) byPlace.set(place, mismatch);
  }
  return [...byPlace.values()];
}

function describe(root: Node, { keyword, instancePath, params }: ErrorObject): Mismatch | undefined {
  const path = instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  let node = root;
  let entry: Entry | undefined;
  for (const step of path) {
    if (node.type === 'array') node = node.items[Number(step)]!;
    else node = (entry = entryOf(node, step)!).node;
  }
  if (node.type === 'null' && node !== root) return undefined;
  const each = entry?.node === node ? '' : 'each item of ';
  const subject = entry ? each + quote(entry.key) : 'the file';
  const isToken = node.type !== 'object' && node.type !== 'array';
  const opening = isToken ? node.span : spanAt(node.span.start, 1);
  const span = entry?.node === node ? markOf(entry) : opening;
  const at = { path, node, entry, span, allowed: [] };
  switch (keyword) {
    case 'type': {
      const allowed = [params.type as JsonType | JsonType[]].flat();
      const wanted = joinWords(
        allowed.map((type) => TYPE_WORDS[type]),
        'or',
      );
      const found = node.type === 'number' && allowed.includes('integer') ? 'a fraction' : typeInWords(node);
      return { ...at, fault: 'type', allowed, words: `${subject} must be ${wanted}, not ${found}` };
    }
    case 'enum': {
      const allowed = (params.allowedValues as string[]).filter(Boolean);
      return { ...at, fault: 'value', allowed, words: `${subject} must be ${quoteAll(allowed, 'or')}` };
    }
    case 'minimum':
    case 'maximum':
      return { ...at, fault: 'range', words: `${subject} is out of range` };
    case 'required': {
      const key = params.missingProperty as string;
      return { ...at, path: [...path, key], fault: 'missing-key', words: `${subject} needs ${quote(key)}` };
    }
    case 'additionalProperties': {
      const unknown = entryOf(node, params.additionalProperty as string)!;
      const words = `${quote(unknown.key)} is not a known key`;
      return {
        ...at,
        path: [...path, unknown.key],
        entry: unknown,
        span: unknown.keySpan,
        fault: 'unknown-key',
        words,
      };
    }
    default:
      // Lengths and patterns have checks of their own, which can say more.
      return undefined;
  }
}
