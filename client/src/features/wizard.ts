// Commands that write files: the server has the questions, judges the answers and does the writing.
import * as vscode from 'vscode';
import { ITEM_CHANGES, nameOfKind, type Row, VIEW_KINDS } from '../../../server/src/protocol/views';
import type { WizardState } from '../../../server/src/protocol/wizard';
import { ask } from '../ask';
import type { Host } from '../host';
import type { Server } from '../server';

export function addWizard(host: Host): void {
  const { server } = host;
  for (const task of [...VIEW_KINDS, 'manifest']) host.command(`new.${task}`, () => runWizard(server, { task }));
  host.command('new', async () => {
    const kinds = VIEW_KINDS.map((task) => ({ label: nameOfKind(task), task }));
    const picked = await vscode.window.showQuickPick(kinds, { title: 'New', placeHolder: 'What to add' });
    if (picked) await runWizard(server, { task: picked.task });
  });
  host.command('setUpProject', () => runWizard(server, { task: 'setup' }));
  for (const task of ITEM_CHANGES) host.button(task, ({ id }: Row) => runWizard(server, { task, row: id }));
}

async function runWizard(server: Server, task: Omit<WizardState, 'answers'>): Promise<void> {
  const state = await ask<WizardState>(
    { ...task, answers: {} },
    (state) => server.request('agylens/wizard/next', state),
    (state, value) => server.request('agylens/wizard/validate', { ...state, value }),
  );
  if (!state) return;
  const { open } = await server.request('agylens/wizard/finish', state);
  if (open) await vscode.window.showTextDocument(vscode.Uri.parse(open), { preview: false });
}
