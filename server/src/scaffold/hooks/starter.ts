import script from '../../../templates/hooks/script.mjs?raw';
import { quote } from '../../base/words';
import { isKnownTool, toolMeantBy } from '../../model/tools';
import { OUTCOMES } from '../../platform/hook-protocol';
import { EVENT_NAMES, EVENTS, type HookEvent } from '../../platform/hooks';
import { allNamesOf, SHELL_TOOL, TOOLS, WRITING_TOOLS } from '../../platform/tools';
import { alternativesOf, compileMatcher } from '../../syntax/matcher';
import { textAnswer } from '../scaffold';
import type { HookTemplate } from './template';

const inject = (step: string): string => `console.log(JSON.stringify({ injectSteps: [${step}] }));`;

/** For each event: what to log, and a reply to start from. */
const BODIES: Record<HookEvent, { logs: string; to: string; reply: string }> = {
  SessionStart: {
    logs: 'Conversation ${input.conversationId} starts.',
    to: 'give the agent lasting context',
    reply: inject("{ systemMessage: { systemMessage: 'Text.' } }"),
  },
  PreInvocation: {
    logs: 'Model call ${input.invocationNum} of this turn starts.',
    to: 'remind the agent of something, once a turn',
    reply: `if (!input.invocationNum) ${inject("{ ephemeralMessage: 'Text.' }")}`,
  },
  PreToolUse: {
    logs: 'The agent calls ${input.toolCall.name}.',
    to: 'deny a call by what is in input.toolCall.args (print nothing to let it pass, as {} blocks it)',
    reply: "console.log(JSON.stringify({ decision: 'deny', reason: 'Why not.' }));",
  },
  PostToolUse: {
    logs: '${input.toolCall.name} has run.',
    to: 'act on a call that failed (no reply has any effect on this event)',
    reply: 'if (input.error) console.error(input.error);',
  },
  PostInvocation: {
    logs: 'Model call ${input.invocationNum} of this turn is done.',
    to: 'end a turn that runs too long',
    reply: "if (input.invocationNum > 50) console.log(JSON.stringify({ terminationBehavior: 'terminate' }));",
  },
  Stop: {
    logs: 'The agent stops: ${input.terminationReason}.',
    to: 'send the agent back, once',
    reply: "if (!input.executionNum) console.log(JSON.stringify({ decision: 'continue', reason: 'What is left.' }));",
  },
};

const toolSelectedBy = (matcher: string): string | undefined =>
  [...TOOLS.keys()].find((tool) => compileMatcher(matcher).selects(tool));

/** A list of plain names gets the older and the current name of each tool. */
function withAllNames(matcher: string): string {
  if (!/^[\w|]+$/.test(matcher)) return matcher;
  return [...new Set(matcher.split('|').flatMap((name) => allNamesOf(name)))].join('|');
}

function matcherObjection(matcher: string, extraTools: readonly string[]): string | undefined {
  // The names of browser and MCP tools are not published.
  const isUnpublished = (text: string): boolean => /^(?:mcp|browser)_/.test(text);
  const names = alternativesOf(matcher).flatMap(({ text }) => (/^[\w -]+$/.test(text) ? text : []));
  const unknown = names.find((name) => !isKnownTool(name, extraTools) && !isUnpublished(name));
  const advice = `Use a name such as ${(unknown && toolMeantBy(unknown)?.[0]) ?? `${SHELL_TOOL} or ${WRITING_TOOLS[0]}`}, or *.`;
  if (unknown) return `${quote(unknown)} is no tool of Antigravity. ${advice}`;
  const selectsOne = names.length > 0 || toolSelectedBy(matcher) || isUnpublished(matcher);
  return selectsOne && !compileMatcher(matcher).problem
    ? undefined
    : `This matcher selects no tool of Antigravity. ${advice}`;
}

export const starter: HookTemplate = {
  value: 'script',
  description: 'A plain script for an event of your choice',
  questions: [
    {
      key: 'event',
      prompt: 'When the hook fires',
      choices: EVENT_NAMES.map((value) => ({ value, description: `Fires ${EVENTS[value].fires}` })),
      byDefault: 'PreToolUse',
    },
    {
      key: 'matcher',
      prompt: 'The tools that it fires for: names joined by |, a regular expression, or *',
      byDefault: SHELL_TOOL,
      when: (answers) => EVENTS[answers.event as HookEvent].grouped,
      objection: (matcher, { project }) => matcherObjection(matcher, project.context.settings().tools),
    },
  ],
  plan(answers) {
    const event = answers.event as HookEvent;
    const { logs, to, reply } = BODIES[event];
    const matcher = EVENTS[event].grouped ? withAllNames(textAnswer(answers, 'matcher')) : undefined;
    const tool = matcher && (toolSelectedBy(matcher) ?? matcher.replace(/\W.*/, ''));
    return {
      script: script.replace('console.error(input);', () => `console.error(\`${logs}\`);\n\n// To ${to}:\n// ${reply}`),
      handlers: [{ event, matcher, timeout: 10 }],
      tests: [{ name: 'runs without an error', event, tool, expect: OUTCOMES[event][0] }],
    };
  },
};
