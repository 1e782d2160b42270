import { sha256 } from '@noble/hashes/sha2';

/** Stands for a text in a file that is kept. A byte order mark and the kind of line end do not count. */
export const digestOfText = (text: string): string =>
  Buffer.from(sha256(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')))
    .toString('hex')
    .slice(0, 16);

/** With sorted keys. */
export function canonicalJson(value: unknown): string {
  const keys = new Set<string>();
  JSON.stringify(value, (key, inner: unknown) => {
    keys.add(key);
    return inner;
  });
  return JSON.stringify(value, [...keys].sort());
}

export const digestOfValue = (value: unknown): string => digestOfText(canonicalJson(value ?? null));
