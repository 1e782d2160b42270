import { planMigration } from '../../server/src/migrate/plan';
import { markdownOf, reportOf } from '../../server/src/migrate/report';
import { contentsOf, projectOf, projectOn } from '../support/memory.mjs';
import { json } from '../support/samples.mjs';

/** A migration in memory: the files after it, the copies that it added, its report, and the steps of a second run. */
export function migrated(contents, options) {
  const migration = planMigration(projectOf(contents), options);
  const { system } = migration.change.files;
  const report = reportOf(migration, false);
  const files = contentsOf(system);
  return {
    migration,
    report,
    files,
    json: (name) => JSON.parse(files[name]),
    item: (name) => report.items.find((item) => item.name === name),
    markdown: markdownOf(report),
    added: Object.keys(files).filter((name) => !(name in contents) && !name.includes('agylens-migration')),
    again: () => planMigration(projectOn(system), options).change.steps,
  };
}

/** Settings with one hook, in the shape that Gemini CLI and Claude Code share. */
export const settingsWith = (event, matcher, handler, more = {}) =>
  json({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', ...handler }] }] }, ...more });
