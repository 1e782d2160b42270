import { type FolderKind, ITEM_KINDS, type ItemKind, type KindLike, KINDS, kindsWith } from '../platform/kinds';
import type { Scope } from '../platform/layout';

/** `context` is AGENTS.md or GEMINI.md. */
export type MarkdownKind = FrontmatterKind | 'context';
export type FrontmatterKind = KindLike<{ syntax: 'markdown' }>;
export const FRONTMATTER_KINDS = ITEM_KINDS.filter(
  (kind): kind is FrontmatterKind => KINDS[kind].syntax === 'markdown',
);
export const MARKDOWN_KINDS: readonly MarkdownKind[] = [...FRONTMATTER_KINDS, 'context'];

/** `settings` is a `settings.json` of any tool; `config` is one of Antigravity's own; `agylens` is ours. */
const OTHER_JSON_KINDS = ['hooks', 'mcp', 'manifest', 'settings', 'config', 'agylens'] as const;
export type JsonKind = KindLike<{ syntax: 'json'; folder: string }> | (typeof OTHER_JSON_KINDS)[number];
export const JSON_KINDS = [
  ...kindsWith('folder').filter((kind) => KINDS[kind].syntax === 'json'),
  ...OTHER_JSON_KINDS,
] as JsonKind[];

export type FileKind = MarkdownKind | JsonKind | 'hook-tests';

export const isMarkdownKind = (kind: FileKind): kind is MarkdownKind => MARKDOWN_KINDS.includes(kind as MarkdownKind);

/** What a file of this kind defines. */
export function itemKindOf(kind: FileKind): ItemKind | undefined {
  if (kind === 'context') return 'rule';
  return kind === 'hooks' ? 'hook' : ITEM_KINDS.find((each) => each === kind);
}

/** Why Antigravity does not find a file that seems to be meant for it. */
export interface Misplacement {
  readonly cause: 'loose' | 'nested' | 'misnamed' | 'unread-place' | 'no-plugin-manifest';
  /** The file or folder whose place or name is the cause. */
  readonly place: string;
  /** The other tool that rightly reads it. */
  readonly reader?: string;
}

interface SourceBase {
  readonly path: string;
  readonly scope: Scope;
  /** The root or plugin folder that it belongs to, or would belong to. */
  readonly root: string;
  /** The folder of the plugin that it is part of. */
  readonly plugin?: string;
  readonly misplaced?: Misplacement;
  /** It loads, but from a place that newer builds have moved away from. */
  readonly legacy?: boolean;
}

/** A file, and all that its place says about it. Checks of one file depend on nothing else from discovery. */
export type Source = SourceBase &
  (
    | { readonly kind: Exclude<FileKind, 'manifest' | 'agylens'> }
    | { readonly kind: 'manifest'; readonly lists: FolderKind }
    /** With `stoppedAt` it is no file, and marks the path at which the search stopped. */
    | { readonly kind: 'agylens'; readonly stoppedAt?: 'folders' | 'files' }
  );

export const kindListedBy = (source: Source): FolderKind | undefined =>
  source.kind === 'manifest' ? source.lists : undefined;

export const stopOf = (source: Source): 'folders' | 'files' | undefined =>
  source.kind === 'agylens' ? source.stoppedAt : undefined;

const PLAIN_FACTS = ['kind', 'path', 'scope', 'root', 'plugin', 'legacy'] as const;

export const isSameSource = (a: Source, b: Source): boolean =>
  a === b ||
  (PLAIN_FACTS.every((fact) => a[fact] === b[fact]) &&
    kindListedBy(a) === kindListedBy(b) &&
    stopOf(a) === stopOf(b) &&
    JSON.stringify(a.misplaced) === JSON.stringify(b.misplaced));
