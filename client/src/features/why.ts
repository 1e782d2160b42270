// "Why was it not used?", and the transcripts that bear on it.
import * as vscode from 'vscode';
import type { Row } from '../../../server/src/protocol/views';
import { withProgress } from '../before-running';
import type { Host } from '../host';
import { pickItem } from '../pick-item';

export function addWhy(host: Host): void {
  const { server, documents } = host;

  host.command('why', async (row?: Row) => {
    const { id } = row ?? (await pickItem(server, 'Explain an Item')) ?? {};
    if (!id) return;
    const actions = [
      { title: 'Open', command: 'agylens.open', arguments: [{ id }] },
      { title: 'Read What Was Used', command: 'agylens.readUsage' },
    ];
    await documents.show('Why.md', () => server.request('agylens/why', { row: id }), { isLive: true, actions });
  });

  host.command('readUsage', async () => {
    const summary = await withProgress('Reading your transcripts', (token) =>
      server.request('agylens/usage', {}, token),
    );
    if (!summary) return;
    server.redraw();
    void vscode.window.showInformationMessage(summary);
  });
}
