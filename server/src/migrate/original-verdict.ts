// What a guard's own tool makes of its status and output.
import type { ProcessResult } from '../hook-run/runner';
import type { HookHost } from '../other-hosts/sources';
import type { HookOutcome } from '../platform/hook-protocol';
import { parseJson } from '../syntax/json';
import { field, type Node, stringOf } from '../syntax/node';
import type { AdaptedHook } from './model';

/** A script that crashed decided nothing, whether its tool then lets the call pass or not. */
export type GuardVerdict = HookOutcome | 'crashed';

/** A shell's statuses for a program that it cannot start. */
const NOT_STARTED = [126, 127];
/** Shells and Python end with status 2 on a script that is broken or missing, which looks like a denial. */
const BROKEN_SCRIPT = /^\S+: (?:.*: )?(?:(?:line )?\d+: (?:syntax error|unexpected EOF)|can't open file )/im;

function jsonIn(text: string): Node | undefined {
  const { root, problem } = parseJson(text);
  return problem ? undefined : root;
}

function decided(reply: Node | undefined, decision: string | undefined): GuardVerdict {
  if (decision === 'deny' || decision === 'block' || field(reply, 'continue')?.value === false) return 'denied';
  return decision === 'ask' ? 'asks' : 'proceeds';
}

const READERS: Record<HookHost, (result: ProcessResult, hook: AdaptedHook) => GuardVerdict> = {
  gemini({ status, stdout, stderr }) {
    const text = stdout.trim() || stderr.trim();
    const outer = jsonIn(text);
    const reply = outer?.type === 'string' ? jsonIn(stringOf(outer)!) : outer;
    if (reply?.type === 'object') return decided(reply, stringOf(field(reply, 'decision')));
    if (status === 0) return 'proceeds';
    return text && !reply && status !== 1 ? 'denied' : 'crashed';
  },
  claude({ status, stdout }, { failsShut }) {
    if (status === 2) return 'denied';
    const looksLikeReply = /^\{.*\}$/s.test(stdout.trim());
    const reply = looksLikeReply ? jsonIn(stdout) : undefined;
    if (!reply) return status === 0 && !looksLikeReply ? 'proceeds' : 'crashed';
    const own = field(field(reply, 'hookSpecificOutput'), 'permissionDecision');
    const decision = stringOf(own ?? field(reply, 'decision'));
    const verdict = decided(reply, decision === 'defer' ? 'ask' : decision);
    return status !== 0 && failsShut && verdict !== 'denied' ? 'crashed' : verdict;
  },
  cursor({ status, stdout }, { event, failsShut }) {
    if (status !== 0) return status === 2 ? 'denied' : 'crashed';
    if (!stdout.trim()) return failsShut ? 'crashed' : 'proceeds';
    const reply = jsonIn(stdout);
    const permission = field(reply, 'permission')?.value;
    if (permission === 'deny') return 'denied';
    if (permission === 'ask') return event === 'preToolUse' ? 'proceeds' : 'asks';
    return reply?.type === 'object' && (permission === undefined || permission === 'allow') ? 'proceeds' : 'crashed';
  },
  windsurf({ status }) {
    if (status === 0) return 'proceeds';
    return status === 2 ? 'denied' : 'crashed';
  },
};

export function originalVerdict(hook: AdaptedHook, result: ProcessResult): GuardVerdict {
  const { status, stderr } = result;
  if (status === null || NOT_STARTED.includes(status) || (status === 2 && BROKEN_SCRIPT.test(stderr))) return 'crashed';
  const verdict = READERS[hook.host](result, hook);
  return hook.background && verdict !== 'crashed' ? 'proceeds' : verdict;
}
