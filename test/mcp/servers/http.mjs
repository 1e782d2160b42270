import { once } from 'node:events';
import http from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { newestOverHttp } from './newest.mjs';
import { toolServer } from './tools.mjs';

async function streamable(request, response, describe) {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await toolServer(describe).connect(transport);
  await transport.handleRequest(request, response);
}

const ROUTES = {
  mcp: streamable,
  newest: (request, response) => toNodeHandler(newestOverHttp())(request, response),
  echo: (request, response) =>
    streamable(request, response, () => `${request.url} ${request.headers['x-team']} ${request.headers.authorization}`),
  private: (request, response) =>
    request.headers.authorization === 'Bearer opensesame'
      ? streamable(request, response)
      : response.writeHead(401).end(),
  sse: (request, response) =>
    request.method === 'GET'
      ? toolServer().connect(new SSEServerTransport('/messages', response))
      : response.writeHead(404).end(),
  page: (_request, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hello</p>'),
  garbled: (request, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(request.headers['x-team']),
  broken: (request, response) => response.writeHead(500).end(request.url),
  mute: (_request, response) => response.writeHead(202, { connection: 'close' }).end(),
  silent: () => {},
};

const notFound = (_request, response) => response.writeHead(404).end();

/** A server on the loopback address, with a behaviour for each first part of the path. */
export async function listen() {
  const server = http.createServer((request, response) =>
    (ROUTES[request.url.split(/[/?]/)[1]] ?? notFound)(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { address: `http://127.0.0.1:${server.address().port}`, stop };
}
