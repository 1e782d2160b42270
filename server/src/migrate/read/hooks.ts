import { childPath, isWithin, relativePath, resolvePath, stemOf } from '../../base/paths';
import { redactProse } from '../../base/redact';
import { kebabCase, quote } from '../../base/words';
import { objectsIn } from '../../model/hooks';
import { FOREIGN_EVENTS } from '../../other-hosts/events';
import {
  GLOBAL_HOOK_FOLDERS,
  HOOK_LOSSES,
  HOOK_TIMEOUTS,
  HOST_LOSSES,
  SAME_EVENTS,
  USUAL_RETRIES,
} from '../../other-hosts/hook-protocols';
import { type HookHost, SOURCES } from '../../other-hosts/sources';
import { eventNamed, EVENTS, type HookEvent } from '../../platform/hooks';
import { HOOKS_FILE } from '../../platform/layout';
import { MCP_CALL_TOOL, SHELL_TOOL } from '../../platform/tools';
import { field, lastEntries, type Node, stringOf, stringsOf } from '../../syntax/node';
import {
  type AdaptedHook,
  CannotMigrate,
  convertItem,
  type HookContent,
  type Notes,
  type Reading,
  type SourceItem,
} from '../model';
import { conditionOf, expressionFor, expressionOf, ownMatcherOf } from './matchers';

export interface HookSettings {
  readonly isOff?: (name: string) => boolean;
  /** Variables that the host gave to every hook. */
  readonly env?: unknown;
  readonly localSettings?: string;
  /** What else is true of each hook. */
  readonly changes?: readonly string[];
}

const FOLDER_VARIABLE = String.raw`\$(?:\{(?:GEMINI|CLAUDE|CURSOR)_(PROJECT_DIR|PLUGIN_ROOT)(?::-[^}]*)?\}|(?:GEMINI|CLAUDE|CURSOR)_(PROJECT_DIR|PLUGIN_ROOT)\b)`;
const UNQUOTED_FOLDER = new RegExp(String.raw`#.*|\\.|'[^']*'|"(?:\\.|[^"\\])*"|(${FOLDER_VARIABLE}[\w./-]*)`, 'g');
const SCRIPT = new RegExp(
  String.raw`^(?:[\w.]+ +(?:(?:-\S+|run|Bypass) +)*)?(?:${FOLDER_VARIABLE}/)?([\w.~/-]+\.(?:[cm]?[jt]s|sh|py|rb|ps1))(?: |$)`,
);

/** Without quotes, a space in the project's path would part the command, and the guard would let all pass. */
const withQuotedFolders = (command: string): string =>
  command.replace(UNQUOTED_FOLDER, (all, folder?: string) => (folder ? `"${folder}"` : all));

/** Masked first, as a secret is no longer recognised once its case has changed. */
const nameAfter = (event: string): string =>
  kebabCase(redactProse(event).replace(/(?<=[a-z])[A-Z]|\B[A-Z](?=[a-z])/g, '-$&'));

const wordsOf = (handler: Node): string =>
  [...stringsOf(field(handler, 'command')), ...stringsOf(field(handler, 'args'))].join(' ').replaceAll('"', '');

/** `hooks` maps events to handlers, or to groups of them. */
export function readHooks(reading: Reading, path: string, hooks?: Node, settings: HookSettings = {}): SourceItem[] {
  return lastEntries(hooks).flatMap(({ key: event, node }) =>
    objectsIn(node).flatMap((group) =>
      (field(group, 'hooks') ? objectsIn(field(group, 'hooks')) : [group]).flatMap((handler) => {
        const ownName = stringOf(field(handler, 'name'));
        const script = SCRIPT.exec(wordsOf(handler))?.[3];
        const name = ownName || (script && stemOf(script)) || nameAfter(event);
        const enabled = !settings.isOff?.(ownName ?? stringOf(field(handler, 'command')) ?? '');
        return convertItem(reading, { kind: 'hook', name, path }, (notes) => {
          const content = toHook(reading, event, stringOf(field(group, 'matcher')) ?? '', handler, notes);
          if (!enabled) notes.changes.push('It was switched off, and has "enabled": false.');
          const { env, localSettings, changes = [] } = settings;
          notes.changes.push(...changes);
          return { ...content, enabled, hook: { ...content.hook, env, localSettings } };
        });
      }),
    ),
  );
}

