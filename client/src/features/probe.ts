import * as vscode from 'vscode';
import type { Row } from '../../../server/src/protocol/views';
import { ask } from '../ask';
import { mayRun, withProgress } from '../before-running';
import type { Host } from '../host';

export function addProbe(host: Host): void {
  const { server, documents } = host;
  host.command('probeServer', async (row?: Row) => {
    const start = { row: row?.id, answers: {} };
    const state = (await mayRun()) && (await ask(start, (state) => server.request('agylens/probe/next', state)));
    if (!state) return;
    const report = await withProgress('Asking for the tools', (token) => server.run('agylens/probe/run', state, token));
    // After a cancel too, as some servers may have answered.
    server.redraw();
    if (!report) return;
    if (!row) await vscode.commands.executeCommand('agylens.mcp.focus');
    const again = { title: 'Probe Again', command: 'agylens.probeServer', arguments: [row] };
    const name = 'MCP Probe.md';
    // The row that was clicked says all there is to say about a valid server, but an open report must not go stale.
    if (report.isValid && row) documents.provide(name, { text: () => report.markdown, actions: [again] });
    else await documents.show(name, () => report.markdown, { actions: [again] });
  });
}
