import type { Span } from '../base/span';

export interface FileSpan {
  readonly path: string;
  readonly span: Span;
}

/** A path that one file holds, and that leads to something. */
export interface Reference {
  /** The file that holds it, or the symbolic link that it is. */
  readonly path: string;
  /** Of `written`. A `~/` or a variable before it, and anything after it that does not exist, are left out. */
  readonly span: Span;
  /** Without the escapes of a Markdown link. */
  readonly written: string;
  /** The folder at which `written` starts. */
  readonly base: string;
  /** What it names. Links on the way are not followed. */
  readonly target: string;
  /** A `field` is a whole value in JSON or frontmatter. A `mention` is any other path, in text, code or a command. */
  readonly form: 'link' | 'include' | 'field' | 'mention' | 'symlink';
}
