// Parts of a hooks.json that load and never act.
import type { TextEdit } from '../../base/change';
import { spanAt } from '../../base/span';
import { joinWords, meantAs, quote, squash } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { enabledHooksIn, type EventList, type Hook, objectsIn } from '../../model/hooks';
import { FOREIGN_EVENTS, type ForeignEvent } from '../../other-hosts/events';
import { EVENT_NAMES, eventNamed, EVENTS, type HookEvent, MATCH_ALL } from '../../platform/hooks';
import { allNamesOf } from '../../platform/tools';
import { appendItems, RawJson, removeEntry, renameKey, replaceValue, wrapInObject } from '../../syntax/json-edit';
import { type Entry, entryOf, field, isSet, lastEntries, type Node, spanOfEntry, stringOf } from '../../syntax/node';
import { editFix, type Fix } from '../check';
import { checksWith } from '../constructors';
import { repeatedKey } from './repeated-key';
import { handlersOutOf } from './shape';

type Hooks = JsonFile<'hooks'>;

const guard = (event: string, item = '{ "matcher": "run_command", "hooks": [{ "command": "make guard" }] }'): string =>
  `{ "guard": { ${event}: [${item}] } }\n`;
const done = (fields: string): string => `{ "done": { "Stop": [{ ${fields} }] } }\n`;
const ALL_EVENTS = joinWords(EVENT_NAMES, 'or');

const hooksCheck = checksWith({ on: ['hooks'] });

const foreignEvent = (key: string): ForeignEvent | undefined =>
  [...FOREIGN_EVENTS].find(([name]) => squash(name) === squash(key))?.[1];

const enabledEventsIn = (root: Node | undefined): EventList[] => enabledHooksIn(root).flatMap(({ events }) => events);

/** Whether an unknown key holds handlers, or has an event's name and holds anything. */
const isMeantAsEvent = ({ entry: { key, node } }: EventList): boolean =>
  objectsIn(node).length > 0 ||
  (!!(foreignEvent(key) ?? meantAs(key, EVENT_NAMES)) &&
    (node.entries.length + node.items.length > 0 || !!stringOf(node)));

function renamingFix(file: Hooks, hook: Hook, { entry }: EventList, event: HookEvent, tool?: string): Fix | undefined {
  const { text } = file;
  const { grouped } = EVENTS[event];
  const existing = hook.events.find((list) => list.event === event)?.entry.node;
  const { items } = entry.node;
  const matcher = tool && { matcher: allNamesOf(tool).join('|') };
  const contents = items.map((item) => (!grouped && handlersOutOf(file, item)) || new RawJson(text, item.span));
  if (items.length === 0 || (existing && existing.type !== 'array')) return undefined;
  const inPlace = (item: Node, at: number): TextEdit =>
    matcher ? wrapInObject(text, item.span, 'hooks', matcher, true) : replaceValue(text, item, contents[at]);
  const moved = matcher ? items.map((item) => ({ ...matcher, hooks: [item.value] })) : contents;
  return editFix(file, 'unsafe', `Use ${event}`, () =>
    existing
      ? [...removeEntry(text, hook.entry.node, entry), ...appendItems(text, existing, moved)]
      : [renameKey(entry, event), ...(matcher || !grouped ? items.map(inPlace) : [])],
  );
}

const unknownEvent = hooksCheck({
  id: 'hooks/unknown-event',
  cause: 'names an unknown event',
  severity: 'error',
  summary: 'An event is another tool’s, or misspelt. List a newer event under `events` in `.agylens.json`.',
  why: 'The file loads, and the handlers under that event never run.',
  evidence: 'loaderTests',
  bad: guard('«"BeforeTool"»'),
  good: guard('"PreToolUse"'),
  run(file, report) {
    const accepted = file.context.settings().events.map(squash);
    for (const hook of enabledHooksIn(file.root))
      for (const list of hook.events) {
        const { key, keySpan } = list.entry;
        if (list.event || !isMeantAsEvent(list) || accepted.includes(squash(key))) continue;
        const foreign = foreignEvent(key);
        const meant = foreign ? foreign.means : meantAs(key, EVENT_NAMES);
        const remedy = !meant
          ? `Move them to ${ALL_EVENTS}.`
          : `Use "${meant}"${foreign?.oncePerTurn ? ', and act only when invocationNum is 0' : ''}.`;
        report(
          keySpan,
          `${quote(key)} is ${foreign ? `an event of ${foreign.host}` : 'not an event'}, so Antigravity never runs these handlers. ${remedy}`,
          [meant && renamingFix(file, hook, list, meant, foreign?.tool)],
        );
      }
  },
});

