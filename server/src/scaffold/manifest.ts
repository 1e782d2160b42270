import { isWithin, resolvePath } from '../base/paths';
import { quote } from '../base/words';
import { isInRepository } from '../model/context';
import { addToManifest, isInManifest, manifestOf } from '../model/manifest';
import { type FolderKind, FOLDERS, isKindWith, kindsWith, manifestName } from '../platform/kinds';
import { type Scaffold, type ScaffoldAnswers, type ScaffoldTarget, textAnswer } from './scaffold';
import { inFolder, notValid } from './steps';

const MANIFEST_KINDS = kindsWith('manifest');

const kindOf = ({ name }: ScaffoldAnswers): FolderKind => MANIFEST_KINDS.find((kind) => FOLDERS[kind] === name)!;
const ownerOf = ({ root, global }: ScaffoldTarget) => ({ root, scope: global ? 'global' : 'workspace' }) as const;

/** Antigravity does not expand `~`, so it is done here. */
function placeOf({ project }: ScaffoldTarget, typed: string): string {
  const { folder, home } = project.context;
  return home && /^~[/\\]/.test(typed) ? resolvePath(home, typed.slice(2)) : resolvePath(folder, typed);
}

function pathObjection(typed: string, target: ScaffoldTarget, answers: ScaffoldAnswers): string | undefined {
  const { context } = target.project;
  const [place, kind] = [placeOf(target, typed), kindOf(answers)];
  if (!context.files.exists(place)) return `${quote(typed)} does not exist.`;
  if (!target.global && isKindWith('staysInRepository', kind) && !isInRepository(context, place))
    return `Antigravity skips ${FOLDERS[kind]} outside the repository. Name them in the global manifest.`;
  const isRead =
    place === resolvePath(inFolder(target, kind, '')) || isInManifest(context, ownerOf(target), kind, place);
  return isRead ? `Antigravity already reads ${quote(typed)}.` : undefined;
}

export const manifestScaffold: Scaffold = {
  kind: 'manifest',
  title: 'New Manifest Entry',
  questions: [
    {
      key: 'name',
      prompt: 'What to load from one more place',
      choices: MANIFEST_KINDS.map((kind) => ({ value: FOLDERS[kind], description: manifestName(kind) })),
    },
    {
      key: 'path',
      prompt: 'One item, or the folder that holds them',
      example: 'tools/skills',
      objection: pathObjection,
    },
  ],
  plan(target, answers) {
    const open = manifestOf(target, kindOf(answers));
    const place = placeOf(target, textAnswer(answers, 'path'));
    const step = addToManifest(target.project.context, ownerOf(target), kindOf(answers), place);
    if (!step) throw notValid(target, open);
    return { change: [step], purpose: { affects: ({ path }) => isWithin(place, path) }, open, notes: [] };
  },
};
