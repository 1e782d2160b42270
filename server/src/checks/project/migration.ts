import { spanAt } from '../../base/span';
import { describeStale, migratedSources } from '../../resolve/migrated';
import { projectCheck } from '../check';

const RULES = 'Indent with tabs.\n';
const record = (digest: string): string =>
  `{\n  "agylensMigration": 1,\n  "sources": { "cursor": { ".cursorrules": "${digest}" } },\n  "items": []\n}\n`;

const stale = projectCheck({
  id: 'migration/stale',
  cause: 'has stale copies',
  severity: 'warning',
  summary: 'Another tool’s configuration has changed since it was migrated.',
  why: 'Antigravity goes on with the old copies: an old guard runs, and a new rule is missing.',
  evidence: 'agylens',
  bad: { '.agents/agylens-migration.json': record('0'), '.cursorrules': RULES, 'AGENTS.md': 'Indent with spaces.\n' },
  good: { '.cursorrules': RULES, 'AGENTS.md': RULES },
  run({ context }, report) {
    for (const state of migratedSources(context).filter(({ stale }) => stale.length > 0)) {
      const { source, global, path } = state;
      const migration = { source, global, isUpdate: true };
      report(
        { path, span: spanAt(0, 1) },
        `${describeStale(context, state)} To update them, ${context.steps.migrate(migration, context.show)}.`,
        { migration },
      );
    }
  },
});

export const MIGRATION_CHECKS = [stale];