/** Takes whole hooks out of an object around them, such as `"hooks"`. */
function unwrappingFix(file: Hooks, wrapper: Entry): Fix | undefined {
  const { text, root } = file;
  const { entries } = wrapper.node;
  const isFreeHook = ({ key, node }: Entry): boolean =>
    node.entries.some((inner) => eventNamed(inner.key) ?? foreignEvent(inner.key)) &&
    (key === wrapper.key || !entryOf(root, key));
  if (!entries.every(isFreeHook)) return undefined;
  const hooks = new RawJson(text, { start: entries[0]!.keySpan.start, end: entries.at(-1)!.node.span.end });
  return editFix(file, 'unsafe', `Take the hooks out of ${quote(wrapper.key)}`, () =>
    replaceValue(text, { ...wrapper.node, span: spanOfEntry(wrapper) }, hooks),
  );
}

const noEvents = hooksCheck({
  id: 'hooks/no-events',
  cause: 'has no event',
  severity: 'error',
  summary: 'A hook holds a command or further objects, but no event.',
  why: 'The file loads, and the hook never runs.',
  evidence: 'hooks',
  bad: '{ «"done"»: { "event": "Stop", "command": "make check" } }\n',
  good: done('"command": "make check"'),
  run(file, report) {
    for (const { name, entry, events } of enabledHooksIn(file.root)) {
      const isTrying = events.some(({ entry: { key, node } }) => key === 'command' || node.entries.length > 0);
      if (!isTrying || events.some((list) => list.event ?? isMeantAsEvent(list))) continue;
      const fault = eventNamed(name)
        ? `Antigravity takes ${quote(name)} for the name of a hook, not an event`
        : `The hook ${quote(name)} has no event`;
      report(
        entry.keySpan,
        `${fault}, so it never runs. Write { "name": { "Event": [handlers] } }, with ${ALL_EVENTS}.`,
        [unwrappingFix(file, entry)],
      );
    }
  },
});

const bareHandler = hooksCheck({
  id: 'hooks/handler-outside-group',
  cause: 'has a misplaced handler',
  severity: 'warning',
  summary: 'A handler stands directly under `PreToolUse` or `PostToolUse`.',
  why: 'These events take `{ matcher, hooks }` groups. In a test such a handler was ignored, though two reports use the form.',
  evidence: 'loaderTests',
  bad: guard('"PreToolUse"', '{ «"command"»: "make guard" }'),
  good: guard('"PreToolUse"', '{ "matcher": "*", "hooks": [{ "command": "make guard" }] }'),
  run(file, report) {
    const { text } = file;
    for (const { entry, event } of enabledEventsIn(file.root))
      for (const node of event && EVENTS[event].grouped ? objectsIn(entry.node) : []) {
        const command = !entryOf(node, 'hooks') && entryOf(node, 'command');
        if (!command) continue;
        const wrap = (): TextEdit =>
          wrapInObject(text, node.span, 'hooks', { matcher: stringOf(field(node, 'matcher')) ?? '*' }, true);
        report(
          command.keySpan,
          `${event} takes groups, and in a test a handler outside one never ran. Put it in { "matcher": "*", "hooks": [...] }.`,
          [editFix(file, 'unsafe', 'Put the handler in a group', wrap)],
        );
      }
  },
});

const groupWithoutHooks = hooksCheck({
  id: 'hooks/group-without-hooks',
  cause: 'has an empty group',
  severity: 'error',
  summary: 'A group holds its handlers under another key than `hooks`. If it holds none, this is a warning.',
  why: 'The file loads, and the group runs nothing.',
  evidence: 'hooks',
  bad: guard('"PreToolUse"', '{ "matcher": "run_command", «"handlers"»: [{ "command": "make guard" }] }'),
  good: guard('"PreToolUse"'),
  run(file, report) {
    for (const { entry, event } of enabledEventsIn(file.root))
      for (const group of event && EVENTS[event].grouped ? objectsIn(entry.node) : []) {
        if (entryOf(group, 'hooks') ?? entryOf(group, 'command')) continue;
        const holder = group.entries.find(({ node }) => [node, ...node.items].some((each) => entryOf(each, 'command')));
        const marked = holder ?? entryOf(group, 'matcher');
        // Whether letter case counts here is not known.
        const isCertain = holder && holder.key.toLowerCase() !== 'hooks';
        const canRename = holder && holder.node.items.length > 0;
        if (marked)
          report(
            marked.keySpan,
            `This group has no "hooks", so it ${holder && !isCertain ? 'may run' : 'runs'} nothing. List its handlers under that key.`,
            {
              severity: isCertain ? undefined : 'warning',
              fixes: [canRename && editFix(file, 'unsafe', 'Rename it to hooks', () => renameKey(holder, 'hooks'))],
            },
          );
      }
  },
});

