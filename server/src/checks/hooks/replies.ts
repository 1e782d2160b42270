// Hooks that plainly misread Antigravity's payload, or give a reply that it rejects.
import { capitalize } from '../../base/words';
import type { JsonFile } from '../../model/file';
import { commandLineOf } from '../../model/hook-command';
import { readReply } from '../../model/hook-reply';
import {
  type Code,
  codeOf,
  commandLineOfScript,
  constantFailureOf,
  constantOutputOf,
  constantOutputOfScript,
  modulesOf,
} from '../../model/hook-script';
import { FOREIGN_PAYLOAD_FIELDS, FOREIGN_REPLY_FIELD, OWN_FIELDS } from '../../platform/hook-protocol';
import { EVENTS, type HookEvent } from '../../platform/hooks';
import { type Check, fileCheck } from '../check';
import {
  BLOCKS,
  type CommandHandler,
  commandHandlersIn,
  guardExample,
  HOOKS_EXAMPLE_PATH,
  oncePerScript,
  placeIn,
} from './handlers';

/** The field as a key, as a property or in a destructuring. A variable of that name proves nothing. */
const readingOf = (name: string): RegExp =>
  new RegExp(String.raw`(?<=["']|(?<!self|this)\.)${name}\b|\b${name}(?=[\w\s,:]{0,200}\} = )`);
