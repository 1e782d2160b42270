import { PROTOCOLS } from '../../platform/mcp';
import type { RemoteLaunch } from '../../probe/launch';
import { ProbeFailure } from '../../probe/result';
import { type Connection, within } from './connection';
import { StreamableHTTPClientTransport, StreamableHTTPError } from './mcp-sdk';

const AFTERTHOUGHT_MS = 3000;

/** A server of the older HTTP+SSE transport answers a GET with an `endpoint` event. */
async function speaksOnlySse({ url, headers }: RemoteLaunch, signal: AbortSignal): Promise<boolean> {
  const init = { headers: { ...headers, Accept: 'text/event-stream' }, redirect: 'manual', signal } as const;
  const { body } = await fetch(url, init);
  let text = '';
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk;
    if (/^event: ?endpoint\b/m.test(text)) return true;
    if (text.length > 4096) break;
  }
  return false;
}

function networkFailure(error: unknown): ProbeFailure | undefined {
  const cause = error instanceof TypeError && (error.cause as NodeJS.ErrnoException | undefined);
  if (!cause) return undefined;
  if (cause.code === 'ECONNREFUSED')
    return new ProbeFailure(
      'refused',
      'The connection was refused. Start the server, or correct the port in its address.',
    );
  if (cause.code === 'ENOTFOUND' || cause.code === 'EAI_AGAIN')
    return new ProbeFailure('failed', 'The host of its address was not found. Check the address and your network.');
  return new ProbeFailure(
    'failed',
    `The connection failed (${cause.code ?? 'no reply'}). Check the address and your network.`,
  );
}

/** The newest protocol repeats a request's method in a header. */
function fetchWithMethod(url: string | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (headers.get('mcp-protocol-version') === PROTOCOLS.discovering && typeof init?.body === 'string')
    headers.set('mcp-method', (JSON.parse(init.body) as { method?: string }).method ?? '');
  return fetch(url, { ...init, headers });
}

export function httpConnection(launch: RemoteLaunch): Connection {
  const transport = new StreamableHTTPClientTransport(launch.url, {
    requestInit: { headers: launch.headers },
    fetch: fetchWithMethod,
  });
  return {
    transport,
    async explain(error, signal) {
      if (!(error instanceof StreamableHTTPError)) return networkFailure(error);
      const { code = -1 } = error;
      if (code === 401 || code === 403) {
        const remedy = launch.signsIn
          ? 'Antigravity signs in first and this probe does not, so it may work there.'
          : 'Check the credentials in "headers", or sign in from Antigravity if the server uses OAuth.';
        return new ProbeFailure('unauthorised', `The server answered ${code}: not authorised. ${remedy}`);
      }
      if (await within(AFTERTHOUGHT_MS, signal, (stop) => speaksOnlySse(launch, stop)).catch(() => false))
        return new ProbeFailure(
          'sse-only',
          'The server speaks only the older HTTP+SSE transport, which Antigravity does not support. Use its Streamable HTTP address, often /mcp.',
        );
      const answer = code > 0 ? `answered with HTTP status ${code}` : 'did not answer in MCP';
      return new ProbeFailure('failed', `The server ${answer}. Check that the address is its MCP endpoint.`);
    },
    async end(signal) {
      await within(AFTERTHOUGHT_MS, signal, () => transport.terminateSession()).catch(() => undefined);
      await transport.close();
    },
  };
}
