import { applyEdits, replace } from '../base/change';
import { isWithin, parentOf, relativePath, resolvePath } from '../base/paths';
import { Markdown } from '../syntax/markdown';
import type { Files } from '../workspace/files';

/** `text` with its relative links leading where they did. Those into `comesAlong` need no change. */
export function relocated(files: Files, text: string, from: string, to: string, comesAlong?: string): string {
  const markdown = new Markdown(text);
  const edits = markdown.links().flatMap(({ target, targetSpan, span }) => {
    const [written = ''] = target.split('#');
    if (!written || /^(?:[\w+.-]+:|[/~])/.test(written)) return [];
    const path = resolvePath(parentOf(from), written.replaceAll('%20', ' '));
    if (!files.exists(path) || (comesAlong && isWithin(comesAlong, path)) || !markdown.isProse(span.start)) return [];
    if (resolvePath(parentOf(to), written) === path) return [];
    const moved = relativePath(parentOf(to), path) || '.';
    const spelled = written.includes(' ') ? moved : moved.replaceAll(' ', '%20');
    return [replace(targetSpan, spelled + target.slice(written.length))];
  });
  return applyEdits(text, edits);
}
