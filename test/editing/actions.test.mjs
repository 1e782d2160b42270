import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyEdits, replace } from '../../server/src/base/change';
import { spanAt } from '../../server/src/base/span';
import { editFix } from '../../server/src/checks/check';
import { actionsFor, fixAllIn } from '../../server/src/editing/actions';
import { minimalEdits } from '../../server/src/editing/minimal-edits';
import { rule, RULE } from '../support/samples.mjs';
import { atCaret, CHECK } from './caret.mjs';

/** Reports each `word`, with one fix to lower case for each of `safeties`. */
const checkFor = (word, ...safeties) => ({
  ...CHECK,
  id: `rule/${word.toLowerCase()}`,
  on: ['rule'],
  run(file, report) {
    for (const { index } of file.text.matchAll(new RegExp(word, 'g'))) {
      const span = spanAt(index, word.length);
      const fixes = safeties.map((safety) =>
        editFix(file, safety, `${safety} ${word}`, () => replace(span, word.toLowerCase())),
      );
      report(span, 'It shouts.', { fixes });
    }
  },
});
const checks = [checkFor('SAFE', 'safe'), checkFor('RISKY', 'unsafe'), checkFor('PICK', 'choice', 'choice')];
const start = (body) => atCaret({ [RULE]: `‸${rule(undefined, body)}` }, { checks });

it('offers every fix, prefers the automatic one, and ends with the suppressions', () => {
  const { project } = start('RISKY PICK');
  expect(
    actionsFor(project, project.findings()).map(({ title, isPreferred }) => title + (isPreferred ? '!' : '')),
  ).toEqual([
    'unsafe RISKY!',
    'choice PICK',
    'choice PICK',
    'Turn off rule/risky for this file',
    'Turn off rule/risky for the project',
    'Turn off rule/pick for this file',
    'Turn off rule/pick for the project',
  ]);
});

it('fixes all that is safe, and leaves a fix that changes the body to be asked for', () => {
  const text = rule('trigger: always_on\n# a SAFE b\n# c SAFE d', 'RISKY PICK');
  const { project, file } = atCaret({ [RULE]: `‸${text}` }, { checks });
  expect(fixAllIn(project, file).differences()).toMatchObject([{ after: text.replaceAll('SAFE', 'safe') }]);
  expect(start('RISKY SAFE').ask(fixAllIn).steps).toEqual([]);
});

it('makes edits that give the new text, and never split a line end or an emoji', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', '\r\n', '\n', '😀', '😁'), { maxLength: 12 })
    .map((parts) => parts.join(''));
  const holds = (before, after) => {
    const edits = minimalEdits(before, after);
    expect(applyEdits(before, edits)).toBe(after);
    for (const offset of edits.flatMap(({ span }) => [span.start, span.end]))
      expect(before.slice(0, offset)).not.toMatch(/[\r\uD83D]$/);
  };
  fc.assert(fc.property(text, text, holds), { seed: 4, numRuns: 500 });
});
