import { nameOf, stemOf } from '../base/paths';
import { byteLength } from '../base/size';
import { type Span, spanAt } from '../base/span';
import { type Build, lacks, SINCE } from '../platform/builds';
import { type ItemKind, KINDS, pluginItemName } from '../platform/kinds';
import { budgetForRules, type BudgetName, tokensIn } from '../platform/limits';
import { SERVERS_KEY } from '../platform/mcp';
import type { Trigger } from '../platform/rules';
import { SCHEDULE_BUILTIN } from '../platform/schemas/packaging';
import { parseSchedule } from '../syntax/cron';
import { field, type Node, spanOfEntry, stringOf, stringsOf, valueSpanOf } from '../syntax/node';
import { exactText, flagField, globsOf, nameByPlace, textField, triggerOf } from './fields';
import { type ConfigFile, isJsonFile, isMarkdownFile, type JsonFile, type MarkdownFile } from './file';
import { hooksIn } from './hooks';
import { expand } from './includes';
import { intendedServersIn } from './mcp';
import { leadsToUnrelatedPrivateFile } from './privacy';
import { textForModel } from './rule-text';
import { itemKindOf, type Source } from './source';

export interface Cost {
  readonly budget: BudgetName;
  readonly tokens: number;
  /** Of the text that can be shortened: a rule's own, or another item's description. */
  readonly bytes: number;
  /** A rule past its own limit costs less only once it is back under it. */
  readonly isCut?: boolean;
  /** Of its name, description and path. */
  readonly listedBytes?: number;
  /** Of a server: the tokens of each tool. */
  readonly parts?: readonly number[];
}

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
  /** Its share of a budget while it is active. */
  readonly cost?: Cost;
  readonly trigger?: Trigger;
  readonly globs?: readonly string[];
  /** Of a scheduled task: its cron expression. */
  readonly schedule?: string;
}

const TOP = spanAt(0);

function qualified({ plugin }: Source, kind: ItemKind, name: string, build?: Build): string {
  if (!plugin || (kind === 'mcp' && build && lacks(build, SINCE.pluginServerPrefix))) return name;
  const hasPrefix = kind === 'skill' && name.startsWith(pluginItemName(kind, nameOf(plugin), ''));
  return hasPrefix && build && !lacks(build, SINCE.skillPrefixOnce) ? name : pluginItemName(kind, nameOf(plugin), name);
}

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

function costOfRule(file: MarkdownFile): Cost {
  const text = textForModel(file);
  const isCut = expand(file).cut !== undefined;
  return {
    budget: budgetForRules(file.context.build()),
    tokens: tokensIn(byteLength(text)),
    bytes: byteLength(text),
    isCut,
  };
}

function ruleDefinition(file: MarkdownFile): Definition {
  const trigger = triggerOf(file);
  const globs = trigger === 'glob' ? globsOf(file) : undefined;
  return {
    kind: 'rule',
    name: nameByPlace(file.source),
    span: field(file.fields, 'trigger')?.span ?? TOP,
    detail: globs?.length ? `glob ${globs.join()}` : trigger,
    description: textField(file, 'description'),
    cost: trigger === 'always_on' ? costOfRule(file) : undefined,
    trigger,
    globs,
  };
}

function markdownDefinition(file: MarkdownFile): Definition {
  const { source, kind, context, path, front } = file;
  if (kind === 'rule' || kind === 'context') return ruleDefinition(file);
  const build = context.build();
  const ownName = KINDS[kind].namesItself && exactText(file, 'name');
  const isNamedByFile = kind === 'skill' && front.taken && lacks(build, SINCE.skillNamedByFolder);
  const name = qualified(source, kind, ownName || (isNamedByFile ? stemOf(path) : nameByPlace(source)), build);
  const description = exactText(file, 'description');
  const isManual = kind === 'skill' && flagField(file, 'disable-model-invocation');
  const listedBytes = byteLength(name + description + context.inPrompt(path));
  const cost =
    isManual || !KINDS[kind].isListed
      ? undefined
      : ({
          budget: 'customizations',
          tokens: tokensIn(listedBytes),
          bytes: byteLength(description),
          listedBytes,
        } as const);
  const model = kind === 'agent' ? textField(file, 'model') : undefined;
  const detail = isManual ? 'slash command only' : model;
  const span = ownName ? valueSpanOf(front.fields, 'name') : TOP;
  return { kind, name, span, detail, description: description.trim() || undefined, cost };
}

function jsonDefinitions(file: JsonFile): Definition[] | undefined {
  const { kind, source, json, text } = file;
  const { root } = json;
  if (kind === 'settings') return [...settingsHooks(root), ...(field(root, SERVERS_KEY) ? servers(file) : [])];
  if (root?.type !== 'object') return !text.trim() && kind !== 'plugin' ? [] : undefined;
  if (kind === 'hooks' || kind === 'mcp') {
    const defined = kind === 'hooks' ? hooks(root) : servers(file);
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

const servers = ({ source, json, context }: JsonFile): Definition[] =>
  intendedServersIn(json.root).map(({ name, entry, url, command, disabled }) => ({
    kind: 'mcp',
    name: qualified(source, 'mcp', name, context.build()),
    span: entry.keySpan,
    extent: spanOfEntry(entry),
    detail: url ? 'remote' : command && 'local',
    off: disabled ? 'It has "disabled": true.' : undefined,
  }));
