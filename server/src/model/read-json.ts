import { memoize } from '../base/memo';
import { type Json, parseJson } from '../syntax/json';
import type { Document } from '../workspace/document';
import type { Files } from '../workspace/files';

export const jsonOf = memoize((document: Document) => parseJson(document.text));

export function readJson(files: Files, path: string): Json | undefined {
  const document = files.read(path);
  return document.problem ? undefined : jsonOf(document);
}

export const isStrictJson = ({ problem, comments, trailingCommas }: Json): boolean =>
  !problem && comments.length === 0 && trailingCommas.length === 0;
