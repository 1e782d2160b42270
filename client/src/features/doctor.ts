import * as vscode from 'vscode';
import { mayRun, withProgress } from '../before-running';
import type { Host } from '../host';

export function addDoctor(host: Host): void {
  host.command('doctor', async () => {
    const report = await host.server.request('agylens/doctor', { isTrusted: vscode.workspace.isTrusted });
    const again = { title: 'Check Again', command: 'agylens.doctor' };
    await host.documents.show('Doctor.md', () => report, {
      actions: [again, { title: 'Compare with agy', command: 'agylens.compare' }],
    });
  });
  host.command('compare', async (options?: { withNames?: boolean }) => {
    if (!(await mayRun())) return;
    const withNames = options?.withNames === true;
    const report = await withProgress('Asking agy what it loaded', (token) =>
      host.server.run('agylens/doctor/compare', { withNames }, token),
    );
    const names = { title: 'Show Names', command: 'agylens.compare', arguments: [{ withNames: true }] };
    if (report) await host.documents.show('Comparison.md', () => report, { actions: withNames ? [] : [names] });
  });
}
