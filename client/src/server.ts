import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { type NeedsSaving, type Offer, OFFERED, type WriteNotice, WRITTEN } from '../../server/src/protocol/changes';
import { CHANGED, type Method, type ParamsOf, type ResultOf, type Runs } from '../../server/src/protocol/messages';
import { HAS_COMMANDS } from '../../server/src/protocol/tools';
import type { Summary } from '../../server/src/protocol/views';
import { ownBuild } from './own-build';
import { askToSave, unsavedFiles } from './unsaved';

/**
 * By path, as SKILL.md has another language id in newer editors. Manifests and includes can name any Markdown or JSON
 * file, so the server decides which of these are configuration.
 */
const DOCUMENTS = [
  '**/*.{md,MD,mdc,markdown,json}',
  '**/{hooks.test.yaml,.gitignore}',
  '**/{.agents,.agent,_agents,_agent,.antigravity,.gemini}/**',
].map((pattern) => ({ scheme: 'file', pattern }));

/** The language server. The library restarts it when it dies, and each start ends in a change. */
export class Server {
  private readonly changes = new vscode.EventEmitter<Summary>();
  /** Fires once for each recompute that changed something. */
  readonly onDidChange = this.changes.event;
  readonly offers = new vscode.EventEmitter<Offer>();
  readonly writes = new vscode.EventEmitter<WriteNotice>();
  private summary: Summary | undefined;
  private readonly client: Promise<LanguageClient>;

  constructor(private readonly context: vscode.ExtensionContext) {
    // In a later turn, so that loading the library is no part of activation.
    this.client = new Promise((resolve) => setTimeout(resolve)).then(() => this.start());
  }

  async request<Name extends Exclude<Method, keyof Runs>>(
    method: Name,
    params: ParamsOf<Name>,
    token?: vscode.CancellationToken,
  ): Promise<ResultOf<Name>> {
    const client = await this.client;
    try {
      // The library would send a missing token as a second parameter.
      return await (token ? client.sendRequest(method, params, token) : client.sendRequest(method, params));
    } catch (error) {
      // The user's answers are in `params`, so a file that must be saved first costs none of them.
      const { unsaved = [] } = (error as { data?: Partial<NeedsSaving> }).data ?? {};
      const held = unsavedFiles().filter(({ uri }) => unsaved.includes(uri.toString()));
      if (held.length === 0) throw error;
      if (!(await askToSave(held))) throw new vscode.CancellationError();
      return client.sendRequest(method, params);
    }
  }

  /** For a request that runs something from the project. The server refuses it in Restricted Mode. */
  async run<Name extends keyof Runs>(
    method: Name,
    params: ParamsOf<Name>,
    token: vscode.CancellationToken,
  ): Promise<ResultOf<Name>> {
    return (await this.client).sendRequest(method, { ...params, isTrusted: vscode.workspace.isTrusted }, token);
  }

  /** Has the views ask again, after a request that changed their rows but no file. */
  redraw(): void {
    if (this.summary) this.changes.fire(this.summary);
  }

  /** For when the library has given up, after five deaths in three minutes. */
  async restart(): Promise<void> {
    const client = await this.client;
    await (client.isRunning() ? client.restart() : client.start());
  }

  async stop(): Promise<void> {
    await (await this.client).dispose();
  }

  private async start(): Promise<LanguageClient> {
    const { LanguageClient, RevealOutputChannelOn, TransportKind } = await import('vscode-languageclient/node');
    const own = await ownBuild();
    const client = new LanguageClient(
      'agylens',
      'Agylens',
      { module: this.context.asAbsolutePath('dist/agylens.js'), args: ['lsp'], transport: TransportKind.ipc },
      {
        documentSelector: DOCUMENTS,
        initializationOptions: () => ({ ...vscode.workspace.getConfiguration().get<object>('agylens'), ownBuild: own }),
        synchronize: { configurationSection: 'agylens' },
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification(CHANGED, (summary: Summary) => this.changes.fire((this.summary = summary)));
    client.onNotification(OFFERED, (offer: Offer) => this.offers.fire(offer));
    client.onNotification(WRITTEN, (written: WriteNotice) => this.writes.fire(written));
    client.registerFeature({
      fillClientCapabilities: (capabilities) => (capabilities.experimental = { [HAS_COMMANDS]: true }),
      initialize: () => undefined,
      getState: () => ({ kind: 'static' }),
      clear: () => undefined,
    });
    // The library tells the user of a failed start, and the client must live on for a restart.
    await client.start().catch(() => undefined);
    return client;
  }
}
