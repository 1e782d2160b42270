import * as vscode from 'vscode';
import type { HookRunState } from '../../../server/src/protocol/tools';
import type { Row } from '../../../server/src/protocol/views';
import { ask } from '../ask';
import { mayRun, withProgress } from '../before-running';
import type { Host } from '../host';
import { showPlace } from '../places';

export function addHookRun(host: Host): void {
  const { server, documents } = host;

  async function runHook(start: HookRunState): Promise<void> {
    const state = (await mayRun()) && (await ask(start, (state) => server.request('agylens/hooks/next', state)));
    if (!state) return;
    const report = await withProgress('Running the hook', (token) => server.run('agylens/hooks/run', state, token));
    if (!report) return;
    const save = { title: 'Save as Test', command: 'agylens.saveHookRun', arguments: [report.run] };
    const again = { title: 'Run Again', command: 'agylens.runHookAt', arguments: [state] };
    await documents.show('Hook Run.md', () => report.markdown, { actions: report.run ? [save, again] : [again] });
  }

  host.command('runHook', (row?: Row) => runHook({ row: row?.id, answers: {} }));
  host.command('runHookAt', runHook);
  host.button('saveHookRun', async (run: number) => {
    await showPlace(await server.request('agylens/hooks/save', { run }), vscode.ViewColumn.One);
    host.tickWalkthrough('hasSavedHookTest');
  });
}
