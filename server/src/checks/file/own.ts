// Findings about Agylens itself: its limits, its settings file and its comments.
import { CAPACITY } from '../../base/capacity';
import { replace } from '../../base/change';
import { narrow, spanAt } from '../../base/span';
import { capitalize, formatNumber, meantAs, quote } from '../../base/words';
import { type ConfigFile, isJsonFile, isMarkdownFile } from '../../model/file';
import { MARKDOWN_KINDS, stopOf } from '../../model/source';
import { mayHaveSuppressions, suppressionsIn } from '../../model/suppressions';
import { BUILD_FORM, buildNamed } from '../../platform/builds';
import { field, stringNodes } from '../../syntax/node';
import type { SyntaxProblem } from '../../syntax/problem';
import { validate } from '../../syntax/validate';
import { type Check, editFix, fileCheck } from '../check';
import { reportJsonSyntax } from '../json';
import { READABLE } from '../kinds';
import { CHECK_FAILED } from '../run';

function syntaxProblemOf(file: ConfigFile): SyntaxProblem | undefined {
  if (isMarkdownFile(file)) return file.front.problem;
  return isJsonFile(file) ? file.json.problem : undefined;
}

const capacity = fileCheck({
  id: 'agylens/past-limit',
  cause: 'is too large to check',
  severity: 'warning',
  on: [...READABLE, 'unreadable'],
  summary: 'A file or a project is past a limit of Agylens, so part of it was not checked.',
  why: 'The limits are far above real use. Everything else is still checked.',
  evidence: 'agylens',
  bad: { '.agents/rules/style.md': '{{2,000,001 characters}}' },
  good: { '.agents/rules/style.md': '---\ntrigger: always_on\n---\nIndent with tabs.\n' },
  run(file, report) {
    const stoppedAt = stopOf(file.source);
    const problem = syntaxProblemOf(file);
    if (problem?.pastCapacity)
      report(
        problem.span,
        `Agylens did not check this file, as ${problem.reason}. Antigravity may not load it either. Simplify it.`,
      );
    else if (stoppedAt)
      report(
        spanAt(0),
        `Agylens stopped here, at its limit of ${formatNumber(CAPACITY[stoppedAt])} ${stoppedAt}. Check a smaller folder, or list some under "ignore" in .agylens.json.`,
      );
    else if (file.kind === 'unreadable' && file.problem === 'too-large')
      report(
        spanAt(0),
        `Agylens did not check this file, as it has more than ${formatNumber(CAPACITY.fileBytes)} bytes. Antigravity uses at most the start of it. Make it smaller.`,
      );
  },
});

const settings = fileCheck({
  id: 'agylens/invalid-settings',
  cause: 'has an invalid setting',
  severity: 'warning',
  on: ['agylens'],
  summary: '`.agylens.json` holds something that Agylens cannot use.',
  why: 'That part has no effect; the rest still applies.',
  evidence: 'agylens',
  bad: '{ "checks": { "rule/too-long": «"quiet"» } }\n',
  good: '{ "checks": { "rule/too-long": "off" } }\n',
  run(file, report) {
    reportJsonSyntax(file, report, 'some settings may have no effect', 'safe');
    for (const { span, words } of file.root ? validate('settings', file.root) : [])
      report(span, `${capitalize(words)}, so this setting has no effect. Correct it or remove it.`);
    for (const { value, span } of stringNodes(field(file.root, 'targets')))
      if (!buildNamed(value as string)) report(span, `This names no build, so it has no effect. Write ${BUILD_FORM}.`);
  },
});

const unknownCheck = (others: readonly Check[]): Check =>
  fileCheck({
    id: 'agylens/unknown-check',
    cause: 'names an unknown check',
    severity: 'warning',
    on: ['agylens', ...MARKDOWN_KINDS],
    summary: 'A setting or a suppression comment names a check that does not exist.',
    why: 'It has no effect, and the finding that it was meant for stays.',
    evidence: 'agylens',
    bad: '{ "checks": { "«rule/to-long»": "off" } }\n',
    good: '{ "checks": { "rule/too-long": "off" } }\n',
    run(file, report) {
      if (file.kind !== 'agylens' && !mayHaveSuppressions(file.text)) return;
      const known = [...others, CHECK_FAILED, this].map(({ id }) => id);
      const named =
        file.kind === 'agylens'
          ? [file.root, ...(field(file.root, 'overrides')?.items ?? [])]
              .flatMap((holder) => field(holder, 'checks')?.entries ?? [])
              .map(({ key, keySpan }) => ({ id: key, span: narrow(file.text, keySpan, key) }))
          : suppressionsIn(file);
      for (const { id, span } of named.filter(({ id }) => !known.includes(id))) {
        const meant = meantAs(id, known);
        report(
          span,
          `No check is named ${quote(id)}, so this has no effect. ${meant ? `Use "${meant}".` : `For the ids of checks, ${file.context.steps.explain}.`}`,
          [meant ? editFix(file, 'safe', `Use ${meant}`, () => replace(span, meant)) : undefined],
        );
      }
    },
  });

export const ownChecks = (others: readonly Check[]): Check[] => [
  capacity,
  settings,
  unknownCheck([...others, capacity, settings]),
];
