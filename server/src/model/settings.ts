import { childPath, pathsUpFrom } from '../base/paths';
import { SETTINGS_FILE, SEVERITIES, type Severity } from '../formats/settings';
import { type Host, HOSTS } from '../other-hosts/skills';
import { type Build, buildNamed } from '../platform/builds';
import { field, lastEntries, type Node, stringsOf } from '../syntax/node';
import type { Files } from '../workspace/files';
import { ignoreRules, type IgnoreRules } from '../workspace/git-ignore';
import { readJson } from './read-json';

export type Level = Severity | 'off';

/** `.agylens.json`. What is malformed in it is left out here and reported by a check. */
export interface Settings {
  /** Where the file is, or would be made. */
  readonly path: string;
  readonly checks: ReadonlyMap<string, Level>;
  readonly ignore: readonly IgnoreRules[];
  readonly overrides: readonly { files: readonly IgnoreRules[]; checks: ReadonlyMap<string, Level> }[];
  readonly tools: readonly string[];
  readonly events: readonly string[];
  readonly hosts: readonly Host[];
  readonly targets: readonly Build[];
}

const isLevel = (value: unknown): value is Level => value === 'off' || SEVERITIES.includes(value as Severity);

const levelsIn = (checks: Node | undefined): Map<string, Level> =>
  new Map(lastEntries(checks).flatMap(({ key, node }) => (isLevel(node.value) ? [[key, node.value]] : [])));

/** The nearest file from `folder` up to the top of the repository. A new one belongs at `top`, where CI finds it. */
export function readSettings(files: Files, folder: string, repository: string, top: string): Settings {
  const level = pathsUpFrom(folder, repository).find((level) => files.exists(childPath(level, SETTINGS_FILE))) ?? top;
  const path = childPath(level, SETTINGS_FILE);
  const root = readJson(files, path)?.root;
  const patterns = (node: Node | undefined): IgnoreRules[] => (node ? [ignoreRules(level, stringsOf(node))] : []);
  const hosts = HOSTS.filter((host) => stringsOf(field(root, 'hosts')).includes(host));
  return {
    path,
    checks: levelsIn(field(root, 'checks')),
    ignore: patterns(field(root, 'ignore')),
    overrides: (field(root, 'overrides')?.items ?? []).map((override) => ({
      files: patterns(field(override, 'files')),
      checks: levelsIn(field(override, 'checks')),
    })),
    tools: stringsOf(field(root, 'tools')),
    events: stringsOf(field(root, 'events')),
    hosts: hosts.length > 0 ? hosts : ['antigravity'],
    targets: stringsOf(field(root, 'targets')).flatMap((name) => buildNamed(name) ?? []),
  };
}
