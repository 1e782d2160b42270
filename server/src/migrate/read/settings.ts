// The `settings.json` of Gemini CLI and Claude Code.
import { childPath, resolvePath } from '../../base/paths';
import { quoteAll } from '../../base/words';
import { nodeAt } from '../../model/data';
import { serversIn } from '../../model/mcp';
import { PERSONAL_FILE, placesOf, RESTRICTING_SETTINGS, SOURCES } from '../../other-hosts/sources';
import { CONTEXT_FILES, GLOBAL_CONTEXT_FOLDER } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { field, isSet, lastEntries, type Node, stringsOf } from '../../syntax/node';
import { convertOrLeave, notCarried, type Reading, type SourceItem } from '../model';
import { objectAt } from '../source-files';
import { readHooks } from './hooks';
import { readContext } from './rules';
import { readServers, type ServerSwitch } from './servers';

/** Keys that are carried with the items that they act on, or that say nothing. */
const ABSORBED = [
  '$schema',
  'hooks',
  'hooksConfig',
  'disableAllHooks',
  SERVERS_KEY,
  SOURCES.claude.servers?.offKey,
  ...Object.values(SOURCES.claude.servers?.onKeys ?? {}),
];

export const guardAdvice = ({ context }: Reading): string =>
  `Add a deny rule to Antigravity’s permissions, or ${context.steps.newHook} for a guard.`;

/** Whether any of the tool's settings switch a server off. */
export function serverSwitch(reading: Reading): ServerSwitch {
  const { offKey, onKeys } = SOURCES[reading.source].servers ?? {};
  const settings: { root: Node; isPersonal: boolean }[] = [];
  const places = placesOf(reading.source, reading.global ? 'global' : 'workspace');
  for (const [path] of places.filter(([, holds]) => offKey && holds === 'settings'))
    convertOrLeave(reading, { kind: 'file', name: path, path }, () => {
      settings.push({ root: objectAt(reading, childPath(reading.base, path)), isPersonal: PERSONAL_FILE.test(path) });
      return [];
    });
  function isOffBy(some: typeof settings, name: string): boolean {
    const listed = (key = ''): string[] => some.flatMap(({ root }) => stringsOf(field(root, key)));
    const hasAll = reading.global || some.some(({ root }) => field(root, onKeys?.all ?? '')?.value === true);
    const only = hasAll ? [] : listed(onKeys?.some);
    return listed(offKey).includes(name) || (only.length > 0 && !only.includes(name));
  }
  const shared = settings.filter(({ isPersonal }) => !isPersonal);
  return (name) => isOffBy(shared, name) || (isOffBy(settings, name) && 'locally');
}

export function readHostSettings(reading: Reading, path: string): SourceItem[] {
  const root = objectAt(reading, path);
  const allowed = nodeAt(root, ['mcp', 'allowed']);
  const isServerOff = (name: string): boolean =>
    stringsOf(nodeAt(root, ['mcp', 'excluded'])).includes(name) ||
    (isSet(allowed) && !stringsOf(allowed).includes(name));
  const switches = ['hooks', 'hooksConfig'].map((key) => field(root, key));
  const isOff = (name: string): boolean =>
    field(root, 'disableAllHooks')?.value === true ||
    switches.some(
      (node) => field(node, 'enabled')?.value === false || stringsOf(field(node, 'disabled')).includes(name),
    );
  const lostSetting = (name: string): SourceItem => {
    const [why, todo] =
      name === 'env'
        ? ['Only the hooks of this file still get these variables.', 'Export them before Antigravity starts.']
        : ['No file of an Antigravity root holds this setting.', 'Set it in Antigravity if it has the like.'];
    return notCarried(reading, { kind: 'setting', name, path }, why, todo);
  };

  const restrictions = RESTRICTING_SETTINGS.filter((keys) => isSet(nodeAt(root, keys)));
  const isListedAbove = (key: string, node: Node): boolean =>
    restrictions.some(([first]) => first === key) &&
    node.entries.every((inner) => restrictions.some((keys) => keys.join() === `${key},${inner.key}`));
  const contextNames = stringsOf(nodeAt(root, ['context', 'fileName']) ?? field(root, 'contextFileName'));
  return [
    ...contextNames
      .filter((name) => !CONTEXT_FILES.includes(name))
      .map((name) => resolvePath(reading.base, reading.global ? GLOBAL_CONTEXT_FOLDER : '', name))
      .filter((file) => reading.context.files.exists(file))
      .flatMap((file) => readContext(reading, file)),
    ...readServers(reading, path, serversIn(root), isServerOff),
    ...readHooks(reading, path, field(root, 'hooks'), { isOff, env: field(root, 'env')?.value }),
    ...restrictions.map((keys) =>
      notCarried(
        reading,
        { kind: 'limit', name: keys.join('.'), path },
        `It no longer applies: ${quoteAll(stringsOf(nodeAt(root, keys)))}.`,
        guardAdvice(reading),
      ),
    ),
    ...lastEntries(root)
      .filter(({ key, node }) => !ABSORBED.includes(key) && !isListedAbove(key, node))
      .map(({ key }) => lostSetting(key)),
  ];
}
