// Patterns that cannot bring a rule in. One rewrite fixes them all, so a rule gets only its worst problem.
import { narrow, type Span } from '../../base/span';
import { quote } from '../../base/words';
import { globsEntryOf, globsOf, triggerOf } from '../../model/fields';
import type { MarkdownFile } from '../../model/file';
import { lacks, SINCE } from '../../platform/builds';
import { GLOB_KEYS } from '../../platform/rules';
import { removeField, replaceField } from '../../syntax/frontmatter-edit';
import { type GlobProblem, globProblemOf, isSentence, splitGlobs, validGlobs } from '../../syntax/globs';
import { type Entry, isCollection, stringOf, stringsOf } from '../../syntax/node';
import { pastedCharacterAt, withPlainCharacters } from '../../syntax/problem';
import { editFix, fileCheck, type Fix, withTarget } from '../check';

type Rule = MarkdownFile<'rule'>;

const rule = (globs: string): string => `---\ntrigger: glob\n${globs}\n---\nUse strict types.\n`;

const WORST_FIRST: readonly GlobProblem[] = [
  'braces',
  'backslash',
  'separator',
  'bare-ending',
  'relative-folder',
  'brackets',
  'route',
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
  // A comment after unquoted patterns has a finding of its own.
  if (entry?.node.type !== 'string' || / #/.test(stringOf(entry.node) ?? '')) return undefined;
  const pasted = pastedCharacterAt(file.text, entry.node.span);
  if (pasted) return { fault: 'pasted', pattern: pasted.reason, span: pasted.span, fix: rewrite(file, entry) };
  for (const fault of WORST_FIRST) {
    const pattern = globsOf(file).find((glob) => globProblemOf(glob) === fault);
    if (pattern)
      return {
        fault,
        pattern: pattern.trim(),
        span: narrow(file.text, entry.node.span, pattern.trim()),
        fix: rewrite(file, entry),
      };
  }
  return undefined;
}

const list = fileCheck({
  id: 'rule/globs-as-list',
  cause: 'has globs as a list',
  severity: 'error',
  on: ['rule'],
  drops: 'file',
  summary: '`globs` is a YAML list, even an empty one.',
  why: 'Antigravity wants one string, and drops the rule whatever its trigger.',
  evidence: 'runtime',
  bad: rule('«globs»: ["*.ts", "*.tsx"]'),
  good: rule('globs: "*.ts,*.tsx"'),
  run(file, report) {
    for (const entry of triggerOf(file) ? (file.front.taken?.entries ?? []) : []) {
      const { key, keySpan, node } = entry;
      if (!GLOB_KEYS.includes(key) || !isCollection(node)) continue;
      const problem = `"${key}" is not one string, so Antigravity drops this rule.`;
      if (node.items.length + node.entries.length === 0)
        report(keySpan, `${problem} Remove the empty field.`, [
          editFix(file, 'safe', `Remove ${key}`, () => removeField(file.text, entry)),
        ]);
      else
        report(keySpan, `${problem} Write the patterns in one pair of quotes, with commas between them.`, [
          rewrite(file, entry),
        ]);
    }
  },
});

const NOT_UNDERSTOOD: Partial<Record<GlobProblem, string>> = {
  braces: 'a list of choices',
  brackets: 'a bracket or a brace that is left open',
  route: 'a folder’s name in brackets, which it takes for a set of letters',
  backslash: 'backslashes',
  'bare-ending': 'an ending without a star',
  separator: 'separators other than commas',
};

const dead = fileCheck({
  id: 'rule/glob-never-matches',
  cause: 'has a dead pattern',
  severity: 'error',
  on: ['rule'],
  summary:
    'A pattern has a list in braces, an open bracket, an ending without its star, a backslash between folders or a pasted curly quote, or something other than a comma parts the patterns.',
  why: 'Such a pattern never matches. Antigravity splits at every comma, in braces too.',
  evidence: 'runtime',
  bad: rule('globs: "«*.{ts,tsx}»"'),
  good: rule('globs: "*.ts,*.tsx"'),
  run(file, report) {
    const worst = worstFault(file);
    if (!worst) return;
    const { fault, pattern, span, fix } = worst;
    if (fault === 'pasted') report(span, `Here ${pattern}, so this pattern never matches. Type it again.`, [fix]);
    else if (NOT_UNDERSTOOD[fault]) {
      const right = rewritten([pattern]);
      const remedy = splitGlobs(right).some(globProblemOf) ? 'Write it another way.' : `Write ${quote(right)}.`;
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
  cause: 'has a folder pattern',
  severity: 'warning',
  on: ['rule'],
  summary: 'A pattern starts with a folder’s name.',
  why: 'Official examples have this form, but Antigravity matches the absolute path, so it needs `**/` before it.',
  evidence: 'runtime',
  bad: rule('globs: "«src/**»"'),
  good: rule('globs: "**/src/**"'),
  run(file, report) {
    const worst = worstFault(file);
    if (worst?.fault === 'relative-folder')
      report(
        worst.span,
        `Antigravity matches a file’s absolute path, so ${quote(worst.pattern)} does not bring this rule in. Write ${quote(rewritten([worst.pattern]))}.`,
        [worst.fix],
      );
  },
});

const space = fileCheck({
  id: 'rule/space-in-globs',
  cause: 'has a space in globs',
  severity: 'info',
  on: ['rule'],
  summary: 'A space follows a comma in `globs`, and the target is an older build.',
  why: 'In one test of CLI 1.2.16 the pattern after it never matched. On Google’s runtime from before and after that, it does.',
  evidence: 'globTests',
  bad: withTarget('cli@1.2.16', '.agents/rules/style.md', rule('globs: "*.ts«, *.tsx»"')),
  good: withTarget('cli@1.2.16', '.agents/rules/style.md', rule('globs: "*.ts,*.tsx"')),
  run(file, report) {
    const entry = entryIn(file);
    const pattern = globsOf(file).find((glob) => /^\s/.test(glob));
    if (entry && pattern && lacks(file.context.build(), SINCE.spaceInGlobs) && !worstFault(file))
      report(
        narrow(file.text, entry.node.span, `,${pattern}`),
        `In one test of such a build a space after the comma broke the next pattern, so ${quote(pattern.trim())} may never match. Remove the space.`,
        [rewrite(file, entry)],
      );
  },
});

const negation = fileCheck({
  id: 'rule/negated-glob',
  cause: 'has a negated pattern',
  severity: 'warning',
  on: ['rule'],
  summary: 'A pattern starts with `!`.',
  why: 'Antigravity has no negation, so the pattern excludes nothing.',
  evidence: 'runtime',
  bad: rule('globs: "*.ts,«!*.test.ts»"'),
  good: rule('globs: "*.ts"'),
  run(file, report) {
    const worst = worstFault(file);
    if (worst?.fault === 'negation')
      report(
        worst.span,
        `Antigravity has no negation, so ${quote(worst.pattern)} excludes nothing. Name only the files that you want.`,
      );
  },
});

export const GLOB_CHECKS = [list, dead, folder, space, negation];
