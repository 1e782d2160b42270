import { isWithin } from './paths';
import type { Span } from './span';

export interface TextEdit {
  readonly span: Span;
  readonly text: string;
}

/**
 * `before` is the text that a step was planned on, without its byte order mark. An applier refuses any other.
 * `from` is the file that the new text was taken from, so that the gate can keep it as private as it was.
 */
export type Step =
  | {
      readonly op: 'create';
      readonly path: string;
      readonly text: string;
      readonly from?: string;
      readonly executable?: boolean;
      /** Only its owner may read it. */
      readonly private?: boolean;
    }
  | {
      readonly op: 'edit';
      readonly path: string;
      readonly before: string;
      readonly edits: readonly TextEdit[];
      readonly from?: string;
      readonly dropBom?: boolean;
    }
  | { readonly op: 'delete'; readonly path: string; readonly before: string }
  /** A file or a whole folder. */
  | { readonly op: 'move'; readonly path: string; readonly to: string }
  /** One file, byte for byte and with its mode. */
  | { readonly op: 'copy'; readonly path: string; readonly to: string; readonly private?: boolean }
  /** Points a symbolic link that leads to `was` at `target`. Both are as the link spells them. */
  | { readonly op: 'relink'; readonly path: string; readonly was: string; readonly target: string }
  | { readonly op: 'make-executable'; readonly path: string }
  /** Takes every right to a file or a folder from all but its owner. */
  | { readonly op: 'make-private'; readonly path: string };

/** Ordered steps that succeed or fail together. Fixes, scaffolds and migrations all end in one. */
export type Change = readonly Step[];

export const replace = (span: Span, text: string): TextEdit => ({ span, text });
export const insert = (offset: number, text: string): TextEdit => replace({ start: offset, end: offset }, text);
export const remove = (span: Span): TextEdit => replace(span, '');

export type Move = Step & { op: 'move' };

export const editStep = (file: { path: string; text: string }, edits: readonly TextEdit[]): Step & { op: 'edit' } => ({
  op: 'edit',
  path: file.path,
  before: file.text,
  edits,
});

/** The edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.span.start - b.span.start || a.span.end - b.span.end)) {
    result += text.slice(done, edit.span.start) + edit.text;
    done = edit.span.end;
  }
  return result + text.slice(done);
}

/** The paths that a step writes to or removes. */
export function pathsWrittenBy({ op, path, to = path }: { op: string; path: string; to?: string }): string[] {
  return op === 'move' ? [path, to] : [to];
}

/** Where `path` is once the moves among `steps` are made. */
export const pathAfter = (steps: Change, path: string): string =>
  steps.reduce(
    (now, step) => (step.op === 'move' && isWithin(step.path, now) ? step.to + now.slice(step.path.length) : now),
    path,
  );

/** The text that a step brings into its file. */
export function textAddedBy(step: Step): string {
  if (step.op === 'edit') return step.edits.map(({ text }) => text).join('\n');
  return step.op === 'create' ? step.text : '';
}
