// The folders in which other tools keep one item a file.
import { childPath, nameOf, parentOf, relativePath, stemOf } from '../../base/paths';
import { SOURCES } from '../../other-hosts/sources';
import { asFile, notCarried, type Reading, type SourceItem } from '../model';
import { filesBelow } from '../source-files';

export const isReadme = (path: string): boolean => /^(?:(?:README|LICENSE)(?:\.md|\.txt)?$|\.)/.test(nameOf(path));

export const itemFilesIn = (reading: Reading, folder: string): string[] =>
  filesBelow(reading, folder).filter((path) => !isReadme(path));

export const strayFile = (reading: Reading, path: string, why: string): SourceItem =>
  notCarried(reading, asFile(path), why, 'Keep it if other files refer to it.');

/** For a file in a folder of items that the source's own tool passes over. */
export const notAnItem = (reading: Reading, path: string, what: string): SourceItem =>
  strayFile(reading, path, `${SOURCES[reading.source].title} does not load it as ${what}.`);

/** The name of a file in nested folders, for a folder that is flat. */
export const flatName = (folder: string, path: string): string =>
  folder === path ? stemOf(path) : relativePath(folder, childPath(parentOf(path), stemOf(path))).replaceAll('/', '-');