function toHook(
  reading: Reading,
  foreignEvent: string,
  matcher: string,
  handler: Node,
  notes: Notes,
): Omit<HookContent, 'enabled'> {
  const { hookProtocol: host, title } = SOURCES[reading.source];
  const text = (key: string): string | undefined => stringOf(field(handler, key));
  const foreign = FOREIGN_EVENTS.get(foreignEvent);
  if (!host) {
    const means = foreign?.means ?? eventNamed(foreignEvent);
    throw new CannotMigrate(
      `The adapter does not speak the protocol of ${title}, so this ${quote(foreignEvent)} hook does not run.`,
      `To write it anew${means ? ` for ${means}` : ''}, ${reading.context.steps.newHook}.`,
    );
  }
  const sameEvent = SAME_EVENTS[host].find((name) => name === eventNamed(foreignEvent));
  const event = foreign?.host === SOURCES[host].title ? foreign.means : sameEvent;
  if (!event && eventNamed(foreignEvent))
    throw new CannotMigrate(
      `${quote(foreignEvent)} is an event of Antigravity and not of ${title}, so neither runs this hook.`,
      `Move it to ${reading.context.show(childPath(reading.root, HOOKS_FILE))}, under a name of its own.`,
    );
  if (!event)
    throw new CannotMigrate(
      `Antigravity has no event like ${quote(foreignEvent)}.`,
      'Drop it, or move its work to another event.',
    );
  const [type = 'command', command, condition] = [text('type'), text('command'), text('if')];
  if (type !== 'command')
    throw new CannotMigrate(
      `It is of the type ${quote(type)}, and Antigravity runs only commands.`,
      'Write it as a script.',
    );
  if (!command?.trim()) throw new CannotMigrate('It has no command.');
  const { selects, ...selection } = selectionOf(host, event, foreign?.tool, matcher, condition, notes);
  const { unit, byDefault } = HOOK_TIMEOUTS[host];
  const timeout = Number(field(handler, 'timeout')?.value);
  const milliseconds = Math.ceil((timeout > 0 ? timeout : byDefault) * unit);
  if (milliseconds < 200)
    notes.todo.push(`Its timeout is ${milliseconds} ms, too short to run. Seconds may have been meant.`);
  const background = ['async', 'asyncRewake'].some((key) => field(handler, key)?.value === true) || undefined;
  const losses = [HOOK_LOSSES[foreignEvent] ?? HOOK_LOSSES[event], HOST_LOSSES[host][foreignEvent]];
  notes.changes.push(`It runs on ${event}, behind the adapter.`, ...losses.flatMap((loss) => loss ?? []));
  if (background) notes.changes.push('It ran in the background; the agent now waits for it.');
  if (text('powershell')) notes.todo.push('Its "powershell" command is not carried: "command" runs on Windows too.');
  const args = field(handler, 'args') && stringsOf(field(handler, 'args'));
  const folder = text('working_directory') ?? (reading.global ? GLOBAL_HOOK_FOLDERS[host] : undefined);
  const limit = field(handler, 'loop_limit');
  const retries = limit ? limit.value : USUAL_RETRIES[host];
  return {
    form: 'hook',
    event,
    matcher: selects,
    script: folder ? undefined : scriptOf(reading, handler, notes),
    hook: {
      host,
      event: foreignEvent,
      ...selection,
      command: args ? command : withQuotedFolders(command),
      args,
      shell: text('shell') === 'powershell' ? 'powershell' : undefined,
      ownEnv: host === 'gemini' ? field(handler, 'env')?.value : undefined,
      folder,
      milliseconds,
      retries: event === 'Stop' && typeof retries === 'number' ? retries : undefined,
      oncePerTurn: foreign?.oncePerTurn,
      background,
      failsShut: text('onFailure') === 'block' || field(handler, 'failClosed')?.value === true || undefined,
    },
  };
}

/** The calls that a hook is for. `selects` is the matcher for `hooks.json`; `tool` is the event's own, if it has one. */
function selectionOf(
  host: HookHost,
  event: HookEvent,
  tool: string | undefined,
  matcher: string,
  condition: string | undefined,
  notes: Notes,
): Pick<AdaptedHook, 'matcher' | 'only'> & { selects?: string } {
  const isForTools = EVENTS[event].grouped;
  if (condition && !isForTools) throw new CannotMigrate('It has "if" on an event without a tool, so it never ran.');
  if (host === 'cursor' && (!isForTools || tool === MCP_CALL_TOOL) && expressionOf(host, matcher))
    notes.changes.push(`Its matcher ${quote(matcher)} is not applied.`);
  else if (event === 'SessionStart') requireStartup(host, matcher);
  if (!isForTools) return {};
  const expression = host === 'windsurf' || tool === MCP_CALL_TOOL ? '' : expressionOf(host, matcher);
  const selects = (narrowest: string): string => ownMatcherOf(host, narrowest, notes);
  // On an event of the shell alone, a matcher tests the command.
  if (tool === SHELL_TOOL) {
    const shell = expressionFor(host, tool);
    const only = expression ? { argument: 'command', pattern: expression } : undefined;
    return { selects: selects(shell), matcher: shell, only };
  }
  const ofEvent = tool && { matcher: expressionFor(host, tool), only: undefined };
  const narrowed = ofEvent || (condition && conditionOf(condition));
  if (!narrowed) return { selects: selects(expression), matcher: expression };
  if (narrowed.only)
    notes.changes.push(`Its condition ${quote(condition!)} is tested as a pattern, which can select a few more calls.`);
  const both = expression ? `^(?=.*(?:${expression}))${narrowed.matcher}` : narrowed.matcher;
  return { selects: selects(narrowed.matcher), matcher: both, only: narrowed.only };
}

function requireStartup(host: HookHost, matcher: string): void {
  const expression = expressionOf(host, matcher);
  if (!new RegExp(expression).test('startup'))
    throw new CannotMigrate(
      `It is for ${quote(matcher)}, and SessionStart fires only on a new conversation.`,
      'Drop it.',
    );
  if (host === 'gemini' && expression && expression !== 'startup')
    throw new CannotMigrate(
      `Gemini CLI takes its matcher ${quote(expression)} as one name, so it never ran.`,
      'Change that to "startup", and migrate again.',
    );
}

/** Where the script will be when the hook runs. */
function scriptOf({ context, base, root, global, plugin }: Reading, handler: Node, notes: Notes): string | undefined {
  const [, braced, bare, written] = SCRIPT.exec(wordsOf(handler)) ?? [];
  const workspace = global || plugin ? undefined : base;
  const from = (braced ?? bare) === 'PLUGIN_ROOT' ? plugin : workspace;
  const path =
    global && written?.startsWith('~/')
      ? resolvePath(base, written.slice(2))
      : from && written && resolvePath(from, written);
  if (!path || (!global && written?.startsWith('~')) || !isWithin(base, path)) return undefined;
  if (context.files.exists(path)) return plugin ? resolvePath(root, relativePath(plugin, path)) : path;
  notes.todo.push(`Its script ${quote(context.show(path))} does not exist. Restore it, or remove the hook.`);
  return undefined;
}