const IGNORED_HANDLER_KEYS = new Map([
  ['env', 'Set the variables in the command or the script.'],
  ['cwd', 'The command runs in this file’s folder; start it with "cd".'],
  ['args', 'Put the arguments in "command".'],
  ['if', 'Test the condition in the script.'],
  ['async', 'The agent waits for every handler; start the work in the background from the script.'],
]);

/** What to do about a key that has no effect in `holder`, which is a handler, a group or a hook. */
function remedyFor(
  { key, node }: Entry,
  holder: Node,
  place: 'handler' | 'group' | 'hook',
  event?: HookEvent,
): string | undefined {
  if (node.value === (key === 'disabled') && /^(?:en|dis)abled$/.test(key))
    return 'To switch a hook off, put "enabled": false beside its events.';
  if (!isSet(node) || node.value === false) return undefined;
  if (/^timeout(?:_?(?:sec|secs|seconds|ms))?$/i.test(key))
    return place === 'handler' && entryOf(holder, 'timeout') ? undefined : 'Give each handler a "timeout" in seconds.';
  if (!/^matchers?$/.test(key)) return place === 'handler' ? IGNORED_HANDLER_KEYS.get(key) : undefined;
  const isFilter = ![...MATCH_ALL, '.*'].includes(stringOf(node) ?? '|');
  if (!isFilter || (place === 'group' && entryOf(holder, 'matcher'))) return undefined;
  return event && !EVENTS[event].grouped
    ? `${event} fires every time; filter in the script.`
    : 'Put one "matcher" beside "hooks" in each group, with "|" between tools.';
}

const ignoredKey = hooksCheck({
  id: 'hooks/ignored-key',
  cause: 'has an ignored key',
  severity: 'warning',
  summary:
    'A key that is meant to change how a handler runs, such as `env`, `cwd` or `enabled`, is one that Antigravity ignores there.',
  why: 'The handler runs as if the key were absent.',
  evidence: 'loaderTests',
  bad: done('"command": "make check", «"enabled"»: false'),
  good: '{ "done": { "enabled": false, "Stop": [{ "command": "make check" }] } }\n',
  run({ root }, report) {
    const inspect = (holder: Node, place: 'handler' | 'group' | 'hook', event?: HookEvent): void => {
      for (const entry of lastEntries(holder)) {
        const remedy = remedyFor(entry, holder, place, event);
        if (remedy)
          report(
            entry.keySpan,
            `Antigravity ignores "${entry.key}" in a ${place}, so it runs as if that were absent. ${remedy}`,
          );
      }
    };
    for (const { entry, events } of enabledHooksIn(root)) {
      if (events.some(({ event }) => event)) inspect(entry.node, 'hook');
      for (const { event, groups, handlers } of events) {
        for (const { node } of groups) inspect(node, 'group', event);
        for (const { node, command } of handlers) if (command) inspect(node, 'handler', event);
      }
    }
  },
});

const promptHandler = hooksCheck({
  id: 'hooks/prompt-handler',
  cause: 'has a prompt handler',
  severity: 'warning',
  summary: 'A handler has `"type": "prompt"`.',
  why: 'The parser accepts it, but the hooks reference says that only commands are supported.',
  evidence: 'hooks',
  bad: done('"type": «"prompt"», "prompt": "Are the tests green?"'),
  good: done('"command": "make check"'),
  run({ root }, report) {
    for (const { node, isPrompt, commandNode } of enabledEventsIn(root).flatMap(({ handlers }) => handlers))
      if (isPrompt && !commandNode)
        report(
          field(node, 'type')?.span ?? spanAt(node.span.start, 1),
          'Only command handlers are documented to run, so this one may do nothing. Use a command.',
        );
  },
});

export const EVENT_CHECKS = [
  unknownEvent,
  noEvents,
  bareHandler,
  groupWithoutHooks,
  ignoredKey,
  promptHandler,
  repeatedKey,
];
