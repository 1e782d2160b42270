// The views of the effective configuration.
import * as vscode from 'vscode';
import { type Row, VIEW_KINDS } from '../../../server/src/protocol/views';
import type { Host } from '../host';
import { pickItem } from '../pick-item';
import { showPlace } from '../places';
import { RowView } from '../row-view';

export function addExplorer(host: Host): void {
  const { server } = host;
  let onlyProblems = false;

  const trees = VIEW_KINDS.map((kind) => {
    const tree = new RowView(host, kind, (parent) => server.request('agylens/rows', { kind, parent, onlyProblems }));
    // A view that is folded shows no description.
    server.onDidChange(({ kinds }) => (tree.view.title = kinds[kind].title));
    tree.view.onDidChangeCheckboxState(async ({ items }) => {
      for (const [{ id }, state] of items) {
        const on = state === vscode.TreeItemCheckboxState.Checked;
        await vscode.commands.executeCommand('agylens.switch', { row: id, kind, onlyProblems, on });
      }
    });
    return tree;
  });
  server.onDidChange(({ state, kinds }) => {
    host.setContext('state', state);
    host.setContext(
      'isEmpty',
      VIEW_KINDS.every((kind) => kinds[kind].total === 0),
    );
    for (const kind of VIEW_KINDS) host.setContext(`has.${kind}`, kinds[kind].total > 0);
  });

  function filter(wanted: boolean): void {
    host.setContext('onlyProblems', (onlyProblems = wanted));
    for (const tree of trees) tree.refresh();
  }
  host.command('showOnlyProblems', () => filter(true));
  host.command('showAll', () => filter(false));

  async function open({ id }: Pick<Row, 'id'>, ofWinner: boolean, viewColumn?: vscode.ViewColumn): Promise<void> {
    const place = await server.request('agylens/place', { row: id, ofWinner });
    if (place) await showPlace(place, viewColumn);
  }
  host.command('open', (row: Row, viewColumn?: vscode.ViewColumn) => open(row, false, viewColumn));
  host.command('find', async () => {
    const picked = await pickItem(server, 'Find an Item');
    if (picked) await open(picked, false);
  });
  host.command('openPlace', showPlace);
  host.command('goToWinner', (row: Row) => open(row, true));
  host.command('refresh', () => server.request('agylens/refresh', {}));
  host.command('restartServer', () => server.restart());
}
