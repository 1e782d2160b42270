import type { ReadFailure } from './file-system';

export const BOM = '\uFEFF';

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

export interface Document {
  readonly problem?: undefined;
  /** Without the byte order mark, as an editor holds it. */
  readonly text: string;
  readonly bom: boolean;
}

export interface Unreadable {
  readonly problem: ReadFailure['problem'] | 'dangling' | 'utf-16';
  readonly text?: undefined;
}

export function toDocument(content: string | ReadFailure): Document | Unreadable {
  if (typeof content !== 'string') return content;
  const start = content.slice(0, 8);
  if (start.startsWith('\uFFFD\uFFFD') || start.includes('\0')) return { problem: 'utf-16' };
  return { text: withoutBom(content), bom: content.startsWith(BOM) };
}
