// Where a link or a manifest leads to a private file, its findings quote none of it. Nor may a fix's title or diff.
import { SCHEMAS } from '../formats/schemas';
import type { ConfigFile } from '../model/file';
import { isPrivate } from '../model/privacy';
import { keysOf } from '../platform/schemas/schema';
import type { Finding } from './check';

const KNOWN_WORDS = new Set(['---', ...Object.values(SCHEMAS).flatMap(keysOf)]);

/** A message quotes the user's words, and names a skill as a slash command. */
const withoutUsersWords = (message: string): string =>
  message.replace(/"([^"]*)"|(?<= \/)[\w-]+/g, (whole, quoted?: string) =>
    KNOWN_WORDS.has(quoted ?? '') ? whole : '…',
  );

export function guarded({ context, source, path, kind }: ConfigFile, findings: Finding[]): Finding[] {
  if (kind !== 'unreadable' && isPrivate(context, source, path))
    return findings.map((finding) => ({ ...finding, message: withoutUsersWords(finding.message), fixes: [] }));
  return findings;
}
