import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { redactFile } from '../base/redact';
import type { FileDifference } from '../workspace/draft';

/** The lines of a unified diff of one file, with secrets masked. */
export function unifiedDiff({ path, from, before, after }: FileDifference, show: (path: string) => string): string[] {
  const isNew = before === undefined && from === undefined;
  const isGone = after === undefined && from === undefined;
  // Whole texts are redacted, as a hunk can part a secret from the key that gives it away.
  const [old, fresh] = [redactFile(from ?? path, before ?? ''), redactFile(path, after ?? '')];
  const hunks = formatPatch(structuredPatch('', '', old, fresh, '', '', { context: 3 }), OMIT_HEADERS);
  return [
    `--- ${isNew ? '/dev/null' : `a/${show(from ?? path)}`}`,
    `+++ ${isGone ? '/dev/null' : `b/${show(path)}`}`,
    ...hunks.split('\n').filter(Boolean),
  ];
}
