// Text with tab stops, in the snippet syntax of LSP.
import { group, handler } from '../../platform/schemas/hooks';
import { type Schema, schemaAt } from '../../platform/schemas/schema';

/** A value whose scalars are snippets. Their stops are numbered once the whole is laid out. */
export type SnippetShape = string | readonly SnippetShape[] | { readonly [key: string]: SnippetShape };
export type Syntax = 'json' | 'yaml';

export const literal = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

export const stop = (placeholder = ''): string => (placeholder ? `\${#:${literal(placeholder)}}` : '${#}');

export function numberStops(snippet: string): string {
  let stops = 0;
  return snippet.replace(/\\.|\$\{#/g, (part) => (part.startsWith('\\') ? part : `\${${++stops}`));
}

/** For an editor that takes no snippets. */
export const withoutStops = (snippet: string): string =>
  snippet.replace(/\$\{\d+(?::((?:\\.|[^\\}])*))?\}|\\./g, (part, placeholder?: string) =>
    (part.startsWith('\\') ? part : (placeholder ?? '')).replace(/\\(.)/g, '$1'),
  );

/** Objects that load without these keys, but do nothing. */
const USUAL_KEYS = new Map<Schema, readonly string[]>([
  [group, ['matcher', 'hooks']],
  [handler, ['command']],
]);

export function shapeOf(schema: Schema | undefined, syntax: Syntax, keys?: readonly string[]): SnippetShape {
  const [type] = [schema?.type].flat();
  if (schema && type === 'object') {
    const wanted = keys ?? USUAL_KEYS.get(schema) ?? schema.required ?? [];
    return Object.fromEntries(wanted.map((key) => [literal(key), shapeOf(schemaAt(schema, key), syntax)]));
  }
  if (type === 'array') return [shapeOf(schema?.items, syntax)];
  // Whoever writes a flag wants the value that it does not have already.
  if (type === 'boolean') return stop(String(!schema?.default));
  if (type === 'integer' || type === 'number') return stop(JSON.stringify(schema?.default ?? 0));
  const text = stop(typeof schema?.default === 'string' && !schema.enum ? schema.default : '');
  return syntax === 'json' ? `"${text}"` : text;
}

const isList = (shape: SnippetShape): shape is readonly SnippetShape[] => Array.isArray(shape);
const indent = (text: string, by: string): string => text.replaceAll('\n', `\n${by}`);

/** An editor turns each tab into the file's own indentation. */
export function layOut(shape: SnippetShape, syntax: Syntax): string {
  if (typeof shape === 'string') return shape;
  const members = isList(shape)
    ? shape.map((item) => layOut(item, syntax))
    : Object.entries(shape).map(([key, value]) => member(key, value, syntax));
  if (isList(shape) && typeof shape[0] === 'string') return `[${members.join(', ')}]`;
  if (syntax === 'yaml')
    return members.map((each) => (isList(shape) ? `- ${indent(each, '  ')}` : each)).join('\n') || stop();
  const [open, close] = isList(shape) ? '[]' : '{}';
  return `${open}\n\t${indent(members.join(',\n') || stop(), '\t')}\n${close}`;
}

export function member(key: string, value: SnippetShape, syntax: Syntax): string {
  const text = layOut(value, syntax);
  if (syntax === 'json') return `"${key}": ${text}`;
  return typeof value === 'string' || text.startsWith('[') ? `${key}: ${text}` : `${key}:\n  ${indent(text, '  ')}`;
}
