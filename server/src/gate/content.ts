// What a file says, in a form that can be compared before and after an edit. It works on broken frontmatter too.
import { isMarkdownPath } from '../base/paths';
import { type Span, spanAt, textIn } from '../base/span';
import { doubtfulKeysAt, endOfFields, fieldLinesIn, isSentenceInList, nearFenceAt } from '../syntax/field-lines';
import { type Frontmatter, parseFrontmatter } from '../syntax/frontmatter';
import { parseJson } from '../syntax/json';
import { entryOf, lastEntries, type Node, spanOfEntry } from '../syntax/node';
import { parseYaml } from '../syntax/yaml';

export interface FieldValue {
  readonly key: string;
  /** Of the key and the value. Absent in a file that does not parse, where a fix is about no one field. */
  readonly span?: Span;
  /** As JSON, where a parser can be trusted with it. */
  readonly parsed?: string;
  /** Its letters and digits, which quotes and indentation leave as they are. */
  readonly letters?: string;
  /** It is written as a field, and a parser takes it for part of another. */
  readonly isSwallowed?: boolean;
}

export interface FileContent {
  /** The instructions. */
  readonly body: string;
  /** By the keys that lead to each. */
  readonly fields: ReadonlyMap<string, FieldValue>;
}

export const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

export function isSameValue(before: FieldValue | undefined, after: FieldValue | undefined): boolean {
  if (!before || !after) return before === after;
  if (after.isSwallowed) return false;
  return before.parsed !== undefined && after.parsed !== undefined
    ? before.parsed === after.parsed
    : before.letters === after.letters;
}

function addLeaves(leaves: Map<string, FieldValue>, node: Node, address: string, key: string, span?: Span): void {
  if (node.type !== 'object' && node.type !== 'array')
    leaves.set(address, { key, span, parsed: JSON.stringify(node.value) });
  for (const entry of lastEntries(node))
    addLeaves(leaves, entry.node, `${address}/${entry.key}`, entry.key, span && spanOfEntry(entry));
  for (const [at, item] of node.items.entries()) addLeaves(leaves, item, `${address}/${at}`, key, span && item.span);
}

function dataContent({ root, problem }: { root: Node | undefined; problem: unknown }): FileContent {
  const fields = new Map<string, FieldValue>();
  if (root) addLeaves(fields, root, '', '', problem ? undefined : root.span);
  return { body: '', fields };
}

/** The part of the text that is meant as fields, and where the body starts. */
function partsOf(text: string, front: Frontmatter): { region: Span; bodyStart: number } {
  if (front.status === 'displaced') return { region: spanAt(0), bodyStart: 0 };
  if (front.status !== 'missing') return { region: front.yaml, bodyStart: front.block.end };
  const start = nearFenceAt(text, 0).end;
  const end = endOfFields(text, start);
  return end > start ? { region: { start, end }, bodyStart: end } : { region: spanAt(0), bodyStart: 0 };
}

function markdownContent(text: string): FileContent {
  const front = parseFrontmatter(text);
  const { region, bodyStart } = partsOf(text, front);
  const isValid = front.status === 'valid';
  const lines = [...fieldLinesIn(text, region)];
  const fields = new Map<string, FieldValue>();
  for (const line of lines) {
    if (!('field' in line)) continue;
    const { key, value } = line.field;
    const letters =
      line.role === 'field' ? lettersOf(value) : fields.get(key)?.letters + lettersOf(textIn(text, line.span));
    fields.set(key, { key, letters, isSwallowed: isValid && !entryOf(front.fields, key) });
  }
  const strayProse = lines.filter(({ role }) => role === 'prose').map(({ span }) => textIn(text, span));
  if (isValid && !front.colonInDescription) {
    const parsed = lastEntries(front.fields).map((entry): [string, FieldValue] => {
      const { key, node } = entry;
      return [
        key,
        { key, span: spanOfEntry(entry), parsed: JSON.stringify(node.value), letters: fields.get(key)?.letters },
      ];
    });
    return { body: strayProse.filter(isSentenceInList).join('') + text.slice(bodyStart), fields: new Map(parsed) };
  }
  for (const entry of isValid ? lastEntries(front.fields) : [])
    fields.set(entry.key, { ...fields.get(entry.key), key: entry.key, span: spanOfEntry(entry) });
  const isClosed = isValid || front.status === 'invalid';
  for (const key of isClosed || bodyStart === 0 ? [] : doubtfulKeysAt(text, bodyStart))
    if (!fields.has(key)) fields.set(key, { key, letters: key });
  // What stands in place of the closing line is no instruction.
  const rest = text.slice(isClosed ? bodyStart : nearFenceAt(text, bodyStart).end);
  return { body: strayProse.join('') + rest, fields };
}

/** Empty for a script, or any other file that is neither Markdown nor data. */
export function contentOf(path: string, text: string): FileContent {
  if (isMarkdownPath(path)) return markdownContent(text);
  if (/\.jsonc?$/.test(path)) return dataContent(parseJson(text));
  return /\.ya?ml$/.test(path) ? dataContent(parseYaml(text)) : { body: '', fields: new Map() };
}
