// The questions of Run Hook.
import { UserError } from '../base/errors';
import { label } from '../base/markdown';
import { redactProse } from '../base/redact';
import { capitalize, quoteName } from '../base/words';
import { knownTools } from '../editing/hover-patterns';
import type { HookCall } from '../model/hook-tests';
import { type Handler, handlersIn } from '../model/hooks';
import { readJson } from '../model/read-json';
import { EVENT_NAMES, EVENTS } from '../platform/hooks';
import { currentName, MCP_CALL_TOOL, TOOLS } from '../platform/tools';
import type { Project } from '../project/project';
import type { Questions } from '../protocol/questions';
import { statusWordOf } from '../resolve/precedence';
import { compileMatcher } from '../syntax/matcher';
import { selectHooks, type Selection } from './select';

function handlersOf(project: Project, selection: Selection): Handler[] {
  const { items } = selectHooks(project, selection);
  const active = items.filter(({ status }) => status === 'active');
  const [first] = items;
  if (!first) throw new UserError('The saved file does not have that hook. Save it, then try again.');
  if (active.length === 0)
    throw new UserError(`The hook ${quoteName(first.name)} is ${statusWordOf(first)}. ${first.reason}`);
  const handlers = active.flatMap(({ name, path }) =>
    handlersIn(readJson(project.context.files, path)?.root).filter(({ hook }) => hook === name),
  );
  if (handlers.length === 0) throw new UserError('There is no handler under an event that Antigravity knows.');
  return handlers;
}

function askTool(questions: Questions, { context }: Project, handlers: readonly Handler[]): string {
  const matchers = handlers.map(({ group }) => compileMatcher(group?.matcher ?? ''));
  const reached = knownTools(context).filter((tool) => matchers.some((matcher) => matcher.selects(tool)));
  // The names of browser and MCP tools are not published.
  if (reached.length === 0)
    return questions.type('tool', 'The name of the tool. No known one fits the matcher.').trim();
  const options = reached.map((tool) => {
    const { does = '', renamed } = TOOLS.get(tool) ?? {};
    return {
      id: tool,
      label: label(redactProse(tool)),
      detail: renamed ? `The older name of ${currentName(tool)}.` : does,
      value: tool,
    };
  });
  return questions.choose('tool', 'Which tool the agent calls', options);
}

/** Only events and tools that reach a handler are offered. Of the ready payload, the main argument is asked for. */
export function askCall(questions: Questions, project: Project, selection: Selection): HookCall {
  const handlers = handlersOf(project, selection);
  const events = EVENT_NAMES.filter((name) => handlers.some(({ event }) => event === name));
  const event = questions.choose(
    'event',
    'Which event',
    events.map((name) => ({ id: name, label: name, detail: `${capitalize(EVENTS[name].fires)}.`, value: name })),
  );
  if (!EVENTS[event].grouped) return { event };
  const tool = askTool(
    questions,
    project,
    handlers.filter((handler) => handler.event === event),
  );
  const { sample = {} } = TOOLS.get(tool) ?? {};
  const texts = Object.keys(sample).filter((key) => typeof sample[key] === 'string');
  // A hook tells MCP calls apart by both the server and the tool.
  const asked = tool === MCP_CALL_TOOL ? texts : texts.slice(0, 1);
  const args = asked.map((key) => {
    const prompt = `The ${key} of ${tool}. The hook sees it; the call is not carried out.`;
    return [key, questions.type(key, prompt, { value: sample[key] as string })] as const;
  });
  return args.length > 0 ? { event, tool, args: Object.fromEntries(args) } : { event, tool };
}
