import type { ExtensionContext } from 'vscode';
import { addBudget } from './features/budget';
import { addDoctor } from './features/doctor';
import { addExplorer } from './features/explorer';
import { addFileContext } from './features/file-context';
import { addHookRun } from './features/hook-run';
import { addHookTests } from './features/hook-tests';
import { addMigration } from './features/migration';
import { addOverview } from './features/overview';
import { addProbe } from './features/probe';
import { addStatusBar } from './features/status-bar';
import { addSwitches } from './features/switches';
import { addTargetPick } from './features/target';
import { addUndo } from './features/undo';
import { addWholeEdits } from './features/whole-edits';
import { addWhy } from './features/why';
import { addWizard } from './features/wizard';
import { Host } from './host';

const FEATURES = [
  addOverview,
  addExplorer,
  addFileContext,
  addStatusBar,
  addTargetPick,
  addBudget,
  addSwitches,
  addWhy,
  addWizard,
  addWholeEdits,
  addUndo,
  addHookRun,
  addHookTests,
  addProbe,
  addDoctor,
  addMigration,
];

let host: Host | undefined;

export function activate(context: ExtensionContext): void {
  host = new Host(context);
  for (const add of FEATURES) add(host);
}

export const deactivate = (): Promise<void> | undefined => host?.server.stop();
