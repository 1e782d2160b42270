// Findings that a team has accepted for now. Each is known by its check, its file and the text of its line, so it
// stays known when lines move.
import { createHash } from 'node:crypto';
import { editStep, replace } from '../../base/change';
import { UserError } from '../../base/errors';
import { memoize } from '../../base/memo';
import { parentOf, relativePath } from '../../base/paths';
import { starOut } from '../../base/redact';
import { inLineEndsOf, lineAround, spanAt, textIn } from '../../base/span';
import { CHECKS } from '../../checks/registry';
import { approve } from '../../gate/gate';
import { readJson } from '../../model/read-json';
import { writeChange } from '../../node/write';
import type { Project } from '../../project/project';
import { formatJson } from '../../syntax/json-edit';
import { field, stringOf } from '../../syntax/node';
import type { Files } from '../../workspace/files';
import { show } from '../open';
import { maskedInFirstBaselines } from './baseline-mask';
import type { ReportEntry } from './entries';

const FORMAT_VERSION = 1;
const KEYS = ['check', 'file', 'line'] as const;
type Known = Record<(typeof KEYS)[number], string>;

const MARK_LIMITS = new Set(CHECKS.filter((check) => check.marksLimit).map(({ id }) => id));

/**
 * A hash is open to guessing, so `current` lacks all that output hides and all that any baseline ever left out.
 * `first` is the text as version 0.1.0 hashed it.
 */
const maskedTexts = memoize((file: ReportEntry['content']) => {
  const spans = maskedInFirstBaselines(file.text());
  return { current: starOut(file.shownText(), spans), first: starOut(file.text(), spans) };
});

function describe(baseline: string, { finding }: ReportEntry, masked: string): Known {
  const line = MARK_LIMITS.has(finding.check) ? '' : textIn(masked, lineAround(masked, finding.span.start));
  const hash = createHash('sha256')
    .update(line.replace(/\s|,\s*$/g, ''))
    .digest('hex');
  return { check: finding.check, file: relativePath(parentOf(baseline), finding.path), line: hash.slice(0, 16) };
}

const keyOf = (known: Known): string => KEYS.map((name) => known[name]).join('\0');

function readBaseline(files: Files, path: string): string[] {
  const json = readJson(files, path);
  if (!json) throw new UserError(`The baseline ${show(path)} cannot be read. --write-baseline makes one.`);
  const [version, findings] = [field(json.root, 'agylensBaseline')?.value, field(json.root, 'findings')];
  if (json.problem || version === undefined || findings?.type !== 'array')
    throw new UserError(`${show(path)} is not an Agylens baseline.`);
  if (version !== FORMAT_VERSION)
    throw new UserError(`${show(path)} was written by a newer Agylens. Update Agylens to use it.`);
  return findings.items.map((known) => KEYS.map((key) => stringOf(field(known, key))).join('\0'));
}

export function withoutBaseline(files: Files, path: string, entries: readonly ReportEntry[]): ReportEntry[] {
  const left = new Map<string, number>();
  for (const key of readBaseline(files, path)) left.set(key, (left.get(key) ?? 0) + 1);
  return entries.filter((entry) => {
    const { first, current } = maskedTexts(entry.content);
    const key = [first, current].map((text) => keyOf(describe(path, entry, text))).find((each) => left.get(each));
    if (key) left.set(key, left.get(key)! - 1);
    return !key;
  });
}

export function writeBaseline(project: Project, path: string, entries: readonly ReportEntry[]): void {
  const { files } = project.context;
  const findings = entries.map((entry) => describe(path, entry, maskedTexts(entry.content).current));
  const text = formatJson({ agylensBaseline: FORMAT_VERSION, findings });
  const before = files.read(path).text;
  // Only a baseline is replaced.
  if (before) readBaseline(files, path);
  const step =
    before === undefined
      ? ({ op: 'create', path, text } as const)
      : editStep({ path, text: before }, [replace(spanAt(0, before.length), inLineEndsOf(before, text))]);
  writeChange(approve(project, { project: parentOf(path), show }, [step]));
}
