// The verdict of `agylens mcp probe` on each mock server, beside that of Google's own client.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { serverCases } from '../mcp/servers/cases.mjs';
import { listen } from '../mcp/servers/http.mjs';

const SECONDS = 5;
const describe = (tools) => (tools === undefined ? 'fails' : `${tools} tools`);

/** Not synchronous, as this process also serves the remote mocks. */
const probe = (command, folder) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [command, 'mcp', 'probe', '--format=json', `--timeout=${SECONDS}`],
      { cwd: folder, env: { ...process.env, HOME: folder } },
      (_error, stdout) => resolve(JSON.parse(stdout).servers[0]),
    ),
  );

export async function compareServers(runtime, command, folder) {
  const http = await listen();
  const cases = serverCases(http.address);
  let differences = 0;
  fs.mkdirSync(path.join(folder, '.agents'), { recursive: true });
  for (const [title, entry] of cases) {
    fs.writeFileSync(path.join(folder, '.agents/mcp_config.json'), JSON.stringify({ mcpServers: { mock: entry } }));
    const { outcome, tools } = await probe(command, folder);
    const ours = describe(outcome === 'connected' ? tools.length : undefined);
    const theirs = describe(await runtime.toolsOf({ ...entry, timeout_seconds: SECONDS }));
    if (ours === theirs) continue;
    differences++;
    console.log(`server "${title}"\n  Agylens: ${ours} (${outcome})\n  runtime: ${theirs}`);
  }
  await http.stop();
  console.log(`SDK ${runtime.version}, servers: ${differences} differences in ${cases.length} mock servers`);
  return differences;
}
