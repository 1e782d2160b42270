// All that is used of the SDK. The build makes this a file of its own, which loads on first use.
export { Client } from '@modelcontextprotocol/sdk/client/index.js';
export { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
export { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
export { ListToolsResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
// The SDK's own way to start a program, which also finds "npx.cmd" on Windows.
export { spawn } from 'cross-spawn';
