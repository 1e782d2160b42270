// Findings that a team has accepted for now. Each is known by its check, its file and the text of its line, so it
// stays known when lines move.
import { createHash } from 'node:crypto';
import { CHECKS } from '../../checks/registry';
import { approve } from '../../gate/gate';
import { readJson } from '../../model/read-json';
import { writeChange } from '../../node/write';
import type { Project } from '../../project/project';
import { formatJson } from '../../syntax/json-edit';
import { field, stringOf } from '../../syntax/node';
import { editStep, replace } from '../../text/change';
import { UserError } from '../../text/errors';
import { parentOf, relativePath } from '../../text/paths';
import { inLineEndsOf, lineAround, spanAt, textIn } from '../../text/span';
import type { Files } from '../../workspace/files';
import { show } from '../open';
import type { Entry } from './entries';

const FORMAT_VERSION = 1;
const KEYS = ['check', 'file', 'line'] as const;
type Known = Record<(typeof KEYS)[number], string>;

const MARK_LIMITS = new Set(CHECKS.filter((check) => check.marksLimit).map(({ id }) => id));

function describe(baseline: string, { finding, shownText }: Entry): Known {
  const line = MARK_LIMITS.has(finding.check) ? '' : textIn(shownText(), lineAround(shownText(), finding.span.start));
  const hash = createHash('sha256')
    .update(line.replace(/\s|,\s*$/g, ''))
    .digest('hex');
  return { check: finding.check, file: relativePath(parentOf(baseline), finding.path), line: hash.slice(0, 16) };
}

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

export function withoutBaseline(files: Files, path: string, entries: readonly Entry[]): Entry[] {
  const left = new Map<string, number>();
  for (const key of readBaseline(files, path)) left.set(key, (left.get(key) ?? 0) + 1);
  return entries.filter((entry) => {
    const known = describe(path, entry);
    const key = KEYS.map((name) => known[name]).join('\0');
    const allowance = left.get(key) ?? 0;
    left.set(key, allowance - 1);
    return allowance <= 0;
  });
}

export function writeBaseline(project: Project, path: string, entries: readonly Entry[]): void {
  const { files } = project.context;
  const text = formatJson({ agylensBaseline: FORMAT_VERSION, findings: entries.map((entry) => describe(path, entry)) });
  const before = files.read(path).text;
  // Only a baseline is replaced.
  if (before) readBaseline(files, path);
  const step =
    before === undefined
      ? ({ op: 'create', path, text } as const)
      : editStep({ path, text: before }, [replace(spanAt(0, before.length), inLineEndsOf(before, text))]);
  writeChange(approve(project, { project: parentOf(path), show }, [step]));
}
