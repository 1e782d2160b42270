// All that is used of the SDK. The build makes this a file of its own, which loads on first use.
export { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
// The SDK's own way to start a program, which also finds "npx.cmd" on Windows.
export { spawn } from 'cross-spawn';
