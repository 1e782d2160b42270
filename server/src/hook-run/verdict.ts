// What Antigravity makes of one handler's run.
import { count } from '../base/words';
import { readReply, type Reply } from '../model/hook-reply';
import type { Handler } from '../model/hooks';
import { OUTCOMES } from '../platform/hook-protocol';
import type { ProcessResult } from './runner';

export interface Verdict extends Pick<Reply, 'outcome' | 'messages' | 'overwrite'> {
  /** It crashed, timed out or gave an unusable reply. */
  readonly failed: boolean;
  /** In whole sentences. */
  readonly explanation: string;
}

const STATUS_HINTS: Readonly<Record<number, string>> = {
  2: ' (other tools take that as a denial; Antigravity takes it as a crash)',
  126: ' (a file is not executable)',
  127: ' (a command or script was not found)',
};

function failureOf({ ending, status, cut }: ProcessResult, timeoutSeconds: number): string | undefined {
  if (ending === 'not-started') return 'It could not start';
  if (ending === 'timed-out') return `It was killed at its timeout of ${count(timeoutSeconds, 'second')}`;
  if (ending === 'signalled') return 'A signal ended it';
  if (status !== 0) return `It exited with status ${status}${STATUS_HINTS[status!] ?? ''}`;
  return cut.includes('stdout') ? 'It printed more than Agylens reads' : undefined;
}

export function verdictOn(
  { event, timeoutSeconds }: Pick<Handler, 'event' | 'timeoutSeconds'>,
  result: ProcessResult,
): Verdict {
  const aside = result.lingered
    ? ' A process that it started kept its output open and was ended here; Antigravity may wait for it.'
    : '';
  const failing = (cause: string): Verdict => ({
    outcome: event === 'PreToolUse' ? 'blocked' : OUTCOMES[event][0],
    messages: [],
    failed: true,
    explanation: `${cause}. Antigravity ${event === 'PreToolUse' ? 'blocks the call' : 'logs that and goes on'}.${aside}`,
  });
  const failure = failureOf(result, timeoutSeconds);
  if (failure) return failing(failure);
  const reply = readReply(event, result.stdout);
  if (reply.fault !== undefined) return failing(`Its reply ${reply.fault}`);
  const { outcome, messages, overwrite, does } = reply;
  return { outcome, messages, overwrite, failed: false, explanation: `It ${does}.${aside}` };
}
