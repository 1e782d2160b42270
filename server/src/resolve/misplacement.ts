import { childPath, isWithin, nameOf, parentOf, stemOf } from '../base/paths';
import { kebabCase } from '../base/words';
import type { Context } from '../model/context';
import { nameByPlace } from '../model/fields';
import { type ConfigFile, isJsonFile } from '../model/file';
import { isNearlySkillFile } from '../model/intent';
import { itemPathOf } from '../model/manifest';
import { intendedServersIn } from '../model/mcp';
import { readJson } from '../model/read-json';
import type { Source } from '../model/source';
import { placesOf, SOURCE_IDS, type SourceId } from '../other-hosts/sources';
import { folderFor, type FolderKind, FOLDERS, isKindWith, KINDS, manifestName, rowOf } from '../platform/kinds';
import * as layout from '../platform/layout';
import { parseFrontmatter } from '../syntax/frontmatter';
import { field, lastEntries, type Node, stringOf } from '../syntax/node';
import type { Files } from '../workspace/files';

function folderForLooseSkill(files: Files, path: string): string {
  const declared = stringOf(field(parseFrontmatter(files.read(path).text ?? '').fields, 'name'));
  return (isNearlySkillFile(nameOf(path)) && kebabCase(declared ?? '')) || stemOf(path);
}

const contextFileMeantBy = (path: string): string =>
  layout.CONTEXT_FILES.find((name) => nameOf(path).toUpperCase().includes(stemOf(name))) ?? 'AGENTS.md';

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

export interface MigrationCall {
  readonly source: SourceId;
  readonly global: boolean;
  /** Where to run it, if not in the workspace folder. */
  readonly folder?: string;
}

/** The migration that carries a file over, if there is one. */
export function migrationOf(
  { home, folder, show }: Context,
  { scope, root, path, plugin }: Source,
): MigrationCall | undefined {
  const global = scope === 'global';
  const base = global ? home : parentOf(root);
  const holds = (source: SourceId): boolean =>
    placesOf(source, global ? 'global' : 'workspace').some(([place]) => isWithin(childPath(base ?? '', place), path));
  const source = plugin ? undefined : SOURCE_IDS.find(holds);
  return source && { source, global, folder: global || !base || base === folder ? undefined : show(base) };
}

export const describeMigration = ({ source, global, folder }: MigrationCall): string =>
  `"agylens migrate --from ${source}${global ? ' --global' : ''}"${folder ? ` in ${folder}` : ''}`;

/** Whether all that a misplaced file holds is in the right place too, which makes it a leftover and no problem. */
export function isLeftover(file: ConfigFile): boolean {
  const { context, source, text } = file;
  const { files } = context;
  if (source.misplaced?.cause !== 'unread-place' || source.misplaced.reader || source.kind === 'settings') return false;
  const right = rightPlaceOf(context, source);
  if (isJsonFile(file) && (file.kind === 'mcp' || file.kind === 'hooks')) {
    const namesIn = (root: Node | undefined): string[] =>
      (file.kind === 'mcp' ? intendedServersIn(root) : lastEntries(root).map(({ key }) => ({ name: key }))).map(
        ({ name }) => name,
      );
    const there = new Set(namesIn(readJson(files, right)?.root));
    return !text.trim() || (!!file.root && namesIn(file.root).every((name) => there.has(name)) && files.exists(right));
  }
  const asSkill = childPath(childPath(source.root, FOLDERS.skill), nameByPlace(source));
  if (source.kind === 'workflow') return files.exists(right) || files.exists(asSkill);
  return files.read(right + source.path.slice(itemPathOf(source).length)).text === text;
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
        const remedy = migration ? `run ${describeMigration(migration)}` : `copy it to ${there}`;
        return `${show(place)} is for ${reader}; Antigravity does not read it. To use it there too, ${remedy}.`;
      }
      if (kind === 'workflow' && right.endsWith(layout.SKILL_FILE))
        return `Antigravity does not read ${show(place)}${source.plugin ? ' in a plugin' : ''}, so this has no effect. Make it a skill: ${there}, with a name and a description.`;
      if (kind === 'mcp' && context.home && place === `${context.home}/${layout.APP_DATA.app}/${layout.MCP_FILE}`)
        return `Antigravity has stopped reading ${show(place)} since it moved its configuration, so this has no effect. It belongs in ${there}.`;
      if (kind === 'settings')
        return `Antigravity does not read these settings from ${show(place)}. Hooks belong in ${there}, servers in ${show(childPath(root, layout.MCP_FILE))}, and the rest in ${layout.PERSONAL_ROOT.file}.`;
      return `Antigravity does not read ${show(place)}${source.plugin ? ' in a plugin' : ''}, so this has no effect. It belongs in ${there}.`;
  }
}
