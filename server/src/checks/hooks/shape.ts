// All that makes Antigravity drop the whole of a hooks.json. Every fix starts hooks that were off, so none is safe.
import { applyEdits, replace } from '../../base/change';
import { groupBy } from '../../base/memo';
import { inLineEndsOf, lineAround, spanAt, textIn } from '../../base/span';
import { capitalize, kebabCase, quote } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { handlersIn, objectsIn } from '../../model/hooks';
import { EVENTS } from '../../platform/hooks';
import { handler } from '../../platform/schemas/hooks';
import { keysOf } from '../../platform/schemas/schema';
import {
  appendEntries,
  RawJson,
  removeEntry,
  removeWithLine,
  renameKey,
  replaceValue,
  wrapInObject,
} from '../../syntax/json-edit';
import {
  descendants,
  type Entry,
  entryOf,
  field,
  isSet,
  lastEntries,
  type Node,
  stringOf,
  stringsOf,
} from '../../syntax/node';
import { type Mismatch, typeInWords, validate } from '../../syntax/validate';
import { editFix, type Fix } from '../check';
import { checksWith } from '../constructors';
import { reportJsonSyntax, reportLooseSyntax, retypingFix } from '../json';

type Hooks = JsonFile<'hooks'>;

const VOID = 'Antigravity drops every hook in this file';
const done = (handler: string): string => `{ "done": { "Stop": [${handler}] } }\n`;
const VALID = done('{ "command": "make check" }');

const shapeCheck = checksWith({ on: ['hooks'], severity: 'error', drops: 'file', evidence: 'loaderTests' });

/** Antigravity ignores unknown keys of a handler, which makes that the one place for a remark. */
const remarkHolders = (root: Node | undefined, key: string): Node[] =>
  (root ? descendants(root) : []).filter((node) => stringOf(field(node, 'command')) && !entryOf(node, key));

