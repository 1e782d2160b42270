// The opening of Google's MCP client, as measured. The SDK's client is more forgiving in some ways and less in others.
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { version } from '../../../../package.json';
import { quote } from '../../base/words';
import type { ListedTool } from '../../model/mcp-tools';
import { PROTOCOLS } from '../../platform/mcp';
import { ProbeFailure } from '../../probe/result';

type Fields = Record<string, unknown>;

const CLIENT = { name: 'agylens', version };
const NEWEST_META = {
  'io.modelcontextprotocol/protocolVersion': PROTOCOLS.discovering,
  'io.modelcontextprotocol/clientInfo': CLIENT,
  'io.modelcontextprotocol/clientCapabilities': {},
};

/** An error that the server sent as its answer. */
export class ServerError extends Error {}
class Closed extends Error {}

/** One request at a time, on one connection. */
export class Handshake {
  /** The method that the server has not answered yet. */
  waitingFor: string | undefined;
  private lastId = 0;

  constructor(private readonly transport: Transport) {}

  async listTools(signal: AbortSignal): Promise<ListedTool[]> {
    await this.transport.start();
    const discovered = await this.discover();
    const { capabilities } = discovered ?? (await this.initialize());
    const tools: ListedTool[] = [];
    if (!(capabilities as Fields | undefined)?.tools) return tools;
    let cursor: unknown;
    do {
      const page = await this.ask('tools/list', { cursor, ...(discovered && { _meta: NEWEST_META }) });
      const listed = Array.isArray(page.tools) ? (page.tools as (Fields | null)[]) : [];
      for (const { name, description, inputSchema } of listed.filter((tool) => tool !== null))
        if (typeof name === 'string')
          tools.push({
            name,
            description: typeof description === 'string' ? description : '',
            parameters: inputSchema,
          });
      cursor = page.nextCursor;
    } while (cursor && !signal.aborted);
    return tools;
  }

  /** Undefined for a server on an older protocol, which says so with an error or over HTTP with a status. */
  private async discover(): Promise<Fields | undefined> {
    this.transport.setProtocolVersion?.(PROTOCOLS.discovering);
    try {
      const result = await this.ask('server/discover', { _meta: NEWEST_META });
      const versions: unknown[] = Array.isArray(result.supportedVersions) ? result.supportedVersions : [];
      return versions.includes(PROTOCOLS.discovering) ? result : undefined;
    } catch (error) {
      if (error instanceof Closed) throw error;
      return undefined;
    }
  }

  private async initialize(): Promise<Fields> {
    const [newest] = PROTOCOLS.initializing;
    this.transport.setProtocolVersion?.('');
    const result = await this.ask('initialize', { protocolVersion: newest, capabilities: {}, clientInfo: CLIENT });
    const agreed = String(result.protocolVersion);
    if (![...PROTOCOLS.initializing, PROTOCOLS.discovering].includes(agreed))
      throw new ProbeFailure(
        'failed',
        `It speaks the protocol version ${quote(agreed)}, which Antigravity does not. Update the server.`,
        true,
      );
    this.transport.setProtocolVersion?.(agreed);
    await this.transport.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
    return result;
  }

  private ask(method: string, params: Fields): Promise<Fields> {
    const { transport } = this;
    const id = ++this.lastId;
    this.waitingFor = method;
    return new Promise((resolve, reject) => {
      transport.onclose = () => reject(new Closed());
      transport.onmessage = (message) => {
        if (!('id' in message)) return;
        // The server's own requests, such as a ping, get an empty answer.
        if ('method' in message)
          transport
            .send({ jsonrpc: '2.0', id: message.id, result: message.method === 'roots/list' ? { roots: [] } : {} })
            .catch(reject);
        else if (message.id !== id) return;
        else if ('error' in message) reject(new ServerError(message.error.message));
        else resolve(message.result ?? {});
      };
      transport.send({ jsonrpc: '2.0', id, method, params }).catch(reject);
    });
  }
}
