// A hook's command never goes into hooks.json, where a shell would read it. The adapter takes it from a file of its own.
import adapter from '../../../templates/migrate/adapter.mjs?raw';
import type { Step } from '../../base/change';
import { digestOfValue } from '../../base/digest';
import { childPath, parentOf, relativePath } from '../../base/paths';
import { kebabCase, quote } from '../../base/words';
import { readJson } from '../../model/read-json';
import { ADAPTER_FILE, HOOK_PROTOCOLS } from '../../other-hosts/hook-protocols';
import { EVENTS, MAX_TIMEOUT } from '../../platform/hooks';
import { FOLDERS } from '../../platform/kinds';
import { HOOKS_FILE, PLUGIN_FILE } from '../../platform/layout';
import { appendEntries, formatJson, setValue } from '../../syntax/json-edit';
import { field, lastEntries } from '../../syntax/node';
import type { AdaptedHook, HookContent, SourceItem } from '../model';
import type { Output } from './output';

export const HOOK_TABLE = 'hooks/migrated.json';
/** For hooks that must stay out of git, while the team's hooks.json is in it. */
const PERSONAL_PLUGIN = 'personal-hooks';
/** The adapter must outlive the script, to answer for it. */
const SPARE_SECONDS = 5;

/** The digest of what a hook runs, and when. */
export const identityOf = (hook: unknown): string => {
  const { host, event, matcher, only, command, args } = (hook ?? {}) as Partial<AdaptedHook>;
  return digestOfValue([host, event, matcher, only, command, args]);
};

export function writeHook(
  output: Output,
  sourceItem: SourceItem,
  content: HookContent,
  reserved: ReadonlyMap<string, string>,
): { to: string; name: string } {
  const { event, matcher, enabled, hook, script } = content;
  const { reading } = sourceItem;
  const steps: Step[] = [];
  let { root } = reading;
  const secrecy = output.secrecyOf(sourceItem.path, formatJson(hook));
  if (secrecy && output.isPublic(childPath(root, HOOK_TABLE))) {
    if (!reading.plugin) {
      root = childPath(childPath(root, FOLDERS.plugin), PERSONAL_PLUGIN);
      const manifest = { name: PERSONAL_PLUGIN, description: 'Migrated hooks that stay out of git.' };
      steps.push(...output.create(childPath(root, PLUGIN_FILE), formatJson(manifest)));
      sourceItem.changes.push('It is in a plugin of its own, apart from the hooks that the team shares.');
    }
    steps.unshift(...output.hide([root], secrecy, sourceItem));
  }
  const [to, tablePath, adapterPath] = [
    childPath(root, HOOKS_FILE),
    childPath(root, HOOK_TABLE),
    childPath(root, ADAPTER_FILE),
  ];
  const table = readJson(output.files, tablePath)?.root;
  const hooks = readJson(output.files, to)?.root;
  const adapted = field(table, 'hooks');
  const identity = identityOf(hook);
  const known = lastEntries(adapted).find(({ node }) => identityOf(node.value) === identity)?.key;
  const isTaken = (name: string): boolean => !!(field(hooks, name) ?? field(adapted, name));
  const kept = [...reserved].find(([name, holder]) => holder === identity && !isTaken(name))?.[0];
  const name = known ?? kept ?? freeName(sourceItem.name, (name) => isTaken(name) || reserved.has(name));
  if (name !== sourceItem.name) sourceItem.changes.push(`It is named ${quote(name)}.`);

  const fromAdapter = (path: string): string => relativePath(parentOf(adapterPath), path);
  const project = reading.global || reading.plugin ? undefined : fromAdapter(reading.base);
  const entry = { ...hook, project, script: script && fromAdapter(script) };
  const protocol = HOOK_PROTOCOLS[hook.host];
  if (!known)
    steps.push(
      ...output.edit(tablePath, sourceItem.path, (text, top) => {
        const added = { hooks: { [name]: entry }, protocols: { [hook.host]: protocol } };
        if (top.entries.length === 0) return appendEntries(text, top, Object.entries(added));
        const hasProtocol = field(field(top, 'protocols'), hook.host);
        const protocols = hasProtocol ? [] : setValue(text, top, ['protocols', hook.host], protocol);
        return [...setValue(text, top, ['hooks', name], entry), ...protocols];
      }),
    );
  // An adapter that its user has edited is still the adapter.
  if (!table || !output.files.exists(adapterPath)) steps.push(...output.create(adapterPath, adapter));
  if (!field(hooks, name)) {
    const timeout = Math.min(MAX_TIMEOUT, Math.ceil(hook.milliseconds / 1000) + SPARE_SECONDS);
    const handler = { command: `node ${ADAPTER_FILE} ${event} ${name}`, timeout };
    const list = [EVENTS[event].grouped ? { matcher, hooks: [handler] } : handler];
    steps.push(...output.merge(to, [name], { ...(enabled ? {} : { enabled }), [event]: list }));
  }
  output.apply(steps);
  const manifest = output.pieces.filter(({ path }) => path.endsWith(PLUGIN_FILE));
  output.pieces = [
    { path: to, keys: [name] },
    { path: tablePath, keys: ['hooks', name] },
    { path: tablePath, keys: ['protocols', hook.host] },
    { path: adapterPath, keys: [] },
    ...manifest,
  ];
  return { to, name };
}

/** The name is a word of a shell command too. */
function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  const stem = /^[A-Za-z0-9][\w.-]*$/.test(wanted) ? wanted : kebabCase(wanted) || 'hook';
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}`;
  return name;
}
