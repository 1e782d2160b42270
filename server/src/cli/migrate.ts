import { UserError } from '../base/errors';
import { type MigrationOptions, planMigration } from '../migrate/plan';
import { driftOf, markdownOf, reportOf } from '../migrate/report';
import { differs, verifyMigration } from '../migrate/verify';
import { processRunner } from '../node/process-runner';
import { writeChange } from '../node/write';
import { untilInterrupted } from './interrupt';
import { machine, openProject, workingFolder } from './open';
import { printDiff } from './print-diff';
import { EXIT, print, printError, printJson } from './terminal';

export interface MigrateFlags extends MigrationOptions {
  readonly write?: boolean;
  readonly diff?: boolean;
  readonly check?: boolean;
  readonly verify?: boolean;
  readonly call?: readonly string[];
  readonly format: 'text' | 'json';
}

export async function migrate(flags: MigrateFlags): Promise<void> {
  const { global = false, write = false } = flags;
  if (flags.call && !flags.verify) throw new UserError('--call needs --verify.');
  if (!global && workingFolder === machine.home)
    throw new UserError('This is your home folder. Add --global, or run this in a project.');
  const migration = planMigration(openProject({ global }), { ...flags, onlyRecorded: flags.check });
  const { change } = migration;
  if (flags.verify && !write && migration.hasCopiesToWrite)
    throw new UserError('--verify runs the migrated hooks, which are not written yet. Add --write.');
  if (write) writeChange(change);

  const verify = (signal: AbortSignal) =>
    verifyMigration(openProject({ global }), migration, flags.call ?? [], { runner: processRunner, signal });
  const verification = flags.verify ? await untilInterrupted(verify) : undefined;
  if (flags.verify && !verification) return;
  if (verification) writeChange(verification.change);

  const report = reportOf(migration, write || !!verification, verification);
  if (flags.format === 'json') printJson(report);
  else if (flags.diff) printDiff(change);
  else print(flags.check ? driftOf(report) : markdownOf(report));
  if (flags.check && !migration.isCurrent) process.exitCode = EXIT.failed;
  if (flags.format === 'text' && !write && !flags.check && change.steps.length > 0)
    printError('\nNothing was written. Add --write to do that.');
  if (verification?.comparisons.some(differs)) process.exitCode = EXIT.failed;
}
