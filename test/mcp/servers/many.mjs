// A local server with many tools of many sizes.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const tools = Array.from({ length: 60 }, (_, at) => ({
  name: `t${'o'.repeat(at)}`,
  description: 'Finds café <b>menus</b>. '.repeat(at === 7 ? 90 : at % 9),
  inputSchema: { type: 'object', properties: { query: { type: 'string', description: 'a < b & é '.repeat(at % 5) } } },
}));
const { server } = new McpServer({ name: 'many', version: '1.0.0' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
server.setRequestHandler(CallToolRequestSchema, () => ({ content: [{ type: 'text', text: 'Done.' }] }));
await server.connect(new StdioServerTransport());
