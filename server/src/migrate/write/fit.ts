// Fits a Markdown text to Antigravity's size limits.
import { parentOf, resolvePath } from '../../base/paths';
import { byteLength } from '../../base/size';
import { includesIn } from '../../model/includes';
import { Markdown } from '../../syntax/markdown';
import type { Files } from '../../workspace/files';

/**
 * `body` whole if it has at most `limit` bytes with its includes; else in parts of about `size`, cut at a heading
 * where one is near and outside code where that is possible.
 */
export function partsOf(files: Files, path: string, body: string, limit: number, size: number): string[] {
  const markdown = new Markdown(body);
  const includes = includesIn(markdown).map(({ span, target }) => ({
    offset: span.start,
    bytes: byteLength(files.read(resolvePath(parentOf(path), target)).text ?? ''),
  }));
  let total = 0;
  const lines = [...body.matchAll(/[^\n]*\n|[^\n]+/g)].map(({ 0: line, index: start }) => {
    const before = total;
    const included = includes.filter(({ offset }) => start <= offset && offset < start + line.length);
    total += included.reduce((sum, { bytes }) => sum + bytes, byteLength(line));
    return { start, before, after: total, isHeading: line.startsWith('#') };
  });
  if (total <= limit) return [body];
  const starts = [0];
  for (let first = 0, at = 1; at < lines.length; at++) {
    const { before } = lines[first]!;
    if (lines[at]!.after - before <= size) continue;
    const near = lines.slice(first + 1, at + 1).filter((line) => line.before - before > size / 2);
    const prose = near.filter(({ start }) => !markdown.isInCodeBlock(start));
    const cut = prose.findLast(({ isHeading }) => isHeading) ?? prose.at(-1) ?? lines[at]!;
    starts.push(cut.start);
    at = first = lines.indexOf(cut);
  }
  return starts.map((start, at) => body.slice(start, starts[at + 1])).filter((part) => part.trim());
}
