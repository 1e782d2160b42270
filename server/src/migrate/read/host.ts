// All that one other tool has in the workspace or the home folder.
import { childPath, nameOf } from '../../base/paths';
import { capitalize, quote } from '../../base/words';
import { placesOf, SOURCES } from '../../other-hosts/sources';
import { PERSONAL_ROOT } from '../../platform/layout';
import { projectFolders } from '../../resolve/packages';
import { entriesBelow, isOwnFolder } from '../../workspace/walk';
import { asFile, notCarried, type Reading, type SourceItem } from '../model';
import { leadsOffLimits, pathsIn } from '../source-files';
import { isReadme, strayFile } from './folders';
import { readPlace } from './places';
import { readPlugins } from './plugin';
import { readNestedContext } from './rules';

export function readHost(reading: Reading): SourceItem[] {
  const { places: own, hasPlugins } = SOURCES[reading.source];
  if (!own) return [];
  const folder = childPath(reading.base, own.folder);
  const places = placesOf(reading.source, reading.global ? 'global' : 'workspace').flatMap(([written, holds]) => {
    const path = spelled(reading, written);
    return path ? [{ path, holds }] : [];
  });
  const sourceItems = [
    ...lockedFolders(reading, folder, places),
    ...places.flatMap(({ path, holds }) => readPlace(reading, path, holds)),
    ...(hasPlugins ? readPlugins(reading) : []),
  ];
  if (reading.global) return sourceItems;
  const known = places.map(({ path }) => path);
  return [
    ...sourceItems,
    ...(sourceItems.length > 0 ? leftovers(reading, folder, known) : []),
    ...nested(reading, own.folder),
  ];
}

/** A folder that cannot be listed must not pass for an empty one. */
function lockedFolders(reading: Reading, own: string, places: readonly { path: string }[]): SourceItem[] {
  const { files } = reading.context;
  const inPlaces = places
    .filter(({ path }) => !leadsOffLimits(reading, path))
    .flatMap(({ path }) => entriesBelow(files, path, isOwnFolder));
  return [own, ...inPlaces]
    .filter((path) => files.isLocked(path))
    .map((path) =>
      notCarried(reading, asFile(path), 'This folder cannot be read.', 'Check its permissions, and migrate again.'),
    );
}

/** A folder such as `.gemini/Skills` works on the disks of macOS and Windows. */
function spelled({ context: { files }, base }: Reading, written: string): string | undefined {
  return written.split('/').reduce<string | undefined>((folder, part) => {
    const names = folder ? [...files.list(folder).keys()] : [];
    const isFolder = (name: string): boolean => files.kind(childPath(folder!, name)) === 'folder';
    const name = names.includes(part) ? part : names.find((each) => each.toLowerCase() === part && isFolder(each));
    return name && childPath(folder!, name);
  }, base);
}

function leftovers(reading: Reading, folder: string, known: readonly string[]): SourceItem[] {
  const ours = [...known, childPath(folder, 'hooks'), childPath(reading.base, PERSONAL_ROOT.file)];
  const why = `It is none of the places that a migration from ${SOURCES[reading.source].title} reads.`;
  return (leadsOffLimits(reading, folder) ? [] : pathsIn(reading, folder))
    .filter((path) => !ours.includes(path) && !isReadme(path))
    .map((path) => strayFile(reading, path, why));
}

/** The other tools load a subfolder's configuration when the agent works on files there. */
function nested(reading: Reading, own: string): SourceItem[] {
  const { context, base } = reading;
  const { nestedContext } = SOURCES[reading.source];
  const folders = [...projectFolders({ context }, base, (folder) => !nameOf(folder).startsWith('.'))];
  return folders
    .filter((folder) => folder !== base && !nameOf(folder).startsWith('.'))
    .flatMap((folder) => {
      const names = context.files.list(folder);
      const why = 'Antigravity loads a subfolder’s configuration only when work starts there.';
      const todo = `${capitalize(context.steps.migrateIn(quote(context.show(folder))))}.`;
      return [
        ...(nestedContext && names.has(nestedContext)
          ? readNestedContext(reading, childPath(folder, nestedContext))
          : []),
        ...(names.has(own) ? [notCarried(reading, asFile(childPath(folder, own)), why, todo)] : []),
      ];
    });
}
