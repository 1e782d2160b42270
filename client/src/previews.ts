// A change as a diff of each file. Nothing is written until the user says so.
import * as vscode from 'vscode';
import type { Preview } from '../../server/src/protocol/changes';
import type { Host } from './host';

const TITLE = 'Agylens Changes';

interface Pending extends Preview {
  readonly write: () => Promise<unknown>;
}

const isPreview = (tab: vscode.Tab | undefined): boolean => !!tab?.label.startsWith(TITLE);

export const writeLabelOf = ({ files: { length } }: Preview): string =>
  `Write ${length} ${length === 1 ? 'File' : 'Files'}`;

/** It holds the latest preview. `agylens.writePreview` writes that, once. */
export class Previews {
  private pending: Pending | undefined;
  private latest: string | undefined;

  constructor(private readonly host: Host) {
    host.command('writePreview', (digest?: unknown) => this.write(digest));
    host.command('showPreview', () => this.pending && this.draw(this.pending));
    host.keep(vscode.window.tabGroups.onDidChangeTabs(() => this.updateButton()));
  }

  async show(pending: Pending, question: string): Promise<void> {
    this.pending = pending;
    this.latest = pending.digest;
    await this.draw(pending);
    void vscode.window
      .showInformationMessage(question, writeLabelOf(pending))
      .then((chosen) => chosen && vscode.commands.executeCommand('agylens.writePreview', pending.digest));
  }

  private async draw({ files }: Preview): Promise<void> {
    const { documents } = this.host;
    const side = (name: string, text: string, query: string) => documents.provide(name, { text: () => text }, query);
    const changes = files.map(({ name, before, after }) => {
      const planned = side(name, after, 'after');
      return [planned, before === undefined ? undefined : side(name, before, 'before'), planned];
    });
    await this.close();
    await documents.focusBesideReports();
    await vscode.commands.executeCommand('vscode.changes', TITLE, changes);
    this.updateButton();
  }

  /** A lens or a notification can outlive its preview, and so names it by `digest`. */
  private async write(digest: unknown): Promise<void> {
    const { pending } = this;
    if (typeof digest === 'string' && digest !== this.latest)
      throw new Error('A later preview has replaced that one, so nothing was written. Preview it again.');
    if (!pending) return;
    this.pending = undefined;
    try {
      await pending.write();
    } catch (error) {
      this.pending ??= pending;
      throw error;
    }
    await this.close();
  }

  private async close(): Promise<void> {
    const { tabGroups } = vscode.window;
    await tabGroups.close(tabGroups.all.flatMap(({ tabs }) => tabs.filter(isPreview)));
  }

  private updateButton(): void {
    const isShown = vscode.window.tabGroups.all.some(({ activeTab }) => isPreview(activeTab));
    this.host.setContext('hasPreview', isShown && !!this.pending);
  }
}
