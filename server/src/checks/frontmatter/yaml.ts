// What stands between the fences, and is not YAML or is not read to its end.
import { replace } from '../../base/change';
import { lineAround, spanAt, textIn } from '../../base/span';
import { triggerOf } from '../../model/fields';
import { FRONTMATTER_KINDS } from '../../model/source';
import { buildsBefore, lacks, mayLack, SINCE } from '../../platform/builds';
import { breakUpDashes } from '../../syntax/frontmatter-edit';
import { DROPS_FILE, editFix, fileCheck } from '../check';
import { ONLY_HERE, severityForOtherHosts } from '../other-hosts';
import { alignmentRepair, quoted, quotedValue, yamlRepairs } from './repair';

const invalid = fileCheck({
  id: 'frontmatter/invalid',
  cause: 'has invalid YAML',
  severity: 'error',
  on: FRONTMATTER_KINDS,
  drops: 'file',
  summary: 'The frontmatter is not valid YAML.',
  why: 'Antigravity drops the file.',
  evidence: 'runtime',
  bad: '---\nname: tidy\ndescription: «`tidy` sorts imports.»\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "`tidy` sorts imports."\n---\nSort them.\n',
  run(file, report) {
    const { status, problem, cutAt } = file.front;
    if (status !== 'invalid' || !problem || problem.pastCapacity || cutAt) return;
    const fixes = yamlRepairs(file, problem);
    const remedy = fixes.find(({ safety }) => safety !== 'choice')?.title ?? 'Fix this line';
    report(
      problem.span,
      `The frontmatter is not valid YAML: ${problem.reason}. So Antigravity drops this ${file.kind}. ${remedy}.`,
      fixes,
    );
  },
});

const unquotedColon = fileCheck({
  id: 'frontmatter/unquoted-colon',
  cause: 'has an unquoted colon',
  severity: 'warning',
  on: FRONTMATTER_KINDS,
  summary: 'An unquoted description holds a colon and a space.',
  why: `That is not valid YAML. Antigravity reads it from CLI ${SINCE.colonInDescription} on; older builds drop the file, which for such a target is an error.`,
  evidence: 'changelog',
  bad: '---\nname: tidy\ndescription: Two steps«:» sort, then trim.\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "Two steps: sort, then trim."\n---\nSort them.\n',
  run(file, report) {
    const span = file.front.taken && file.front.colonInDescription;
    const build = file.context.build();
    if (!span) return;
    const isDropped = lacks(build, SINCE.colonInDescription);
    const isAtRisk = mayLack(build, SINCE.colonInDescription);
    const loss = isAtRisk
      ? `${buildsBefore(SINCE.colonInDescription)} drop this ${file.kind}`
      : `other tools may reject this ${file.kind}`;
    const severity = isDropped ? DROPS_FILE : { severity: isAtRisk ? undefined : severityForOtherHosts(file) };
    const written = textIn(file.text, span);
    const colon = spanAt(span.start + written.search(/:(\s|$)/), 1);
    const alignment = alignmentRepair(file);
    if (alignment?.safety === 'safe')
      return report(
        colon,
        `An indented key counts as part of the description, so it has no effect, and ${loss}. ${alignment.title}.`,
        { ...(isDropped && DROPS_FILE), fixes: [alignment] },
      );
    report(
      colon,
      `This colon makes the unquoted description invalid YAML, so ${loss}. Put the description in quotes.`,
      {
        ...severity,
        fixes: [editFix(file, 'safe', 'Quote the description', () => replace(span, quoted(written))), alignment],
      },
    );
  },
});

const cutByDashes = fileCheck({
  id: 'frontmatter/cut-by-dashes',
  cause: 'is cut short by ---',
  severity: 'error',
  on: ['skill', 'rule'],
  summary: 'A skill’s frontmatter holds `---` in a value or a comment, or a rule’s holds it on an indented line.',
  why: 'Antigravity ends the frontmatter there. It loses the rest, or drops the file if a quote is still open. If nothing is lost, this is a note.',
  evidence: 'runtime',
  bad: '---\nname: tidy\ndescription: Sorts «---» then trims.\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "Sorts -\\u002d- then trims."\n---\nSort them.\n',
  run(file, report) {
    const { text, front, kind } = file;
    const { cutAt, taken } = front;
    if (!cutAt) return;
    const edits = front.problem ? [] : breakUpDashes(text, front);
    const losesText = JSON.stringify(taken?.value) !== JSON.stringify(front.fields?.value);
    const loss = taken ? 'never reads what follows in it' : `drops this ${kind}, as what is left is not valid YAML`;
    report(cutAt, `Antigravity ends the frontmatter at this "---", and ${loss}. Use another mark, such as "—".`, {
      ...(taken ? { severity: losesText ? undefined : 'info' } : DROPS_FILE),
      fixes: [edits.length > 0 && editFix(file, 'safe', 'Break up the dashes, and keep the text', () => edits)],
    });
  },
});

const offStandard = fileCheck({
  id: 'frontmatter/not-standard',
  cause: 'has unusual YAML',
  severity: 'info',
  on: ['skill'],
  summary: 'A skill’s frontmatter is YAML only to Antigravity, such as a quoted value whose second line has no indent.',
  why: 'Antigravity loads it, but a tool with a stricter reader does not.',
  evidence: 'runtime',
  bad: '---\nname: tidy\n«description: "Sorts imports.»\nUse before a commit."\n---\nSort them.\n',
  good: '---\nname: tidy\ndescription: "Sorts imports.\n  Use before a commit."\n---\nSort them.\n',
  run(file, report) {
    const problem = file.fields && file.front.offStandard;
    if (problem)
      report(
        lineAround(file.text, problem.span.start),
        `This is not standard YAML. ${ONLY_HERE} Indent the later lines of a value, put a space before a comment, and write \\' as '.`,
        {
          severity: severityForOtherHosts(file),
        },
      );
  },
});

const unquotedStar = fileCheck({
  id: 'rule/unquoted-star',
  cause: 'has an unquoted pattern',
  severity: 'info',
  on: ['rule'],
  summary: 'Patterns that start with `*` have no quotes. With a comment after them, this is an error.',
  why: 'That is not valid YAML, so other tools reject it. Antigravity puts the rest of the line in quotes, a comment too.',
  evidence: 'runtime',
  bad: '---\ntrigger: glob\nglobs: «*.ts»\n---\nUse strict types.\n',
  good: '---\ntrigger: glob\nglobs: "*.ts"\n---\nUse strict types.\n',
  run(file, report) {
    for (const span of (file.fields && file.front.unquotedStars) ?? []) {
      const written = textIn(file.text, span);
      const fixes = [editFix(file, 'safe', 'Quote the patterns', () => replace(span, quotedValue('globs', written)))];
      if (/\s#/.test(written) && triggerOf(file) === 'glob')
        report(
          span,
          'Antigravity takes the comment for part of the last pattern, which then never matches. Put the patterns in quotes.',
          { severity: 'error', fixes },
        );
      else
        report(
          span,
          'Antigravity reads this, but it is not valid YAML, so other tools may not. Put the patterns in quotes.',
          { severity: severityForOtherHosts(file), fixes },
        );
    }
  },
});

export const YAML_CHECKS = [invalid, cutByDashes, unquotedColon, offStandard, unquotedStar];
