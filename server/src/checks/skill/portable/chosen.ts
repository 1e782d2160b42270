import { joinWords } from '../../../base/words';
import { SETTINGS_FILE } from '../../../formats/settings';
import type { Context } from '../../../model/context';
import type { MarkdownFile } from '../../../model/file';
import { type Host, SKILL_HOSTS, type SkillHost } from '../../../other-hosts/skills';
import { fileCheck, type FileCheck, type Report } from '../../check';

/** None by default: what Antigravity alone makes of a skill is for the other checks. */
export function chosenHosts({ settings }: Context): SkillHost[] {
  const { hosts } = settings();
  return hosts.some((host) => host !== 'antigravity') ? hosts.map((host) => SKILL_HOSTS[host]) : [];
}

export const titlesOf = (hosts: readonly SkillHost[]): string => joinWords(hosts.map(({ title }) => title));

type PortableCheck = Omit<FileCheck, 'on' | 'run'> & {
  run(file: MarkdownFile<'skill'>, hosts: readonly SkillHost[], report: Report): void;
};

/** The hosts are the project's choice, so they say nothing about the user's global skills. */
export const portableCheck = (check: PortableCheck): FileCheck =>
  fileCheck({
    ...check,
    on: ['skill'],
    run(file, report) {
      const hosts = chosenHosts(file.context);
      if (hosts.length > 0 && file.fields && file.source.scope !== 'global') check.run(file, hosts, report);
    },
  });

export const EXAMPLE_FIELDS = 'name: tidy\ndescription: Sorts imports. Use before a commit.';

/** A project with one skill, for Antigravity and `host`. */
export const example = (host: Host, fields: string, body = 'Sort the imports.'): Record<string, string> => ({
  [SETTINGS_FILE]: `{ "hosts": ["antigravity", "${host}"] }\n`,
  '.agents/skills/tidy/SKILL.md': `---\n${fields}\n---\n${body}\n`,
  ...(host === 'claude-code' && { '.claude/skills': '-> ../.agents/skills' }),
});
