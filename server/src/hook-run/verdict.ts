// What Antigravity makes of one handler's run.
import { count } from '../base/words';
import { readReply, type Reply } from '../model/hook-reply';
import type { Handler } from '../model/hooks';
import { type Build, buildsBefore, lacks, SINCE } from '../platform/builds';
import { OUTCOMES } from '../platform/hook-protocol';
import type { HookEvent } from '../platform/hooks';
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

function responseToFailure(build: Build, event: HookEvent): string {
  if (event === 'PreToolUse') return 'blocks the call';
  const failsTool = event === 'PostToolUse' && lacks(build, SINCE.postToolFailureIgnored);
  return failsTool ? 'tells the model that the tool failed' : 'logs that and goes on';
}

export function verdictOn(
  build: Build,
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
    explanation: `${cause}. Antigravity ${responseToFailure(build, event)}.${aside}`,
  });
  const failure = failureOf(result, timeoutSeconds);
  if (failure) return failing(failure);
  const reply = readReply(event, result.stdout);
  if (reply.fault !== undefined) return failing(`Its reply ${reply.fault}`);
  const { outcome, messages, overwrite, does } = reply;
  if (event === 'PreInvocation' && outcome === 'terminates' && lacks(build, SINCE.preInvocationTerminates))
    return failing(`It asks to end the turn, which ${buildsBefore(SINCE.preInvocationTerminates)} do not allow here`);
  const mayNotAsk = outcome === 'asks' && build.surface === 'cli' && !lacks(build, SINCE.autoModeByDefault);
  const caveat = mayNotAsk ? ' In auto mode, which is the default, the CLI may run the call without a prompt.' : '';
  return { outcome, messages, overwrite, failed: false, explanation: `It ${does}.${caveat}${aside}` };
}
