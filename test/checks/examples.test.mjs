import { describe, expect, test } from 'vitest';
import { automaticFixes } from '../../server/src/checks/check';
import { filesOfExample } from '../../server/src/checks/reference';
import { CHECKS } from '../../server/src/checks/registry';
import { contentsOf, fixed, pathOf, projectOf, systemOf } from '../support/memory.mjs';
import { expandExample } from '../support/samples.mjs';

const mapTexts = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));
const withCrlf = (files) =>
  mapTexts(files, (text, name) => (name.endsWith('.sh') ? text : text.replaceAll('\n', '\r\n')));
const isLoud = ({ severity }) => severity === 'error' || severity === 'warning';

/** Where `«»` stands. */
function markIn(files) {
  const [name, text] = Object.entries(files).find(([, text]) => text.includes('«')) ?? [];
  const offsetOf = (mark) => expandExample(text.slice(0, text.indexOf(mark))).replace(/^\uFEFF/, '').length;
  return name ? { path: pathOf(name), span: { start: offsetOf('«'), end: offsetOf('»') } } : {};
}

const running = (files) =>
  projectOf(files)
    .configuration()
    .items.filter(({ kind, status }) => (kind === 'hook' || kind === 'mcp') && status === 'active')
    .map(({ name, detail }) => `${name} ${detail}`);

test('ids are unique', () => {
  expect(new Set(CHECKS.map(({ id }) => id)).size).toBe(CHECKS.length);
});

describe.each(CHECKS)('$id', (check) => {
  const [bad, good] = [check.bad, check.good].map((example) => filesOfExample(check, example));
  const own = (files) =>
    projectOf(files)
      .findings()
      .filter((finding) => finding.check === check.id || isLoud(finding));

  test.each([
    ['LF', bad],
    ['CRLF', withCrlf(bad)],
  ])('its wrong example, with %s, gives that finding alone, at the mark', (_, files) => {
    expect(own(files)).toMatchObject([{ check: check.id, severity: check.severity, ...markIn(files) }]);
  });

  test('its right example gives none', () => {
    expect(own(good)).toEqual([]);
  });

  const [finding] = own(bad);
  const steps = finding && automaticFixes(finding)[0]?.change();
  // A change of mode does not show in an example's text.
  if (steps?.some(({ op }) => op !== 'make-executable')) {
    test('its fix gives the right example, and keeps line ends', () => {
      expect(fixed(bad)).toEqual(contentsOf(systemOf(good)));
      if (Object.keys(good).length === Object.keys(bad).length)
        expect(fixed(withCrlf(bad))).toEqual(contentsOf(systemOf(withCrlf(good))));
    });

    test('safe fixes start no hook and no server', () => {
      expect(running(bad)).toEqual(expect.arrayContaining(running(fixed(bad, { unsafe: false }))));
    });
  }
});
