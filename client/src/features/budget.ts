// The budget picture. `client/media/budget.js` draws it from data, so no text of the project becomes HTML.
import * as vscode from 'vscode';
import type { ParamsOf } from '../../../server/src/protocol/messages';
import type { Reach } from '../../../server/src/protocol/views';
import type { Host } from '../host';

/** An empty one asks for the picture. */
interface PageMessage {
  readonly open?: string;
  readonly reach?: Reach;
  readonly readUsage?: true;
  readonly prune?: ParamsOf<'agylens/prune'>;
}

export function addBudget(host: Host): void {
  const media = vscode.Uri.joinPath(host.context.extensionUri, 'client/media');
  let panel: vscode.WebviewPanel | undefined;

  let reach: Reach | undefined;

  async function draw(): Promise<void> {
    if (!panel?.visible) return;
    const picture = await host.server.request('agylens/budget', { reach });
    await panel?.webview.postMessage(picture);
  }
  host.server.onDidChange(draw);

  async function onMessage(message: PageMessage): Promise<unknown> {
    const { executeCommand } = vscode.commands;
    if (message.open) return executeCommand('agylens.open', { id: message.open }, vscode.ViewColumn.Beside);
    if (message.readUsage) return executeCommand('agylens.readUsage');
    if (message.prune) return executeCommand('agylens.writePruning', message.prune);
    reach = message.reach ?? reach;
    return draw();
  }
  host.button('writePruning', (choice: ParamsOf<'agylens/prune'>) => host.server.request('agylens/prune', choice));

  function show(): void {
    if (panel) return panel.reveal();
    panel = vscode.window.createWebviewPanel('agylens.budget', 'Context Budget', vscode.ViewColumn.Active, {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [media],
    });
    panel.onDidDispose(() => (panel = undefined));
    // The page says when it has loaded, which it does again each time that its tab comes back.
    panel.webview.onDidReceiveMessage(onMessage);
    panel.webview.html = pageFor(panel.webview, media);
  }
  for (const name of ['showBudget', 'prune']) host.command(name, show);
}

function pageFor(webview: vscode.Webview, media: vscode.Uri): string {
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
  const policy = `default-src 'none'; base-uri 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <title>Context Budget</title>
    <link rel="stylesheet" href="${address('budget.css')}" />
  </head>
  <body>
    <h1>Context budget</h1>
    <main>Reading the configuration…</main>
    <script type="module" src="${address('budget.js')}"></script>
  </body>
</html>`;
}
