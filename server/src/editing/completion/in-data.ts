// Keys and values, in JSON and in YAML alike.
import { matchOf } from '../../base/words';
import { schemaOf } from '../../model/data';
import type { ConfigFile } from '../../model/file';
import { meaningOf } from '../../model/meaning';
import { hook } from '../../platform/schemas/hooks';
import { keysOf, type Schema, schemaAt } from '../../platform/schemas/schema';
import type { Project } from '../../project/project';
import { formatScalar } from '../../syntax/yaml';
import { describeChoice, describeSchema } from '../describe';
import { type Block, memberBlocks, objectBlocks, QUOTED_STOP } from './blocks';
import type { Caret } from './caret';
import type { Completion, Suggestion } from './completion';
import { layOut, literal, member, numberStops, shapeOf } from './snippet';
import { argumentWords, checkWords, offerFor } from './words';

export function completeData(project: Project, file: ConfigFile, caret: Caret): Completion[] {
  const schema = schemaOf(file, caret.steps);
  const isKey = caret.role === 'key' || (caret.role === 'item' && schema?.type === 'object');
  if (!isKey) return [...schemaValues(file, caret, schema), ...projectValues(project, file, caret)];
  return schema ? keys(project, file, caret, schema) : [];
}

/** Writes `snippet` in place of the caret's whole token. */
function forToken({ text }: ConfigFile, caret: Caret, word: Suggestion, snippet: string): Completion {
  const { token, content, prefix = '', suffix = '', missingComma } = caret;
  return {
    kind: 'value',
    ...word,
    span: token,
    snippet: numberStops(prefix + snippet + suffix),
    filter: text.slice(token.start, content.start) + word.label,
    alsoEdit: missingComma,
  };
}

const blockWord = ({ label, documentation }: Block): Suggestion => ({ label, documentation, kind: 'block' });

function keys(project: Project, file: ConfigFile, caret: Caret, schema: Schema): Completion[] {
  const { syntax, steps, siblings, hasValue } = caret;
  const meaning = meaningOf(file, steps);
  const isRequired = (key: string): boolean => !!schema.required?.includes(key);
  const words: Suggestion[] = [
    ...keysOf(schema)
      .sort((a, b) => Number(isRequired(b)) - Number(isRequired(a)))
      .map((label) => ({
        label,
        detail: isRequired(label) ? 'required' : undefined,
        documentation: describeSchema(schemaAt(schema, label)!),
      })),
    ...(meaning === 'by-check-id' ? checkWords(project) : []),
    ...(meaning === 'by-tool-argument' ? argumentWords(file, steps) : []),
    ...(schema === hook ? file.context.settings().events.map((label) => ({ label })) : []),
  ];
  const completions = words
    .filter(({ label }) => !siblings.includes(label))
    .map((word) => {
      const key = literal(syntax === 'json' ? JSON.stringify(word.label).slice(1, -1) : word.label);
      if (hasValue) return forToken(file, caret, { ...word, kind: 'key' }, syntax === 'json' ? `"${key}"` : key);
      const value =
        schemaAt(schema, word.label) ?? (schema === hook ? { type: 'array', items: { type: 'object' } } : {});
      const valueMeaning = meaningOf(file, [...steps, word.label]);
      const shape = valueMeaning === 'globs' ? QUOTED_STOP : shapeOf(value, syntax);
      const goesOn = !!(value.enum ?? valueMeaning);
      return forToken(file, caret, { ...word, kind: 'key', goesOn }, member(key, shape, syntax));
    });
  const blocks = (hasValue ? [] : memberBlocks(schema)).flatMap((block) =>
    Object.entries(block.fields).map(([key, shape]) =>
      forToken(file, caret, blockWord(block), member(key, shape, syntax)),
    ),
  );
  return [...completions, ...blocks];
}

const written = ({ syntax }: Caret, value: string): string =>
  literal(syntax === 'json' ? JSON.stringify(value) : formatScalar(value));

function schemaValues(file: ConfigFile, caret: Caret, schema: Schema | undefined): Completion[] {
  if (!schema) return [];
  const detail = (value: unknown): string | undefined => (value === schema.default ? 'default' : undefined);
  if (schema.type === 'boolean')
    return [true, false].map((value) =>
      forToken(file, caret, { label: `${value}`, detail: detail(value) }, `${value}`),
    );
  if (schema.enum)
    return schema.enum.filter(Boolean).map((label) => {
      const word = { label, detail: detail(label), documentation: describeChoice(schema, label) };
      return forToken(file, caret, word, written(caret, label));
    });
  if (caret.syntax === 'yaml' || caret.token.start < caret.content.start) return [];
  if (schema.type === 'array')
    return [forToken(file, caret, { label: '[ … ]', kind: 'block' }, layOut(shapeOf(schema, 'json'), 'json'))];
  return (schema.type === 'object' ? objectBlocks(file, schema) : []).map((block) =>
    forToken(file, caret, blockWord(block), layOut(block.fields, 'json')),
  );
}

function projectValues(project: Project, file: ConfigFile, caret: Caret): Completion[] {
  const { text } = file;
  const { token, content, offset } = caret;
  const offer = offerFor(project, file, caret);
  if (!offer) return [];
  const quote = text.slice(token.start, content.start);
  const start = offset - offer.replaces;
  const end = offset + matchOf(/^[\w.*-]*/, text.slice(offset, content.end)).length;
  return offer.words.map((word) => {
    const value = word.text ?? word.label;
    if (!quote) {
      const lead = text.slice(content.start, start);
      return { ...forToken(file, caret, word, written(caret, lead + value)), filter: lead + word.label };
    }
    const escaped = quote === '"' ? JSON.stringify(value).slice(1, -1) : value.replaceAll("'", "''");
    const closing = token.end === content.end && !word.goesOn ? quote : '';
    return { kind: 'value', ...word, span: { start, end }, snippet: literal(escaped) + closing };
  });
}
