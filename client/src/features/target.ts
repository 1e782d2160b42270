// Picks the build of Antigravity that Agylens answers for.
import * as vscode from 'vscode';
import type { Host } from '../host';

const OTHER = 'Another version…';
const AUTOMATIC = 'Automatic';
const FORM = /^(?:ide|app|cli)@\d+(?:\.\d+){1,2}$/;

async function pickTarget(choices: readonly string[]): Promise<void> {
  const settings = vscode.workspace.getConfiguration('agylens');
  const picked = await vscode.window.showQuickPick(
    [
      { label: AUTOMATIC, description: 'this editor, and "targets" in .agylens.json' },
      ...choices.map((label) => ({ label })),
      { label: OTHER },
    ],
    { title: 'Which build of Antigravity should Agylens answer for?' },
  );
  const target =
    picked?.label === OTHER
      ? await vscode.window.showInputBox({
          prompt: '"agy --version" prints the CLI’s version. The IDE and the app show theirs under About.',
          placeHolder: 'cli@1.3.0',
          validateInput: (typed) =>
            FORM.test(typed.trim()) ? undefined : 'Write ide, app or cli, then @ and the version.',
        })
      : picked?.label;
  if (!target) return;
  // It is one person's choice, so it goes into the project's settings only if it is there already.
  const isGlobal = settings.inspect('target')?.workspaceValue === undefined;
  await settings.update('target', target === AUTOMATIC ? undefined : target.trim(), isGlobal);
}

export function addTargetPick(host: Host): void {
  let choices: readonly string[] = [];
  host.server.onDidChange(({ statuses }) => (choices = [...new Set(statuses.flatMap(({ target }) => target.choices))]));
  host.command('pickTarget', () => pickTarget(choices));
}
