import { applyEdits, replace } from '../base/change';
import { isWithin, parentOf, relativePath, resolvePath } from '../base/paths';
import { spanAt } from '../base/span';
import { Markdown } from '../syntax/markdown';
import type { Files } from '../workspace/files';

/** `text` with its relative links leading where they did. Those into `comesAlong` need no change. */
export function relocated(files: Files, text: string, from: string, to: string, comesAlong?: string): string {
  const markdown = new Markdown(text);
  const respelled = (written: string): string | undefined => {
    const path = resolvePath(parentOf(from), written);
    const isFine = (comesAlong && isWithin(comesAlong, path)) || resolvePath(parentOf(to), written) === path;
    return isFine || !files.exists(path) ? undefined : relativePath(parentOf(to), path) || '.';
  };
  const edits = markdown.links().flatMap(({ target, targetSpan, span }) => {
    const [written = ''] = target.split('#');
    if (!written || /^(?:[\w+.-]+:|[/~])/.test(written)) return [];
    const moved = markdown.isProse(span.start) && respelled(written.replaceAll('%20', ' '));
    if (!moved) return [];
    const spelled = written.includes(' ') ? moved : moved.replaceAll(' ', '%20');
    return [replace(targetSpan, spelled + target.slice(written.length))];
  });
  // A path in code may start at the workspace, unless it starts by going up.
  const inCode = [...text.matchAll(/(?<=`)\.\.\/[^`\s]+(?=`)/g)].flatMap(({ 0: written, index }) => {
    const moved = markdown.isInCodeBlock(index) ? undefined : respelled(written);
    return moved ? replace(spanAt(index, written.length), moved + (written.endsWith('/') ? '/' : '')) : [];
  });
  return applyEdits(text, [...edits, ...inCode]);
}
