// Frontmatter that is absent, out of place or not YAML.
import { insert, remove, replace } from '../../base/change';
import { inLineEndsOf, lineAround, type Span, spanAt, textIn } from '../../base/span';
import { clip, kebabCase, matchOf } from '../../base/words';
import { nameByPlace, triggerOf } from '../../model/fields';
import { type MarkdownFile, readerOf } from '../../model/file';
import { FRONTMATTER_KINDS } from '../../model/source';
import { doubtfulKeysAt, endOfFields, nearFenceAt } from '../../syntax/field-lines';
import { boundsAt } from '../../syntax/frontmatter';
import { entryOf } from '../../syntax/node';
import { type Details, editFix, type Example, fieldFix, fileCheck, type Fix, type Report } from '../check';
import { ONLY_HERE, severityForOtherHosts } from '../other-hosts';

const FIELDS = 'name: tidy\ndescription: Sorts imports. Use before a commit.\n';
const VALID = `---\n${FIELDS}---\nSort them.\n`;
const ALWAYS_ON = '---\ntrigger: always_on\n---\n';
const rule = (text: string): Example => ({ '.agents/rules/style.md': text });

/** By two `---` that were meant as something else. */
const loadsAnyway = (file: MarkdownFile): boolean => (file.kind === 'skill' ? !!file.front.taken : !!triggerOf(file));

/** A workflow without frontmatter still runs. */
function lossOf(file: MarkdownFile): string {
  const { kind } = file;
  if (loadsAnyway(file))
    return `Antigravity takes what stands between the first two "---" for the fields of this ${kind}`;
  return kind === 'workflow'
    ? 'Antigravity finds no description and leaves this workflow out of the / menu'
    : `Antigravity drops this ${kind}`;
}
const milderIfItLoads = (file: MarkdownFile): Details['severity'] =>
  file.kind === 'workflow' || loadsAnyway(file) ? 'warning' : undefined;

/** Where fields at the top lack their two `---` lines: what stands there instead, if anything. */
function wrongFences({ text, front }: MarkdownFile): Span[] | undefined {
  if (front.status !== 'missing') return undefined;
  const opening = nearFenceAt(text, 0);
  const end = endOfFields(text, opening.end);
  const fields = text.slice(opening.end, end);
  return /^[\w-]/.test(fields) && /^(description|trigger):/m.test(fields)
    ? [opening, nearFenceAt(text, end)]
    : undefined;
}

/** A `---` line for `offset`, which may be the end of a line that has no line end. */
const fenceAt = (text: string, offset: number): string =>
  inLineEndsOf(text, offset === 0 || text[offset - 1] === '\n' ? '---\n' : '\n---\n');

/** A closing line at `offset` is a guess where more fields seem to follow. */
const safetyOfClosingAt = (text: string, offset: number): Fix['safety'] =>
  doubtfulKeysAt(text, offset).length > 0 ? 'choice' : 'safe';

const hasOldMacLineEnds = ({ text }: MarkdownFile): boolean => /^---\r(?!\n)/.test(text);

export const lacksFrontmatter = (file: MarkdownFile): boolean =>
  file.front.status === 'missing' && !wrongFences(file) && !hasOldMacLineEnds(file);

