// Text past a limit. Each finding marks the place where the limit falls. Frontmatter does not count.
import { byteLength, characterCount, offsetPastBytes, offsetPastCharacters } from '../../base/size';
import { lineAround, type Span } from '../../base/span';
import { formatNumber } from '../../base/words';
import { triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { expand, partAt } from '../../model/includes';
import { mayLack, SINCE } from '../../platform/builds';
import { LIMITS } from '../../platform/limits';
import { workflowMigrationOf } from '../../resolve/misplacement';
import { type Details, fileCheck } from '../check';
import { RULE_LIKE } from '../kinds';
import { splitFix } from '../rule/split';

const CHARACTERS = formatNumber(LIMITS.characters);
const RULE = '---\ntrigger: always_on\n---\n';
const SKILL = '---\nname: tidy\ndescription: Sorts imports.\n---\n';
const WORKFLOW = '---\ndescription: Ships a release.\n---\n';

const bodyOf = ({ text, front }: MarkdownFile): string => text.slice(front.bodyStart);

const restOfLine = ({ text }: MarkdownFile, start: number): Span => ({ start, end: lineAround(text, start).end });

/** The place in a rule's own text for an offset into its expansion, and that place in words. */
function placeInRule(file: MarkdownFile, past: number): { span: Span; where: string } {
  const { part, offset } = partAt(expand(file), past);
  return part.via
    ? { span: part.via.span, where: 'inside this include' }
    : { span: restOfLine(file, offset), where: 'here' };
}

const withIncludes = (file: MarkdownFile): string => (expand(file).parts.length > 1 ? ' with its includes' : '');

const splitIfOwnText = (file: MarkdownFile<'rule' | 'context'>): Details => ({
  fixes: [expand(file).parts.length === 1 && splitFix(file)],
});

const ruleTooLong = fileCheck({
  id: 'rule/too-long',
  cause: 'may be too long',
  severity: 'warning',
  on: RULE_LIKE,
  summary: `A rule, \`AGENTS.md\` or \`GEMINI.md\` has more than ${CHARACTERS} characters with its includes.`,
  why: 'That was the official limit until August 2026, and IDE builds from then are still in use. A newer target is not told of it.',
  evidence: 'rules',
  marksLimit: true,
  bad: `${RULE}{{12,000 characters}}«# Tests»\nWrite them first.\n`,
  good: {
    '.agents/rules/style.md': `${RULE}{{12,000 characters}}`,
    '.agents/rules/style-2.md': `${RULE}# Tests\nWrite them first.\n`,
  },
  run(file, report) {
    const { text, cut } = expand(file);
    const past = offsetPastCharacters(text, LIMITS.characters);
    if (past === undefined || cut !== undefined || !triggerOf(file) || !mayLack(file.context.build(), SINCE.longRules))
      return;
    const { span, where } = placeInRule(file, past);
    report(
      span,
      `This rule has ${formatNumber(characterCount(text))} characters${withIncludes(file)}, and the docs of older Antigravity builds allow ${CHARACTERS}, which end ${where}. Split it or shorten it.`,
      splitIfOwnText(file),
    );
  },
});

const ruleCut = fileCheck({
  id: 'rule/cut',
  cause: 'is cut for length',
  severity: 'error',
  on: RULE_LIKE,
  summary: `A rule, \`AGENTS.md\` or \`GEMINI.md\` has more than ${formatNumber(LIMITS.ruleBytes)} bytes with its includes.`,
  why: 'Antigravity cuts it at the last line that fits.',
  evidence: 'runtime',
  marksLimit: true,
  bad: { '.agents/rules/style.md': `${RULE}«@[guide](../../guide.md)»\n`, 'guide.md': '{{25,000 characters}}' },
  good: { '.agents/rules/style.md': `${RULE}@[guide](../../guide.md)\n`, 'guide.md': '{{10,000 characters}}' },
  run(file, report) {
    const { text, cut } = expand(file);
    if (cut === undefined || !triggerOf(file)) return;
    const { span, where } = placeInRule(file, cut);
    report(
      span,
      `This rule has ${formatNumber(byteLength(text))} bytes${withIncludes(file)}, and Antigravity cuts it at ${formatNumber(LIMITS.ruleBytes)}, ${where}: the agent never sees the rest. Split it or shorten it.`,
      splitIfOwnText(file),
    );
  },
});

const skillCut = fileCheck({
  id: 'skill/cut',
  cause: 'may be cut for length',
  severity: 'warning',
  on: ['skill'],
  summary: `A skill’s body has more than ${formatNumber(LIMITS.skillBodyBytes)} bytes.`,
  why: 'One test found that only that much of it loads. The official validator only warns, and Google’s own skills are longer.',
  evidence: 'plugins',
  marksLimit: true,
  bad: `${SKILL}{{24,000 characters}}«Then run the tests.»\n`,
  good: `${SKILL}{{24,000 characters}}`,
  run(file, report) {
    const body = bodyOf(file);
    const past = file.fields && offsetPastBytes(body, LIMITS.skillBodyBytes);
    if (past)
      report(
        restOfLine(file, file.front.bodyStart + past),
        `This skill’s body has ${formatNumber(byteLength(body))} bytes, and Antigravity may load only the first ${formatNumber(LIMITS.skillBodyBytes)}, up to here. Move details into files that the skill links to.`,
      );
  },
});

const workflowTooLong = fileCheck({
  id: 'workflow/too-long',
  cause: 'is too long',
  severity: 'error',
  on: ['workflow'],
  summary: `A workflow has more than ${CHARACTERS} characters.`,
  why: 'That is Antigravity’s limit for a workflow.',
  evidence: 'workflows',
  marksLimit: true,
  bad: `${WORKFLOW}{{12,000 characters}}«Then tag the release.»\n`,
  good: `${WORKFLOW}{{12,000 characters}}`,
  run(file, report) {
    const body = bodyOf(file);
    const past = offsetPastCharacters(body, LIMITS.characters);
    if (past)
      report(
        restOfLine(file, file.front.bodyStart + past),
        `This workflow has ${formatNumber(characterCount(body))} characters, and Antigravity allows ${CHARACTERS}, which end here. Move steps into a second workflow that this one calls, or make it a skill.`,
        { migration: { ...workflowMigrationOf(file.context, file.source), workflow: file.path } },
      );
  },
});

export const SIZE_CHECKS = [ruleTooLong, ruleCut, skillCut, workflowTooLong];
