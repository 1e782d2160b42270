// What needs attention, and the fix for each group of it.
import * as vscode from 'vscode';
import type { FixAllState } from '../../../server/src/protocol/changes';
import type { Row } from '../../../server/src/protocol/views';
import { ask } from '../ask';
import { type Host, withoutLinks } from '../host';
import { RowView } from '../row-view';

export function addOverview(host: Host): void {
  const { server, previews } = host;
  const { view } = new RowView(host, 'overview', (parent) => server.request('agylens/overview', { parent }));

  let lastProblems = 0;
  server.onDidChange(({ problems }) => {
    view.badge = problems > 0 ? { value: problems, tooltip: 'Errors and warnings' } : undefined;
    if (problems < lastProblems) host.tickWalkthrough('hasFixed');
    lastProblems = problems;
  });

  host.button('fixAll', async ({ id }: Pick<Row, 'id'>) => {
    const state = await ask<FixAllState>({ id, answers: {} }, (each) => server.request('agylens/fixAll/next', each));
    if (!state) return;
    const working = { location: { viewId: 'agylens.overview' } };
    const preview = await vscode.window.withProgress(working, () => server.request('agylens/fixAll/preview', state));
    const write = () => server.request('agylens/fixAll/write', { ...state, digest: preview.digest });
    await previews.show({ ...preview, write }, withoutLinks(preview.message));
  });
  host.command('showProblems', () => vscode.commands.executeCommand('workbench.actions.view.problems'));
}
