import { childPath, isWithin, nameOf, parentOf, stemOf } from '../base/paths';
import { kebabCase } from '../base/words';
import type { Context } from '../model/context';
import { nameByPlace } from '../model/fields';
import { type ConfigFile, isJsonFile } from '../model/file';
import { isNearlySkillFile } from '../model/intent';
import { itemPathOf } from '../model/manifest';
import { intendedServersIn } from '../model/mcp';
import { readJson } from '../model/read-json';
import type { Misplacement, Source } from '../model/source';
import type { MigrationCall } from '../model/steps';
import { placesOf, SOURCE_IDS, type SourceId } from '../other-hosts/sources';
import { folderFor, type FolderKind, FOLDERS, isKindWith, KINDS, manifestName, rowOf } from '../platform/kinds';
import * as layout from '../platform/layout';
import { parseFrontmatter } from '../syntax/frontmatter';
import { type Entry, field, lastEntries, type Node, stringOf } from '../syntax/node';
import type { Files } from '../workspace/files';

function folderForLooseSkill(files: Files, path: string): string {
  const declared = stringOf(field(parseFrontmatter(files.read(path).text ?? '').fields, 'name'));
  return (isNearlySkillFile(nameOf(path)) && kebabCase(declared ?? '')) || stemOf(path);
}

const contextFileMeantBy = (path: string): string =>
  layout.CONTEXT_FILES.find((name) => nameOf(path).toUpperCase().includes(stemOf(name))) ?? 'AGENTS.md';

/** Each as the cause of a finding. */
export const MISPLACEMENTS: Record<Misplacement['cause'], string> = {
  loose: 'lacks a folder',
  nested: 'is nested too deep',
  misnamed: 'has a wrong file name',
  'no-plugin-manifest': `lacks a ${layout.PLUGIN_FILE}`,
  'unread-place': 'is in the wrong place',
};

/** Where a misplaced or legacy file would be read: the new path of `itemPathOf(source)`, or of a misnamed file. */
export function rightPlaceOf({ home, files }: Context, source: Source): string {
  const { kind, path, root, misplaced, plugin, scope } = source;
  const name = kind === 'plugin' ? nameOf(itemPathOf(source)) : nameByPlace(source);
  const inFolder = (of: FolderKind, entry: string): string =>
    childPath(childPath(root, folderFor(of, scope === 'global')), entry);
  if (misplaced?.cause === 'no-plugin-manifest') return childPath(root, layout.PLUGIN_FILE);
  if (misplaced?.cause === 'misnamed') {
    const { mainFile, isFile } = rowOf(kind) ?? {};
    const isMain = mainFile && (!isFile || stemOf(path).toLowerCase() === stemOf(mainFile));
    return childPath(parentOf(path), isMain ? mainFile : `${name.replace(/\.md$/i, '')}.md`);
  }
  if (kind === 'skill' && misplaced?.cause === 'loose')
    return inFolder(kind, childPath(folderForLooseSkill(files, path), layout.SKILL_FILE));
  if (kind === 'context')
    return plugin ? inFolder('rule', nameOf(path)) : childPath(parentOf(root), contextFileMeantBy(path));
  if (kind === 'workflow' && (plugin ?? path.endsWith('.toml')))
    return inFolder('skill', childPath(name, layout.SKILL_FILE));
  if (kind === 'sidecar') return `${home ?? '~'}/${layout.GLOBAL_ROOT}/${FOLDERS.sidecar}/${name}`;
  if (isKindWith('folder', kind))
    return inFolder(kind, KINDS[kind].isFile && itemPathOf(source) === path ? `${name}.md` : name);
  return childPath(root, rowOf(kind)?.sharedFile ?? layout.HOOKS_FILE);
}

/** The migration that carries a file over, if there is one. */
export function migrationOf(
  { home, folder }: Context,
  { scope, root, path, plugin }: Source,
): MigrationCall | undefined {
  const global = scope === 'global';
  const base = global ? home : parentOf(root);
  const holds = (source: SourceId): boolean =>
    placesOf(source, global ? 'global' : 'workspace').some(([place]) => isWithin(childPath(base ?? '', place), path));
  const source = plugin ? undefined : SOURCE_IDS.find(holds);
  return source && { source, global, folder: global || base === folder ? undefined : base };
}

/** The migration that turns the workflows of a root into skills. */
export function workflowMigrationOf({ folder }: Context, { scope, root }: Source): MigrationCall {
  const global = scope === 'global';
  return { source: 'workflows', global, folder: global || parentOf(root) === folder ? undefined : parentOf(root) };
}