function keepCommentsAsKeys(file: Hooks): Fix | undefined {
  const { text, json, root } = file;
  const holders = remarkHolders(root, '_comment');
  if (holders.length === 0) return undefined;
  const byHolder = groupBy(
    json.comments,
    ({ start }) => holders.find(({ span }) => span.end > start) ?? holders.at(-1)!,
  );
  return editFix(file, 'unsafe', 'Keep the comments as "_comment" keys of handlers', () => [
    ...json.comments.map((comment) => removeWithLine(text, comment)),
    ...[...byHolder].map(([{ entries }, comments]) => {
      const remark = comments
        .map((comment) =>
          textIn(text, comment)
            .replace(/^\/[/*]|\*\/$/g, '')
            .trim(),
        )
        .join(' ');
      const { keySpan } = entries[0]!;
      const indent = text.slice(lineAround(text, keySpan.start).start, keySpan.start);
      return replace(
        spanAt(keySpan.start, 1),
        `"_comment": ${JSON.stringify(remark)},${indent.trim() ? ' ' : inLineEndsOf(text, `\n${indent}`)}"`,
      );
    }),
  ]);
}

const syntax = shapeCheck({
  id: 'hooks/invalid-json',
  cause: 'is not valid JSON',
  summary: '`hooks.json` is not strict JSON. Comments and trailing commas count.',
  why: `${VOID}, with only a line in its log.`,
  bad: done('{ "command": "make check" }«,»'),
  good: VALID,
  run(file, report) {
    reportJsonSyntax(file, report, VOID, 'unsafe');
    reportLooseSyntax(file, report, VOID, file.json.comments.length > 0 ? keepCommentsAsKeys(file) : undefined);
  },
});

function topLevelFix(file: Hooks, root: Node, entry: Entry): Fix | undefined {
  const { text } = file;
  const { key, node } = entry;
  if (objectsIn(node).length > 0) {
    const name = kebabCase(key.replace(/(?<=[a-z])(?=[A-Z])/g, '-')) + '-hook';
    if (key === 'hooks' || entryOf(root, name)) return undefined;
    return editFix(file, 'unsafe', `Put it in a hook named ${quote(name)}`, () => [
      renameKey(entry, name),
      wrapInObject(text, node.span, key),
    ]);
  }
  if (['$schema', 'version'].includes(key) || (key === 'enabled' && node.value === true))
    return editFix(file, 'unsafe', `Remove ${quote(key)}`, () => removeEntry(text, root, entry));
  const holder = ![...keysOf(handler), 'enabled', 'disabled'].includes(key) && remarkHolders(root, key)[0];
  return holder
    ? editFix(file, 'unsafe', `Move ${quote(key)} into a handler, where it does no harm`, () => [
        ...removeEntry(text, root, entry),
        ...appendEntries(text, holder, [[key, node.value]]),
      ])
    : undefined;
}

const topLevel = shapeCheck({
  id: 'hooks/top-level-value',
  cause: 'has a stray top-level key',
  summary: 'A top-level value is not a hook: `"$schema"`, `"version"`, a description, or an event’s list.',
  why: `Every top-level key names a hook. If one holds anything but an object, ${VOID}.`,
  bad: '{ «"version"»: 1, "done": { "Stop": [{ "command": "make check" }] } }\n',
  good: VALID,
  run(file, report) {
    const { root } = file;
    if (root && root.type !== 'object' && root.type !== 'null')
      report(
        spanAt(root.span.start, 1),
        `This file holds ${typeInWords(root)}, not an object, so Antigravity loads no hook from it. Write { "name": { "Event": [...] } }.`,
      );
    for (const entry of lastEntries(root).filter(({ node }) => node.type !== 'object' && node.type !== 'null')) {
      const remedy =
        objectsIn(entry.node).length > 0
          ? 'Put each event inside a named hook: { "name": { "Event": [...] } }.'
          : 'Remove it.';
      report(
        entry.keySpan,
        `Every top-level key must name a hook, and ${quote(entry.key)} holds ${typeInWords(entry.node)}, so ${VOID}. ${remedy}`,
        [topLevelFix(file, root!, entry)],
      );
    }
  },
});

/** The text that a handler's `type` or `command` stands for in another tool's form. */
function textMeantBy({ entry, node }: Mismatch): string | undefined {
  if (entry?.node !== node) return undefined;
  if (entry.key === 'type')
    return /^(?:shell|sh|bash|script|cmd|exec)$/i.test(stringOf(node) ?? '') ? 'command' : undefined;
  // Words that need quotes would need different ones in sh and in cmd.
  const words = stringsOf(node).filter((word) => /^[\w./:@=+-]+$/.test(word));
  return entry.key === 'command' && words.length === node.items.length ? words.join(' ') || undefined : undefined;
}

function typeFix(file: Hooks, mismatch: Mismatch): Fix | undefined {
  const { node, allowed } = mismatch;
  const write = (title: string, value: unknown): Fix =>
    editFix(file, 'unsafe', title, () => replaceValue(file.text, node, value));
  const handler = { command: node.value };
  if (node.type === 'string' && (allowed.includes('object') || allowed.includes('array')))
    return write('Make it a command handler', allowed.includes('array') ? [handler] : handler);
  const meant = textMeantBy(mismatch);
  return meant ? write(`Write ${quote(meant)}`, meant) : retypingFix(file, mismatch);
}

const wrongType = shapeCheck({
  id: 'hooks/wrong-type',
  cause: 'has a mistyped value',
  summary: 'A value has the wrong type, such as a timeout of `"5"` or `5.0`, or a handler has an unknown `type`.',
  why: `${VOID}.`,
  bad: done('{ "command": "make check", "timeout": «5.0» }'),
  good: done('{ "command": "make check", "timeout": 5 }'),
  run(file, report) {
    const { root, text } = file;
    for (const mismatch of root ? validate('hooks', root) : [])
      if (mismatch.path.length >= 2)
        report(mismatch.span, `${capitalize(mismatch.words)}, so ${VOID}. Correct the value.`, [
          typeFix(file, mismatch),
        ]);
    // JSON Schema cannot tell 5.0 from 5, and Antigravity can.
    for (const timeout of handlersIn(root).flatMap(({ node }) => field(node, 'timeout') ?? [])) {
      const seconds = timeout.value as number;
      if (Number.isInteger(seconds) && /[.e]/i.test(textIn(text, timeout.span)) && Math.abs(seconds) < 2 ** 31)
        report(timeout.span, `"timeout" must be written as a whole number, so ${VOID}. Write ${seconds}.`, [
          editFix(file, 'unsafe', `Write ${seconds}`, () => replaceValue(text, timeout, seconds)),
        ]);
    }
  },
});

const REMARK_KEYS = ['description', 'id', 'name', '_comment'];

/** The handlers of a group, if a flat event would lose nothing by holding them directly. It runs them in order anyway. */
export function handlersOutOf({ text, json }: Hooks, group: Node): RawJson | undefined {
  const items = field(group, 'hooks')?.items ?? [];
  const others = group.entries.filter(({ key }) => !['hooks', 'matcher', 'sequential'].includes(key));
  const [first] = items;
  const areRemarks = others.every(
    ({ key }) => REMARK_KEYS.includes(key) && first?.type === 'object' && !entryOf(first, key),
  );
  if (!first || json.comments.length > 0 || !areRemarks) return undefined;
  const remarks = others.map(({ key, node }) => [key, node.value] as const);
  const withRemarks = applyEdits(text, remarks.length > 0 ? appendEntries(text, first, remarks) : []);
  return new RawJson(withRemarks, {
    start: first.span.start,
    end: items.at(-1)!.span.end + withRemarks.length - text.length,
  });
}

const groupUnderFlatEvent = shapeCheck({
  id: 'hooks/group-under-flat-event',
  cause: 'has a misplaced group',
  summary: 'An event that takes handlers directly holds a `{ matcher, hooks }` group, as in Claude Code.',
  why: `Antigravity reads the group as a handler without a command. Then ${VOID}.`,
  bad: done('{ «"hooks"»: [{ "command": "make check" }] }'),
  good: VALID,
  run(file, report) {
    const { text } = file;
    for (const { node, event, command } of handlersIn(file.root)) {
      const group = !EVENTS[event].grouped && !command && entryOf(node, 'hooks');
      if (!group) continue;
      const handlers = handlersOutOf(file, node);
      report(
        group.keySpan,
        `${event} takes handlers directly, not groups, so ${VOID}. Put the handlers straight into its list.`,
        [
          handlers &&
            editFix(file, 'unsafe', 'Take the handlers out of the group', () => replaceValue(text, node, handlers)),
        ],
      );
    }
  },
});

const COMMAND_SYNONYMS = ['cmd', 'run', 'script', 'bash', 'exec'];

const handlerFields = shapeCheck({
  id: 'hooks/handler-fields',
  cause: 'has an invalid handler',
  summary: 'A command handler has no `command`, or a handler mixes the fields of a command and of a prompt.',
  why: `${VOID}.`,
  bad: done('{ «"run"»: "make check" }'),
  good: VALID,
  run(file, report) {
    for (const { node, isPrompt, commandNode, event } of handlersIn(file.root)) {
      const stray = (isPrompt ? ['command'] : ['prompt', 'model'])
        .map((key) => entryOf(node, key))
        .find((entry) => isSet(entry?.node));
      const hasOtherFault = (!EVENTS[event].grouped && entryOf(node, 'hooks')) ?? false;
      const isOfKnownType = ['command', 'prompt', '', undefined].includes(stringOf(field(node, 'type')));
      if (!isOfKnownType) continue;
      if (stray)
        report(
          stray.keySpan,
          `A ${isPrompt ? 'prompt' : 'command'} handler cannot have "${stray.key}", so ${VOID}. Remove it, or change the handler’s "type".`,
        );
      else if (!isPrompt && !isSet(commandNode) && !hasOtherFault) {
        const synonym = commandNode
          ? undefined
          : node.entries.find((entry) => COMMAND_SYNONYMS.includes(entry.key) && stringOf(entry.node));
        report(
          synonym?.keySpan ?? spanAt(node.span.start, 1),
          `This handler has no "command", so ${VOID}. ${synonym ? `Rename "${synonym.key}" to "command".` : 'Add one.'}`,
          [synonym && editFix(file, 'unsafe', 'Rename it to command', () => renameKey(synonym, 'command'))],
        );
      }
    }
  },
});

export const SHAPE_CHECKS = [syntax, topLevel, wrongType, groupUnderFlatEvent, handlerFields];
