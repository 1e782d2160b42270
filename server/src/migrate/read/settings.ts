// The `settings.json` of Gemini CLI and Claude Code.
import { childPath, resolvePath } from '../../base/paths';
import { quote, quoteAll } from '../../base/words';
import { nodeAt } from '../../model/data';
import { serversIn } from '../../model/mcp';
import { LOCAL_SETTINGS } from '../../other-hosts/hook-protocols';
import { PERSONAL_FILE, placesOf, RESTRICTING_SETTINGS, SOURCES } from '../../other-hosts/sources';
import { CONTEXT_FILES, GLOBAL_CONTEXT_FOLDER } from '../../platform/layout';
import { SERVERS_KEY } from '../../platform/mcp';
import { field, isSet, lastEntries, type Node, stringsOf } from '../../syntax/node';
import { CannotMigrate, notCarried, type Reading, type SourceItem } from '../model';
import { objectAt } from '../source-files';
import { type HookSettings, readHooks } from './hooks';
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
  const places = placesOf(reading.source, reading.global ? 'global' : 'workspace');
  const settings = places
    .filter(([, holds]) => offKey && holds === 'settings')
    .map(([path]) => ({
      root: settingsIfAny(reading, childPath(reading.base, path)),
      isPersonal: PERSONAL_FILE.test(path),
    }));
  function isOffBy(some: typeof settings, name: string): boolean {
    const listed = (key = ''): string[] => some.flatMap(({ root }) => stringsOf(field(root, key)));
    const hasAll = reading.global || some.some(({ root }) => field(root, onKeys?.all ?? '')?.value === true);
    const only = hasAll ? [] : listed(onKeys?.some);
    return listed(offKey).includes(name) || (only.length > 0 && !only.includes(name));
  }
  const shared = settings.filter(({ isPersonal }) => !isPersonal);
  return (name) => isOffBy(shared, name) || (isOffBy(settings, name) && 'locally');
}

/** What acts on the hooks of the settings at `path`, from that file and from the one beside it. */
function hookSettings(reading: Reading, path: string, root: Node): HookSettings {
  const { hookProtocol } = SOURCES[reading.source];
  const localSettings = hookProtocol && !reading.global ? LOCAL_SETTINGS[hookProtocol] : undefined;
  const isLocal = !!localSettings && path === childPath(reading.base, localSettings);
  const local = localSettings ? settingsIfAny(reading, childPath(reading.base, localSettings)) : undefined;
  const shared = isLocal ? settingsIfAny(reading, path.replace('.local.json', '.json')) : root;
  const offByAll = (node: Node | undefined): unknown => field(node, 'disableAllHooks')?.value;
  const switches = ['hooks', 'hooksConfig'].map((key) => field(root, key));
  const isOff = (name: string): boolean =>
    (offByAll(root) ?? offByAll(shared)) === true ||
    switches.some(
      (node) => field(node, 'enabled')?.value === false || stringsOf(field(node, 'disabled')).includes(name),
    );
  const changes: string[] = [];
  if (!isLocal && offByAll(local) === true)
    changes.push(`It does nothing for you while ${quote(localSettings!)} has "disableAllHooks".`);
  if (offByAll(local) === false && offByAll(root) === true)
    changes.push(`The "disableAllHooks" of ${quote(localSettings!)} no longer switches it on for you.`);
  return { isOff, env: field(shared, 'env')?.value, localSettings, changes };
}

/** A file that cannot be read is reported when its own turn comes. */
export function settingsIfAny(reading: Reading, path: string): Node | undefined {
  try {
    return objectAt(reading, path);
  } catch (error) {
    if (error instanceof CannotMigrate) return undefined;
    throw error;
  }
}

/** A sandbox that is switched off restricts nothing. */
const restricts = (node: Node | undefined): boolean =>
  isSet(node) && node.value !== false && field(node, 'enabled')?.value !== false;

function lostLimit(reading: Reading, path: string, name: string, node: Node): SourceItem {
  const values = stringsOf(node);
  const why = `It no longer applies${values.length > 0 ? `: ${quoteAll(values)}` : ''}.`;
  const todo = node.type === 'array' ? guardAdvice(reading) : 'Choose the like in Antigravity’s own settings.';
  return notCarried(reading, { kind: 'limit', name, path }, why, todo);
}

export function readHostSettings(reading: Reading, path: string): SourceItem[] {
  const root = objectAt(reading, path);
  const allowed = nodeAt(root, ['mcp', 'allowed']);
  const isServerOff = (name: string): boolean =>
    stringsOf(nodeAt(root, ['mcp', 'excluded'])).includes(name) ||
    (isSet(allowed) && !stringsOf(allowed).includes(name));
  const lostSetting = (name: string): SourceItem => {
    const [why, todo] =
      name === 'env'
        ? ['Only the migrated hooks still get these variables.', 'Export them before Antigravity starts.']
        : ['No file of an Antigravity root holds this setting.', 'Set it in Antigravity if it has the like.'];
    return notCarried(reading, { kind: 'setting', name, path }, why, todo);
  };

  const restrictions = RESTRICTING_SETTINGS.filter((keys) => restricts(nodeAt(root, keys)));
  const isListedAbove = (key: string, node: Node): boolean =>
    restrictions.some((keys) => keys.join() === key) ||
    (restrictions.some(([first]) => first === key) &&
      node.entries.every((inner) => restrictions.some((keys) => keys.join() === `${key},${inner.key}`)));
  const contextNames = stringsOf(nodeAt(root, ['context', 'fileName']) ?? field(root, 'contextFileName'));
  return [
    ...contextNames
      .filter((name) => !CONTEXT_FILES.includes(name))
      .map((name) => resolvePath(reading.base, reading.global ? GLOBAL_CONTEXT_FOLDER : '', name))
      .filter((file) => reading.context.files.exists(file))
      .flatMap((file) => readContext(reading, file)),
    ...readServers(reading, path, serversIn(root), isServerOff),
    ...readHooks(reading, path, field(root, 'hooks'), hookSettings(reading, path, root)),
    ...restrictions.map((keys) => lostLimit(reading, path, keys.join('.'), nodeAt(root, keys)!)),
    ...lastEntries(root)
      .filter(({ key, node }) => !ABSORBED.includes(key) && !isListedAbove(key, node))
      .map(({ key }) => lostSetting(key)),
  ];
}
