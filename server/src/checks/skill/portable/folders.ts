import { groupBy } from '../../../base/memo';
import { childPath, nameOf, parentOf, pathsUpFrom, relativePath } from '../../../base/paths';
import { count, quote } from '../../../base/words';
import { SKILL_HOSTS } from '../../../other-hosts/skills';
import { SKILL_FILE } from '../../../platform/layout';
import { projectCheck } from '../../check';
import { chosenHosts, example, EXAMPLE_FIELDS } from './chosen';

export const unreadFolder = projectCheck({
  id: 'portable/unread-folder',
  cause: 'is unread by another host',
  severity: 'warning',
  summary: 'Skills lie in a folder that a chosen host does not read.',
  why: 'Claude Code reads only .claude/skills; Codex and Gemini CLI read .agents/skills, but no other spelling of the root and no manifest.',
  evidence: 'claudeSkills',
  bad: {
    ...example('codex', EXAMPLE_FIELDS.replace('tidy', '«tidy»')),
    '.agylens.json': example('claude-code', '')['.agylens.json']!,
  },
  good: example('claude-code', EXAMPLE_FIELDS),
  run({ context, items }, report) {
    const { files, show } = context;
    for (const host of chosenHosts(context)) {
      if (!host.folders || host === SKILL_HOSTS.antigravity) continue;
      const { folders, title } = host;
      const read = pathsUpFrom(context.folder, context.repository()).flatMap((level) =>
        folders.map((folder) => childPath(level, folder)),
      );
      const skills = items.filter(
        ({ kind, status, scope, source }) =>
          kind === 'skill' && status === 'active' && scope === 'workspace' && !source.plugin,
      );
      // A link or a copy, it is there for the host.
      const isRead = (path: string): boolean =>
        read.some((folder) => files.exists(`${folder}/${nameOf(parentOf(path))}/${SKILL_FILE}`));
      const unread = skills.filter(({ path }) => !isRead(path));
      for (const [folder, group] of groupBy(unread, ({ path }) => parentOf(parentOf(path)))) {
        const first = group[0];
        const own = childPath(parentOf(first.source.root), folders[0]!);
        const others = group.length > 1 ? ` and ${count(group.length - 1, 'other skill')}` : '';
        const remedy = files.exists(own)
          ? `Link or copy each into ${show(own)}.`
          : `Make ${show(own)} a link to ${relativePath(parentOf(own), folder)}.`;
        report(first, `${title} does not read ${show(folder)}, so it lacks ${quote(first.name)}${others}. ${remedy}`);
      }
    }
  },
});
