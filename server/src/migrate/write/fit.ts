// Fits a Markdown text to Antigravity's size limits.
import { parentOf, resolvePath } from '../../base/paths';
import { byteLength } from '../../base/size';
import { type Span, spanAt, textIn } from '../../base/span';
import { includesIn } from '../../model/includes';
import { Markdown } from '../../syntax/markdown';
import { headingCuts, lineCuts, split } from '../../syntax/split';
import type { Files } from '../../workspace/files';

/** `body` whole if it has at most `limit` bytes with its includes; else in parts of at most `size`, where it can be cut. */
export function partsOf(files: Files, path: string, body: string, limit: number, size: number): string[] {
  const markdown = new Markdown(body);
  const includes = includesIn(body).map(({ span, target }) => ({
    offset: span.start,
    bytes: byteLength(files.read(resolvePath(parentOf(path), target)).text ?? ''),
  }));
  const bytesIn = (part: Span): number =>
    includes
      .filter(({ offset }) => part.start <= offset && offset < part.end)
      .reduce((sum, { bytes }) => sum + bytes, byteLength(textIn(body, part)));
  const whole = spanAt(0, body.length);
  if (bytesIn(whole) <= limit) return [body];
  const fits = (part: Span): boolean => bytesIn(part) <= size;
  const lines = lineCuts(body, markdown);
  return split(whole, headingCuts(markdown), fits)
    .flatMap((section) => split(section, lines, fits))
    .map((part) => textIn(body, part))
    .filter((part) => part.trim());
}
