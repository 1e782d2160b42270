// A Claude Code plugin, into an Antigravity plugin in the root.
import { childPath, isWithin, nameOf, resolvePath } from '../../base/paths';
import { kebabCase, quote } from '../../base/words';
import { serversIn } from '../../model/mcp';
import { CLAUDE_MARKETPLACE, CLAUDE_PLUGIN_PARTS, CLAUDE_PLUGIN_SUPPORT } from '../../other-hosts/sources';
import { FOLDERS } from '../../platform/kinds';
import { CLAUDE_PLUGIN_MANIFEST, PLUGIN_FILE } from '../../platform/layout';
import { plugin as PLUGIN_SCHEMA } from '../../platform/schemas/packaging';
import { keysOf } from '../../platform/schemas/schema';
import { pluginManifestIn } from '../../resolve/search';
import { formatJson } from '../../syntax/json-edit';
import { field, lastEntries, type Node, stringOf, stringsOf } from '../../syntax/node';
import { asFile, convertItem, convertOrLeave, notCarried, type Reading, type SourceItem } from '../model';
import { objectAt, pathsIn } from '../source-files';
import { readHooks } from './hooks';
import { readPlace } from './places';
import { readServers } from './servers';

const MANIFEST_KEYS = keysOf(PLUGIN_SCHEMA).filter((key) => !['$schema', 'skills'].includes(key));

/** The workspace itself, the plugins of its marketplace, and those that were copied into the root as they are. */
export function readPlugins(reading: Reading): SourceItem[] {
  const { context, base, root, global } = reading;
  const marketplace = childPath(base, CLAUDE_MARKETPLACE);
  const folders = pathsIn(reading, childPath(root, FOLDERS.plugin));
  const unreadable =
    global || !context.files.exists(marketplace)
      ? []
      : convertOrLeave(reading, asFile(marketplace), () => {
          const listed = field(objectAt(reading, marketplace), 'plugins')?.items ?? [];
          folders.push(
            ...listed.flatMap((each) => stringsOf(field(each, 'source'))).map((path) => resolvePath(base, path)),
          );
          return [];
        });
  const plugins = [...new Set([...(global ? [] : [base]), ...folders])].flatMap((folder) => {
    const path = childPath(folder, CLAUDE_PLUGIN_MANIFEST);
    if (!context.files.exists(path)) return [];
    const subject = { kind: 'plugin', name: nameOf(folder), path } as const;
    // One in the root that serves both tools would get its hooks twice.
    if (isWithin(root, folder) && pluginManifestIn({ context }, folder))
      return convertItem(reading, subject, () => ({ form: 'in-place' }));
    return convertOrLeave(reading, subject, () => readPlugin(reading, folder, path));
  });
  return [...unreadable, ...plugins];
}

function readPlugin(outer: Reading, folder: string, path: string): SourceItem[] {
  const manifest = objectAt(outer, path);
  const name = kebabCase(stringOf(field(manifest, 'name')) ?? '') || kebabCase(nameOf(folder)) || 'plugin';
  const plugins = childPath(outer.root, FOLDERS.plugin);
  const reading = { ...outer, plugin: folder, root: isWithin(plugins, folder) ? folder : childPath(plugins, name) };
  const entries = lastEntries(manifest).filter(({ key }) => key !== '$schema' && !(key in CLAUDE_PLUGIN_PARTS));
  const kept = entries.filter(({ key }) => MANIFEST_KEYS.includes(key));
  const own = convertItem(reading, { kind: 'plugin', name, path }, (notes) => {
    notes.changes.push('It has an Antigravity manifest.');
    const text = formatJson({ ...Object.fromEntries(kept.map(({ key, node }) => [key, node.value])), name });
    return { form: 'file', to: childPath(reading.root, PLUGIN_FILE), text };
  });
  const parts = partsOf(reading, folder, path, manifest);
  const lost = entries
    .filter((entry) => !kept.includes(entry))
    .map(({ key }) =>
      notCarried(
        reading,
        { kind: 'setting', name: key, path },
        `An Antigravity plugin has no ${quote(key)}.`,
        'Do without it.',
      ),
    );
  return [...own, ...supportOf(reading, folder, parts), ...parts, ...lost];
}

function partsOf(reading: Reading, folder: string, manifestPath: string, manifest: Node): SourceItem[] {
  const inline = field(manifest, 'hooks');
  const hooks = inline?.type === 'object' ? (field(inline, 'hooks') ?? inline) : undefined;
  return [
    ...Object.entries(CLAUDE_PLUGIN_PARTS).flatMap(([key, { path, holds }]) =>
      [...new Set([path, ...stringsOf(field(manifest, key))].map((written) => resolvePath(folder, written)))]
        .filter((place) => isWithin(folder, place) && reading.context.files.exists(place))
        .flatMap((place) => readPlace(reading, place, holds)),
    ),
    ...readHooks(reading, manifestPath, hooks),
    ...readServers(reading, manifestPath, serversIn(manifest)),
  ].filter(
    (sourceItem, at, all) =>
      sourceItem.kind === 'hook' ||
      all.findIndex((each) => each.path === sourceItem.path && each.name === sourceItem.name) === at,
  );
}

/** The scripts and data that the parts reach from the plugin's top. */
function supportOf(reading: Reading, folder: string, parts: readonly SourceItem[]): SourceItem[] {
  const { files } = reading.context;
  const texts = parts.filter(({ content }) => content.form !== 'left').map(({ path }) => files.read(path).text ?? '');
  const named = texts.flatMap((text) =>
    [...text.matchAll(/CLAUDE_PLUGIN_ROOT\}?\\?"?\/(\w[\w.-]*)/g)].map((match) => match[1]!),
  );
  const converted: string[] = [FOLDERS.skill, FOLDERS.agent, CLAUDE_PLUGIN_PARTS.commands.path];
  return [...new Set([...CLAUDE_PLUGIN_SUPPORT, ...named])]
    .filter((name) => !converted.includes(name) && files.exists(childPath(folder, name)))
    .flatMap((name) =>
      convertItem(reading, asFile(childPath(folder, name)), () => ({
        form: 'copy',
        to: childPath(reading.root, name),
        without: childPath(folder, CLAUDE_PLUGIN_PARTS.hooks.path),
      })),
    );
}
