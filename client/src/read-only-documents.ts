import * as vscode from 'vscode';

const SCHEME = 'agylens';

interface Source {
  readonly text: () => Promise<string> | string;
  /** It follows the configuration. */
  readonly isLive?: boolean;
  /** Offered above the first line. */
  readonly actions?: readonly vscode.Command[];
}

/** Shows text that the server writes, in documents that cannot be edited. */
export class ReadOnlyDocuments {
  private readonly sources = new Map<string, Source>();
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly actionChanges = new vscode.EventEmitter<void>();

  constructor(context: vscode.ExtensionContext, onDidChange: vscode.Event<unknown>) {
    const top = new vscode.Range(0, 0, 0, 0);
    context.subscriptions.push(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: (uri) =>
          this.sources.get(uri.toString())?.text() ?? 'This is from an earlier session. Run its command again.',
      }),
      vscode.languages.registerCodeLensProvider(
        { scheme: SCHEME },
        {
          onDidChangeCodeLenses: this.actionChanges.event,
          provideCodeLenses: ({ uri }) =>
            this.sources.get(uri.toString())?.actions?.map((action) => new vscode.CodeLens(top, action)),
        },
      ),
      onDidChange(() => {
        for (const { uri } of vscode.workspace.textDocuments)
          if (this.sources.get(uri.toString())?.isLive) this.changes.fire(uri);
      }),
    );
  }

  /** `name` titles the tab, and its extension picks the language. `query` tells namesakes apart. */
  provide(name: string, source: Source, query?: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query });
    this.sources.set(uri.toString(), source);
    this.changes.fire(uri);
    this.actionChanges.fire();
    return uri;
  }

  /** So that what opens next does not cover a report. */
  async focusBesideReports(): Promise<void> {
    const { all, activeTabGroup } = vscode.window.tabGroups;
    const input = activeTabGroup.activeTab?.input;
    if (input instanceof vscode.TabInputText && input.uri.scheme === SCHEME)
      await vscode.commands.executeCommand(
        `workbench.action.focus${activeTabGroup === all[0] ? 'Second' : 'First'}EditorGroup`,
      );
  }

  /** With the other reports, or else beside the active editor. */
  async show(name: string, text: Source['text'], options: Omit<Source, 'text'> = {}): Promise<void> {
    const uri = this.provide(name, { text, ...options });
    const holding = (isWanted: (shown: vscode.Uri) => boolean): vscode.TabGroup | undefined =>
      vscode.window.tabGroups.all.find(({ tabs }) =>
        tabs.some(({ input }) => input instanceof vscode.TabInputText && isWanted(input.uri)),
      );
    const group = holding(({ path }) => path === uri.path) ?? holding(({ scheme }) => scheme === SCHEME);
    const { Active, Beside } = vscode.ViewColumn;
    const viewColumn = group?.viewColumn ?? (vscode.window.tabGroups.activeTabGroup.tabs.length > 0 ? Beside : Active);
    await vscode.window.showTextDocument(uri, { viewColumn, preview: false });
  }
}
