import { childPath, nameOf, parentOf, stemOf } from '../base/paths';
import { kebabCase } from '../base/words';
import type { Context } from '../model/context';
import { nameByPlace } from '../model/fields';
import { isNearlySkillFile } from '../model/intent';
import { itemPathOf } from '../model/manifest';
import type { Source } from '../model/source';
import * as layout from '../platform/layout';
import { parseFrontmatter } from '../syntax/frontmatter';
import { field, stringOf } from '../syntax/node';
import type { Files } from '../workspace/files';

function folderForLooseSkill(files: Files, path: string): string {
  const declared = stringOf(field(parseFrontmatter(files.read(path).text ?? '').fields, 'name'));
  return (isNearlySkillFile(nameOf(path)) && kebabCase(declared ?? '')) || stemOf(path);
}

/** Where a misplaced or legacy file would be read: the new path of `itemPathOf(source)`, or of a misnamed file. */
export function rightPlaceOf({ home, files }: Context, source: Source): string {
  const { kind, path, root, misplaced, plugin, scope } = source;
  const name = nameByPlace(source);
  const inFolder = (of: layout.FolderKind, entry: string): string =>
    childPath(childPath(root, layout.FOLDERS[of]), entry);
  if (misplaced?.cause === 'no-plugin-manifest') return childPath(root, layout.PLUGIN_FILE);
  if (misplaced?.cause === 'misnamed') {
    const rightName =
      kind === 'skill'
        ? layout.SKILL_FILE
        : stemOf(path).toLowerCase() === 'agent'
          ? layout.AGENT_FILE
          : `${name.replace(/\.md$/i, '')}.md`;
    return childPath(parentOf(path), rightName);
  }
  switch (kind) {
    case 'skill':
      return inFolder(
        kind,
        misplaced?.cause === 'loose' ? childPath(folderForLooseSkill(files, path), layout.SKILL_FILE) : name,
      );
    case 'context':
      return plugin ? inFolder('rule', nameOf(path)) : childPath(parentOf(root), `${stemOf(path).toUpperCase()}.md`);
    case 'workflow':
      if (plugin) return inFolder('skill', childPath(name, layout.SKILL_FILE));
      return scope === 'global'
        ? childPath(childPath(root, layout.GLOBAL_WORKFLOWS_FOLDER), `${name}.md`)
        : inFolder(kind, `${name}.md`);
    case 'rule':
    case 'agent':
      return inFolder(kind, itemPathOf(source) === path ? `${name}.md` : name);
    case 'sidecar':
      return `${home ?? '~'}/${layout.GLOBAL_ROOT}/${layout.FOLDERS.sidecar}/${name}`;
    default:
      return childPath(root, kind === 'mcp' ? layout.MCP_FILE : layout.HOOKS_FILE);
  }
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
      return `Antigravity looks only one level into ${layout.FOLDERS[kind as layout.FolderKind]}/, so it skips this ${kind}. Move it to ${there}, or name its folder in ${layout.manifestName(kind as layout.FolderKind)}.`;
    case 'misnamed':
      return nameOf(path) === layout.UNREAD_AGENT_FILE
        ? `Antigravity ignores ${layout.UNREAD_AGENT_FILE}, so this agent does not exist for it. Write it as ${layout.AGENT_FILE}, with frontmatter.`
        : `Antigravity does not read a file named ${nameOf(path)}, so it skips this ${kind}. Rename it to ${nameOf(right)}.`;
    case 'no-plugin-manifest':
      return `${show(place)} has no ${layout.PLUGIN_FILE} of its own, so it is no plugin and nothing in it loads. Add ${there}, or convert it with "agy plugin install".`;
    case 'unread-place':
      if (reader)
        return `${show(place)} is for ${reader}; Antigravity does not read it. To use it there too, run "agylens migrate".`;
      if (kind === 'settings')
        return `Antigravity does not read these settings from ${show(place)}. Hooks belong in ${there}, servers in ${show(childPath(root, layout.MCP_FILE))}, and the rest in ${layout.PERSONAL_ROOT.file}.`;
      return `Antigravity does not read ${show(place)}${source.plugin ? ' in a plugin' : ''}, so this has no effect. It belongs in ${there}.`;
  }
}
