// Links that lead nowhere.
import { parentOf, resolvePath } from '../../base/paths';
import { quote } from '../../base/words';
import { locate } from '../../model/context';
import type { MarkdownFile } from '../../model/file';
import { MARKDOWN_KINDS } from '../../model/source';
import { pathInLink } from '../../syntax/markdown';
import { isGitIgnored } from '../../workspace/git-ignore';
import { fileCheck } from '../check';

const SKILL = '---\nname: tidy\ndescription: Sorts imports.\n---\n';

/** The folders from which the agent, working in the project, would find a path as well. */
export const workspaceFolders = ({ context, source }: MarkdownFile): string[] => [
  ...new Set([source.plugin ?? parentOf(source.root), context.folder, context.repository()]),
];

const mayBeRelativeFile = (start: string): boolean => !/^(?:[#/@~]|[a-z][\w+.-]*:|www\.|\w*\))/i.test(start);
export const IS_EXAMPLE =
  /[{}<>$*|[\]]|\.\.\.|…|path\/to|(?:^|\/)\w+_modules\/|^[a-z][\w+.-]*:|^[\w-]+\.(?:com|org|io|dev|net)\b|\b(?:XXX+|NNN+|YYYY)/;

const brokenLink = fileCheck({
  id: 'link/missing-file',
  cause: 'links to a missing file',
  severity: 'warning',
  on: MARKDOWN_KINDS,
  summary: 'A Markdown link outside code leads to a file that does not exist.',
  why: 'The agent is sent to read something that it cannot find.',
  evidence: 'skillSpecification',
  bad: `${SKILL}Follow [the guide](«references/guide.md»).\n`,
  good: {
    '.agents/skills/tidy/SKILL.md': `${SKILL}Follow [the guide](references/guide.md).\n`,
    '.agents/skills/tidy/references/guide.md': 'Sort by path.\n',
  },
  run(file, report) {
    const { context, markdown, path } = file;
    const { files } = context;
    for (const link of markdown.links(mayBeRelativeFile)) {
      const written = pathInLink(link.target);
      const isRuleInclude = link.isInclude && (file.kind === 'rule' || file.kind === 'context');
      if (isRuleInclude || !/\.[a-z]\w{0,7}$|\/$/i.test(written) || IS_EXAMPLE.test(written)) continue;
      const target = locate(context, parentOf(path), written);
      if (!target || files.exists(target)) continue;
      const otherReadings = [
        ...(written === link.target ? [] : [resolvePath(parentOf(path), link.target)]),
        ...[parentOf(files.realPath(path)), ...workspaceFolders(file)].map((folder) => resolvePath(folder, written)),
      ];
      // A file that git ignores is one that a build or a user makes later.
      if (
        otherReadings.some((other) => files.exists(other)) ||
        isGitIgnored(files, context.repository(), target) ||
        !markdown.isProse(link.targetSpan.start)
      )
        continue;
      report(
        link.targetSpan,
        `${quote(written)} does not exist, so the agent cannot follow this link. Correct the path or add the file.`,
      );
    }
  },
});

export const LINK_CHECKS = [brokenLink];
