// Makes a move in a draft, with every reference still leading where it did.
import { editStep, type Move, pathAfter, replace, type Step } from '../base/change';
import { groupBy } from '../base/memo';
import { isAbsolute, isWithin, nameOf, parentOf, relativePath, resolvePath } from '../base/paths';
import { natureOf } from '../base/secrets';
import type { Project } from '../project/project';
import type { Draft } from '../workspace/draft';
import type { References } from '.';
import { referencesIn } from './in-file';
import type { Reference } from './reference';

/** A reference as it stands after a move, and the real path that it must lead to. */
interface Moved extends Reference {
  readonly wanted: string;
}

export interface Followed {
  /** The files and links that were rewritten, by their new names. */
  readonly rewritten: readonly string[];
  /** The references that no longer lead where they did. */
  readonly broken: readonly Reference[];
}

/** The part of `target` that a manifest's filter leaves out. */
const endingOf = ({ written, target, form }: Reference): string =>
  form === 'field' && target.endsWith('.md') && !written.endsWith('.md') ? '.md' : '';

/** A path goes on starting at the workspace or a folder above its file. One that started beside its file still does. */
function baseAfter({ context }: Project, { path, base, form }: Reference, move: Move): string {
  const [newPath, newBase] = [pathAfter([move], path), pathAfter([move], base)];
  if (newPath === path || isWithin(move.path, base)) return newBase;
  const isFromWorkspace = form === 'mention' && [context.folder, context.repository()].includes(base);
  const isBeside = base === parentOf(path) && !isFromWorkspace;
  return isBeside || (isWithin(base, path) && !isWithin(base, newPath)) ? parentOf(newPath) : base;
}

/** With the new name alone, which keeps the author's way to it; then as the shortest path. */
function spellingsOf(reference: Moved, move: Move): string[] {
  const { written, base, wanted, form } = reference;
  const ending = endingOf(reference);
  const names = (written + ending).split(/([\\/]+)/);
  const at = names.lastIndexOf(nameOf(move.path));
  const renamed = at < 0 ? [] : [names.with(at, nameOf(move.to)).join('')];
  const paths = [pathAfter([move], reference.target), wanted].map((target) => {
    const path = isAbsolute(written) ? target : relativePath(base, target) || '.';
    // A shell looks for a bare name on the PATH.
    const needsDot = written.startsWith('./') || (form === 'mention' && /[\\/]/.test(written) && !path.includes('/'));
    const dotted = needsDot && !/^\.\.?(?:\/|$)/.test(path) ? `./${path}` : path;
    return (written.endsWith('/') ? `${dotted}/` : dotted).replaceAll('/', /\\+/.exec(written)?.[0] ?? '/');
  });
  return [...renamed, ...paths].map((path) => (ending && path.endsWith(ending) ? path.slice(0, -ending.length) : path));
}

/** In a script or a command, a path without quotes ends at a space or at a mark of the shell. */
function splitsWord(text: string, { path, span, form, written: before }: Reference, written: string): boolean {
  const isQuoted = /["']/.test(text.charAt(span.start - 1));
  const SPECIAL = /[\s&;|()<>'"$`]/;
  return (
    form === 'mention' && natureOf(path) !== 'prose' && !isQuoted && SPECIAL.test(written) && !SPECIAL.test(before)
  );
}

const escapedForLink = (path: string): string =>
  path.replace(/[ ()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/**
 * Takes the resolved `step`, then rewrites what would otherwise lead elsewhere. `move` is the step itself, or for a deleted file
 * says where its content went. `state` must read the files of `draft`.
 */
export function followMove(draft: Draft, state: Project, references: References, step: Step, move: Move): Followed {
  const { files } = draft;
  const realMove = { ...move, path: files.ownPath(move.path), to: files.ownPath(move.to) };
  const found = [...(step.op === 'move' ? references.from(state, move.path) : []), ...references.to(state, move.path)];
  const distinct = new Map(found.map((each) => [`${files.ownPath(each.path)} ${each.form} ${each.span.start}`, each]));
  const moved = [...distinct.values()].map((reference): Moved => ({
    ...reference,
    path: pathAfter([move, realMove], reference.path),
    base: baseAfter(state, reference, isWithin(realMove.path, reference.path) ? realMove : move),
    wanted: pathAfter([realMove], files.realPath(reference.target)),
  }));
  draft.adopt([step]);

  const leads = (reference: Moved, written: string): boolean =>
    files.exists(reference.wanted) &&
    files.realPath(resolvePath(reference.base, written + endingOf(reference))) === reference.wanted;
  const respelled = (reference: Moved): string | undefined =>
    spellingsOf(reference, move).find((written) => leads(reference, written));
  const isStale = (reference: Moved): boolean => !leads(reference, reference.written);
  const [rewritten, broken]: [string[], Reference[]] = [[], []];

  // Links first, as other paths lead through them.
  for (const link of moved.filter(({ form }) => form === 'symlink')) {
    const now = { ...link, base: files.realPath(parentOf(link.path)) };
    if (!isStale(now)) continue;
    const target = respelled(now);
    if (target) draft.apply({ op: 'relink', path: link.path, was: link.written, target });
    if (target) rewritten.push(link.path);
    else broken.push(link);
  }
  const inText = moved.filter((each) => each.form !== 'symlink' && isStale(each));
  for (const [path, stale] of groupBy(inText, (each) => each.path)) {
    const text = files.read(path).text ?? '';
    const edits = stale.flatMap((reference) => {
      const written = respelled(reference);
      return written && !splitsWord(text, reference, written)
        ? replace(reference.span, reference.form === 'link' ? escapedForLink(written) : written)
        : [];
    });
    draft.apply(editStep({ path, text }, edits));
    rewritten.push(path);
    // Read again, as a new name with a space or a quote in it can end a path early.
    const reached = new Set(referencesIn(state, path).map(({ target }) => files.realPath(target)));
    broken.push(...stale.filter(({ wanted }) => !reached.has(wanted)));
  }
  return { rewritten, broken };
}
