// Commands that end in a report. Their work loads on first use.
import type { Connection } from 'vscode-languageserver';
import { once } from '../base/memo';
import { Changes } from './changes';
import type { Probes } from './probe';
import { serve, serveRun } from './requests';
import type { Session } from './session/session';

export function serveReports(connection: Connection, session: Session, changes: Changes, probes: Probes): void {
  const hooks = once(async () => new (await import('./hook-run')).HookRuns(session, changes));
  serve(connection, 'agylens/hooks/next', async (state) => (await hooks()).next(state));
  serveRun(connection, 'agylens/hooks/run', async (state, signal) => (await hooks()).run(state, signal));
  serve(connection, 'agylens/hooks/save', async ({ run }) => (await hooks()).save(run));

  const tests = once(async () => new (await import('./hook-tests')).HookTests(session));
  serve(connection, 'agylens/hookTests', async () => (await tests()).list());
  serveRun(connection, 'agylens/hookTests/run', async (test, signal) => (await tests()).run(test, signal));

  serve(connection, 'agylens/probe/next', (state) => probes.next(state));
  serveRun(connection, 'agylens/probe/run', (state, signal) => probes.run(state, signal));

  serve(connection, 'agylens/doctor', async (editor) => (await import('./doctor')).doctorDocument(session, editor));
  serveRun(connection, 'agylens/doctor/compare', async (options, signal) =>
    (await import('./doctor')).comparisonDocument(session, options, signal),
  );

  const migration = () => import('./migrate');
  serve(connection, 'agylens/migration/next', async (state) => (await migration()).next(session, state));
  serve(connection, 'agylens/migration/preview', async (state) => (await migration()).preview(session, state));
  serve(connection, 'agylens/migration/write', async (state) => (await migration()).write(session, changes, state));
  serveRun(connection, 'agylens/migration/verify', async (state, signal) =>
    (await migration()).verify(session, changes, state, signal),
  );
}
