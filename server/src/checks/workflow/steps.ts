import { replace } from '../../base/change';
import { type Span, spanAt } from '../../base/span';
import { quote } from '../../base/words';
import type { MarkdownFile } from '../../model/file';
import { isTrigger, TURBO_MARKS } from '../../platform/rules';
import { field } from '../../syntax/node';
import { editFix, fileCheck } from '../check';
import { lacksFrontmatter } from '../frontmatter/block';
import { reportAbsent } from '../frontmatter/fields';

const HEAD = '---\ndescription: Ships a release.\n---\n';
const [ONE_STEP, ALL_STEPS] = Object.keys(TURBO_MARKS) as [string, string];

/** A line that holds nothing but an attempt at a mark. */
const MARK = /^[ \t]*(\/\/[ \t]*turbo(?:[-_ ]?(all))?)[ \t]*$/dgim;

function marksIn({ text }: MarkdownFile): { written: string; meant: string; span: Span }[] {
  return [...text.matchAll(MARK)].map((mark) => ({
    written: mark[1]!,
    meant: mark[2] ? ALL_STEPS : ONE_STEP,
    span: spanAt(mark.indices![1]![0], mark[1]!.length),
  }));
}

const missingDescription = fileCheck({
  id: 'workflow/missing-description',
  cause: 'lacks a description',
  severity: 'warning',
  on: ['workflow'],
  summary: 'A workflow has no description.',
  why: 'The IDE leaves it out of the `/` menu.',
  evidence: 'userReports',
  bad: '«1. Run the tests.»\n',
  good: `${HEAD}1. Run the tests.\n`,
  run(file, report) {
    if (file.fields ?? lacksFrontmatter(file))
      reportAbsent(
        file,
        report,
        'description',
        'the IDE leaves it out of the / menu',
        'Add a description in its frontmatter.',
      );
  },
});

const withTrigger = fileCheck({
  id: 'workflow/has-trigger',
  cause: 'has a rule’s trigger',
  severity: 'warning',
  on: ['workflow'],
  summary: 'A workflow has a rule’s `trigger`, other than `manual`.',
  why: 'In `workflows/` the key has no effect, so the text runs only as a slash command.',
  evidence: 'workflows',
  bad: '---\ndescription: Ships a release.\ntrigger: «always_on»\n---\n1. Run the tests.\n',
  good: `${HEAD}1. Run the tests.\n`,
  run({ fields }, report) {
    const trigger = field(fields, 'trigger');
    if (isTrigger(trigger?.value) && trigger.value !== 'manual')
      report(
        trigger.span,
        'Only a rule has a trigger, so this runs only as a slash command. Move the file to rules/, or remove the key.',
      );
  },
});

const turboMark = fileCheck({
  id: 'workflow/turbo-mark',
  cause: 'has a wrong turbo mark',
  severity: 'warning',
  on: ['workflow'],
  summary: 'A `// turbo` mark is misspelt, or no step follows it.',
  why: 'The step may then ask for permission as usual.',
  evidence: 'userReports',
  bad: `${HEAD}«//turbo_all»\n1. Run the tests.\n`,
  good: `${HEAD}// turbo-all\n1. Run the tests.\n`,
  run(file, report) {
    for (const { written, meant, span } of marksIn(file)) {
      if (written !== meant && file.markdown.isProse(span.start))
        report(
          span,
          `Antigravity may not take ${quote(written)} for a mark, and would then ask before each command. Write "${meant}".`,
          [editFix(file, 'unsafe', `Write ${meant}`, () => replace(span, meant))],
        );
      else if (written === ONE_STEP && !file.text.slice(span.end).trim())
        report(span, 'No step follows this mark, so it has no effect. Put it on the line above a step.');
    }
  },
});

const turboInSkill = fileCheck({
  id: 'skill/turbo-mark',
  cause: 'has a turbo mark',
  severity: 'info',
  on: ['skill'],
  summary: 'A skill has a `// turbo` mark.',
  why: 'The marks belong to workflows; skills have no documented counterpart.',
  evidence: 'workflows',
  bad: '---\nname: tidy\ndescription: Sorts imports.\n---\n«// turbo»\n1. Run the sorter.\n',
  good: '---\nname: tidy\ndescription: Sorts imports.\n---\n1. Run the sorter.\n',
  run(file, report) {
    const mark = file.text.includes('// t') && marksIn(file).find(({ span }) => file.markdown.isProse(span.start));
    if (mark)
      report(
        mark.span,
        'This mark is known to work only in workflows, so the command may still ask for permission. Grant it with a permission rule instead.',
      );
  },
});

export const WORKFLOW_CHECKS = [missingDescription, withTrigger, turboMark, turboInSkill];
