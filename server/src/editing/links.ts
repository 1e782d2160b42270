// The places in a file that lead to another file or folder.
import { childPath, isWithin } from '../base/paths';
import { contains, type Span, spanAt } from '../base/span';
import type { Context } from '../model/context';
import { type ConfigFile, isMarkdownFile } from '../model/file';
import { AGENT_FILE, PLUGIN_MANIFESTS, SIDECAR_FILE, SKILL_FILE } from '../platform/layout';
import type { Project } from '../project/project';
import { callablesOf, mentionsIn } from '../references/calls';
import { plainReferencesIn, referencesIn, type Wanted } from '../references/in-file';
import type { FileSpan } from '../references/reference';

export interface EditorLink {
  readonly span: Span;
  /** A file or a folder that exists. */
  readonly target: string;
}

const MAIN_FILES = [SKILL_FILE, AGENT_FILE, SIDECAR_FILE, ...PLUGIN_MANIFESTS];

/** An editor cannot open a folder, so an item's folder stands for its main file. */
function fileFor({ files }: Context, target: string): string | undefined {
  const candidates = [target, ...MAIN_FILES.map((name) => childPath(target, name))];
  return candidates.find((path) => files.kind(path) === 'file');
}

function slashLinks(project: Project, file: ConfigFile, wanted: Wanted): (EditorLink & { at: Span })[] {
  if (!isMarkdownFile(file)) return [];
  const withSlash = ({ start, end }: Span): Span => ({ start: start - 1, end });
  return mentionsIn(file, ({ name, span }) => wanted(withSlash(span)) && callablesOf(project).has(name)).map(
    ({ name, span }) => {
      const item = callablesOf(project).get(name)!;
      return { span: withSlash(span), target: item.path, at: item.span };
    },
  );
}

/** For an editor to underline. Each target is a file. It follows ordinary Markdown links by itself. */
export function linksIn(project: Project, file: ConfigFile): EditorLink[] {
  const paths = file.kind === 'hooks' ? referencesIn(project, file.path) : plainReferencesIn(file);
  return [...paths.filter(({ form }) => form !== 'link'), ...slashLinks(project, file, () => true)].flatMap(
    ({ span, target }) => {
      const path = fileFor(file.context, target);
      return path ? { span, target: path } : [];
    },
  );
}

/** A folder of items leads to each of them. */
export function definitionsAt(project: Project, file: ConfigFile, offset: number): FileSpan[] {
  const isHere = (span: Span): boolean => contains(span, offset);
  const [called] = slashLinks(project, file, isHere);
  if (called) return [{ path: called.target, span: called.at }];
  const [link] = referencesIn(project, file.path, isHere);
  if (!link) return [];
  const path = fileFor(file.context, link.target);
  if (path) return [{ path, span: spanAt(0) }];
  const { items } = project.configuration();
  return items.filter((item) => isWithin(link.target, item.path)).map(({ path, span }) => ({ path, span }));
}
