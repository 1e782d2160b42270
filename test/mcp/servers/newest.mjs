// A server from the official library that speaks only the newest protocol. Run as a program, it serves stdio.
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

function newestServer() {
  const server = new McpServer({ name: 'docs', version: '1.0.0' });
  server.registerTool('look_up', { description: 'Looks a word up.' }, () => ({ content: [] }));
  return server;
}

export const newestOverHttp = () => createMcpHandler(newestServer, { legacy: 'reject' });

if (process.argv[1] === import.meta.filename) serveStdio(newestServer, { legacy: 'reject' });
