import { childPath, isWithin, parentOf, relativePath, resolvePath } from '../base/paths';
import { quote } from '../base/words';
import { isInRepository } from '../model/context';
import { readJson } from '../model/read-json';
import { CONFINED_KINDS, type FolderKind, FOLDERS, manifestName } from '../platform/layout';
import { appendItems, setValue } from '../syntax/json-edit';
import { field, stringOf } from '../syntax/node';
import { textAnswer } from './answers';
import type { Answers, Scaffold, Target } from './scaffold';
import { inFolder, mergeJson } from './steps';

const KINDS: readonly FolderKind[] = ['skill', 'rule', 'agent', 'plugin'];

const kindOf = ({ name }: Answers): FolderKind => KINDS.find((kind) => FOLDERS[kind] === name)!;
const manifestOf = (target: Target, answers: Answers): string => childPath(target.root, manifestName(kindOf(answers)));

/** Antigravity does not expand `~`, so it is done here. */
function placeOf({ project }: Target, typed: string): string {
  const { folder, home } = project.context;
  return home && /^~[/\\]/.test(typed) ? resolvePath(home, typed.slice(2)) : resolvePath(folder, typed);
}

function pathObjection(typed: string, target: Target, answers: Answers): string | undefined {
  const { context } = target.project;
  const [place, kind] = [placeOf(target, typed), kindOf(answers)];
  if (!context.files.exists(place)) return `${quote(typed)} does not exist.`;
  if (!target.global && CONFINED_KINDS.includes(kind) && !isInRepository(context, place))
    return `Antigravity skips ${FOLDERS[kind]} outside the repository. Name them in the global manifest.`;
  const base = target.global ? target.root : parentOf(target.root);
  const listed = (field(readJson(context.files, manifestOf(target, answers))?.root, 'entries')?.items ?? [])
    .flatMap((entry) => stringOf(field(entry, 'path')) ?? [])
    .map((path) => resolvePath(base, path));
  const read = [resolvePath(inFolder(target, kind, '')), ...listed];
  return read.includes(place) ? `Antigravity already reads ${quote(typed)}.` : undefined;
}

export const manifestScaffold: Scaffold = {
  kind: 'manifest',
  title: 'New Manifest Entry',
  scopes: ['workspace', 'global'],
  questions: [
    {
      key: 'name',
      prompt: 'What to load from one more place',
      choices: KINDS.map((kind) => ({ value: FOLDERS[kind], description: manifestName(kind) })),
    },
    {
      key: 'path',
      prompt: 'One item, or the folder that holds them',
      example: 'tools/skills',
      objection: pathObjection,
    },
  ],
  plan(target, answers) {
    const open = manifestOf(target, answers);
    const place = placeOf(target, textAnswer(answers, 'path'));
    const entries = [{ path: target.global ? place : relativePath(parentOf(target.root), place) || '.' }];
    const step = mergeJson(target, open, { entries }, (text, root) => {
      const list = field(root, 'entries');
      if (!list) return setValue(text, root, ['entries'], entries);
      return list.type === 'array' ? appendItems(text, list, entries) : undefined;
    });
    return { change: [step], purpose: { affects: ({ path }) => isWithin(place, path) }, open, notes: [] };
  },
};
