import { childPath, isWithin, relativePath, resolvePath, stemOf } from '../../base/paths';
import { kebabCase, quote } from '../../base/words';
import { objectsIn } from '../../model/hooks';
import { FOREIGN_EVENTS } from '../../other-hosts/events';
import { HOOK_LOSSES, HOOK_TIMEOUTS, SAME_EVENTS } from '../../other-hosts/hook-protocols';
import { SOURCES } from '../../other-hosts/sources';
import { eventNamed, EVENTS } from '../../platform/hooks';
import { HOOKS_FILE } from '../../platform/layout';
import { field, lastEntries, type Node, stringOf, stringsOf } from '../../syntax/node';
import { CannotMigrate, convertItem, type HookContent, type Notes, type Reading, type SourceItem } from '../model';
import { conditionOf, expressionOf, ownMatcherOf } from './matchers';

interface HookSettings {
  readonly isOff?: (name: string) => boolean;
  /** Variables that the host gave to every hook. */
  readonly env?: unknown;
}

const FOLDER_VARIABLE = String.raw`\$(?:\{(?:GEMINI|CLAUDE)_(PROJECT_DIR|PLUGIN_ROOT)(?::-[^}]*)?\}|(?:GEMINI|CLAUDE)_(PROJECT_DIR|PLUGIN_ROOT)\b)`;
const UNQUOTED_FOLDER = new RegExp(String.raw`#.*|\\.|'[^']*'|"(?:\\.|[^"\\])*"|(${FOLDER_VARIABLE}[\w./-]*)`, 'g');
const SCRIPT = new RegExp(
  String.raw`^(?:[\w.]+ +(?:(?:-\S+|run|Bypass) +)*)?(?:${FOLDER_VARIABLE}/)?([\w.~/-]+\.(?:[cm]?[jt]s|sh|py|rb|ps1))(?: |$)`,
);

/** Without quotes, a space in the project's path would part the command, and the guard would let all pass. */
const withQuotedFolders = (command: string): string =>
  command.replace(UNQUOTED_FOLDER, (all, folder?: string) => (folder ? `"${folder}"` : all));

const wordsOf = (handler: Node): string =>
  [...stringsOf(field(handler, 'command')), ...stringsOf(field(handler, 'args'))].join(' ').replaceAll('"', '');

/** `hooks` maps events to groups of handlers, in the shape that Gemini CLI and Claude Code share. */
export function readHooks(reading: Reading, path: string, hooks?: Node, settings: HookSettings = {}): SourceItem[] {
  return lastEntries(hooks).flatMap(({ key: event, node }) =>
    objectsIn(node).flatMap((group) =>
      (field(group, 'hooks') ? objectsIn(field(group, 'hooks')) : [group]).flatMap((handler) => {
        const ownName = stringOf(field(handler, 'name'));
        const script = SCRIPT.exec(wordsOf(handler))?.[3];
        const name = ownName || (script && stemOf(script)) || kebabCase(event.replace(/\B[A-Z]/g, '-$&'));
        const enabled = !settings.isOff?.(ownName ?? stringOf(field(handler, 'command')) ?? '');
        return convertItem(reading, { kind: 'hook', name, path }, (notes) => {
          const content = toHook(reading, event, stringOf(field(group, 'matcher')) ?? '', handler, notes);
          if (!enabled) notes.changes.push('It was switched off, and has "enabled": false.');
          return { ...content, enabled, hook: { ...content.hook, env: settings.env } };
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
  const isForTools = EVENTS[event].grouped;
  const expression = isForTools || event === 'SessionStart' ? expressionOf(host, matcher) : '';
  if (event === 'SessionStart' && !new RegExp(expression).test('startup'))
    throw new CannotMigrate(
      `It is for ${quote(matcher)}, and SessionStart fires only on a new conversation.`,
      'Drop it.',
    );
  if (condition && !isForTools) throw new CannotMigrate('It has "if" on an event without a tool, so it never ran.');
  const narrowed = condition ? conditionOf(condition) : undefined;
  const { unit, byDefault } = HOOK_TIMEOUTS[host];
  const timeout = Number(field(handler, 'timeout')?.value);
  const milliseconds = Math.ceil((timeout > 0 ? timeout : byDefault) * unit);
  if (milliseconds < 200)
    notes.todo.push(`Its timeout is ${milliseconds} ms, too short to run. Seconds may have been meant.`);
  const background = ['async', 'asyncRewake'].some((key) => field(handler, key)?.value === true) || undefined;
  const loss = HOOK_LOSSES[foreignEvent] ?? HOOK_LOSSES[event];
  notes.changes.push(`It runs on ${event}, behind the adapter.`, ...(loss ? [loss] : []));
  if (background) notes.changes.push('It ran in the background; the agent now waits for it.');
  const args = field(handler, 'args') && stringsOf(field(handler, 'args'));
  const both =
    narrowed && expression ? `^(?=.*(?:${expression}))${narrowed.matcher}` : (narrowed?.matcher ?? expression);
  return {
    form: 'hook',
    event,
    matcher: isForTools ? ownMatcherOf(host, narrowed?.matcher ?? expression, notes) : undefined,
    script: scriptOf(reading, handler, notes),
    hook: {
      host,
      event: foreignEvent,
      matcher: isForTools ? both : undefined,
      only: narrowed?.only,
      command: args ? command : withQuotedFolders(command),
      args,
      shell: text('shell') === 'powershell' ? 'powershell' : undefined,
      milliseconds,
      oncePerTurn: foreign?.oncePerTurn,
      background,
      failsShut: text('onFailure') === 'block' || undefined,
    },
  };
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
