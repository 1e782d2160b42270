// The references that one file holds.
import { childPath, isMarkdownPath, parentOf, resolvePath } from '../base/paths';
import { lineAround, type Span, spanAt, textIn } from '../base/span';
import { type Context, locate } from '../model/context';
import { dataOf, type KeyPath, stringsIn, unquoted } from '../model/data';
import { type ConfigFile, isMarkdownFile } from '../model/file';
import { manifestEntries } from '../model/manifest';
import { basesOf, entryAt, meaningOf } from '../model/meaning';
import { kindListedBy } from '../model/source';
import { FOLDERS } from '../platform/kinds';
import { GLOBAL_ROOT, ROOT_NAMES } from '../platform/layout';
import type { Project } from '../project/project';
import { Markdown, pathInLink, withoutAnchor } from '../syntax/markdown';
import { mentionsOnLine } from './mentions';
import type { Reference } from './reference';

/** Whether a part of the text is worth a look. It is asked first, as the rest may need a parse or the disk. */
export type Wanted = (span: Span) => boolean;

const EVERYWHERE: Wanted = () => true;
/** A longer line is data, or code that a program wrote. */
const LONGEST_LINE = 20_000;

/** `written` from the first of `bases` at which it leads to something. */
function resolved(
  context: Context,
  own: Pick<Reference, 'path' | 'span' | 'written' | 'form'>,
  bases: readonly string[],
  endings = [''],
): Reference[] {
  const { written, span } = own;
  for (const base of bases)
    for (const ending of endings) {
      const target = locate(context, base, written + ending);
      if (!target || !context.files.exists(target)) continue;
      if (!written.startsWith('~') || !context.home) return [{ ...own, base, target }];
      return [
        { ...own, span: { ...span, start: span.start + 2 }, written: written.slice(2), base: context.home, target },
      ];
    }
  return [];
}

function linksIn(context: Context, path: string, markdown: Markdown, wanted: Wanted): Reference[] {
  const bases = [parentOf(path), parentOf(context.files.realPath(path))];
  return markdown.links().flatMap(({ span, target, targetSpan, isInclude }) => {
    const spelled = isInclude ? target.trimEnd() : withoutAnchor(target);
    const own = spanAt(targetSpan.start, spelled.length);
    if (!spelled || /^[a-z][\w+.-]+:/i.test(spelled) || !wanted(own)) return [];
    const written = isInclude ? spelled.trim() : pathInLink(spelled);
    const form = isInclude ? 'include' : 'link';
    const references = resolved(context, { path, span: own, written, form }, bases);
    return references.length > 0 && (isInclude || markdown.isProse(span.start)) ? references : [];
  });
}

/** The folders in which a manifest's filter may name an item. */
function filteredFolders(file: ConfigFile, steps: KeyPath): string[] {
  const { context, source } = file;
  const entry = entryAt(file, steps);
  if (entry?.role === 'entries') return entry.target ? [entry.target] : [];
  const roots = [
    source.root,
    ...ROOT_NAMES.map((name) => childPath(parentOf(source.root), name)),
    ...(context.home ? [childPath(context.home, GLOBAL_ROOT)] : []),
  ];
  return [
    ...roots.map((root) => childPath(root, FOLDERS[kindListedBy(source) ?? 'skill'])),
    ...manifestEntries(context, source, dataOf(file)).flatMap(({ target }) => target ?? []),
  ];
}

function fieldsIn(file: ConfigFile, wanted: Wanted): Reference[] {
  const { context, text, path } = file;
  return [...stringsIn(dataOf(file))].flatMap(({ steps, node }) => {
    const own = { path, span: unquoted(text, node.span), written: node.value as string, form: 'field' } as const;
    const meaning = own.written && wanted(own.span) && meaningOf(file, steps);
    if (meaning === 'filter') return resolved(context, own, filteredFolders(file, steps), ['', '.md']);
    if (meaning !== 'path') return [];
    // A pattern of `.agylens.json` starts at its folder, even after a slash.
    const slash = file.kind === 'agylens' && own.written.startsWith('/') ? 1 : 0;
    const span = { ...own.span, start: own.span.start + slash };
    return resolved(context, { ...own, span, written: own.written.slice(slash) }, basesOf(file));
  });
}

/** The links, includes and fields of a file: what is plainly a path. */
export function plainReferencesIn(file: ConfigFile, wanted: Wanted = EVERYWHERE): Reference[] {
  const links = isMarkdownFile(file) ? linksIn(file.context, file.path, file.markdown, wanted) : [];
  return [...links, ...fieldsIn(file, wanted)];
}

/** All that the file at `path` refers to, whether or not it is configuration. */
export function referencesIn(project: Project, path: string, wanted: Wanted = EVERYWHERE): Reference[] {
  const { context } = project;
  const { text } = context.files.read(path);
  if (!text) return [];
  const file = project.fileAt(path);
  const asMarkdown = (): Reference[] =>
    isMarkdownPath(path) ? linksIn(context, path, new Markdown(text), wanted) : [];
  const plain = (file ? plainReferencesIn(file, wanted) : asMarkdown()).map((reference) => ({ ...reference, path }));
  const mentions = [...text.matchAll(/^.+/gm)]
    .map(({ index }) => lineAround(text, index))
    .filter((line) => line.end - line.start <= LONGEST_LINE && wanted(line))
    .flatMap((line) => mentionsOnLine(context, path, text, line))
    .filter(
      ({ span }) => wanted(span) && !plain.some((other) => other.span.start < span.end && span.start < other.span.end),
    );
  return [...plain, ...mentions];
}

/** The reference that a symbolic link is, if `path` is one that leads somewhere. */
export function symlinkAt({ files }: Context, path: string): Reference[] {
  const written = files.linkTarget(path);
  if (written === undefined || !files.exists(path)) return [];
  const base = files.realPath(parentOf(path));
  return [{ path, span: spanAt(0), written, base, target: resolvePath(base, written), form: 'symlink' }];
}

/** Wants the parts of `text` that hold `word`. */
export const containing =
  (text: string, word: string): Wanted =>
  (span) =>
    textIn(text, span).includes(word);
