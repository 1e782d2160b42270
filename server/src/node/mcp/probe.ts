import { stripVTControlCharacters } from 'node:util';
import { redactProse } from '../../base/redact';
import { clip, count } from '../../base/words';
import type { Context } from '../../model/context';
import type { Server } from '../../model/mcp';
import type { ListedTool } from '../../model/mcp-tools';
import type { Steps } from '../../model/steps';
import { DEFAULT_CONNECT_SECONDS } from '../../platform/mcp';
import { type Launch, launchOf } from '../../probe/launch';
import { type Mask, maskOf } from '../../probe/mask';
import { compareTools, failedProbe, ProbeFailure, type ProbeResult } from '../../probe/result';
import type { Project } from '../../project/project';
import type { Item } from '../../resolve/precedence';
import { costOfTools, serverOf } from '../../resolve/servers';
import { field } from '../../syntax/node';
import { processRunner } from '../process-runner';
import { type Connection, TimeIsUp, within } from './connection';
import { Handshake, ServerError } from './handshake';
import { httpConnection } from './http';
import { stdioConnection } from './stdio';

export interface ProbeOptions {
  readonly signal?: AbortSignal;
  /** By default the entry's own `timeoutSeconds`, or else 30. */
  readonly timeoutSeconds?: number;
  /** The values that a plugin asks its user for. */
  readonly variables?: Readonly<Record<string, string>>;
  /** Gets the tools with their whole descriptions and parameters, for the budget. Only their names are masked. */
  readonly onListed?: (tools: readonly ListedTool[]) => void;
}

const DEFAULT_SECONDS = 30;
const AT_OPENING =
  'If it works in other clients, it may not cope with "server/discover", which Antigravity sends first: update its MCP library.';
const SHOWN = { lines: 20, characters: 2000 };
/** As in "TypeError: …", "FATAL: …" or "panic: …". */
const NAMES_ERROR = /^\s*(?:[\w.]*(?:error|exception)|fatal|panic)\b(?: \[\w+\])?:/i;

/** Starts or calls one of `serversToProbe`, lists its tools and ends it. A failure is a result, not an exception. */
export async function probeServer({ context }: Project, item: Item, options: ProbeOptions = {}): Promise<ProbeResult> {
  try {
    const server = serverOf(context, item);
    if (!server) throw new ProbeFailure('not-tried', 'Its entry is not where Antigravity looks. Fix the file first.');
    return await processRunner.withScratchFolder([], (dataFolder) => {
      if (options.signal?.aborted) throw cancelled();
      const launch = launchOf(context, item, server, options.variables ?? {}, dataFolder);
      return probe(context, item, server, launch, options);
    });
  } catch (error) {
    if (error instanceof ProbeFailure) return failedProbe(item, error.outcome, error.message);
    throw error;
  }
}

async function probe(
  { steps }: Context,
  item: Item,
  { node }: Server,
  launch: Launch,
  options: ProbeOptions,
): Promise<ProbeResult> {
  const mask = maskOf(launch.given);
  const own = Math.max(0, Number(field(node, 'timeoutSeconds')?.value) || 0);
  const seconds = options.timeoutSeconds ?? (own || DEFAULT_SECONDS);
  const { signal } = options;
  let connection: Connection | undefined;
  let handshake: Handshake | undefined;
  try {
    connection = 'url' in launch ? httpConnection(launch) : stdioConnection(launch);
    handshake = new Handshake(connection.transport);
    const listed = await within(seconds * 1000, signal, handshake.listTools.bind(handshake));
    options.onListed?.(listed.map((tool) => ({ ...tool, name: mask.prose(tool.name) })));
    const compared = compareTools(item.name, node, listed, mask);
    const hidden = compared.tools.filter((tool) => tool.hiddenBy).length;
    const message = `Connected: ${count(listed.length, 'tool')}${hidden > 0 ? `, ${hidden} hidden from the agent` : ''}. They take ${count(costOfTools(compared.tools).tokens, 'token')} of the budget.`;
    return { name: redactProse(item.name), path: item.path, outcome: 'connected', message, ...compared };
  } catch (error) {
    let failure;
    if (signal?.aborted) failure = cancelled();
    else if (error instanceof TimeIsUp) failure = timedOut(seconds, own, steps);
    else failure = (await connection?.explain(error, signal)) ?? otherFailure(error);
    const message = failure.quotesServer ? clip(mask.output(failure.message), 500) : failure.message;
    const log = tailOf(connection?.log?.() ?? '', mask);
    const hasOtherCause =
      !!log?.split('\n').some((line) => NAMES_ERROR.test(line)) && !/discover|method/i.test(log ?? '');
    const isAtOpening = handshake?.waitingFor === 'server/discover' && ['exited', 'timeout'].includes(failure.outcome);
    return failedProbe(
      item,
      failure.outcome,
      isAtOpening && !hasOtherCause ? `${message} ${AT_OPENING}` : message,
      log,
    );
  } finally {
    await connection?.end(signal);
  }
}

const cancelled = (): ProbeFailure => new ProbeFailure('cancelled', 'The probe was cancelled.');

function timedOut(seconds: number, own: number, { waitLonger }: Steps): ProbeFailure {
  const remedy =
    seconds === own
      ? 'Antigravity gives up then too. Raise "timeoutSeconds" if it is only slow.'
      : `Antigravity waits ${count(own || DEFAULT_CONNECT_SECONDS, 'second')} by this entry; to wait longer here, ${waitLonger}.`;
  return new ProbeFailure('timeout', `It timed out: no list of tools within ${count(seconds, 'second')}. ${remedy}`);
}

function otherFailure(error: unknown): ProbeFailure {
  if (error instanceof ProbeFailure) return error;
  // A parser's message quotes a cut piece of the reply, in which a secret would not be recognised.
  if (error instanceof SyntaxError || (error instanceof Error && error.name.includes('Zod')))
    return new ProbeFailure('failed', 'Its reply is not valid MCP. Check that it is an MCP server.');
  if (error instanceof TypeError)
    return new ProbeFailure(
      'failed',
      'Its "args", "env" or "headers" hold a character that cannot be sent. Remove it.',
    );
  const what = error instanceof ServerError ? 'The server reported an error' : 'The probe failed';
  // As it is, since the mask finds a given value only while that is whole.
  return new ProbeFailure('failed', `${what}: ${error instanceof Error ? error.message : String(error)}`, true);
}

/** The end of the log, and the error that it has pushed out. It is masked first, as half a secret would not be recognised. */
function tailOf(log: string, mask: Mask): string | undefined {
  const lines = mask.output(stripVTControlCharacters(log)).trim().split(/\r?\n/);
  const tail = lines.slice(-SHOWN.lines).join('\n').slice(-SHOWN.characters);
  const error = lines.find((line) => NAMES_ERROR.test(line));
  return error && !tail.includes(error) ? `${clip(error, SHOWN.characters)}\n…\n${tail}` : tail || undefined;
}
