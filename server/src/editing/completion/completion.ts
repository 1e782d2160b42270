import type { TextEdit } from '../../base/change';
import type { Span } from '../../base/span';

export interface Completion {
  readonly label: string;
  readonly kind: 'key' | 'value' | 'block' | 'file' | 'folder' | 'command';
  /** What `snippet` replaces. It is on one line, and holds the caret. */
  readonly span: Span;
  readonly snippet: string;
  /** What an editor compares with the text of `span`, where that is not the label. */
  readonly filter?: string;
  readonly detail?: string;
  /** Markdown. */
  readonly documentation?: string;
  /** There is more to choose from where it leaves the caret. */
  readonly goesOn?: boolean;
  readonly alsoEdit?: TextEdit;
}

/** A word on offer, before its place says how it is written. */
export interface Suggestion extends Pick<Completion, 'label' | 'detail' | 'documentation' | 'goesOn'> {
  readonly kind?: Completion['kind'];
  /** By default, the label. */
  readonly text?: string;
}

/** Of a list that can be as long as the project is large. An editor asks again as the user types on. */
export const MOST_OFFERED = 100;

/** Those that start with what is typed, then those that hold it. */
export function narrowed(names: Iterable<string>, typed: string): string[] {
  const part = typed.toLowerCase();
  const [starting, holding]: [string[], string[]] = [[], []];
  for (const name of names) {
    const at = name.toLowerCase().indexOf(part);
    if (at >= 0) (at === 0 ? starting : holding).push(name);
    if (starting.length === MOST_OFFERED) break;
  }
  return [...new Set([...starting, ...holding])].slice(0, MOST_OFFERED);
}
