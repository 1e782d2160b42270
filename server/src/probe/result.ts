import { redactProse } from '../base/redact';
import type { Span } from '../base/span';
import { count, meantAs, oneLine, quoteName } from '../base/words';
import { type ListedTool, type ServerTool, type ToolList, toolsAsConfigured } from '../model/mcp-tools';
import type { Item } from '../resolve/precedence';
import { field, type Node, stringNodes } from '../syntax/node';
import type { Mask } from './mask';

export type ProbeOutcome =
  | 'connected'
  | 'command-missing'
  | 'exited'
  | 'stray-output'
  | 'refused'
  | 'unauthorised'
  | 'sse-only'
  | 'timeout'
  | 'cancelled'
  /** Its entry lacks something, so nothing was started. */
  | 'not-tried'
  | 'failed';

export interface ProbedTool extends ServerTool {
  readonly description: string;
}

/** A name in a list of the configuration that the server does not have. */
export interface UnknownTool {
  readonly name: string;
  readonly list: ToolList;
  readonly span: Span;
  readonly message: string;
}

/** Plain data with no secret in it. */
export interface ProbeResult {
  readonly name: string;
  readonly path: string;
  readonly outcome: ProbeOutcome;
  /** What happened and, after a failure, what to do. */
  readonly message: string;
  /** After a failure: the end of what the program wrote. */
  readonly stderr?: string;
  readonly tools: readonly ProbedTool[];
  readonly unknownTools: readonly UnknownTool[];
}

const TOOL_LISTS = { enabledTools: 'so it enables nothing', disabledTools: 'so it hides nothing' } as const;

export class ProbeFailure extends Error {
  constructor(
    readonly outcome: Exclude<ProbeOutcome, 'connected'>,
    message: string,
    /** The message holds words of the server or values of its entry, so it must be masked. */
    readonly quotesServer = false,
  ) {
    super(message);
  }
}

export const failedProbe = (
  { name, path }: Item,
  outcome: ProbeOutcome,
  message: string,
  stderr?: string,
): ProbeResult => ({
  name: redactProse(name),
  path,
  outcome,
  message,
  stderr,
  tools: [],
  unknownTools: [],
});

export const isValid = ({ outcome, unknownTools }: ProbeResult): boolean =>
  outcome === 'connected' && unknownTools.length === 0;

export const tallyOf = (results: readonly ProbeResult[]): string =>
  `${results.filter(({ outcome }) => outcome === 'connected').length} of ${count(results.length, 'server')} connected.`;

/** Sets what a server offers against what its entry names. */
export function compareTools(
  server: string,
  entry: Node,
  listed: readonly ListedTool[],
  mask: Mask,
): Pick<ProbeResult, 'tools' | 'unknownTools'> {
  const names = listed.map(({ name }) => name);
  const tools = toolsAsConfigured(server, entry, listed).map((tool, at) => ({
    ...tool,
    name: mask.prose(tool.name),
    description: oneLine(mask.prose(listed[at]?.description ?? ''), 300),
  }));
  const unknownTools = (Object.keys(TOOL_LISTS) as ToolList[]).flatMap((list) =>
    stringNodes(field(entry, list)).flatMap(({ value, span }) => {
      if (names.includes(value as string)) return [];
      const [name, meant] = [mask.prose(value as string), meantAs(value as string, names)];
      const remedy = meant ? `Use ${quoteName(mask.prose(meant))}.` : 'Correct or remove it.';
      const message = `"${list}" names ${quoteName(name)}, which the server does not have, ${TOOL_LISTS[list]}. ${remedy}`;
      return { name, list, span, message };
    }),
  );
  return { tools, unknownTools };
}
