export const byteLength = (text: string): number => Buffer.byteLength(text);

/** The offset of the first character that does not fit in `bytes` bytes of UTF-8, if there is one. */
export function offsetPastBytes(text: string, bytes: number): number | undefined {
  if (text.length * 3 <= bytes || byteLength(text) <= bytes) return undefined;
  return new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read;
}

/** Characters as a person counts them: an emoji is one, and so is a line end. */
const TWO_UNITS = /\r\n|[\uD800-\uDBFF][\uDC00-\uDFFF]/g;

export const characterCount = (text: string): number => text.replace(TWO_UNITS, ' ').length;

/** The offset of the first character past `limit`, if there is one. */
export function offsetPastCharacters(text: string, limit: number): number | undefined {
  if (text.length <= limit) return undefined;
  let offset = limit;
  for (const { index } of text.matchAll(TWO_UNITS)) {
    if (index >= offset) break;
    offset++;
  }
  return offset < text.length ? offset : undefined;
}
