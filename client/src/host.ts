import * as vscode from 'vscode';
import { ActiveFile } from './active-file';
import { Previews } from './previews';
import { ReadOnlyDocuments } from './read-only-documents';
import { Server } from './server';

const DOUBLE_CLICK_MS = 500;

/** What each module in `features/` is built from. */
export class Host {
  readonly server: Server;
  readonly activeFile: ActiveFile;
  readonly documents: ReadOnlyDocuments;
  readonly previews: Previews;
  private lastClick = -Infinity;

  constructor(readonly context: vscode.ExtensionContext) {
    this.server = new Server(context);
    this.activeFile = new ActiveFile(context);
    this.documents = new ReadOnlyDocuments(context, this.server.onDidChange);
    this.previews = new Previews(this);
  }

  /** Disposes of it with the extension. */
  keep<Item extends vscode.Disposable>(item: Item): Item {
    this.context.subscriptions.push(item);
    return item;
  }

  /** Registers `agylens.<name>`. A failure shows as its message alone. */
  command<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): void {
    this.keep(
      vscode.commands.registerCommand(`agylens.${name}`, async (...args: Args) => {
        try {
          await run(...args);
        } catch (error) {
          if (!(error instanceof vscode.CancellationError))
            void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
        }
      }),
    );
  }

  /** For a command on a button. The second click of a double click would hit what the first has put in its place. */
  button<Args extends unknown[]>(name: string, run: (...args: Args) => unknown): void {
    this.command(name, (...args: Args) => {
      const isSecondClick = performance.now() - this.lastClick < DOUBLE_CLICK_MS;
      this.lastClick = performance.now();
      return isSecondClick ? undefined : run(...args);
    });
  }

  /** Sets `agylens.<key>` for the `when` clauses of `package.json`. */
  setContext(key: string, value: unknown): void {
    void vscode.commands.executeCommand('setContext', `agylens.${key}`, value);
  }

  /** The walkthrough hears only of a change, and never of a key that was set before it opened. */
  tickWalkthrough(key: string): void {
    this.setContext(key, true);
    this.setContext(key, false);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Notifications and prompts turn `[text](command:…)` into a link, and they quote names from the project. */
export const withoutLinks = (text: string): string => text.replaceAll('](', ']\u200B(');
