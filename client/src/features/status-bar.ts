import * as vscode from 'vscode';
import type { Summary } from '../../../server/src/protocol/views';
import type { Host } from '../host';

export function addStatusBar(host: Host): void {
  const dropped = host.keep(vscode.window.createStatusBarItem('dropped', vscode.StatusBarAlignment.Right, 91));
  dropped.name = 'Agylens Dropped Items';
  dropped.command = 'agylens.overview.focus';
  dropped.tooltip = 'Antigravity drops these. Click for the causes and the fixes.';
  const item = host.keep(vscode.window.createStatusBarItem('budget', vscode.StatusBarAlignment.Right, 90));
  item.name = 'Agylens Context Budget';
  item.command = 'agylens.showBudget';
  const target = host.keep(vscode.window.createStatusBarItem('target', vscode.StatusBarAlignment.Right, 89));
  target.name = 'Agylens Target';
  target.command = 'agylens.pickTarget';
  let summary: Summary | undefined;

  function draw(): void {
    const { uri } = host.activeFile;
    const folder = uri && vscode.workspace.getWorkspaceFolder(uri)?.uri.toString();
    const status = summary?.statuses.find((each) => each.uri === folder) ?? summary?.statuses[0];
    dropped.text = `$(error) ${summary?.dropped} dropped`;
    if (summary?.dropped) dropped.show();
    else dropped.hide();
    if (!status || Object.values(summary!.kinds).every(({ total }) => total === 0)) {
      item.hide();
      target.hide();
      return;
    }
    item.text = `$(eye) Context ${status.text}`;
    item.tooltip = status.tooltip;
    item.accessibilityInformation = { label: status.tooltip };
    item.backgroundColor = status.isOverBudget ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.show();
    target.text = status.target.text;
    target.tooltip = status.target.tooltip;
    target.accessibilityInformation = { label: status.target.tooltip };
    target.show();
  }
  host.activeFile.onDidChange(draw);
  host.server.onDidChange((latest) => {
    summary = latest;
    draw();
  });
}
