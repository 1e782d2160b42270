// A migration: its plan and changes first, and only on the user's word the writing.
import type { MigrationState } from '../../../server/src/protocol/tools';
import { ask } from '../ask';
import { mayRun, withProgress } from '../before-running';
import type { Host } from '../host';
import { writeLabelOf } from '../previews';
import { settleUnsaved } from '../unsaved';

const REPORT = 'Migration.md';

export function addMigration(host: Host): void {
  const { server, documents, previews } = host;
  const complete = (start: MigrationState) => ask(start, (state) => server.request('agylens/migration/next', state));

  async function write(state: MigrationState, digest: string): Promise<void> {
    const { markdown, hasGuards } = await server.request('agylens/migration/write', { ...state, digest });
    const verify = { title: 'Verify the Guards', command: 'agylens.verifyMigration', arguments: [state] };
    await documents.show(REPORT, () => markdown, { actions: hasGuards ? [verify] : [] });
  }

  async function preview(start: MigrationState): Promise<void> {
    const state = (await settleUnsaved()) && (await complete(start));
    if (!state) return;
    const plan = await server.request('agylens/migration/preview', state);
    if (plan.files.length === 0) return documents.show(REPORT, () => plan.markdown);
    const actions = [
      { title: writeLabelOf(plan), command: 'agylens.writePreview', arguments: [plan.digest] },
      { title: 'Show Changes', command: 'agylens.showPreview' },
    ];
    const showReport = (): Promise<void> => documents.show(REPORT, () => plan.markdown, { actions });
    await showReport();
    const question = 'Write this plan? Its sources stay as they are.';
    await previews.show({ ...plan, write: () => write(state, plan.digest) }, question);
    // An editor that loses the focus stops fetching its lenses.
    await showReport();
  }

  host.command('migrate', () => preview({ answers: {} }));
  host.button('previewMigration', preview);
  host.command('verifyMigration', async (start: MigrationState = { answers: {} }) => {
    const state = (await mayRun()) && (await complete(start));
    if (!state) return;
    const title = 'Comparing the old and the migrated hooks';
    const report = await withProgress(title, (token) => server.run('agylens/migration/verify', state, token));
    if (report) await documents.show(REPORT, () => report);
  });
}