const FOREIGN_FIELDS = Object.keys(FOREIGN_PAYLOAD_FIELDS) as (keyof typeof FOREIGN_PAYLOAD_FIELDS)[];
const FOREIGN_REPLY = new RegExp(FOREIGN_REPLY_FIELD);
const EMPTY_REPLY =
  /\b(?:console\.log|stdout\.write|print|echo|printf)[( ] ?(?:(["'`]?)\{ ?\}(?:\\n)?\1|(?:JSON\.stringify|json\.dumps)\(\{\}\))(?=\)|[ \t]*(?:;|$))/m;
const BLOCK_DECISION = /\bdecision\\?["']? ?[:=] ?\\?["'](?:block|approve)\b/;

function firstMatch(all: readonly Code[], pattern: RegExp): { code: Code; found: RegExpExecArray } | undefined {
  return all.flatMap((code) => {
    const found = pattern.exec(code.text);
    return found ? [{ code, found }] : [];
  })[0];
}

/** Whether any of it, or a module that it loads, was written for Antigravity. Such code may well serve both hosts. */
function knowsAntigravity({ context }: JsonFile<'hooks'>, all: readonly Code[]): boolean {
  const knows = (text: string): boolean => OWN_FIELDS.some((name) => text.includes(name));
  return all.some(({ text }) => knows(text)) || modulesOf(context.files, all).some(knows);
}

/** The code whose output may be the reply. */
const replying = (all: readonly Code[]): Code[] => all.filter(({ script }) => script?.replies ?? true);

/** The script that is all that a handler runs. */
function loneScriptOf(handler: CommandHandler, all: readonly Code[]): Code | undefined {
  const { complete, commands } = commandLineOf(handler);
  return complete && commands.length === 1 ? replying(all)[1] : undefined;
}

function constantFaultOf(handler: CommandHandler, all: readonly Code[]): { fault: string; code: Code } | undefined {
  const lone = loneScriptOf(handler, all);
  const output = lone ? constantOutputOfScript(lone) : constantOutputOf(commandLineOf(handler));
  const fault = output === undefined ? undefined : readReply(handler.event, output).fault;
  return fault === undefined ? undefined : { fault, code: lone ?? all[0]! };
}

const unusableReply = fileCheck({
  id: 'hooks/unusable-reply',
  cause: 'prints an invalid reply',
  on: ['hooks'],
  severity: 'error',
  summary: 'A hook always prints a reply that Antigravity cannot use.',
  why: 'On PreToolUse, {} counts as a denial, and so do plain text and an unknown field: every matched call is blocked. On other events the reply is thrown away, which is a warning.',
  evidence: 'hookReplyTests',
  bad: guardExample('«"cat >> calls.log; echo {}"»'),
  good: guardExample('"cat >> calls.log"'),
  run(file, report) {
    for (const handler of commandHandlersIn(file)) {
      const constant = constantFaultOf(handler, codeOf(file, handler));
      if (!constant) continue;
      const { script } = constant.code;
      const span = script?.span ?? handler.commandNode.span;
      const start = `The reply of this ${script ? 'script' : 'command'} ${constant.fault}`;
      const quoting = /echo \{\\?"/.test(handler.command) ? ' The shell takes its double quotes away.' : '';
      if (handler.event === 'PreToolUse')
        report(span, `${start}. ${BLOCKS}.${quoting} Print nothing to let a call pass, and log to standard error.`);
      else
        report(
          span,
          `${start}, so Antigravity throws it away.${quoting} Print a valid ${handler.event} reply or nothing, and log to standard error.`,
          { severity: 'warning' },
        );
    }
  },
});

const alwaysFails = fileCheck({
  id: 'hooks/always-fails',
  cause: 'fails every time',
  on: ['hooks'],
  severity: 'warning',
  summary: 'A PreToolUse hook always ends with a status other than 0, such as the `exit 2` that denies in Claude Code.',
  why: 'Antigravity takes that for a crash. In tests it blocked every matched call; the plugin guide says that it ignores the hook.',
  evidence: 'hookReplyTests',
  bad: guardExample('«"exit 2"»'),
  good: guardExample('"cat >> calls.log"'),
  run(file, report) {
    for (const handler of commandHandlersIn(file).filter(({ event }) => event === 'PreToolUse')) {
      const all = codeOf(file, handler);
      const lone = loneScriptOf(handler, all);
      const status = constantFailureOf(lone?.isShell ? commandLineOfScript(lone) : commandLineOf(handler));
      if (status && !constantFaultOf(handler, all))
        report(
          lone?.script?.span ?? handler.commandNode.span,
          `This ${lone ? 'script' : 'command'} always exits with ${status}, which counts as a crash, so ${BLOCKS}. To deny a call, print {"decision":"deny"} with a "reason", and exit with 0.`,
        );
    }
  },
});

const withScript = (command: string, script: string) => ({
  [HOOKS_EXAMPLE_PATH]: guardExample(command),
  '.agents/guard.cjs': `const input = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));\n${script}\n`,
});
const DENIAL = "console.log(JSON.stringify({ decision: 'deny' }));";
const VALID = withScript('"node guard.cjs"', `if (input.toolCall.args.CommandLine.includes('--force')) ${DENIAL}`);

/** What a handler has of another host's protocol. Both halves have one cause: it was never ported. */
function foreignPartsOf(file: JsonFile<'hooks'>, handler: CommandHandler) {
  const all = codeOf(file, handler);
  const fields = EVENTS[handler.event].grouped ? FOREIGN_FIELDS : [];
  const reads = fields.map((name) => firstMatch(all, readingOf(name))).find(Boolean);
  const prints = constantFaultOf(handler, all) ? undefined : firstMatch(replying(all), FOREIGN_REPLY);
  return (reads || prints) && !knowsAntigravity(file, all) ? { all, reads, prints } : { all };
}

const INJECT = 'print "injectSteps" to give the agent context';
const REPLY_REMEDIES: Record<HookEvent, string> = {
  SessionStart: INJECT,
  PreInvocation: INJECT,
  PreToolUse: 'print "decision" and "reason", or nothing',
  PostToolUse: 'print nothing, as this event takes no reply',
  PostInvocation: INJECT,
  Stop: 'print "decision": "continue" with a "reason", or nothing',
};

const foreignProtocol = fileCheck({
  id: 'hooks/foreign-protocol',
  cause: 'is written for another tool',
  on: ['hooks'],
  severity: 'warning',
  summary: 'A hook reads the payload of Claude Code or Gemini CLI, or prints their reply.',
  why: 'Antigravity sends toolCall, so a guard that reads tool_input finds nothing and allows everything. It rejects a reply with hookSpecificOutput, which on PreToolUse blocks the call.',
  evidence: 'hooks',
  bad: withScript('"node «guard.cjs»"', `if (input.tool_input?.command.includes('--force')) ${DENIAL}`),
  good: VALID,
  run(file, reportEach) {
    const report = oncePerScript(reportEach);
    for (const handler of commandHandlersIn(file)) {
      const { reads, prints } = foreignPartsOf(file, handler);
      const first = reads ?? prints;
      if (!first) continue;
      const isGuard = handler.event === 'PreToolUse';
      const name = reads?.found[0] as (typeof FOREIGN_FIELDS)[number];
      const faults = [
        reads &&
          `reads ${name}, which Antigravity never sends, so it sees no call${isGuard ? ' and cannot guard one' : ''}`,
        prints &&
          `prints ${FOREIGN_REPLY_FIELD}, which makes Antigravity ${isGuard ? 'block the call' : 'throw the reply away'}`,
      ];
      const remedies = [reads && `read ${FOREIGN_PAYLOAD_FIELDS[name]}`, prints && REPLY_REMEDIES[handler.event]];
      const { subject, span, related } = placeIn(file, handler, first.code, first.found);
      const remedy = capitalize(remedies.filter(Boolean).join(', and '));
      report(span, `${subject} ${faults.filter(Boolean).join('. It also ')}. ${remedy}.`, { related });
    }
  },
});

function aboutDecision(event: HookEvent | undefined, decision: string | undefined): string {
  if (event === 'Stop')
    return 'the decision "block", which current builds may take as leave to stop. Use "continue" to send the agent back';
  const remedy = decision === 'block' ? 'Use "deny"' : 'Print nothing to let a call pass';
  return `the decision "${decision}", which Antigravity does not know, so it blocks the call as it does after a crash. ${remedy}`;
}

const misreadReply = fileCheck({
  id: 'hooks/misread-reply',
  cause: 'prints a misread reply',
  on: ['hooks'],
  severity: 'warning',
  summary: 'On some of its paths, a hook prints a reply that means something else in Antigravity.',
  why: 'On PreToolUse, {} and the decisions "approve" and "block" all block the call, with no reason for the agent. On Stop, current documentation has only "continue" send the agent back.',
  evidence: 'hookReplyTests',
  bad: withScript(
    '"node «guard.cjs»"',
    `if (input.toolCall.args.CommandLine.includes('--force')) ${DENIAL}\nelse console.log('{}');`,
  ),
  good: VALID,
  run(file, reportEach) {
    const report = oncePerScript(reportEach);
    const handlers = commandHandlersIn(file);
    for (const handler of handlers) {
      const { event } = handler;
      if (event !== 'PreToolUse' && event !== 'Stop') continue;
      const { all, reads, prints } = foreignPartsOf(file, handler);
      if (reads || prints || constantFaultOf(handler, all)) continue;
      // Code that serves other events or hosts as well may print these for them alone.
      const isShared = ({ script, text }: Code): boolean =>
        /tool_input|hookSpecificOutput|hook_event_name|hookEventName/.test(text) ||
        (!!script && handlers.some((other) => other.event !== event && other.command.includes(script.written)));
      const own = replying(all).filter((code) => !isShared(code));
      const empty = event === 'PreToolUse' ? firstMatch(own, EMPTY_REPLY) : undefined;
      const match = empty ?? firstMatch(own, BLOCK_DECISION);
      const decision = match?.found[0].endsWith('block') ? 'block' : 'approve';
      if (!match || (event === 'Stop' && decision === 'approve')) continue;
      const { subject, span, related } = placeIn(file, handler, match.code, match.found);
      const words = empty
        ? '{}, which Antigravity takes as a denial, so the call is blocked. Print nothing to let a call pass'
        : aboutDecision(event, decision);
      report(span, `${subject} can print ${words}.`, { related });
    }
  },
});

export const REPLY_CHECKS: readonly Check[] = [unusableReply, alwaysFails, foreignProtocol, misreadReply];
