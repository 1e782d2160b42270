// Each step plans anew from the disk, so a client can never dictate what is written.
import { UserError } from '../base/errors';
import { type Migration, planMigration, planWorkflowConversion } from '../migrate/plan';
import { askMigration } from '../migrate/questions';
import { markdownOf, reportOf } from '../migrate/report';
import { verifyMigration } from '../migrate/verify';
import { processRunner } from '../node/process-runner';
import { SOURCE_IDS } from '../other-hosts/sources';
import { Project } from '../project/project';
import type { ParamsOf, ResultOf } from '../protocol/messages';
import { nextPrompt, Questions } from '../protocol/questions';
import type { MigrationState } from '../protocol/tools';
import type { Prompt } from '../protocol/wizard';
import { Changes } from './changes';
import { changedSincePreview, digestOf, previewOf } from './preview';
import { asSaved } from './session/saved';
import type { Session } from './session/session';

const TITLE = 'Migrate from Another Tool';

function plan(session: Session, { workflows, call, answers }: MigrationState): Migration {
  const savedFor = (path?: string): Project => asSaved((path && session.folderOf(path)) || session.projects[0]!);
  if (workflows) return planWorkflowConversion(savedFor(workflows[0]), ...workflows);
  if (call) {
    const { source, global, folder } = call;
    const project = savedFor(folder);
    const there = folder ? project.on(project.context.files, { folder }) : project;
    return planMigration(there, { global, from: SOURCE_IDS.filter((id) => id === source) });
  }
  const { project, options } = askMigration(new Questions(TITLE, answers), session.folders.map(asSaved), savedFor());
  return planMigration(project, options);
}

export const next = (session: Session, state: MigrationState): Prompt | null => nextPrompt(() => plan(session, state));

export function preview(session: Session, state: MigrationState): ResultOf<'agylens/migration/preview'> {
  const migration = plan(session, state);
  return { ...previewOf(migration.change, migration.outcomes), markdown: markdownOf(reportOf(migration, false)) };
}

export function write(
  session: Session,
  changes: Changes,
  state: ParamsOf<'agylens/migration/write'>,
): ResultOf<'agylens/migration/write'> {
  let migration: Migration | undefined;
  // A new question means a new source.
  nextPrompt(() => (migration = plan(session, state)));
  if (!migration || digestOf(migration.change, migration.outcomes) !== state.digest) throw changedSincePreview();
  changes.write(migration.change, TITLE);
  const hasGuards = migration.written.some(({ hook }) => hook?.enabled && hook.event === 'PreToolUse');
  return { markdown: markdownOf(reportOf(migration, true)), hasGuards };
}

export async function verify(
  session: Session,
  changes: Changes,
  state: MigrationState,
  signal: AbortSignal,
): Promise<string> {
  const migration = plan(session, state);
  if (migration.hasCopiesToWrite) throw new UserError('Not all of this migration is written. Migrate again first.');
  const verification = await verifyMigration(migration.result, migration, [], { runner: processRunner, signal });
  changes.write(verification.change, 'Verify Migrated Guards', { isQuiet: true });
  return markdownOf(reportOf(migration, true, verification));
}
