// What a string stands for, where its schema can only say that it is text. Completion, hover and links share this.
import { parentOf } from '../base/paths';
import { AGENT_PATH_KEYS } from '../platform/agents';
import { GLOB_KEYS } from '../platform/rules';
import { SCHEDULE_BUILTIN } from '../platform/schemas/packaging';
import { field } from '../syntax/node';
import { dataOf, type KeyPath, nodeAt, schemaOf } from './data';
import type { ConfigFile } from './file';
import { anchorsOf, manifestEntries, type ManifestEntry } from './manifest';

export type Meaning =
  | 'own-name'
  | 'globs'
  | 'matcher'
  | 'hook-command'
  | 'hook-name'
  | 'tool'
  | 'schedule'
  | 'path'
  | 'filter'
  /** These two are objects, whose keys have the meaning. */
  | 'by-check-id'
  | 'by-tool-argument';

/** Patterns for a value's steps, each led by a slash. */
const MEANINGS: Partial<Record<ConfigFile['kind'], Partial<Record<Meaning, RegExp>>>> = {
  skill: { 'own-name': /^\/name$/ },
  rule: { globs: new RegExp(`^/(${GLOB_KEYS.join('|')})$`) },
  agent: {
    'own-name': /^\/name$/,
    tool: /^\/tools\/\d+$/,
    path: new RegExp(`^/(${AGENT_PATH_KEYS.join('|')})(/\\d+)?$`),
  },
  hooks: { matcher: /\d\/matcher$/, 'hook-command': /\d\/command$/ },
  'hook-tests': { 'hook-name': /\d\/hook$/, tool: /\d\/tool$/, 'by-tool-argument': /\d\/args$/ },
  plugin: { 'own-name': /^\/name$/, path: /^\/(logo|skills(\/\d+)?)$/ },
  manifest: { path: /\d\/path$/, filter: /\/(include_only|exclude)\/\d+$/ },
  sidecar: { path: /^\/(command|args\/\d+)$/ },
  agylens: { 'by-check-id': /^(\/overrides\/\d+)?\/checks$/, path: /\/(ignore|files)\/\d+$/ },
};

export function meaningOf(file: ConfigFile, steps: KeyPath): Meaning | undefined {
  // The schemas know where a key counts: a `matcher` under `Stop` means nothing.
  if (!schemaOf(file, typeof steps.at(-1) === 'number' ? steps.slice(0, -1) : steps)) return undefined;
  const address = `/${steps.join('/')}`;
  const isScheduled = file.kind === 'sidecar' && field(dataOf(file), 'builtin')?.value === SCHEDULE_BUILTIN;
  if (isScheduled && address === '/args/0') return 'schedule';
  return Object.entries(MEANINGS[file.kind] ?? {}).find(([, pattern]) => pattern.test(address))?.[0] as
    Meaning | undefined;
}

/** The folders from which a file's relative paths start, in order. */
export function basesOf({ kind, context, source, path }: ConfigFile): string[] {
  if (kind === 'manifest') return anchorsOf(context, source);
  if (kind === 'plugin') return [source.plugin ?? parentOf(path)];
  return kind === 'agent' ? [parentOf(path), context.folder] : [parentOf(path)];
}

/** The entry of a manifest that `steps` lead into. */
export function entryAt(file: ConfigFile, steps: KeyPath): ManifestEntry | undefined {
  const root = dataOf(file);
  return manifestEntries(file.context, file.source, root).find(({ node }) => node === nodeAt(root, steps.slice(0, 2)));
}
