// Whole blocks: a file's frontmatter, a hook, a server.
import { schemaOf } from '../../model/data';
import { nameByPlace } from '../../model/fields';
import type { ConfigFile, MarkdownFile } from '../../model/file';
import { EVENT_NAMES } from '../../platform/hooks';
import { SERVERS_KEY } from '../../platform/mcp';
import { TRIGGERS } from '../../platform/rules';
import { hook, hooks } from '../../platform/schemas/hooks';
import { mcp, server } from '../../platform/schemas/mcp';
import { manifest, plugin, SCHEDULE_BUILTIN, sidecar } from '../../platform/schemas/packaging';
import { type Schema, schemaAt } from '../../platform/schemas/schema';
import { formatScalar } from '../../syntax/yaml';
import { literal, shapeOf, type SnippetShape, stop, type Syntax } from './snippet';

export interface Block {
  readonly label: string;
  readonly documentation?: string;
  readonly fields: Readonly<Record<string, SnippetShape>>;
}

const fieldsOf = (schema: Schema, syntax: Syntax, keys?: readonly string[]): Block['fields'] =>
  shapeOf(schema, syntax, keys) as Block['fields'];

/** Unquoted, a pattern that starts with a star is not YAML. */
export const QUOTED_STOP = `"${stop()}"`;

export function frontmatterBlocks(file: MarkdownFile): Block[] {
  const schema = schemaOf(file, []);
  if (!schema) return [];
  if (file.kind === 'rule')
    return Object.entries<{ effect: string; needs?: string }>(TRIGGERS).map(([trigger, { effect, needs }]) => ({
      label: `${trigger} rule`,
      documentation: effect,
      fields: { trigger, ...(needs && { [needs]: needs === 'globs' ? QUOTED_STOP : stop() }) },
    }));
  const name = schemaAt(schema, 'name') && { name: literal(formatScalar(nameByPlace(file.source))) };
  const fields = { ...name, ...fieldsOf(schema, 'yaml'), ...name };
  const manual = { label: 'skill, slash command only', fields: { ...fields, 'disable-model-invocation': 'true' } };
  return [{ label: file.kind, fields }, ...(file.kind === 'skill' ? [manual] : [])];
}

const named = (label: string, name: string, value: SnippetShape, documentation?: string): Block => ({
  label,
  documentation,
  fields: { [stop(name)]: value },
});

/** New members for an object whose keys are names of the user's choice. */
export function memberBlocks(schema: Schema): Block[] {
  if (schema === hooks)
    return EVENT_NAMES.map((event) =>
      named(`${event} hook`, 'my-hook', shapeOf(hook, 'json', [event]), schemaAt(hook, event)?.description),
    );
  if (schema.additionalProperties !== server) return [];
  return [
    named('local server', 'my-server', shapeOf(server, 'json', ['command', 'args'])),
    named('remote server', 'my-server', shapeOf(server, 'json', ['serverUrl'])),
  ];
}

/** Whole objects, for an empty file or a new item of a list. */
export function objectBlocks({ kind }: ConfigFile, schema: Schema): Block[] {
  const block = (label: string, keys?: readonly string[]): Block => ({ label, fields: fieldsOf(schema, 'json', keys) });
  const members = memberBlocks(schema);
  if (members.length > 0) return members;
  if (schema === mcp)
    return memberBlocks(schemaAt(mcp, SERVERS_KEY)!).map((each) => ({
      ...each,
      fields: { [SERVERS_KEY]: each.fields },
    }));
  if (schema === plugin) return [block(kind, ['name', 'description', 'version'])];
  if (schema === manifest) return [block(kind, ['entries'])];
  if (schema !== sidecar) {
    const usual = block('');
    return [
      { ...usual, label: `{ ${Object.keys(usual.fields).join(', ') || '…'} }`, documentation: schema.description },
    ];
  }
  const args = [`"${stop('0 9 * * 1-5')}"`, QUOTED_STOP];
  return [
    block('background process', ['command', 'args']),
    { label: 'scheduled task', fields: { builtin: `"${SCHEDULE_BUILTIN}"`, args } },
  ];
}