/**
 * Whether all that a misplaced file holds is in the right place too, by its name. A `copy` is a leftover and no
 * problem. One that `differs` may be where its author goes on making changes.
 */
export function twinInPlace(file: ConfigFile): 'copy' | 'differs' | undefined {
  const { context, source, text } = file;
  const { files } = context;
  if (source.misplaced?.cause !== 'unread-place' || source.misplaced.reader || source.kind === 'settings')
    return undefined;
  const right = rightPlaceOf(context, source);
  if (isJsonFile(file) && (file.kind === 'mcp' || file.kind === 'hooks')) {
    if (!text.trim()) return 'copy';
    const entriesIn = (root: Node | undefined): readonly Entry[] =>
      file.kind === 'mcp' ? intendedServersIn(root).map(({ entry }) => entry) : lastEntries(root);
    const there = new Map(entriesIn(readJson(files, right)?.root).map(({ key, node }) => [key, node.value]));
    const own = entriesIn(file.root);
    if (!file.root || !files.exists(right) || !own.every(({ key }) => there.has(key))) return undefined;
    return own.every(({ key, node }) => JSON.stringify(node.value) === JSON.stringify(there.get(key)))
      ? 'copy'
      : 'differs';
  }
  const asSkill = childPath(childPath(source.root, FOLDERS.skill), nameByPlace(source));
  if (source.kind === 'workflow' && files.exists(asSkill)) return 'copy';
  const twin = files.read(right + source.path.slice(itemPathOf(source).length)).text;
  if (twin === undefined) return undefined;
  return twin === text ? 'copy' : 'differs';
}

/** Why a misplaced file is not read, and where it belongs. The sidebar and the checks both say it in these words. */
export function whyNotRead(context: Context, source: Source): string {
  const { show } = context;
  const { kind, root, path } = source;
  const { cause, place, reader } = source.misplaced!;
  const right = rightPlaceOf(context, source);
  const there = right.startsWith('~') ? right : show(right);
  switch (cause) {
    case 'loose':
      return `A ${kind} needs a folder of its own, so Antigravity skips this file. Move it to ${there}.`;
    case 'nested':
      return `Antigravity looks only one level into ${FOLDERS[kind as FolderKind]}/, so it skips this ${kind}. Move it to ${there}, or name its folder in ${manifestName(kind as FolderKind)}.`;
    case 'misnamed':
      return nameOf(path) === layout.UNREAD_AGENT_FILE
        ? `Antigravity ignores ${layout.UNREAD_AGENT_FILE}, so this agent does not exist for it. Write it as ${layout.AGENT_FILE}, with frontmatter.`
        : `Antigravity does not read a file named ${nameOf(path)}, so it skips this ${kind}. Rename it to ${nameOf(right)}.`;
    case 'no-plugin-manifest':
      return `${show(place)} has no ${layout.PLUGIN_FILE} of its own, so it is no plugin and nothing in it loads. Add ${there}, or convert it with "agy plugin install".`;
    case 'unread-place':
      if (reader) {
        const migration = migrationOf(context, source);
        const remedy = migration ? context.steps.migrate(migration, show) : `copy it to ${there}`;
        return `${show(place)} is for ${reader}; Antigravity does not read it. To use it there too, ${remedy}.`;
      }
      if (kind === 'workflow' && right.endsWith(layout.SKILL_FILE))
        return `Antigravity does not read ${show(place)}${source.plugin ? ' in a plugin' : ''}, so this has no effect. Make it a skill: ${there}, with a name and a description.`;
      if (kind === 'mcp' && context.home && place === `${context.home}/${layout.APP_DATA.app}/${layout.MCP_FILE}`)
        return `Antigravity has stopped reading ${show(place)} since it moved its configuration, so this has no effect. It belongs in ${there}.`;
      if (kind === 'settings') {
        const rest = source.scope === 'global' ? '' : ` Other settings belong in ${layout.PERSONAL_ROOT.file}.`;
        return `Antigravity reads no hooks or servers from ${show(place)}. Hooks belong in ${there}, and servers in ${show(childPath(root, layout.MCP_FILE))}.${rest}`;
      }
      return `Antigravity does not read ${show(place)}${source.plugin && kind !== 'plugin' ? ' in a plugin' : ''}, so this has no effect. It belongs in ${there}.`;
  }
}
