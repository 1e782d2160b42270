// Words that come from the project or the platform, not from a schema.
import { groupBy, memoize } from '../../base/memo';
import { childPath, nameOf, parentOf } from '../../base/paths';
import { redactProse } from '../../base/redact';
import { textIn } from '../../base/span';
import { count, matchOf } from '../../base/words';
import { type Context, locate } from '../../model/context';
import { dataOf, type KeyPath, nodeAt } from '../../model/data';
import { nameByPlace } from '../../model/fields';
import type { ConfigFile } from '../../model/file';
import { itemPathOf } from '../../model/manifest';
import { basesOf, entryAt, meaningOf } from '../../model/meaning';
import { readJson } from '../../model/read-json';
import { kindListedBy } from '../../model/source';
import { HOOKS_FILE } from '../../platform/layout';
import { allNamesOf, TOOLS, WRITING_TOOLS } from '../../platform/tools';
import type { Project } from '../../project/project';
import { projectFiles, type ProjectFiles } from '../../resolve/project-files';
import { parseSchedule } from '../../syntax/cron';
import { lastEntries, stringOf } from '../../syntax/node';
import { checksOf, describeCheck, describeTool } from '../describe';
import { knownTools } from '../hover-patterns';
import type { Caret } from './caret';
import { narrowed, type Suggestion } from './completion';

export interface Suggestions {
  /** How much of what is typed the words replace, counted back from the caret. */
  readonly replaces: number;
  readonly words: readonly Suggestion[];
}

const tail = (typed: string, pattern: RegExp): string => matchOf(pattern, typed.slice(-500));

export const checkWords = (project: Project): Suggestion[] =>
  checksOf(project).map((check) => ({ label: check.id, detail: check.severity, documentation: describeCheck(check) }));

export function argumentWords(file: ConfigFile, steps: KeyPath): Suggestion[] {
  const tool = TOOLS.get(stringOf(nodeAt(dataOf(file), [...steps.slice(0, -1), 'tool'])) ?? '');
  return [
    ...Object.keys(tool?.sample ?? {}).map((label) => ({ label })),
    ...(tool?.optional ?? []).map((label) => ({ label, detail: 'optional' })),
  ];
}

/** The names in the folder that `typed` leads to, from each of `bases`. */
export function pathOffer(context: Context, bases: readonly string[], typed: string, own?: string): Suggestions {
  const { files } = context;
  const start = typed.slice(typed.lastIndexOf('/') + 1);
  const folders = bases.flatMap((base) => locate(context, base, typed.slice(0, typed.length - start.length)) ?? []);
  const words = folders.flatMap((folder) =>
    narrowed(files.list(folder).keys(), start).flatMap((name): Suggestion[] => {
      const path = childPath(folder, name);
      if (path === own || name === '.git') return [];
      return [
        files.kind(path) === 'folder'
          ? { label: `${name}/`, kind: 'folder', goesOn: true }
          : { label: name, kind: 'file' },
      ];
    }),
  );
  return { replaces: start.length, words: [...new Map(words.map((word) => [word.label, word])).values()] };
}

const toolWords = (context: Context): Suggestion[] =>
  knownTools(context).map((name) => ({
    label: name,
    detail: TOOLS.get(name)?.does,
    documentation: describeTool(name),
  }));

/** A guard must name a tool by its older names too, or some builds pass it by. */
function matcherOffer(context: Context, typed: string, whole: string): Suggestions {
  const start = tail(typed, /\w*$/);
  const present = new Set(whole.split(/\W+/).filter((name) => name !== start));
  const missing = (names: readonly string[]): string => names.filter((name) => !present.has(name)).join('|');
  const tools = toolWords(context)
    .filter(({ label }) => !present.has(label))
    .map((word) => ({ ...word, text: missing(allNamesOf(word.label)) }));
  const writers = missing(WRITING_TOOLS);
  const words = [
    ...tools,
    ...(writers ? [{ label: 'every tool that writes a file', text: writers, detail: writers }] : []),
  ];
  return { replaces: start.length, words: whole ? words : [...words, { label: '*', detail: 'Every tool.' }] };
}

/** A pattern for each file type and top folder of the project, in the forms that Antigravity matches. */
const globWords = memoize(({ top, paths }: ProjectFiles): Suggestion[] => {
  const patterns = paths.flatMap((path) => {
    const type = /(?<=[^/])\.\w+$/.exec(nameOf(path))?.[0];
    const folder = /^[\w.-]+(?=\/)/.exec(path.slice(childPath(top, '').length))?.[0];
    return [...(type ? [`*${type}`] : []), ...(folder ? [`**/${folder}/**`] : [])];
  });
  return [...groupBy(patterns, (pattern) => pattern)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([label, uses]) => ({ label, detail: count(uses.length, 'file') }));
});

const USUAL_SCHEDULES = ['0 9 * * 1-5', '0 9 * * 1', '0 * * * *', '*/15 * * * *', '0 0 1 * *'];

function scheduleWord(label: string): Suggestion {
  const schedule = parseSchedule(label);
  return { label, detail: schedule.problem === undefined ? schedule.words : undefined };
}

function filterOffer(project: Project, file: ConfigFile, steps: KeyPath, typed: string): Suggestions {
  const { context, source } = file;
  const entry = entryAt(file, steps);
  const names =
    entry?.role === 'entries' && entry.target
      ? context.files.list(entry.target).keys()
      : new Set(
          project
            .configuration()
            .items.flatMap((item) => (item.kind === kindListedBy(source) ? nameOf(itemPathOf(item.source)) : [])),
        );
  return { replaces: typed.length, words: narrowed(names, typed).map((label) => ({ label })) };
}

/** The words for the string that the caret is in. */
export function offerFor(project: Project, file: ConfigFile, caret: Caret): Suggestions | undefined {
  const { context, source, path, text } = file;
  const { steps, content, offset } = caret;
  const typed = text.slice(content.start, offset);
  const all = (words: Suggestion[]): Suggestions => ({ replaces: typed.length, words });
  switch (meaningOf(file, steps)) {
    case 'own-name':
      return all([{ label: file.kind === 'plugin' ? nameOf(source.plugin ?? parentOf(path)) : nameByPlace(source) }]);
    case 'tool':
      return all(toolWords(context));
    case 'hook-name': {
      const hooks = readJson(context.files, childPath(parentOf(path), HOOKS_FILE))?.root;
      return all(lastEntries(hooks).map(({ key }) => ({ label: redactProse(key), text: key })));
    }
    case 'schedule':
      return all(USUAL_SCHEDULES.map(scheduleWord));
    case 'matcher':
      return matcherOffer(context, typed, textIn(text, content));
    case 'globs':
      return { replaces: tail(typed, /[^,]*$/).length, words: globWords(projectFiles(context)) };
    case 'filter':
      return filterOffer(project, file, steps, typed);
    case 'path':
      return pathOffer(context, basesOf(file), typed, path);
    case 'hook-command': {
      const word = tail(typed, /[^\s"'=;&|]*$/).replace(/^\$\{?PLUGIN_ROOT\}?\//, './');
      const offer = pathOffer(context, basesOf(file), word, path);
      // A shell looks for a bare first word on the PATH, not in the folder.
      const isProgram = word === typed && !word.includes('/');
      const asProgram = (each: Suggestion): Suggestion => ({ ...each, text: `./${each.label}` });
      return isProgram ? { ...offer, words: offer.words.map(asProgram) } : offer;
    }
    default:
      return undefined;
  }
}
