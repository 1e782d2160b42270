// Each step plans anew from the disk, so a client can never dictate what is written.
import { createHash } from 'node:crypto';
import { UserError } from '../base/errors';
import { redactFile } from '../base/redact';
import { type Migration, planMigration, planWorkflowConversion } from '../migrate/plan';
import { askMigration } from '../migrate/questions';
import { markdownOf, reportOf } from '../migrate/report';
import { verifyMigration } from '../migrate/verify';
import { processRunner } from '../node/process-runner';
import type { ParamsOf, ResultOf } from '../protocol/messages';
import { nextPrompt, Questions } from '../protocol/questions';
import type { MigrationPreview, MigrationState } from '../protocol/tools';
import type { Prompt } from '../protocol/wizard';
import { asSaved, savedAt } from './session/saved';
import type { Session } from './session/session';

function plan(session: Session, { workflow, answers }: MigrationState): Migration {
  if (workflow) {
    const { project, path } = savedAt(session, workflow);
    return planWorkflowConversion(project, path);
  }
  const questions = new Questions('Migrate from Another Tool', answers);
  const { project, options } = askMigration(questions, session.folders.map(asSaved), asSaved(session.projects[0]!));
  return planMigration(project, options);
}

const digestOf = ({ change, outcomes }: Migration): string =>
  createHash('sha256')
    .update(JSON.stringify([change.steps, change.differences(), outcomes]))
    .digest('hex');

export const next = (session: Session, state: MigrationState): Prompt | null => nextPrompt(() => plan(session, state));

export function preview(session: Session, state: MigrationState): MigrationPreview {
  const migration = plan(session, state);
  const { show } = migration.destination.context;
  const files = migration.change.differences().map(({ path, from, before, after }) => {
    const name = show(path);
    // As in the terminal, a plain copy does not show its text: it may be binary, or private.
    if (from !== undefined && before === after) return { name, after: `An exact copy of ${show(from)}.` };
    return { name, before: before && redactFile(from ?? path, before), after: redactFile(path, after ?? '') };
  });
  return { markdown: markdownOf(reportOf(migration, false)), files, digest: digestOf(migration) };
}

export function write(
  session: Session,
  state: ParamsOf<'agylens/migration/write'>,
): ResultOf<'agylens/migration/write'> {
  let migration: Migration | undefined;
  // A new question means a new source.
  nextPrompt(() => (migration = plan(session, state)));
  if (!migration || digestOf(migration) !== state.digest)
    throw new UserError('Files have changed since this preview, so nothing was written. Preview it again.');
  session.write(migration.change);
  const hasGuards = migration.written.some(({ hook }) => hook?.enabled && hook.event === 'PreToolUse');
  return { markdown: markdownOf(reportOf(migration, true)), hasGuards };
}

export async function verify(session: Session, state: MigrationState, signal: AbortSignal): Promise<string> {
  const migration = plan(session, state);
  if (migration.change.steps.length > 0)
    throw new UserError('Not all of this migration is written. Migrate again first.');
  const verification = await verifyMigration(migration.result, migration, [], { runner: processRunner, signal });
  session.write(verification.change);
  return markdownOf(reportOf(migration, true, verification));
}
