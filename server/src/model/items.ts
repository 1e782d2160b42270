import { nameOf } from '../base/paths';
import { byteLength } from '../base/size';
import { type Span, spanAt } from '../base/span';
import { type ItemKind, KINDS, pluginItemName } from '../platform/kinds';
import { type BudgetName, BYTES_PER_TOKEN } from '../platform/limits';
import { SERVERS_KEY } from '../platform/mcp';
import type { Trigger } from '../platform/rules';
import { SCHEDULE_BUILTIN } from '../platform/schemas/packaging';
import { parseSchedule } from '../syntax/cron';
import { field, type Node, spanOfEntry, stringOf, stringsOf, valueSpanOf } from '../syntax/node';
import { flagField, globsOf, nameByPlace, textField, triggerOf } from './fields';
import { type ConfigFile, isJsonFile, isMarkdownFile, type JsonFile, type MarkdownFile } from './file';
import { hooksIn } from './hooks';
import { expand } from './includes';
import { intendedServersIn } from './mcp';
import { leadsToUnrelatedPrivateFile } from './privacy';
import { itemKindOf, type Source } from './source';

/** What one file defines, before other files have their say. */
export interface Definition {
  readonly kind: ItemKind;
  /** As Antigravity lists it: with its plugin's name, where it adds one. */
  readonly name: string;
  /** Where it is named. */
  readonly span: Span;
  /** All of it, where a file holds several. */
  readonly extent?: Span;
  /** Its trigger, events, transport or schedule, in a few words. Never a command or an address. */
  readonly detail?: string;
  readonly description?: string;
  /** Why its own file switches it off. */
  readonly off?: string;
  /** Its estimated share of a budget while it is active. */
  readonly cost?: { readonly budget: BudgetName; readonly tokens: number };
  readonly trigger?: Trigger;
  readonly globs?: readonly string[];
  /** Of a scheduled task: its cron expression. */
  readonly schedule?: string;
}

const TOP = spanAt(0);

export const estimateTokens = (text: string): number => Math.ceil(byteLength(text) / BYTES_PER_TOKEN);

const qualified = ({ plugin }: Source, kind: ItemKind, name: string): string =>
  plugin ? pluginItemName(kind, nameOf(plugin), name) : name;

/** For a file that is not read or cannot be: one item, named by its place. */
export function definitionByPlace(source: Source): Definition[] {
  const kind = itemKindOf(source.kind);
  const name = kind === 'plugin' ? nameOf(source.plugin ?? source.path) : nameByPlace(source);
  return kind ? [{ kind, name: kind === 'mcp' ? name : qualified(source, kind, name), span: TOP }] : [];
}

function definitionsByText(file: ConfigFile): Definition[] | undefined {
  if (isMarkdownFile(file)) return [markdownDefinition(file)];
  return isJsonFile(file) ? jsonDefinitions(file) : undefined;
}

export function definitionsIn(file: ConfigFile): Definition[] {
  const defined = definitionsByText(file);
  if (!defined || !leadsToUnrelatedPrivateFile(file.context, file.source))
    return defined ?? definitionByPlace(file.source);
  const name = nameByPlace(file.source);
  return defined.map((definition) => ({ ...definition, name, description: undefined, detail: definition.trigger }));
}

function markdownDefinition(file: MarkdownFile): Definition {
  const { source } = file;
  const description = textField(file, 'description');
  if (file.kind === 'rule' || file.kind === 'context') {
    const trigger = triggerOf(file);
    const globs = trigger === 'glob' ? globsOf(file) : undefined;
    const expansion = trigger === 'always_on' ? expand(file) : undefined;
    const cost =
      expansion && ({ budget: 'rules', tokens: estimateTokens(expansion.text.slice(0, expansion.cut)) } as const);
    const detail = globs?.length ? `glob ${globs.join()}` : trigger;
    return {
      kind: 'rule',
      name: nameByPlace(source),
      span: field(file.fields, 'trigger')?.span ?? TOP,
      detail,
      description,
      cost,
      trigger,
      globs,
    };
  }
  const { kind } = file;
  const ownName = KINDS[kind].namesItself && textField(file, 'name');
  const name = qualified(source, kind, ownName ?? nameByPlace(source));
  const isManual = kind === 'skill' && flagField(file, 'disable-model-invocation');
  const cost =
    isManual || !KINDS[kind].isListed
      ? undefined
      : ({ budget: 'customizations', tokens: estimateTokens(`${name}: ${description ?? ''}`) } as const);
  const model = kind === 'agent' ? textField(file, 'model') : undefined;
  const detail = isManual ? 'slash command only' : model;
  return { kind, name, span: ownName ? valueSpanOf(file.front.fields, 'name') : TOP, detail, description, cost };
}

function jsonDefinitions({ kind, source, json, text }: JsonFile): Definition[] | undefined {
  const { root } = json;
  if (kind === 'settings') return [...settingsHooks(root), ...(field(root, SERVERS_KEY) ? servers(source, root) : [])];
  if (root?.type !== 'object') return !text.trim() && kind !== 'plugin' ? [] : undefined;
  if (kind === 'hooks' || kind === 'mcp') {
    const defined = kind === 'hooks' ? hooks(root) : servers(source, root);
    const isEmpty = !json.problem && root.entries.length === (field(root, SERVERS_KEY) ? 1 : 0);
    return defined.length > 0 || isEmpty ? defined : undefined;
  }
  const description = stringOf(field(root, 'description'));
  if (kind === 'plugin') {
    const off = field(root, 'disabled')?.value === true ? 'Its manifest says "disabled": true.' : undefined;
    return [{ ...definitionByPlace(source)[0]!, detail: stringOf(field(root, 'version')), description, off }];
  }
  if (kind !== 'sidecar') return undefined;
  const schedule = field(root, 'builtin')?.value === SCHEDULE_BUILTIN ? stringsOf(field(root, 'args'))[0] : undefined;
  const parsed = schedule === undefined ? undefined : parseSchedule(schedule);
  const detail = parsed && parsed.problem === undefined ? parsed.words : undefined;
  return [{ ...definitionByPlace(source)[0]!, description, detail, schedule }];
}

const hooks = (root: Node): Definition[] =>
  hooksIn(root).map(({ name, entry, enabled, events }) => ({
    kind: 'hook',
    name,
    span: entry.keySpan,
    extent: spanOfEntry(entry),
    detail: events.map((list) => list.event ?? list.entry.key).join(', '),
    off: enabled ? undefined : 'It has "enabled": false.',
  }));

const settingsHooks = (root: Node | undefined): Definition[] =>
  root ? hooks(root).filter(({ name, detail }) => name === 'hooks' && detail) : [];

const servers = (source: Source, root: Node | undefined): Definition[] =>
  intendedServersIn(root).map(({ name, entry, url, command, disabled }) => ({
    kind: 'mcp',
    name: qualified(source, 'mcp', name),
    span: entry.keySpan,
    extent: spanOfEntry(entry),
    detail: url ? 'remote' : command && 'local',
    off: disabled ? 'It has "disabled": true.' : undefined,
  }));
