// The questions of Migrate from Another Tool.
import { label } from '../base/markdown';
import { groupBy } from '../base/memo';
import { nameOf } from '../base/paths';
import { count } from '../base/words';
import { SOURCES } from '../other-hosts/sources';
import type { Project } from '../project/project';
import type { Questions } from '../protocol/questions';
import { type MigrationOptions, planMigration } from './plan';

const WAYS = [
  { id: 'copy', label: 'Copy', detail: 'Antigravity gets its own copy of each skill.', value: false },
  { id: 'share', label: 'Share', detail: 'Both tools read one copy, through skills.json.', value: true },
];

/** `anyProject` gives the home folder, also where no folder is open. */
export function askMigration(
  questions: Questions,
  folders: readonly Project[],
  anyProject: Project,
): { project: Project; options: MigrationOptions } {
  const workspaces = folders.filter(({ context }) => context.folder !== context.home);
  const { project, global } = questions.choose('where', 'What to migrate', [
    ...workspaces.map((project) => ({
      id: project.context.folder,
      label: workspaces.length === 1 ? 'Workspace' : label(nameOf(project.context.folder)),
      detail: 'The configuration in this project',
      value: { project, global: false },
    })),
    {
      id: 'global',
      label: 'Global',
      detail: 'The configuration in your home folder',
      value: { project: anyProject, global: true },
    },
  ]);
  const { outcomes } = planMigration(project, { global });
  const found = [...groupBy(outcomes, ({ source }) => source)].map(([id, items]) => ({
    id,
    label: SOURCES[id].title,
    detail: count(items.length, 'item'),
    value: id,
  }));
  const from = questions.tick('from', 'The sources to migrate', found);
  const hasSkills = outcomes.some(({ kind, source, why }) => kind === 'skill' && !why && from.includes(source));
  const link = hasSkills && questions.choose('skills', 'Copy the skills, or share them', WAYS);
  // Naming "legacy" would also copy an older root that is still read.
  return { project, options: { global, link, from: from.length < found.length ? from : undefined } };
}
