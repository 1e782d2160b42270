// Links and includes that lead nowhere.
import { CAPACITY } from '../../base/capacity';
import { replace } from '../../base/change';
import { parentOf, relativePath, resolvePath } from '../../base/paths';
import { quote } from '../../base/words';
import type { MarkdownFile } from '../../model/file';
import { expand, includedPathOf, type IncludeProblem } from '../../model/includes';
import { isPrivate } from '../../model/privacy';
import { MARKDOWN_KINDS } from '../../model/source';
import { pathInLink } from '../../syntax/markdown';
import { isGitIgnored } from '../../workspace/git-ignore';
import { editFix, fileCheck } from '../check';
import { RULE_LIKE } from '../kinds';

const RULE = '---\ntrigger: always_on\n---\n';
const SKILL = '---\nname: tidy\ndescription: Sorts imports.\n---\n';

/** The folders from which the agent, working in the project, would find a path as well. */
const workspaceFolders = ({ context, source }: MarkdownFile): string[] => [
  ...new Set([source.plugin ?? parentOf(source.root), context.folder, context.repository()]),
];

const mayBeRelativeFile = (start: string): boolean => !/^(?:[#/@~]|[a-z][\w+.-]*:|www\.|\w*\))/i.test(start);
const IS_EXAMPLE =
  /[{}<>$*|[\]]|\.\.\.|…|path\/to|(?:^|\/)\w+_modules\/|^[a-z][\w+.-]*:|^[\w-]+\.(?:com|org|io|dev|net)\b|\b(?:XXX+|NNN+|YYYY)/;

const brokenLink = fileCheck({
  id: 'link/missing-file',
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
      const target = includedPathOf(context, path, written);
      if (!target || files.exists(target)) continue;
      const otherReadings = [
        ...(written === link.target ? [] : [resolvePath(parentOf(path), link.target)]),
        ...workspaceFolders(file).map((folder) => resolvePath(folder, written)),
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

/** Names an include that lies in another file only where that file's text may be shown. */
function describe(file: MarkdownFile, { link, via, path }: IncludeProblem): string {
  if (link === via) return quote(link.target);
  if (isPrivate(file.context, file.source, path)) return 'An include inside this one';
  return `${quote(link.target)}, included by ${file.context.show(path)},`;
}

const problemsOf = (file: MarkdownFile, fault: (problem: IncludeProblem) => boolean): IncludeProblem[] => [
  ...new Map(
    expand(file)
      .problems.filter(fault)
      .map((problem) => [problem.via, problem]),
  ).values(),
];

const missingInclude = fileCheck({
  id: 'rule/missing-include',
  severity: 'warning',
  on: RULE_LIKE,
  summary: 'An `@[label](path)` include names a file that does not exist. Its path starts at the rule’s own folder.',
  why: 'The text that it should bring in is not there.',
  evidence: 'rules',
  bad: { '.agents/rules/style.md': `${RULE}@[guide](«docs/guide.md»)\n`, 'docs/guide.md': 'Indent with tabs.\n' },
  good: { '.agents/rules/style.md': `${RULE}@[guide](../../docs/guide.md)\n`, 'docs/guide.md': 'Indent with tabs.\n' },
  run(file, report) {
    for (const problem of problemsOf(file, ({ fault }) => fault === 'missing')) {
      const { via, link } = problem;
      const meant = workspaceFolders(file)
        .map((folder) => resolvePath(folder, via.target))
        .find((path) => link === via && file.context.files.kind(path) === 'file');
      const right = meant && relativePath(parentOf(file.path), meant);
      report(
        via.targetSpan,
        `${describe(file, problem)} does not exist, so nothing is included. ${right ? `Paths start at this file’s folder: write ${quote(right)}.` : 'Correct the path or add the file.'}`,
        [!!right && editFix(file, 'unsafe', `Include ${right}`, () => replace(via.targetSpan, right))],
      );
    }
  },
});

const circularInclude = fileCheck({
  id: 'rule/circular-include',
  severity: 'warning',
  on: RULE_LIKE,
  summary: `Includes lead back to a file that is already being included, or go more than ${CAPACITY.includeDepth} deep.`,
  why: 'What Antigravity then does is not documented.',
  evidence: 'rules',
  bad: `${RULE}@[more](«style.md»)\n`,
  good: `${RULE}Indent with tabs.\n`,
  run(file, report) {
    for (const { via, fault } of problemsOf(file, ({ fault }) => fault !== 'missing'))
      report(
        via.targetSpan,
        fault === 'circular'
          ? 'This include leads round in a circle, so Antigravity may repeat or drop the text. Remove one of the includes.'
          : `Agylens stopped following this include, as it is too large or more than ${CAPACITY.includeDepth} files deep. Antigravity cannot use it whole either. Include less.`,
      );
  },
});

export const REFERENCE_CHECKS = [brokenLink, missingInclude, circularInclude];
