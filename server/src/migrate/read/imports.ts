// `@file` inlines a file in Gemini CLI and Claude Code. Antigravity inlines only `@[label](file)`.
import { applyEdits, replace } from '../../base/change';
import { childPath, isWithin, nameOf, parentOf, relativePath } from '../../base/paths';
import { byteLength } from '../../base/size';
import { inLineEndsOf, type Span, spanAt } from '../../base/span';
import { quote } from '../../base/words';
import { locate } from '../../model/context';
import { placesOf, SOURCES } from '../../other-hosts/sources';
import { CONTEXT_FILES } from '../../platform/layout';
import { LIMITS } from '../../platform/limits';
import { Markdown } from '../../syntax/markdown';
import type { Notes, Reading } from '../model';
import { isOffLimits } from '../source-files';

const IMPORT = /(?<=^|\s)@([\p{L}\p{N}_.~/][^\s`()<>]*?)(?=[.,;:!?]*(?:\s|$))/gmu;

interface Import {
  readonly span: Span;
  /** For the file, then for each that it imports in turn. Empty where Antigravity loads the file anyway. */
  readonly includes: readonly string[];
}

/** AGENTS.md and its like, and a rule of the same tool that becomes an always-on one. */
function loadsAnyway({ context, base, global, source }: Reading, path: string): boolean {
  if (!global && parentOf(path) === base && CONTEXT_FILES.includes(nameOf(path))) return true;
  const isRule = placesOf(source, global ? 'global' : 'workspace').some(
    ([place, holds]) => holds === 'rules' && isWithin(childPath(base, place), path),
  );
  const isPlain = /(?<!README)\.md$/.test(path) && !context.files.read(path).text?.startsWith('---');
  return !!SOURCES[source].rules.onlyGlobs && isRule && isPlain;
}

/** The imports in `text` that can become includes of the file at `path`. */
export function importsIn(reading: Reading, path: string, text: string, notes: Notes): Import[] {
  const { context, base, global } = reading;
  const { files } = context;
  const seen = new Set([files.realPath(path)]);

  const within = (from: string, text: string): Import[] => {
    const markdown = new Markdown(text);
    return [...text.matchAll(IMPORT)].flatMap(({ 0: all, 1: written = '', index }) => {
      if (!markdown.isProse(index)) return [];
      const places = [parentOf(from), ...(SOURCES[reading.source].rules.importsFromTop ? [base] : [])].map((folder) =>
        locate(context, folder, written),
      );
      const target = places.find((place) => place && files.kind(place) === 'file') ?? places[0];
      const isAway = /^~\/|^\/.+\.md$/.test(written) && !global;
      if (!isAway && (!target || files.kind(target) !== 'file')) return [];
      const stays = (why: string): [] => {
        notes.todo.push(`The import ${quote(all)} ${why}, so it is only a reference. Inline what the agent needs.`);
        return [];
      };
      if (!target || isOffLimits(reading, target)) return stays('is private to this machine');
      const span = spanAt(index, all.length);
      if (loadsAnyway(reading, target) || seen.has(files.realPath(target)))
        return all === text.trim() ? [{ span, includes: [] }] : [];
      const imported = files.read(target).text;
      if (imported === undefined || byteLength(imported) > LIMITS.ruleBytes - 1000)
        return stays('is too large for a rule');
      seen.add(files.realPath(target));
      const own = `@[${nameOf(target).replace(/[[\]]/g, '')}](${relativePath(parentOf(path), target)})`;
      return [{ span, includes: [own, ...within(target, imported).flatMap(({ includes }) => includes)] }];
    });
  };
  return within(path, text);
}

export function withIncludes(reading: Reading, path: string, text: string, notes: Notes): string {
  const imports = importsIn(reading, path, text, notes);
  if (imports.some(({ includes }) => includes.length > 0)) notes.changes.push('Its "@file" imports are now includes.');
  return applyEdits(
    text,
    imports.map(({ span, includes }) => replace(span, inLineEndsOf(text, includes.join('\n\n')))),
  );
}
