// Includes that stay as text. One in code is more likely an example than a mistake.
import { replace } from '../../base/change';
import { isWithin, parentOf, relativePath, resolvePath } from '../../base/paths';
import { quote } from '../../base/words';
import type { MarkdownFile } from '../../model/file';
import { expand, type Include, type IncludeProblem, includesIn } from '../../model/includes';
import { isPrivate } from '../../model/privacy';
import { Markdown, pathInLink } from '../../syntax/markdown';
import { editFix, fileCheck } from '../check';
import { RULE_LIKE } from '../kinds';
import { workspaceFolders } from './links';

const RULE = '---\ntrigger: always_on\n---\n';
const GUIDE = { 'docs/guide.md': 'Indent with tabs.\n' };
const including = (target: string): Record<string, string> => ({
  '.agents/rules/style.md': `${RULE}@[guide](${target})\n`,
  ...GUIDE,
});

const problemsOf = (file: MarkdownFile, ...causes: IncludeProblem['cause'][]): IncludeProblem[] =>
  expand(file).problems.filter(
    ({ cause, include }) => causes.includes(cause) && file.markdown.isProse(include.span.start),
  );

/** The path of the file that the include would name, were it a Markdown link, or written from another folder. */
function meantBy(file: MarkdownFile, { target }: Include): string | undefined {
  const { files } = file.context;
  const asLink = pathInLink(
    target
      .replace(/\s+"[^"]*"\s*$/, '')
      .trim()
      .replace(/^<|>$|^file:\/\//g, ''),
  );
  const folders = [parentOf(file.path), parentOf(files.realPath(file.path)), ...workspaceFolders(file)];
  const meant = folders
    .flatMap((folder) => [resolvePath(folder, asLink), resolvePath(folder, `./${asLink}`)])
    .find((path) => files.kind(path) === 'file' && isWithin(file.context.repository(), path));
  return meant && relativePath(parentOf(file.path), meant);
}

const missing = fileCheck({
  id: 'rule/missing-include',
  cause: 'includes a missing file',
  severity: 'warning',
  on: RULE_LIKE,
  summary: 'An `@[label](path)` include names no text file. Its path is literal, and starts at the rule’s own folder.',
  why: 'The include stays as it is written, and the text that it should bring in is not there.',
  evidence: 'runtime',
  bad: including('«docs/guide.md»'),
  good: including('../../docs/guide.md'),
  run(file, report) {
    for (const { cause, include } of problemsOf(file, 'missing', 'not-text')) {
      const { target, targetSpan } = include;
      const right = cause === 'missing' && meantBy(file, include);
      const remedy = right
        ? `Paths are literal, and start at this file’s folder: write ${quote(right)}.`
        : 'Correct the path or add the file.';
      report(
        targetSpan,
        cause === 'missing'
          ? `${quote(target)} does not exist, so nothing is included. ${remedy}`
          : `${quote(target)} is not a file of UTF-8 text, so nothing is included. Name one, or save it as UTF-8.`,
        [!!right && editFix(file, 'unsafe', `Include ${right}`, () => replace(targetSpan, right))],
      );
    }
  },
});

const circular = fileCheck({
  id: 'rule/circular-include',
  cause: 'includes too much',
  severity: 'warning',
  on: RULE_LIKE,
  summary: 'A rule includes itself, or more than Agylens reads.',
  why: 'The first stays as it is written, and of the second Antigravity keeps only the start.',
  evidence: 'runtime',
  bad: including('«style.md»'),
  good: including('../../docs/guide.md'),
  run(file, report) {
    for (const { cause, include } of problemsOf(file, 'circular', 'past-capacity'))
      report(
        include.targetSpan,
        cause === 'circular'
          ? 'This include names the rule itself, so nothing is included. Correct the path or remove it.'
          : 'Agylens stopped following this include, as it is too large. Antigravity cannot use it whole either. Include less.',
      );
  },
});

const nested = fileCheck({
  id: 'rule/nested-include',
  cause: 'has a nested include',
  severity: 'warning',
  on: RULE_LIKE,
  summary: 'An included file has an include of its own.',
  why: 'Antigravity follows only the rule’s own includes, so the model gets the other as it is written.',
  evidence: 'runtime',
  bad: { ...including('«../../docs/all.md»'), 'docs/all.md': '@[guide](guide.md)\n' },
  good: including('../../docs/guide.md'),
  run(file, report) {
    const { context, source } = file;
    const { parts } = expand(file);
    const included = new Set(parts.map(({ path }) => path));
    for (const { path, text, via } of parts) {
      const markdown = new Markdown(text);
      const lost = (via ? includesIn(text) : []).find(
        ({ span, target }) => markdown.isProse(span.start) && !included.has(resolvePath(parentOf(path), target)),
      );
      if (!via || !lost) continue;
      const what = isPrivate(context, source, path) ? 'another file' : quote(lost.target);
      report(
        via.targetSpan,
        `This file includes ${what}, but Antigravity follows includes only one level deep, so the model never gets that text. Include it here too.`,
      );
    }
  },
});

const lostOpening = fileCheck({
  id: 'rule/include-loses-text',
  cause: 'loses included text',
  severity: 'warning',
  on: RULE_LIKE,
  summary: 'An included file starts with a `---` divider, and has no frontmatter.',
  why: 'Antigravity takes all up to the next `---` for frontmatter, and leaves it out.',
  evidence: 'runtime',
  bad: { ...including('«../../docs/all.md»'), 'docs/all.md': '---\n\nNever push to main.\n\n---\n\nBe brief.\n' },
  good: including('../../docs/guide.md'),
  run(file, report) {
    for (const { path, offset, via } of expand(file).parts) {
      const left = via ? (file.context.files.read(path).text ?? '').slice(0, offset) : '';
      if (via && /\p{L}/u.test(left) && !/^\s*---\s*(?:#.*\n)*[\w"'-]+:/.test(left))
        report(
          via.targetSpan,
          'This file starts with "---", so Antigravity leaves out all up to the next "---" as frontmatter. Remove its first line.',
        );
    }
  },
});

export const INCLUDE_CHECKS = [missing, circular, nested, lostOpening];
