// Which of the other tools' configuration has been migrated, and whether the copies are current.
import { childPath } from '../base/paths';
import { redactProse } from '../base/redact';
import { joinWords } from '../base/words';
import type { Context } from '../model/context';
import { type SourceState, sourceStatesOf } from '../model/migration-record';
import type { MigrationCall } from '../model/steps';
import { SOURCES } from '../other-hosts/sources';
import { GLOBAL_ROOT } from '../platform/layout';
import { rootOf } from './discover';

export function migratedSources(context: Context): SourceState[] {
  const { folder, home } = context;
  return [
    ...(folder === home ? [] : sourceStatesOf(context, folder, rootOf(context, folder), false)),
    ...(home ? sourceStatesOf(context, home, childPath(home, GLOBAL_ROOT), true) : []),
  ];
}

/** Whether that migration has run, so that what it left is known to the user. */
export const hasRun = (states: readonly SourceState[], call: MigrationCall | undefined): boolean =>
  !!call && !call.folder && states.some(({ source, global }) => source === call.source && global === call.global);

export const describeStale = ({ show }: Context, { source, stale }: SourceState): string =>
  `${redactProse(joinWords(stale.map(show)))} changed after the migration from ${SOURCES[source].title}, so Antigravity’s copies may be out of date.`;
