// Patterns that cannot bring a rule in. One rewrite fixes them all, so a rule gets only its worst problem.
import { narrow, type Span } from '../../base/span';
import { quote } from '../../base/words';
import { globsEntryOf, globsOf, triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { replaceField } from '../../syntax/frontmatter-edit';
import { type GlobProblem, globProblemOf, isSentence, splitGlobs, validGlobs } from '../../syntax/globs';
import { type Entry, stringsOf } from '../../syntax/node';
import { pastedCharacterAt, withPlainCharacters } from '../../syntax/problem';
import { editFix, fileCheck, type Fix } from '../check';

type Rule = MarkdownFile<'rule'>;

const rule = (globs: string): string => `---\ntrigger: glob\n${globs}\n---\nUse strict types.\n`;

const WORST_FIRST: readonly GlobProblem[] = [
  'braces',
  'backslash',
  'separator',
  'relative-folder',
  'leading-space',
  'negation',
];

const entryIn = (file: Rule): Entry | undefined => (triggerOf(file) === 'glob' ? globsEntryOf(file) : undefined);

const rewritten = (patterns: readonly string[]): string =>
  validGlobs(patterns.map((pattern) => withPlainCharacters(pattern).replaceAll('"', '')));

function rewrite(file: Rule, entry: Entry): Fix | undefined {
  if (stringsOf(entry.node).some(isSentence)) return undefined;
  const globs = rewritten(stringsOf(entry.node));
  // Antigravity has no way to say "at the top only", so such a pattern comes to match at any depth.
  const widens = stringsOf(entry.node)
    .flatMap(splitGlobs)
    .some((pattern) => /^\s*\.?\/[^/]*$|^\s*\*\//.test(pattern));
  return globs && globs !== entry.node.value
    ? editFix(file, widens ? 'unsafe' : 'safe', `Write ${quote(globs)}`, () =>
        replaceField(file.text, entry, entry.key, globs),
      )
    : undefined;
}

function worstFault(file: Rule): { fault: GlobProblem | 'pasted'; pattern: string; span: Span; fix?: Fix } | undefined {
  const entry = entryIn(file);
  if (entry?.node.type !== 'string') return undefined;
  const pasted = pastedCharacterAt(file.text, entry.node.span);
  if (pasted) return { fault: 'pasted', pattern: pasted.reason, span: pasted.span, fix: rewrite(file, entry) };
  for (const fault of WORST_FIRST) {
    const pattern = globsOf(file).find((glob) => globProblemOf(glob) === fault);
    if (pattern)
      return {
        fault,
        pattern: pattern.trim(),
        span: narrow(file.text, entry.node.span, fault === 'leading-space' ? `,${pattern}` : pattern.trim()),
        fix: rewrite(file, entry),
      };
  }
  return undefined;
}

const list = fileCheck({
  id: 'rule/globs-as-list',
  severity: 'error',
  on: ['rule'],
  summary: '`globs` is a YAML list.',
  why: 'Antigravity wants one string, and was measured never to activate a rule with a list.',
  evidence: 'ruleTests',
  bad: rule('«globs»: ["*.ts", "*.tsx"]'),
  good: rule('globs: "*.ts,*.tsx"'),
  run(file, report) {
    const entry = entryIn(file);
    if (entry && entry.node.type !== 'string')
      report(
        entry.keySpan,
        `"${entry.key}" is not one string, so this rule never fires. Write the patterns in one pair of quotes, with commas between them.`,
        [rewrite(file, entry)],
      );
  },
});

const NOT_UNDERSTOOD: Partial<Record<GlobProblem, string>> = {
  braces: 'braces',
  backslash: 'backslashes',
  separator: 'separators other than commas',
};

const dead = fileCheck({
  id: 'rule/glob-never-matches',
  severity: 'error',
  on: ['rule'],
  summary:
    'A pattern has braces, a backslash or a pasted curly quote, or something other than a comma parts the patterns.',
  why: 'Such a pattern never matches.',
  evidence: 'ruleTests',
  bad: rule('globs: "«*.{ts,tsx}»"'),
  good: rule('globs: "*.ts,*.tsx"'),
  run(file, report) {
    const worst = worstFault(file);
    if (!worst) return;
    const { fault, pattern, span, fix } = worst;
    if (fault === 'pasted') report(span, `Here ${pattern}, so this pattern never matches. Type it again.`, [fix]);
    else if (NOT_UNDERSTOOD[fault]) {
      const right = rewritten([pattern]);
      const remedy = splitGlobs(right).some(globProblemOf) ? 'Write it without them.' : `Write ${quote(right)}.`;
      report(
        span,
        `Antigravity does not understand ${NOT_UNDERSTOOD[fault]}, so ${quote(pattern)} never matches. ${remedy}`,
        [fix],
      );
    }
  },
});

const folder = fileCheck({
  id: 'rule/folder-glob',
  severity: 'warning',
  on: ['rule'],
  summary: 'A pattern starts with a folder’s name.',
  why: 'Official examples have this form, but in tests it never matched. With `**/` before it, it did on CLI 1.2.16.',
  evidence: 'globTests',
  bad: rule('globs: "«src/**»"'),
  good: rule('globs: "**/src/**"'),
  run(file, report) {
    const worst = worstFault(file);
    if (worst?.fault === 'relative-folder')
      report(
        worst.span,
        `In tests a pattern such as ${quote(worst.pattern)} never matched, so it may not bring this rule in. Write ${quote(rewritten([worst.pattern]))}.`,
        [worst.fix],
      );
  },
});

const space = fileCheck({
  id: 'rule/space-in-globs',
  severity: 'warning',
  on: ['rule'],
  summary: 'A space follows a comma in `globs`.',
  why: 'Official examples have such spaces, but in one test the pattern after it never matched. Removing them is always safe.',
  evidence: 'globTests',
  bad: rule('globs: "*.ts«, *.tsx»"'),
  good: rule('globs: "*.ts,*.tsx"'),
  run(file, report) {
    const worst = worstFault(file);
    if (worst?.fault === 'leading-space')
      report(
        worst.span,
        `In one test a space after the comma broke the next pattern, so ${quote(worst.pattern)} may never match. Remove the space.`,
        [worst.fix],
      );
  },
});

const negation = fileCheck({
  id: 'rule/negated-glob',
  severity: 'info',
  on: ['rule'],
  summary: 'A pattern starts with `!`.',
  why: 'Negation is neither documented nor tested.',
  evidence: 'rules',
  bad: rule('globs: "*.ts,«!*.test.ts»"'),
  good: rule('globs: "*.ts"'),
  run(file, report) {
    const worst = worstFault(file);
    if (worst?.fault === 'negation')
      report(
        worst.span,
        `Negation is not documented, so ${quote(worst.pattern)} may exclude nothing. Name only the files that you want.`,
      );
  },
});

export const GLOB_CHECKS = [list, dead, folder, space, negation];
