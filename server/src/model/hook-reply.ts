// A hook's standard output, read as strictly as Antigravity reads it.
import { quote, quoteAll } from '../base/words';
import { type HookOutcome, OUTCOMES, REPLIES, type ReplyShape, STEERING } from '../platform/hook-protocol';
import type { HookEvent } from '../platform/hooks';
import { parseJson } from '../syntax/json';
import { type Entry, type Node, stringOf } from '../syntax/node';
import type { TestFields } from './hook-tests';
import { isStrictJson } from './read-json';

export interface Reply {
  readonly fault?: undefined;
  readonly outcome: HookOutcome;
  /** What it does, as a clause without its subject. */
  readonly does: string;
  /** Its reason and the texts that it injects. */
  readonly messages: readonly string[];
  readonly overwrite?: TestFields;
}

export interface UnusableReply {
  /** A clause that follows "the reply", such as `is not one JSON object`. */
  readonly fault: string;
}

/** Protobuf JSON takes each field in camel case and in snake case. */
const fieldName = ({ key }: Entry): string =>
  /[A-Z]/.test(key) ? key : key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

function faultIn(node: Node, shape: ReplyShape, name: string): string | undefined {
  if (shape === 'any') return undefined;
  const container = Array.isArray(shape) ? 'array' : 'object';
  const wanted = typeof shape === 'string' ? shape : container;
  if (node.type !== wanted) return `needs ${/^[aeiou]/.test(wanted) ? 'an' : 'a'} ${wanted} in ${quote(name)}`;
  if (typeof shape === 'string') return undefined;
  if (Array.isArray(shape)) return node.items.map((item) => faultIn(item, shape[0] as ReplyShape, name)).find(Boolean);
  const fields = new Map(Object.entries(shape));
  const names = node.entries.map(fieldName);
  const faults = node.entries.map(({ key, node: value }, at) => {
    const inner = fields.get(names[at]!);
    if (!inner) return `has the unknown field ${quote(key)}`;
    if (names.indexOf(names[at]!) < at) return `has ${quote(key)} twice`;
    return value.type === 'null' ? undefined : faultIn(value, inner, key);
  });
  return faults.find(Boolean);
}

const textsOf = (step: Node): string[] =>
  step.entries.flatMap((entry) =>
    fieldName(entry) === 'metadata' ? [] : (stringOf(entry.node) ?? textsOf(entry.node)),
  );

export function readReply(event: HookEvent, stdout: string): Reply | UnusableReply {
  const [outcome] = OUTCOMES[event];
  if (/^[ \t\r\n]*$/.test(stdout)) return { outcome, does: 'has no opinion', messages: [] };
  const json = parseJson(stdout);
  const { root } = json;
  if (root?.type !== 'object' || !isStrictJson(json)) return { fault: 'is not one JSON object' };
  const fault = faultIn(root, REPLIES[event], '');
  if (fault) return { fault };

  const get = (name?: string): Node | undefined => root.entries.find((entry) => fieldName(entry) === name)?.node;
  const steps = get('injectSteps')?.items ?? [];
  if (steps.some((step) => step.entries.filter(({ node }) => node.type !== 'null').length > 1))
    return { fault: 'has more than one message in an item of "injectSteps"' };
  const steering = STEERING[event];
  // The deprecated way to decide.
  const allows = get('allowTool')?.value as boolean | undefined;
  const byFlag = allows === true ? 'allow' : allows === false && 'deny';
  const value = stringOf(get(steering?.field)) || byFlag || '';
  const effect = steering && Object.hasOwn(steering.values, value) ? steering.values[value] : undefined;
  if (event === 'PreToolUse' && !value) return { fault: 'has no "decision", which counts as a denial with no reason' };
  // Stop takes any other value as leave to stop.
  if (steering && value && !effect && event !== 'Stop')
    return {
      fault: `has the unknown ${steering.field} ${quote(value)} in place of ${quoteAll(Object.keys(steering.values), 'or')}`,
    };

  const reason = stringOf(get('reason')) || stringOf(get('denyReason'));
  const isHeard = reason && (event !== 'Stop' || effect);
  const passive = value ? `lets the agent stop, as ${quote(value)} is not "continue"` : 'has no effect';
  return {
    outcome: effect?.outcome ?? outcome,
    does: effect?.does ?? (steps.length > 0 ? 'injects a message' : passive),
    messages: [...(isHeard ? [reason] : []), ...steps.flatMap(textsOf)],
    overwrite: (get('overwrite')?.value ?? undefined) as TestFields | undefined,
  };
}