/** A first draft of a description: the first line of prose. */
export function openingLine({ text, front }: MarkdownFile): string | undefined {
  const line = /^[\p{L}*].{9,}/mu.exec(text.slice(front.bodyStart, front.bodyStart + 2000))?.[0];
  return line && clip(line.replace(/[*`]/g, '').trim(), 200);
}

const missing = fileCheck({
  id: 'frontmatter/missing',
  cause: 'lacks frontmatter',
  severity: 'error',
  on: ['skill', 'agent'],
  drops: 'file',
  summary: 'A skill or an agent has no frontmatter.',
  why: 'Antigravity skips it.',
  evidence: 'runtime',
  bad: '«Sort them.»\n',
  good: VALID,
  run(file, report) {
    if (!lacksFrontmatter(file)) return;
    const values = { name: kebabCase(nameByPlace(file.source)), description: openingLine(file) ?? '' };
    report(
      spanAt(0),
      `This file has no frontmatter, so ${lossOf(file)}. Start it with "name" and "description" between two "---" lines.`,
      {
        severity: milderIfItLoads(file),
        fixes: [fieldFix(file, 'choice', 'Add frontmatter with a draft description', values)],
      },
    );
  },
});

function reportOldMacLineEnds(file: MarkdownFile, report: Report): void {
  const [problem, remedy] = [
    'The lines of this file end in a bare carriage return',
    'Save it with LF or CRLF line ends.',
  ];
  if (file.front.taken)
    report(spanAt(0, 3), `${problem}. ${ONLY_HERE} ${remedy}`, { severity: severityForOtherHosts(file) });
  else if (readerOf(file.kind) !== 'other') report(spanAt(0, 3), `${problem}, so ${lossOf(file)}. ${remedy}`);
  else
    report(spanAt(0, 3), `${problem}, so Antigravity may not find its frontmatter. ${remedy}`, { severity: 'warning' });
}

function reportOddFences(file: MarkdownFile, report: Report): void {
  const { text, front } = file;
  for (const line of [lineAround(text, front.block.start), lineAround(text, front.yaml.end)]) {
    const written = textIn(text, line);
    if (written.trimEnd() !== '---')
      report(line, `This line is not exactly "---". ${ONLY_HERE} Write three hyphens alone.`, {
        severity: severityForOtherHosts(file),
        fixes: [/^[\s-]+$/.test(written) && editFix(file, 'safe', 'Write "---"', () => replace(line, '---'))],
      });
  }
}

const wrongFence = fileCheck({
  id: 'frontmatter/wrong-fence',
  cause: 'lacks the --- lines',
  severity: 'error',
  on: FRONTMATTER_KINDS,
  drops: 'file',
  summary: 'The fields lack their `---` lines, or have others, such as a dash from a word processor or a code fence.',
  why: 'Antigravity sees no frontmatter. A skill loads with any line that holds `---`, so there that is a note.',
  evidence: 'runtime',
  bad: `«—»\n${FIELDS}—\nSort them.\n`,
  good: VALID,
  run(file, report) {
    if (hasOldMacLineEnds(file)) return reportOldMacLineEnds(file, report);
    if (file.kind === 'skill' && file.fields) return reportOddFences(file, report);
    const fences = wrongFences(file);
    if (!fences) return;
    report(
      spanAt(0),
      `Frontmatter must stand between two lines of exactly three hyphens, so ${lossOf(file)}. Write "---" above and below the fields.`,
      {
        severity: milderIfItLoads(file),
        fixes: [
          editFix(file, safetyOfClosingAt(file.text, fences[1]!.start), 'Write "---" around the fields', () =>
            fences.map((fence) => replace(fence, fenceAt(file.text, fence.start))),
          ),
        ],
      },
    );
  },
});

const displaced = fileCheck({
  id: 'frontmatter/not-first',
  cause: 'has text above the frontmatter',
  severity: 'error',
  on: FRONTMATTER_KINDS,
  drops: 'file',
  summary: 'A title or other text stands above the frontmatter. In a skill this is a note.',
  why: 'Antigravity looks for frontmatter only at the start of the file, but for a skill’s. Empty lines above a rule’s do no harm.',
  evidence: 'runtime',
  bad: rule(`«# Style»\n${ALWAYS_ON}Indent with tabs.\n`),
  good: rule(`${ALWAYS_ON}# Style\nIndent with tabs.\n`),
  run(file, report) {
    const { text, front } = file;
    if (front.block.start === 0) return;
    const above = spanAt(0, front.block.start);
    const isFound = front.status !== 'displaced';
    const isSkill = file.kind === 'skill';
    if (isFound && file.kind === 'rule') return;
    if (isFound && !textIn(text, above).trim())
      return report(
        spanAt(front.block.start, 3),
        `Empty lines stand above the frontmatter${isSkill ? `. ${ONLY_HERE}` : ', so Antigravity may not find it.'} Make "---" the first line.`,
        {
          severity: isSkill ? severityForOtherHosts(file) : 'warning',
          fixes: [editFix(file, 'safe', 'Remove the empty lines', () => remove(above))],
        },
      );
    // Below prose, the block may be a template that the text is about.
    const isUnderProse = /^\s*[^\s#><![]/m.test(textIn(text, above).replace(/<!--[^]*?-->/g, ''));
    const mayBeExample = isUnderProse || !entryOf(front.fields, file.kind === 'rule' ? 'trigger' : 'description');
    const lineEnd = textIn(text, front.block).endsWith('\n') ? '' : inLineEndsOf(text, '\n');
    report(
      lineAround(text, text.search(/\S/)),
      `This text stands above the frontmatter${isFound ? `. ${ONLY_HERE}` : `, so ${lossOf(file)}.`} Move the "---" block to the top of the file.`,
      {
        severity: isFound ? severityForOtherHosts(file) : milderIfItLoads(file),
        fixes: [
          editFix(file, mayBeExample ? 'choice' : 'unsafe', 'Move the frontmatter to the top', () => [
            remove(above),
            insert(front.block.end, lineEnd + textIn(text, above)),
          ]),
        ],
      },
    );
  },
});

const unclosed = fileCheck({
  id: 'frontmatter/unclosed',
  cause: 'lacks the closing ---',
  severity: 'error',
  on: FRONTMATTER_KINDS,
  drops: 'file',
  summary: 'The frontmatter has no closing `---` line.',
  why: 'Antigravity drops the file.',
  evidence: 'runtime',
  bad: `«---»\n${FIELDS}Sort them.\n`,
  good: VALID,
  run(file, report) {
    const { text, front } = file;
    if (front.status !== 'unclosed') return;
    const closing = fenceAt(text, front.yaml.end);
    const attempt = spanAt(
      front.yaml.end,
      matchOf(/^(?:[-–—.]{1,9}[ \t]*\r?\n|---)?/, text.slice(front.yaml.end, front.yaml.end + 99)).length,
    );
    report(
      spanAt(front.block.start, 3),
      `This frontmatter is never closed, so ${lossOf(file)}. Add a "---" line after its last field.`,
      {
        severity: milderIfItLoads(file),
        fixes: [
          !!front.fields?.entries.length &&
            editFix(file, safetyOfClosingAt(text, front.yaml.end), 'Close the frontmatter', () =>
              replace(attempt, closing),
            ),
        ],
      },
    );
  },
});

const repeated = fileCheck({
  id: 'frontmatter/second-block',
  cause: 'has frontmatter twice',
  severity: 'warning',
  on: FRONTMATTER_KINDS,
  summary: 'A second frontmatter block follows the first. If it only repeats keys, this is a note.',
  why: 'Antigravity takes only the first as fields. The second is text for the model.',
  evidence: 'runtime',
  bad: `---\nname: tidy\ndescription: Sorts imports.\n---\n«---»\ndisable-model-invocation: true\n---\nSort them.\n`,
  good: `---\nname: tidy\ndescription: Sorts imports.\ndisable-model-invocation: true\n---\nSort them.\n`,
  run(file, report) {
    const { text, front, fields } = file;
    const gap =
      fields && /^\s{0,9}(?=---[ \t]*\r?\n[a-z][\w-]*:)/.exec(text.slice(front.bodyStart, front.bodyStart + 99))?.[0];
    const second = typeof gap === 'string' ? boundsAt(text, front.bodyStart + gap.length) : undefined;
    if (!fields || !second?.closed || /\n\s*\n/.test(textIn(text, second.yaml))) return;
    const keys = textIn(text, second.yaml).match(/^[\w-]+(?=:)/gm) ?? [];
    const repeatsKey = keys.some((key) => entryOf(fields, key));
    report(
      spanAt(second.block.start, 3),
      'Antigravity reads only the first frontmatter block, so the fields of this one have no effect. Merge the two.',
      {
        severity: keys.every((key) => entryOf(fields, key)) ? 'info' : undefined,
        fixes: [
          !repeatsKey &&
            editFix(file, 'unsafe', 'Merge the two blocks', () =>
              remove({ start: front.yaml.end, end: second.yaml.start }),
            ),
        ],
      },
    );
  },
});

export const BLOCK_CHECKS = [missing, wrongFence, displaced, unclosed, repeated];
