import { parentOf, resolvePath } from '../base/paths';
import { type Frontmatter, NO_FRONTMATTER, parseFrontmatter } from '../syntax/frontmatter';
import type { Json } from '../syntax/json';
import { Markdown } from '../syntax/markdown';
import type { Node } from '../syntax/node';
import { parseYaml, type Yaml } from '../syntax/yaml';
import type { Reader } from '../syntax/yaml-fields';
import type { Document, Unreadable } from '../workspace/document';
import type { Context } from './context';
import { jsonOf } from './read-json';
import { isMarkdownKind, type JsonKind, type MarkdownKind, type Source, stopOf } from './source';

interface FileBase {
  readonly source: Source;
  readonly context: Context;
  readonly path: string;
  /** Empty if the file is unreadable. */
  readonly text: string;
}

export interface MarkdownFile<Kind extends MarkdownKind = MarkdownKind> extends FileBase {
  readonly kind: Kind;
  readonly bom: boolean;
  readonly front: Frontmatter;
  /** The frontmatter's fields, only if it is valid: a broken block is one problem, not one for each field. */
  readonly fields: Node | undefined;
  readonly markdown: Markdown;
}

export interface JsonFile<Kind extends JsonKind = JsonKind> extends FileBase {
  readonly kind: Kind;
  readonly bom: boolean;
  readonly json: Json;
  /** The value, only if nothing but comments and trailing commas is wrong with its syntax. */
  readonly root: Node | undefined;
}

export interface HookTestsFile extends FileBase {
  readonly kind: 'hook-tests';
  readonly yaml: Yaml;
}

export interface UnreadableFile extends FileBase {
  readonly kind: 'unreadable';
  /** `link-as-text`: git wrote a symbolic link out as a file that holds its target. */
  readonly problem: Unreadable['problem'] | 'link-as-text' | 'not-reached';
}

export type ConfigFile = MarkdownFile | JsonFile | HookTestsFile | UnreadableFile;

export type FileOf<Kind extends ConfigFile['kind']> = Kind extends MarkdownKind
  ? MarkdownFile<Kind>
  : Kind extends JsonKind
    ? JsonFile<Kind>
    : Extract<ConfigFile, { kind: Kind }>;

export const isMarkdownFile = (file: ConfigFile): file is MarkdownFile => 'front' in file;
export const isJsonFile = (file: ConfigFile): file is JsonFile => 'json' in file;

export const readerOf = (kind: string): Reader => (kind === 'skill' || kind === 'rule' ? kind : 'other');

export function loadFile(context: Context, source: Source): ConfigFile {
  const { kind, path } = source;
  const document = stopOf(source) ? ({ problem: 'not-reached' } as const) : context.files.read(path);
  if (document.problem) return { kind: 'unreadable', source, context, path, text: '', problem: document.problem };
  const { text, bom } = document;
  if (isLinkAsText(context, path, document))
    return { kind: 'unreadable', source, context, path, text, problem: 'link-as-text' };
  if (kind === 'hook-tests') return { kind, source, context, path, text, yaml: parseYaml(text) };
  if (isMarkdownKind(kind)) {
    const front = kind === 'context' ? NO_FRONTMATTER : parseFrontmatter(text, readerOf(kind));
    const fields = front.status === 'valid' && !front.cutAt ? front.fields : undefined;
    return { kind, source, context, path, text, bom, front, fields, markdown: new Markdown(text, front.bodyStart) };
  }
  const json = jsonOf(document);
  return { kind, source, context, path, text, bom, json, root: json.problem ? undefined : json.root };
}

/** Such a file is one path with no line end, and the path leads somewhere. */
function isLinkAsText({ files }: Context, path: string, { text }: Document): boolean {
  if (text.length > 500 || !/^[\w.][^\n<>:"|?*]*[\w/]$/.test(text)) return false;
  const target = resolvePath(parentOf(path), text);
  return target !== path && /[./]/.test(text) && files.exists(target);
}
