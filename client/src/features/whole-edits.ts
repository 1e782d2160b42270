// The editor leaves the files of an edit unsaved, some of them out of sight. Those of ours are saved together, both
// when the edit is applied and when the editor undoes it.
import * as vscode from 'vscode';
import { type ChangeSide, comparable, type Offer } from '../../../server/src/protocol/changes';
import type { Host } from '../host';
import { saveAll } from '../unsaved';

/** Longer than the gaps between the parts of one edit. */
const QUIET_MS = 150;
/** An editor asks for the edits of several fixes as the user looks through them. */
const MOST_OFFERS = 5;

type Text = ChangeSide['texts'][number];

const holds = (document: vscode.TextDocument, { uri, text }: Text): boolean =>
  document.uri.toString() === uri && comparable(document.getText()) === comparable(text);

/** The documents of `side`, if the editor holds all of it, or has held those that are `reached`. */
async function documentsAt(
  { texts, existing }: ChangeSide,
  reached: WeakSet<Text>,
): Promise<vscode.TextDocument[] | undefined> {
  const documents: vscode.TextDocument[] = [];
  try {
    for (const uri of existing) await vscode.workspace.fs.stat(vscode.Uri.parse(uri));
    for (const text of texts) {
      const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(text.uri));
      if (!reached.has(text) && !holds(document, text)) return undefined;
      documents.push(document);
    }
    return documents;
  } catch {
    return undefined;
  }
}

export function addWholeEdits(host: Host): void {
  const { server } = host;
  let offers: Offer[] = [];
  let applied: Offer | undefined;
  let timer: NodeJS.Timeout | undefined;
  /** The editor saves some files of an edit by itself, and may format them as it does. */
  let reached = new WeakSet<Text>();

  async function saveIfAt({ id }: Offer, side: ChangeSide, isUndone: boolean): Promise<boolean> {
    const documents = await documentsAt(side, reached);
    if (!documents || !(await saveAll(documents))) return false;
    reached = new WeakSet();
    await server.request('agylens/applied', { id, isUndone });
    return true;
  }

  async function look(): Promise<void> {
    const [last, open] = [applied, offers];
    // The editor can redo it.
    if (last && (await saveIfAt(last, last.before, true))) [applied, offers] = [undefined, [last]];
    for (const offer of open) {
      if (!(await saveIfAt(offer, offer.after, false))) continue;
      [applied, offers] = [offer, []];
      return;
    }
  }

  let looking = Promise.resolve();
  function lookSoon(): void {
    clearTimeout(timer);
    if (!applied && offers.length === 0) return;
    timer = setTimeout(() => {
      looking = looking.then(look).catch(() => undefined);
    }, QUIET_MS);
  }

  server.offers.event((offer) => (offers = [offer, ...offers].slice(0, MOST_OFFERS)));
  server.writes.event(({ undoes }) => {
    if (undoes && undoes === applied?.id) applied = undefined;
  });
  const isPart = (uri: string) => (offer: Offer | undefined) =>
    !!offer && [...offer.before.texts, ...offer.after.texts].some((text) => text.uri === uri);
  const { workspace } = vscode;
  host.keep(
    workspace.onDidChangeTextDocument(({ document }) => {
      for (const text of offers.flatMap(({ after }) => after.texts)) if (holds(document, text)) reached.add(text);
      if ([applied, ...offers].some(isPart(document.uri.toString()))) lookSoon();
    }),
  );
  for (const event of [workspace.onDidRenameFiles, workspace.onDidCreateFiles, workspace.onDidDeleteFiles])
    host.keep(event(lookSoon));
}
