import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { redactFile } from '../base/redact';
import type { Approved } from '../gate/gate';
import { show } from './open';
import { colors, print } from './terminal';

const STYLES: Record<string, (text: string) => string> = { '+': colors.green, '-': colors.red, '@': colors.cyan };

/** A unified diff, with secrets masked. */
export function printDiff(change: Approved): void {
  for (const { path, from, before, after } of change.differences()) {
    const isNew = before === undefined && from === undefined;
    const isGone = after === undefined && from === undefined;
    print([[colors.bold, `--- ${isNew ? '/dev/null' : `a/${show(from ?? path)}`}`]]);
    print([[colors.bold, `+++ ${isGone ? '/dev/null' : `b/${show(path)}`}`]]);
    // Whole texts are redacted, as a hunk can part a secret from the key that gives it away.
    const [old, fresh] = [redactFile(from ?? path, before ?? ''), redactFile(path, after ?? '')];
    const hunks = formatPatch(structuredPatch('', '', old, fresh, '', '', { context: 3 }), OMIT_HEADERS);
    const lines = hunks.split(/\r?\n/).filter(Boolean);
    print(...lines.map((line) => [[STYLES[line.charAt(0)] ?? String, line] as const]));
  }
}
